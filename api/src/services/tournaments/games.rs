//! Which game each table plays, and the tournament's side of `services::games`.

use std::collections::{BTreeMap, HashMap, HashSet};

use herald_domain::{
    text::Reason,
    tournament::{Entrant, Refusal, Round, Stage, TableSeating, Tournament},
};

use crate::{
    services::{
        games::{Game, NewTable, NewTables, Order, TableOutcome},
        prelude::*,
        rebellion::Rebellion,
    },
    store::streams,
};

/// The only place that names a game.
fn game_of(_: &Stage) -> &'static dyn Game {
    &Rebellion
}

pub(super) fn game_in(state: &Tournament, round: &Round) -> Result<&'static dyn Game> {
    Ok(game_of(state.stage(round.stage)?))
}

/// Gives an order at some tables of a round, and records how they stand after it.
pub(super) async fn order(
    tx: &mut Tx,
    actor: Actor,
    state: &mut Tournament,
    round: u16,
    tables: &[Uuid],
    order: Order,
) -> Result<()> {
    let reason =
        if let Order::Reseat { reason, .. } | Order::NoShow { reason, .. } = &order { reason.clone() } else { None };
    let outcomes = game_in(state, state.round(round)?)?.order(tx, actor, tables, order).await?;
    outcomes.into_iter().try_for_each(|outcome| record(state, outcome, reason.clone()))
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
    let outcomes = game_in(state, round)?.outcomes(connection, &playing(round)).await?;
    Ok(outcomes.into_iter().filter(|outcome| outcome.has_begun).map(|outcome| outcome.id).collect())
}

pub(super) fn entrants_at(state: &Tournament, table: &TableSeating) -> Result<Vec<Entrant>, Refusal> {
    table.entrants.iter().map(|&id| state.entrant(id).cloned()).collect()
}

/// The tables that are not given up, with their stages, before a command that may add or drop some.
pub(super) struct OpenTables(HashMap<Uuid, u8>);

impl OpenTables {
    pub fn of(state: &Tournament) -> Self {
        let tables = state.rounds().iter().flat_map(|round| round.tables.iter().map(|table| (table, round.stage)));
        let open = tables.filter(|(table, _)| !table.is_given_up());
        Self(open.map(|(table, stage)| (table.seating.match_id, stage)).collect())
    }

    /// Calls off those that are gone or given up since.
    pub async fn void_dropped(&self, tx: &mut Tx, actor: Actor, state: &Tournament, why: &str) -> Result<()> {
        let (now, mut dropped) = (Self::of(state), BTreeMap::<_, Vec<_>>::new());
        for (&id, &stage) in self.0.iter().filter(|(id, _)| !now.0.contains_key(id)) {
            dropped.entry(stage).or_default().push(id);
        }
        for (stage, ids) in dropped {
            let void = Order::Void(why.parse().map_err(Error::internal)?);
            game_of(state.stage(stage)?).order(tx, actor, &ids, void).await?;
        }
        Ok(())
    }

    /// Opens those that the latest round has gained since.
    pub async fn open_new(&self, tx: &mut Tx, actor: Actor, tournament: Uuid, state: &Tournament) -> Result<()> {
        let Some(round) = state.rounds().last() else { return Ok(()) };
        let (stage, mut tables) = (state.stage(round.stage)?, Vec::new());
        for table in round.playing().map(|table| &table.seating).filter(|it| !self.0.contains_key(&it.match_id)) {
            if !game_of(stage).table_sizes().contains(&table.entrants.len()) {
                return Err(Error::invalid("/tables", format!("This game has no table of {}.", table.entrants.len())));
            }
            tables.push(NewTable { id: table.match_id, number: table.number, entrants: entrants_at(state, table)? });
        }
        let new = NewTables { tournament, settings: state.settings(), stage, round: round.number, tables };
        game_of(stage).open(tx, actor, new).await
    }
}
