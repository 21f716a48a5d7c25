//! Compares what is stored about a tournament with what its log gives, and builds it again.

use std::collections::{HashMap, HashSet};

use herald_domain::{
    rebellion::MatchStatus,
    tournament::{StaffRole, Table, TableResult, Tournament, TournamentEvent},
};
use uuid::Uuid;

use super::{TournamentSummary, book::Book, projection, standings, tables};
use crate::{
    auth::{Resource, Role},
    error::Result,
    services::{
        check::{differences, members_agree},
        matches::{self, Outcome},
    },
    store::{
        self, Connection, Tx,
        jobs::{self, JobKind},
        log, streams,
        tournaments::{rows::Listing, seats},
    },
};

/// Each way in which the tournament's rows and matches differ from its log.
pub async fn check(connection: &mut Connection, stream: &Resource) -> Result<Vec<String>> {
    let book = Book::load(connection, stream).await?;
    let (id, entrants, summary) = (book.id, book.state.entrants(), TournamentSummary::of(&book));
    let (status, rated, json) = (summary.status, book.state.settings().rated, serde_json::to_string(&summary)?);
    let listing = Listing { name: summary.name, status, rated, summary: json };
    let columns = store::check::tournament_columns(connection, id, listing, standings::ranking(&book)?).await?;

    let seats = projection::changed_seats(&book, book.state.rounds(), &[]);
    let named = entrants.len() == book.roster.len() && entrants.iter().all(|one| book.roster.contains_key(&one.id));
    let places = places(&book.state);
    let match_ids: Vec<_> = places.keys().copied().collect();
    let placed = store::matches::find_all(connection, &match_ids).await?.iter().all(|row| {
        places.get(&row.id).map(|&(round, table)| (u32::from(round), u32::from(table))) == row.round.zip(row.table)
    });
    let timed = book.state.next_deadline().is_none() || jobs::exists(connection, JobKind::RoundDeadline, id).await?;
    let staff = staff(connection, &book).await?;
    let mut found = differences([
        ("seats differ", HashSet::from_iter(seats::all(connection, id).await?) == seats),
        ("visibility differs", stream.visibility == book.state.settings().visibility),
        ("entrants differ", named),
        ("matches differ", placed && agrees(&book.state, &matches::outcomes(connection, &match_ids).await?)),
        ("deadline differs", timed),
        ("staff differ", members_agree(connection, (id, stream.owner), staff).await?),
    ]);
    found.extend(columns.iter().map(|column| format!("its column {column} differs from its log")));
    Ok(found)
}

/// Names are not in the log, and who has access is left for the owner to set right.
pub async fn repair(tx: &mut Tx, stream: &Resource) -> Result<()> {
    store::check::reset_tournament(tx, stream.root).await?;
    let book = Book { stored: Default::default(), ..Book::load(tx, stream).await? };
    for (id, (round, table)) in places(&book.state) {
        store::check::place_match(tx, id, round, table).await?;
    }
    projection::write(tx, book, true).await.map(drop)
}

/// The round and table of each match.
fn places(state: &Tournament) -> HashMap<Uuid, (u16, u16)> {
    let tables =
        state.rounds().iter().flat_map(|round| round.tables.iter().map(|table| (round.number, &table.seating)));
    tables.map(|(round, table)| (table.match_id, (round, table.number))).collect()
}

/// The staff by the log. Those of an imported file did not come along.
async fn staff(connection: &mut Connection, book: &Book) -> Result<HashMap<Uuid, Role>> {
    let mut staff = HashMap::new();
    let imported = streams::imported_events(connection, book.id).await?;
    for logged in log::read_after(connection, book.id, imported, u32::MAX).await? {
        if let TournamentEvent::StaffChanged { account_id, role, .. } = logged.event {
            match role {
                Some(StaffRole::Organizer) => staff.insert(account_id, Role::Organizer),
                Some(StaffRole::Scorekeeper) => staff.insert(account_id, Role::Scorekeeper),
                None => staff.remove(&account_id),
            };
        }
    }
    Ok(staff)
}

/// Whether each table has a match of its own that gives its seats and result, and every other match is void.
pub(super) fn agrees(state: &Tournament, outcomes: &[Outcome]) -> bool {
    let mut outcomes: HashMap<_, _> = outcomes.iter().map(|outcome| (outcome.match_id, outcome)).collect();
    let fits = |table: &Table, outcome: &Outcome| match (&table.result, outcome.status) {
        (TableResult::Abandoned, status) => status == MatchStatus::Void,
        (_, MatchStatus::Void) => false,
        _ => table.seating.entrants == outcome.entrants && table.finishes() == tables::finishes(outcome).as_deref(),
    };
    let mut tables = state.rounds().iter().flat_map(|round| &round.tables);
    tables.all(|table| outcomes.remove(&table.seating.match_id).is_some_and(|outcome| fits(table, outcome)))
        && outcomes.values().all(|outcome| outcome.status == MatchStatus::Void)
}
