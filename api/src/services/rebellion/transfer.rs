//! Matches in a tournament's export.

use std::collections::HashMap;

use herald_domain::rebellion::{Match, MatchEvent, MatchStatus};

use super::{
    log::{MatchLog, NewRow},
    refusal::still_secret,
};
use crate::{
    services::{games::ArchivedTable, prelude::*},
    store::log::{self, Logged},
};

/// One table of a tournament of Rebellion, with everything that happened at it.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = MatchLog)]
#[allow(dead_code, reason = "it tells the spec what an `ArchivedTable` of this game holds")]
pub struct ArchivedMatch {
    pub id: Uuid,
    pub round: u32,
    pub table: u32,
    pub events: Vec<Logged<MatchEvent>>,
}

pub(super) async fn export(connection: &mut Connection, ids: &[Uuid]) -> Result<Vec<ArchivedTable>> {
    let mut logs = log::read_many(connection, ids).await?;
    let mut exported = Vec::new();
    for row in store::matches::find_all(connection, ids).await? {
        let stored = logs.remove(&row.id).unwrap_or_default();
        let is_card = |logged: &Logged<MatchEvent>| matches!(logged.event, MatchEvent::Sealed { .. });
        if row.summary.status == MatchStatus::InProgress && log::decode_all(&stored)?.iter().any(is_card) {
            return Err(still_secret().with("match_id", row.id));
        }
        let (round, table) = (row.round.unwrap_or(0), row.table.unwrap_or(0));
        exported.push(ArchivedTable { id: row.id, round, table, events: log::decode_all(&stored)? });
    }
    Ok(exported)
}

pub(super) fn referee(archived: &ArchivedTable, id: Uuid, tournament: Uuid, now: Time) -> Result<NewRow> {
    let events = archived.read::<MatchEvent>()?;
    let game = Match::replay(events.iter().map(|logged| (&logged.event, logged.at)));
    let mut log = MatchLog::new(id, tournament, now, game.map_err(|cause| archived.refuse(cause))?);
    events.into_iter().for_each(|logged| log.record(logged.actor, logged.at, logged.event));
    Ok(NewRow { log, round: Some(archived.round), table: Some(archived.table), names: HashMap::new() })
}
