//! Running an online event in place of its staff.

use chrono::TimeDelta;
use herald_domain::tournament::{AutopilotAction, SeatingChoice};

use super::{access::manage, games, log::LockedTournament, rounds};
use crate::{
    services::prelude::*,
    store::jobs::{self, AutopilotDue},
};

/// Any later, and Herald was not there either, so the players get their grace period again.
const LATEST_ROLL_CALL: TimeDelta = TimeDelta::seconds(30);

/// Takes the steps that have fallen due, and sets the job again for the next.
pub async fn autopilot_due(app: &App, id: TournamentId) -> Result<()> {
    let work = async |tx: &mut Tx, tournament: &mut LockedTournament| {
        while tournament.state.autopilot_due().is_some_and(|at| at <= tx.now) {
            match tournament.state.next_step() {
                Some(step) if step.action == AutopilotAction::SeatRound => {
                    seat(app, tx, tournament, step.round).await?
                }
                Some(step) if tx.now - step.at <= LATEST_ROLL_CALL => {
                    games::call_roll(tx, &mut tournament.state, step.round).await?;
                }
                _ => tournament.state.plan_step(tx.now)?,
            }
        }
        match tournament.state.autopilot_due() {
            Some(at) => jobs::schedule(tx, &[AutopilotDue { id }], at).await,
            None => Ok(()),
        }
    };
    manage(app, &Caller::Herald, Once::NONE, id, work, |_, ()| Ok(())).await.map(drop)
}

/// With too few left the event is over. What else keeps a round from being seated is for staff to decide.
async fn seat(app: &App, tx: &mut Tx, tournament: &mut LockedTournament, round: u16) -> Result<()> {
    match rounds::seat(app, tx, &Caller::Herald, tournament, round, SeatingChoice::default()).await {
        Err(error) if error.is(&codes::tournaments::TOO_FEW_ENTRANTS) => Ok(tournament.state.close(false, None)?),
        Err(error) if error.is(&codes::tournaments::TABLE_TOO_SMALL) || error.is(&codes::LIMIT_REACHED) => {
            Ok(tournament.state.stop_autopilot()?)
        }
        seated => seated,
    }
}
