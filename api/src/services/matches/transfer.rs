//! Matches in a tournament's export.

use std::collections::HashSet;

use chrono::Datelike;
use herald_domain::rebellion::{Match, MatchEvent, MatchStatus};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{
    Outcome,
    read::still_secret,
    tables::{Opening, read_logs},
};
use crate::{
    auth::Actor,
    error::{Error, Result, codes},
    store::{self, Connection, Tx, log::Logged},
};

/// One table of a tournament, with everything that happened at it.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MatchLog {
    pub id: Uuid,
    pub round: u32,
    pub table: u32,
    pub events: Vec<Logged<MatchEvent>>,
}

/// In the order asked for. It is refused while a log holds a card that is still a secret.
pub async fn export_logs(connection: &mut Connection, ids: &[Uuid]) -> Result<Vec<MatchLog>> {
    let mut logs = read_logs(connection, ids).await?;
    let mut exported = Vec::new();
    for row in store::matches::find_all(connection, ids).await? {
        let events = logs.remove(&row.id).unwrap_or_default();

        let has_cards = events.iter().any(|logged| matches!(logged.event, MatchEvent::Sealed { .. }));
        if has_cards && row.summary.status == MatchStatus::InProgress {
            return Err(still_secret().with("match_id", row.id));
        }
        exported.push(MatchLog { id: row.id, round: row.round.unwrap_or(0), table: row.table.unwrap_or(0), events });
    }
    Ok(exported)
}

/// Referees each log again and stores it, with `new_id` applied to the ids of matches and entrants.
pub async fn import_logs(
    tx: &mut Tx,
    tournament: Uuid,
    logs: Vec<MatchLog>,
    new_id: &dyn Fn(Uuid) -> Uuid,
) -> Result<Vec<Outcome>> {
    let (mut opening, mut seen) = (Opening::default(), HashSet::new());
    for MatchLog { id, round, table, mut events } in logs {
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
        opening.add(new_id(id), (round, table), &game, &events, tx.now)?;
        tokio::task::coop::consume_budget().await;
    }
    opening.store(tx, tournament).await
}
