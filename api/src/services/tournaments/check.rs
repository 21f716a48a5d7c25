//! Compares what is stored about a tournament with what its log gives.

use std::collections::{HashMap, HashSet};

use herald_domain::{
    rebellion::MatchStatus,
    tournament::{Table, TableResult, Tournament},
};
use uuid::Uuid;

use super::{TournamentSummary, book::Book, projection, standings, tables};
use crate::{
    error::{Result, codes},
    services::matches::{self, Outcome},
    store::{
        Connection,
        streams::{self, Kind},
        tournaments::{rows, seats},
    },
};

/// Each way in which the tournament's rows and matches differ from its log.
pub async fn check(connection: &mut Connection, id: Uuid) -> Result<Vec<String>> {
    let stream = streams::resource(connection, Kind::Tournament, id, None, false).await?;
    let book = match Book::load(connection, &stream).await {
        Err(error) if !error.is(&codes::UNAVAILABLE) => return Ok(vec![error.to_string()]),
        loaded => loaded?,
    };
    let summary = serde_json::to_string(&TournamentSummary::of(&book))?;
    let seats = projection::changed_seats(&book, book.state.rounds(), &[]);
    let entrants = book.state.entrants();
    let tables = book.state.rounds().iter().flat_map(|round| &round.tables);
    let match_ids: Vec<_> = tables.map(|table| table.seating.match_id).collect();
    let checks = [
        ("summary differs", rows::summary(connection, id).await? == summary),
        ("standings differ", rows::standings(connection, id, None).await?.1 == standings::ranking(&book)?.json),
        ("seats differ", HashSet::from_iter(seats::all(connection, id).await?) == seats),
        ("visibility differs", stream.visibility == projection::visibility(&book)),
        (
            "entrants differ",
            entrants.len() == book.roster.len() && entrants.iter().all(|entrant| book.roster.contains_key(&entrant.id)),
        ),
        ("matches differ", agrees(&book.state, &matches::outcomes(connection, &match_ids).await?)),
    ];
    Ok(checks.iter().filter(|(_, holds)| !holds).map(|(fault, _)| format!("the stored {fault} from the log")).collect())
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
