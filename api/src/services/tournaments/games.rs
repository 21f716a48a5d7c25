//! Which game each table plays, and the tournament's side of `services::games`.

use std::collections::HashSet;

use herald_domain::{
    text::Reason,
    tournament::{Entrant, GameKind, Refusal, Round, TableSeating, Tournament},
};

use crate::{
    services::{
        bell::PalaceBell,
        games::{Game, NewTable, NewTables, Order, TableOutcome},
        prelude::*,
        rebellion::Rebellion,
    },
    store::streams,
};

/// What the spec says of an export's `matches`, which were released as the logs of the default game.
pub(super) use crate::services::rebellion::ArchivedMatch as DefaultGameLog;

pub(super) fn game_of(state: &Tournament) -> &'static dyn Game {
    match state.settings().game {
        GameKind::Rebellion => &Rebellion,
        GameKind::Bell => &PalaceBell,
        other => unreachable!("{other:?} has no `Game`"),
    }
}

/// Gives an order at some tables, and records how they stand after it.
pub(super) async fn order(
    tx: &mut Tx,
    actor: Actor,
    state: &mut Tournament,
    tables: &[Uuid],
    order: Order,
) -> Result<()> {
    let reason =
        if let Order::Reseat { reason, .. } | Order::NoShow { reason, .. } = &order { reason.clone() } else { None };
    let outcomes = game_of(state).order(tx, actor, tables, order).await?;
    outcomes.into_iter().try_for_each(|outcome| record(state, outcome, reason.clone()))
}

/// Has those who have not come to a round's tables forfeit them.
pub(super) async fn call_roll(tx: &mut Tx, state: &mut Tournament, round: u16) -> Result<()> {
    let (known, tables) = (state.round(round)?.no_shows(), playing(state.round(round)?));
    order(tx, Actor::Herald, state, &tables, Order::CallRoll).await?;
    Ok(state.note_roll_call(round, &known)?)
}

pub(super) fn record(state: &mut Tournament, outcome: TableOutcome, reason: Option<Reason>) -> Result<()> {
    state.record_outcome(outcome.id, outcome.entrants, outcome.result, outcome.forfeited, reason)?;
    Ok(state.record_report(outcome.id, outcome.report)?)
}

/// A round's unfinished tables at which play has begun. All are locked, so no other begins meanwhile.
pub(super) async fn begun(tx: &mut Tx, state: &Tournament, round: u16) -> Result<HashSet<Uuid>> {
    streams::lock_all(tx, &playing(state.round(round)?)).await?;
    begun_so_far(tx, state, round).await
}

fn playing(round: &Round) -> Vec<Uuid> {
    round.playing().map(|table| table.seating.match_id).collect()
}

/// As `begun`, for a preview.
pub(super) async fn begun_so_far(connection: &mut Connection, state: &Tournament, round: u16) -> Result<HashSet<Uuid>> {
    let round = state.round(round)?;
    let outcomes = game_of(state).outcomes(connection, &playing(round)).await?;
    Ok(outcomes.into_iter().filter(|outcome| outcome.has_begun).map(|outcome| outcome.id).collect())
}

pub(super) fn entrants_at(state: &Tournament, table: &TableSeating) -> Result<Vec<Entrant>, Refusal> {
    table.entrants.iter().map(|&id| state.entrant(id).cloned()).collect()
}

/// The tables that are not given up, before a command that may add or drop some.
pub(super) struct OpenTables(HashSet<Uuid>);

impl OpenTables {
    pub fn of(state: &Tournament) -> Self {
        let tables = state.rounds().iter().flat_map(|round| &round.tables);
        Self(tables.filter(|table| !table.is_given_up()).map(|table| table.seating.match_id).collect())
    }

    /// Calls off those that are gone or given up since.
    pub async fn void_dropped(&self, tx: &mut Tx, actor: Actor, state: &Tournament, why: &str) -> Result<()> {
        let dropped: Vec<_> = self.0.difference(&Self::of(state).0).copied().collect();
        if !dropped.is_empty() {
            game_of(state).order(tx, actor, &dropped, Order::Void(why.parse().map_err(Error::internal)?)).await?;
        }
        Ok(())
    }

    /// Opens those that the latest round has gained since.
    pub async fn open_new(&self, tx: &mut Tx, actor: Actor, tournament: Uuid, state: &Tournament) -> Result<()> {
        let Some(round) = state.rounds().last() else { return Ok(()) };
        let (stage, mut tables) = (state.stage(round.stage)?, Vec::new());
        for table in round.playing().map(|table| &table.seating).filter(|it| !self.0.contains(&it.match_id)) {
            if !game_of(state).table_sizes().contains(&table.entrants.len()) {
                return Err(Error::invalid("/tables", format!("This game has no table of {}.", table.entrants.len())));
            }
            tables.push(NewTable { id: table.match_id, number: table.number, entrants: entrants_at(state, table)? });
        }
        let new = NewTables { tournament, settings: state.settings(), stage, round: round.number, tables };
        game_of(state).open(tx, actor, new).await
    }
}
