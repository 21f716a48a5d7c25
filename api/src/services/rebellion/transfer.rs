//! Matches in a tournament's export.

use std::collections::{HashMap, HashSet};

use chrono::Datelike;
use herald_domain::rebellion::{Match, MatchEvent, MatchStatus};

use super::{
    log::{MatchLog, NewRow},
    refusal::still_secret,
    tables::insert_under,
};
use crate::{
    services::{
        games::{Table, TableOutcome},
        prelude::*,
    },
    store::log::{self, Logged},
};

/// One table of a tournament, with everything that happened at it.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = MatchLog)]
pub struct ArchivedMatch {
    pub id: Uuid,
    pub round: u32,
    pub table: u32,
    pub events: Vec<Logged<MatchEvent>>,
}

/// In the order asked for. It is refused while a log holds a card that is still a secret.
pub async fn export_logs(connection: &mut Connection, ids: &[Uuid]) -> Result<Vec<ArchivedMatch>> {
    let mut logs = log::read_many(connection, ids).await?;
    let mut exported = Vec::new();
    for row in store::matches::find_all(connection, ids).await? {
        let events = log::decode_all(&logs.remove(&row.id).unwrap_or_default())?;

        let has_cards = events.iter().any(|logged| matches!(logged.event, MatchEvent::Sealed { .. }));
        if has_cards && row.summary.status == MatchStatus::InProgress {
            return Err(still_secret().with("match_id", row.id));
        }
        exported.push(ArchivedMatch {
            id: row.id,
            round: row.round.unwrap_or(0),
            table: row.table.unwrap_or(0),
            events,
        });
    }
    Ok(exported)
}

/// Referees each log again and stores it, with `new_id` applied to the ids of matches and entrants.
pub async fn import_logs(
    tx: &mut Tx,
    tournament: Uuid,
    logs: Vec<ArchivedMatch>,
    new_id: &dyn Fn(Uuid) -> Uuid,
) -> Result<Vec<TableOutcome>> {
    let (mut new, mut seen) = (Vec::new(), HashSet::new());
    for ArchivedMatch { id, round, table, mut events } in logs {
        let refuse = |cause: &dyn std::fmt::Display| {
            let detail = format!("The match at table {table} of round {round} cannot be: {cause}.");
            Error::new(&codes::matches::IMPOSSIBLE_RECORD, detail).with("match_id", id)
        };
        if !seen.insert(id) {
            return Err(refuse(&"another has the same id"));
        }
        for logged in &mut events {
            if !(1970..=9999).contains(&logged.at.year()) {
                return Err(refuse(&"an event's time is out of range"));
            }
            logged.event.map_entrants(new_id);
            if let Actor::Seat { holder_id } = &mut logged.actor {
                *holder_id = new_id(*holder_id);
            }
        }
        let game =
            Match::replay(events.iter().map(|logged| (&logged.event, logged.at))).map_err(|cause| refuse(&cause))?;
        let mut log = MatchLog::new(new_id(id), tournament, tx.now, game);
        events.into_iter().for_each(|logged| log.record(logged.actor, logged.at, logged.event));
        new.push(NewRow { log, round: Some(round), table: Some(table), names: HashMap::new() });
        tokio::task::coop::consume_budget().await;
    }
    let outcomes = new.iter().map(|row| Match::outcome(&row.log)).collect();
    insert_under(tx, Actor::Herald, tournament, new).await.map(|()| outcomes)
}
