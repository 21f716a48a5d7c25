//! One game's task: it hands messages to the state machine, stores what that decides, and keeps the lease.

use std::time::Duration;

use herald_domain::bell::{Event, Live};
use rand::RngExt;
use tokio::{
    sync::mpsc,
    time::{Instant, MissedTickBehavior, interval, sleep, sleep_until, timeout},
};
use uuid::Uuid;

use super::{moving, room::Room, tables::Errand};
use crate::{
    app::App,
    auth::Actor,
    error::{Result, codes},
    services::bell::game::{append, load_game},
    store::{
        bell::{leases, players},
        log,
        streams::{self, Kind},
    },
};

const RENEW_EVERY: Duration = Duration::from_millis(1500);
const PING_EVERY: Duration = Duration::from_secs(1);
/// In case a wake-up from another instance is lost.
const POLL_EVERY: Duration = Duration::from_secs(5);
const IDLE: Duration = Duration::from_secs(30);

pub(super) async fn drive(app: App, id: Uuid, mut inbox: mpsc::Receiver<Errand>) {
    let ended = tokio::select! {
        biased;
        () = app.stopping() => Ok(()),
        ended = play(&app, id, &mut inbox) => ended,
        lost = keep_lease(&app, id) => lost,
    };
    if let Err(error) = ended
        && !error.is(&codes::NOT_FOUND)
    {
        tracing::warn!(%error, game = %id, "a live Bell game stopped; it goes on when a player reconnects");
    }
    // The inbox closes only after this, so no successor on this instance can have its lease released under it.
    let release = async { leases::release(&mut *app.connection().await?, id, app.instance).await };
    if !matches!(timeout(Duration::from_secs_f64(leases::TERM_SECONDS), release).await, Ok(Ok(()))) {
        tracing::debug!(game = %id, "a lease was not released, and will run out");
    }
}

/// Returns when the lease has passed on.
async fn keep_lease(app: &App, id: Uuid) -> Result<()> {
    loop {
        sleep(RENEW_EVERY).await;
        if !leases::renew(&mut *app.connection().await?, id, app.instance).await? {
            return Ok(());
        }
    }
}

/// Returns when nobody has come for a while.
async fn play(app: &App, id: Uuid, inbox: &mut mpsc::Receiver<Errand>) -> Result<()> {
    let mut changes = app.hub.subscribe(id);
    let mut room = {
        let connection = &mut *app.connection().await?;
        let live = Live::resume(load_game(connection, id).await?, app.rng().random(), 0.0);
        Room::new(live, players::names(connection, id).await?)
    };
    // A contest that another clock was timing is voided before anyone is shown it.
    while store_what_is_due(app, id, &mut room, Instant::now()).await? {}

    let [mut pings, mut polls] = [PING_EVERY, POLL_EVERY].map(|period| {
        let mut timer = interval(period);
        timer.set_missed_tick_behavior(MissedTickBehavior::Delay);
        timer
    });
    let mut last_visit = Instant::now();
    loop {
        // Every ring that arrived before `now` must be in before a contest is closed at `now`.
        let now = Instant::now();
        for errand in (0..inbox.len()).map_while(|_| inbox.try_recv().ok()) {
            errand(&mut room);
        }
        if store_what_is_due(app, id, &mut room, now).await? {
            continue;
        }
        let wakes_at = room.wakes_at();
        tokio::select! {
            biased;
            Ok(()) = changes.changed() => catch_up(app, id, &mut room).await?,
            _ = polls.tick() => catch_up(app, id, &mut room).await?,
            _ = pings.tick() => {
                if room.is_watched() {
                    last_visit = now;
                } else if last_visit.elapsed() > IDLE {
                    return Ok(());
                }
                room.ping_sockets();
            }
            Some(errand) = inbox.recv() => {
                last_visit = Instant::now();
                errand(&mut room);
            }
            () = sleep_until(wakes_at.unwrap_or(now)), if wakes_at.is_some() => {}
        }
    }
}

/// Stores and then publishes the next event that is due, and says whether there was one.
async fn store_what_is_due(app: &App, id: Uuid, room: &mut Room, now: Instant) -> Result<bool> {
    let Some(event) = room.live.decide(room.ms(now)) else { return Ok(false) };
    let game = room.live.game();
    let stored = app.transact(async |tx| {
        if streams::lock(tx, Kind::BellGame, id).await?.head != u64::from(game.version()) {
            return Ok(false);
        }
        if !leases::renew(tx, id, app.instance).await? {
            return Err(moving());
        }
        append(tx, id, game, Actor::Herald, &event).await.map(|_| true)
    });
    if stored.await? {
        room.publish(&event)?;
    } else {
        catch_up(app, id, room).await?;
    }
    Ok(true)
}

/// Takes in what people have decided, through this instance or another.
async fn catch_up(app: &App, id: Uuid, room: &mut Room) -> Result<()> {
    let connection = &mut *app.connection().await?;
    for logged in log::read_after::<Event>(connection, id, room.live.game().version().into(), u32::MAX).await? {
        match logged.event {
            // Only another holder of the lease writes these.
            Event::Flipped { .. } | Event::Judged { .. } | Event::Voided | Event::RangLate { .. } => {
                return Err(moving());
            }
            Event::Joined { .. } => room.names = players::names(connection, id).await?,
            _ => {}
        }
        room.publish(&logged.event)?;
    }
    Ok(())
}
