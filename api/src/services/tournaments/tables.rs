//! Swapping seats, and giving up a table.

use herald_domain::{text::Reason, tournament::TableResult};

use super::{
    access::manage,
    games::{self, OpenTables},
    log::LockedTournament,
    participation::Remark,
    round_view::RoundView,
};
use crate::{
    ids::TournamentId,
    services::{games::Order, prelude::*},
};

pub(super) const ABANDONED: &str = "The table was abandoned.";

/// Two entrants who change places.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = SeatSwap)]
pub struct Swap {
    /// Each has a seat or a bye in the round.
    #[schema(min_items = 2, max_items = 2)]
    pub entrant_ids: [Uuid; 2],
    pub reason: Option<Reason>,
}

pub async fn swap_seats(
    app: &App,
    caller: &Caller,
    once: &Once,
    (id, round): (TournamentId, u16),
    swap: Swap,
) -> Result<Done<RoundView>> {
    let work = async |tx: &mut Tx, tournament: &mut LockedTournament| {
        tournament.state.swap_seats(round, swap.entrant_ids, swap.reason.clone())?;
        let tables =
            tournament.state.round(round)?.tables.iter().filter(|table| table.result != TableResult::Abandoned);
        let moved = tables.filter(|table| table.seating.entrants.iter().any(|id| swap.entrant_ids.contains(id)));
        for table in moved.map(|table| table.seating.clone()).collect::<Vec<_>>() {
            let reseat =
                Order::Reseat { entrants: games::entrants_at(&tournament.state, &table)?, reason: swap.reason.clone() };
            games::order(tx, caller.actor(), &mut tournament.state, round, &[table.match_id], reseat).await?;
        }
        Ok(())
    };
    manage(app, caller, once, id, work, |tournament, ()| RoundView::of(tournament, round, app.now())).await
}

pub async fn abandon_table(
    app: &App,
    caller: &Caller,
    once: &Once,
    (id, round, table): (TournamentId, u16, u16),
    remark: Remark,
) -> Result<Done<RoundView>> {
    let work = async |tx: &mut Tx, tournament: &mut LockedTournament| {
        let before = OpenTables::of(&tournament.state);
        tournament.state.abandon_table(round, table, remark.reason.clone())?;
        before.void_dropped(tx, caller.actor(), &tournament.state, ABANDONED).await
    };
    manage(app, caller, once, id, work, |tournament, ()| RoundView::of(tournament, round, app.now())).await
}
