//! Changing who sits at a table, and giving one up.

use herald_domain::{text::Reason, tournament::TableSeating};

use super::{
    access::manage,
    games::{self, OpenTables},
    log::LockedTournament,
    participation::Remark,
    round_view::RoundView,
};
use crate::{
    services::{games::Order, prelude::*},
    texts::message,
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

/// Someone who needs a seat in a round that is already seated.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Latecomer {
    pub entrant_id: Uuid,
    /// The table's number. By default, the smallest table at which nothing has been played or entered.
    #[schema(minimum = 1, maximum = 1024)]
    pub table: Option<u16>,
    pub reason: Option<Reason>,
}

/// Whether someone with a seat turned up.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Attendance {
    pub entrant_id: Uuid,
    /// False takes a no-show back.
    #[serde(default = "yes")]
    #[schema(default = true)]
    pub absent: bool,
    pub reason: Option<Reason>,
}

fn yes() -> bool {
    true
}

/// Hands a table's new seating to its game.
async fn reseat(
    tx: &mut Tx,
    caller: &Caller,
    tournament: &mut LockedTournament,
    table: &TableSeating,
    reason: Option<Reason>,
) -> Result<()> {
    let order = Order::Reseat { entrants: games::entrants_at(&tournament.state, table)?, reason };
    games::order(tx, caller.actor(), &mut tournament.state, &[table.match_id], order).await
}

pub async fn seat_latecomer(
    app: &App,
    caller: &Caller,
    once: &Once,
    (id, round): (TournamentId, u16),
    late: Latecomer,
) -> Result<Done<RoundView>> {
    let work = async |tx: &mut Tx, tournament: &mut LockedTournament| {
        let begun = games::begun(tx, &tournament.state, round).await?;
        let was_seated = tournament.state.round(round)?.table_of(late.entrant_id).is_some();
        let table = tournament.state.seat_latecomer(round, late.entrant_id, late.table, &begun, late.reason.clone())?;
        if was_seated { Ok(()) } else { reseat(tx, caller, tournament, &table, late.reason.clone()).await }
    };
    manage(app, caller, once, id, work, |tournament, ()| RoundView::of(tournament, round, app.now())).await
}

pub async fn mark_no_show(
    app: &App,
    caller: &Caller,
    once: &Once,
    (id, round): (TournamentId, u16),
    given: Attendance,
) -> Result<Done<RoundView>> {
    let work = async |tx: &mut Tx, tournament: &mut LockedTournament| {
        let table = tournament.state.round(round)?.table_of(given.entrant_id).map(|table| table.seating.match_id);
        let table = table.ok_or_else(|| Error::invalid("/entrant_id", message!("detail.tournament.no_seat", round)))?;
        let order = Order::NoShow { entrant: given.entrant_id, absent: given.absent, reason: given.reason.clone() };
        games::order(tx, caller.actor(), &mut tournament.state, &[table], order).await
    };
    manage(app, caller, once, id, work, |tournament, ()| RoundView::of(tournament, round, app.now())).await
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
        let tables = tournament.state.round(round)?.tables.iter().filter(|table| !table.is_given_up());
        let moved = tables.filter(|table| table.seating.entrants.iter().any(|id| swap.entrant_ids.contains(id)));
        for table in moved.map(|table| table.seating.clone()).collect::<Vec<_>>() {
            reseat(tx, caller, tournament, &table, swap.reason.clone()).await?;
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
