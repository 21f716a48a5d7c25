//! The round clock, and calling time when it runs out.

use herald_domain::{
    rebellion::Mode,
    tournament::{ClockAction, ClockCommand, RoundClock},
};
use uuid::Uuid;

use super::{
    RoundView,
    book::{Book, manage},
    tables,
};
use crate::{
    app::App,
    auth::{Actor, Caller},
    error::Result,
    services::{Done, Once, matches},
    store::{
        Tx,
        streams::{self, Kind},
    },
};

pub async fn run_clock(
    app: &App,
    caller: &Caller,
    once: &Once,
    (id, round): (Uuid, u16),
    command: ClockCommand,
) -> Result<Done<RoundView>> {
    let work = async |tx: &mut Tx, book: &mut Book| run(tx, caller.actor(), book, round, command).await;
    manage(app, caller, once, id, work, |book, ()| RoundView::of(book, round, app.now())).await
}

/// Calls time in a round whose deadline has passed. The clock may have been paused or extended since this was due.
pub async fn deadline_due(app: &App, id: Uuid) -> Result<()> {
    app.transact(async |tx| {
        let stream = streams::lock(tx, Kind::Tournament, id).await?;
        let mut book = Book::load(tx, &stream).await?;
        while let Some((_, round)) = book.state.next_deadline().filter(|&(at, _)| at <= tx.now) {
            let command = ClockCommand::new(ClockAction::CallTime, None);
            run(tx, Actor::Herald, &mut book, round, command).await?;
        }
        book.save(tx, Actor::Herald).await.map(drop)
    })
    .await
}

async fn run(tx: &mut Tx, actor: Actor, book: &mut Book, number: u16, command: ClockCommand) -> Result<()> {
    let was_called = matches!(book.state.round(number)?.clock, RoundClock::Called { .. });
    book.state.run_clock(number, command, tx.now)?;
    if was_called || command.action != ClockAction::CallTime {
        return Ok(());
    }
    let round = book.state.round(number)?;
    // A physical table with nothing entered keeps its score on paper, so Herald cannot know which set it is in.
    let called: Vec<_> = if book.state.settings().mode_of(book.state.stage(round.stage)?) == Mode::Online {
        round.playing().map(|table| table.seating.match_id).collect()
    } else {
        tables::begun(tx, round).await?.into_iter().collect()
    };
    let outcomes = matches::call_time(tx, actor, &called).await?;
    outcomes.iter().try_for_each(|outcome| tables::record(book, outcome, None))
}
