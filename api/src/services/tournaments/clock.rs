//! The round clock, and calling time when it runs out.

use herald_domain::{
    rebellion::Mode,
    tournament::{AutopilotAction, ClockAction, ClockCommand, RoundClock},
};

use super::{access::manage, games, log::LockedTournament, round_view::RoundView};
use crate::services::{games::Order, prelude::*};

pub async fn run_clock(
    app: &App,
    caller: &Caller,
    once: &Once,
    (id, round): (TournamentId, u16),
    command: ClockCommand,
) -> Result<Done<RoundView>> {
    let work = async |tx: &mut Tx, tournament: &mut LockedTournament| {
        run(tx, caller.actor(), tournament, round, command).await
    };
    manage(app, caller, once, id, work, |tournament, ()| RoundView::of(tournament, round, app.now())).await
}

/// Calls time in a round whose deadline has passed. The clock may have been paused or extended since this was due.
pub async fn deadline_due(app: &App, id: TournamentId) -> Result<()> {
    let work = async |tx: &mut Tx, tournament: &mut LockedTournament| {
        while let Some((_, round)) = tournament.state.next_deadline().filter(|&(at, _)| at <= tx.now) {
            run(tx, Actor::Herald, tournament, round, ClockCommand::new(ClockAction::CallTime, None)).await?;
        }
        // After a step of the system's clock this may have been woken early.
        match tournament.state.next_deadline() {
            Some((at, _)) => store::jobs::schedule(tx, &[store::jobs::RoundDeadline { id }], at).await,
            None => Ok(()),
        }
    };
    manage(app, &Caller::Herald, Once::NONE, id, work, |_, ()| Ok(())).await.map(drop)
}

async fn run(
    tx: &mut Tx,
    actor: Actor,
    tournament: &mut LockedTournament,
    number: u16,
    command: ClockCommand,
) -> Result<()> {
    let was_called = matches!(tournament.state.round(number)?.clock, RoundClock::Called { .. });
    tournament.state.run_clock(number, command, tx.now)?;
    if was_called || command.action != ClockAction::CallTime {
        return Ok(());
    }
    // Nobody may be ranked at a table that they never came to.
    if tournament.state.next_action() == Some((AutopilotAction::CallRoll, number)) {
        games::call_roll(tx, &mut tournament.state, number).await?;
    }
    let round = tournament.state.round(number)?;
    // A physical table with nothing entered keeps its score on paper, so Herald cannot know which set it is in.
    let called: Vec<_> = if tournament.state.settings().mode_of(tournament.state.stage(round.stage)?) == Mode::Online {
        round.playing().map(|table| table.seating.match_id).collect()
    } else {
        games::begun(tx, &tournament.state, number).await?.into_iter().collect()
    };
    games::order(tx, actor, &mut tournament.state, &called, Order::CallTime).await
}
