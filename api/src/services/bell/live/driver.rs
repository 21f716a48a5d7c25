//! One game's task: it hands messages to the state machine, stores what that decides, and keeps the lease.

use std::{cell::Cell, time::Duration};

use herald_domain::bell::{Event, Game, Live, TableEvent};
use rand::RngExt;
use tokio::{
    sync::mpsc,
    time::{Instant, MissedTickBehavior, interval, sleep, sleep_until, timeout},
};
use uuid::Uuid;

use super::{
    handle::{Errand, moving},
    room::Room,
};
use crate::{
    app::App,
    auth::{Action, Actor, Caller, Resource},
    error::{Result, codes},
    services::{bell::log::names, tournaments},
    store::{Tx, bell::leases, streams::Kind},
    streams::{Command, EventBatch, Log, Once, Subscription},
};

const RENEW_EVERY: Duration = Duration::from_millis(1500);
const PING_EVERY: Duration = Duration::from_secs(1);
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
    let stored = app.streams.read::<Game>(&Caller::Herald, Action::Read, id.into()).await?;
    let mut events = app.streams.subscribe(&Caller::Herald, Kind::BellGame, id, stored.version, None).await?;
    let live = Live::resume(stored.state.clone(), app.rng().random(), 0.0);
    let mut room = Room::new(live, names(&mut *app.connection().await?, id, stored.parent(), &stored.state).await?);
    room.tournament = stored.parent();
    // A contest that another clock was timing is voided before anyone is shown it.
    while store_what_is_due(app, id, &mut room, &mut events, Instant::now()).await? {}

    let mut pings = interval(PING_EVERY);
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut last_visit = Instant::now();
    loop {
        // Every ring that arrived before `now` must be in before a contest is closed at `now`.
        let now = Instant::now();
        for errand in (0..inbox.len()).map_while(|_| inbox.try_recv().ok()) {
            errand(&mut room);
        }
        if store_what_is_due(app, id, &mut room, &mut events, now).await? {
            continue;
        }
        let wakes_at = room.wakes_at();
        tokio::select! {
            biased;
            batch = events.next() => catch_up(app, id, &mut room, &*batch?).await?,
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
async fn store_what_is_due(
    app: &App,
    id: Uuid,
    room: &mut Room,
    events: &mut Subscription,
    now: Instant,
) -> Result<bool> {
    let Some(event) = room.live.decide(room.ms(now)) else { return Ok(false) };
    let (version, is_stored) = (room.live.game().version(), Cell::new(false));
    let holds_lease = async |tx: &mut Tx, _: &Log<Game>, _: &Resource| {
        if leases::renew(tx, id, app.instance).await? { Ok(()) } else { Err(moving()) }
    };
    let append = async |log: &mut Log<Game>, at| {
        is_stored.set(log.state.version() == version);
        if is_stored.get() { log.push(Actor::Herald, at, event.clone()).map(|()| None) } else { Ok(None) }
    };
    // The last card or verdict of a tournament's table is its result.
    let command = Command { caller: &Caller::Herald, action: Action::Manage, once: Once::NONE, id: id.into() };
    tournaments::play::<Game, ()>(app, command, holds_lease, append, async |_, _| Ok(())).await?;
    if is_stored.get() {
        room.publish(&event)?;
    } else {
        catch_up(app, id, room, &*events.next().await?).await?;
    }
    Ok(true)
}

/// Takes in what people have decided, through this instance or another.
async fn catch_up(app: &App, id: Uuid, room: &mut Room, batch: &EventBatch) -> Result<()> {
    let known = u64::from(room.live.game().version());
    for logged in batch.decoded::<Event>()?.iter().filter(|logged| logged.sequence > known) {
        match logged.event {
            // Only another holder of the lease writes these.
            Event::Flipped { .. } | Event::Judged { .. } | Event::Voided | Event::RangLate { .. } => {
                return Err(moving());
            }
            Event::Joined { .. } | Event::Table(TableEvent::Reseated { .. }) => {
                let mut game = room.live.game().clone();
                game.apply(&logged.event)?;
                room.names = names(&mut *app.connection().await?, id, room.tournament, &game).await?;
            }
            _ => {}
        }
        room.publish(&logged.event)?;
    }
    Ok(())
}
