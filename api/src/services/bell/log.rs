//! A Bell game's log, and the status that follows from it.

use herald_domain::bell::{Event, Game};

use crate::{
    ids::BellGameId,
    services::prelude::*,
    store::bell::{
        games::{self, Progress},
        players,
    },
    streams::{Aggregate, Change, check::differences},
};

impl Aggregate for Game {
    const KIND: Kind = Kind::BellGame;
    type Id = BellGameId;
    type Event = Event;
    type Rows = ();
    type Summary = Progress;

    fn start(first: &Event, _: Time) -> Result<Self> {
        Ok(Self::replay([first])?)
    }

    fn apply(&mut self, event: &Event, _: Time) -> Result<()> {
        Ok(self.apply(event)?)
    }

    fn summarize(log: &Log<Self>) -> Progress {
        Progress { status: log.state.status(), ended_early: log.state.ended_early() }
    }

    async fn project(tx: &mut Tx, changes: &[Change<'_, Self>]) -> Result<()> {
        for change in changes.iter().filter(|change| change.before != Some(change.after)) {
            games::set_progress(tx, change.log.id, *change.after).await?;
        }
        Ok(())
    }

    async fn compare(connection: &mut Connection, log: &Log<Self>, _: &Resource) -> Result<Vec<String>> {
        let (progress, row) = (Self::summarize(log), games::get(connection, log.id).await?);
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
