//! A Bell game's log, its players' names, and the status that follows from it.

use std::collections::HashMap;

use chrono::TimeDelta;
use herald_domain::bell::{Command, Event, Game};

use crate::{
    services::prelude::*,
    store::{
        bell::{
            games::{self, Progress},
            players,
        },
        jobs::{self, BellClosing},
        tournaments::entrants,
    },
    streams::{Aggregate, Change, check::differences},
};

/// Longer than any ring can be on its way.
const CLOSING_SLACK: TimeDelta = TimeDelta::seconds(5);

#[derive(Clone, Copy)]
pub struct Projected {
    pub progress: Progress,
    pub is_closing: bool,
}

/// Carries out a command, and says whether it changed anything. A tournament's table starts when it is ready.
pub(super) fn carry_out(log: &mut Log<Game>, actor: Actor, now: Time, command: Command) -> Result<bool> {
    let Some(event) = log.state.decide(command)? else { return Ok(false) };
    log.push(actor, now, event)?;
    if log.state.is_ready() {
        log.push(Actor::Herald, now, Event::Started)?;
    }
    Ok(true)
}

/// The caller's own player. A pass holds in its whole tournament, and plays only at its own table.
pub(super) fn own_player(caller: &Caller, log: &Log<Game>) -> Option<Uuid> {
    caller.holder(log.root).filter(|&player| log.parent().is_none() || log.state.seat_of(player).is_ok())
}

/// By player id. A table's are its tournament's.
pub(super) async fn names(
    connection: &mut Connection,
    id: Uuid,
    tournament: Option<Uuid>,
    game: &Game,
) -> Result<HashMap<Uuid, String>> {
    match tournament {
        Some(tournament) => entrants::names(connection, tournament, &Vec::from_iter(game.people())).await,
        None => players::names(connection, id).await,
    }
}

impl Aggregate for Game {
    const KIND: Kind = Kind::BellGame;
    type Id = BellGameId;
    type Event = Event;
    type Rows = ();
    type Summary = Projected;

    fn start(first: &Event, _: Time) -> Result<Self> {
        Ok(Self::replay([first])?)
    }

    fn apply(&mut self, event: &Event, _: Time) -> Result<()> {
        Ok(self.apply(event)?)
    }

    fn summarize(log: &Log<Self>) -> Projected {
        let progress = Progress { status: log.state.status(), ended_early: log.state.ended_early() };
        Projected { progress, is_closing: log.state.is_closing() }
    }

    async fn project(tx: &mut Tx, changes: &[Change<'_, Self>]) -> Result<()> {
        for &Change { log, before, after, .. } in changes {
            if before.is_none_or(|before| before.progress != after.progress) {
                games::set_progress(tx, log.id, after.progress).await?;
            }
            if after.is_closing && before.is_none_or(|before| !before.is_closing) {
                let at = tx.now + TimeDelta::milliseconds(log.state.options().ring_window_ms.into()) + CLOSING_SLACK;
                jobs::schedule(tx, &[BellClosing { id: log.id.into() }], at).await?;
            }
        }
        Ok(())
    }

    async fn compare(connection: &mut Connection, log: &Log<Self>, _: &Resource) -> Result<Vec<String>> {
        let (progress, row) = (Self::summarize(log).progress, games::get(connection, log.id).await?);
        let names = players::names(connection, log.id).await?;
        Ok(differences([
            ("status differs", row.progress == progress),
            ("code differs", row.code.is_none() || !progress.status.is_over()),
            ("players differ", names.into_keys().all(|player| log.state.seat_of(player).is_ok())),
        ]))
    }

    async fn prepare_repair(tx: &mut Tx, log: &Log<Self>) -> Result<()> {
        store::check::restore_bell_game(tx, log.id).await
    }
}
