//! Whether a tournament's tables and staff are those that its log names.

use std::collections::HashMap;

use herald_domain::tournament::{Table, TableResult, Tournament, TournamentEvent};

use super::games::game_of;
use crate::{
    auth::Role,
    services::{games::TableOutcome, members::members_agree, prelude::*},
    store::{log, streams},
};

/// The round and number of each table, by the id of its log.
pub(super) fn table_numbers(state: &Tournament) -> HashMap<Uuid, (u16, u16)> {
    let tables =
        state.rounds().iter().flat_map(|round| round.tables.iter().map(|table| (round.number, &table.seating)));
    tables.map(|(round, table)| (table.match_id, (round, table.number))).collect()
}

pub(super) async fn tables_agree(connection: &mut Connection, state: &Tournament) -> Result<bool> {
    let (numbers, mut outcomes) = (table_numbers(state), Vec::new());
    for round in state.rounds() {
        let ids: Vec<_> = round.tables.iter().map(|table| table.seating.match_id).collect();
        outcomes.extend(game_of(state).outcomes(connection, &ids).await?);
    }
    let rows = store::matches::find_all(connection, &numbers.keys().copied().collect::<Vec<_>>()).await?;
    let are_numbered = rows.iter().all(|row| {
        numbers.get(&row.id).map(|&(round, table)| (u32::from(round), u32::from(table))) == row.round.zip(row.table)
    });
    Ok(are_numbered && outcomes_agree(state, &outcomes))
}

/// Whether each table has an outcome of its own that gives its seats and result, and every other was called off.
pub(super) fn outcomes_agree(state: &Tournament, outcomes: &[TableOutcome]) -> bool {
    let mut outcomes: HashMap<_, _> = outcomes.iter().map(|outcome| (outcome.id, outcome)).collect();
    let fits = |table: &Table, outcome: &TableOutcome| {
        (&table.result, &table.forfeited) == (&outcome.result, &outcome.forfeited)
            && (table.is_given_up() || table.seating.entrants == outcome.entrants)
    };
    let mut tables = state.rounds().iter().flat_map(|round| &round.tables);
    tables.all(|table| outcomes.remove(&table.seating.match_id).is_some_and(|outcome| fits(table, outcome)))
        && outcomes.values().all(|outcome| outcome.result == TableResult::Abandoned && outcome.forfeited.is_empty())
}

/// The staff of an imported file did not come along.
pub(super) async fn staff_agree(connection: &mut Connection, stream: &Resource) -> Result<bool> {
    let (imported, mut staff) = (streams::imported_events(connection, stream.id).await?, HashMap::new());
    for logged in log::decode_all(&log::read_after(connection, stream.id, imported, u64::MAX).await?)? {
        use TournamentEvent as E;
        match logged.event {
            E::StaffChanged { account_id, role: Some(role), .. } => staff.insert(account_id.into(), Role::from(role)),
            E::StaffChanged { account_id, door: true, .. } => staff.insert(account_id.into(), Role::Door),
            E::StaffChanged { account_id, .. } | E::OwnerChanged { account_id, .. } => staff.remove(&account_id.into()),
            _ => None,
        };
    }
    members_agree(connection, stream, staff).await
}
