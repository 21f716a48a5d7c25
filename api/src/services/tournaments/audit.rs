//! The audit log: the tournament's own log, with what each event changed.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use herald_domain::tournament::{Tournament, TournamentEvent};
use serde_json::Value;

use crate::{
    services::prelude::*,
    store::{
        accounts,
        log::{self, Logged},
        tournaments::entrants::{self, EntrantRow},
    },
};

/// One change to a tournament.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = TournamentAuditEntry)]
pub struct AuditEntry {
    /// Its place in the tournament's log, from 1.
    pub sequence: u64,
    pub at: DateTime<Utc>,
    pub actor: Actor,
    /// The actor's username or entrant name, where there is one.
    pub actor_name: Option<String>,
    /// Whether it came with an imported file, which may say anything about who did what.
    pub imported: bool,
    pub event: TournamentEvent,
    /// What the event is about (settings, an entrant, a round, a table...) as it was; null if it did not exist.
    pub before: Value,
    /// The same, as the event left it.
    pub after: Value,
}

pub async fn audit(app: &App, caller: &Caller, id: TournamentId, paging: &Paging) -> Result<Page<AuditEntry>> {
    let entries = audit_after(app, caller, id, paging.after()?.unwrap_or(0), paging.fetch()).await?;
    paging.page(entries, |last| last.sequence)
}

/// Up to `count` entries that follow the sequence number `after`.
pub async fn audit_after(
    app: &App,
    caller: &Caller,
    id: TournamentId,
    after: u32,
    count: u32,
) -> Result<Vec<AuditEntry>> {
    let load = app.snapshot(async |connection| {
        streams::access(connection, caller, Action::Report, Kind::Tournament, id.into()).await?;
        let imported = store::streams::imported_events(connection, id.into()).await?;
        let log: Vec<Logged<TournamentEvent>> =
            log::decode_all(&log::read_after(connection, id.into(), 0, u64::from(after) + u64::from(count)).await?)?;
        let actors: Vec<_> = log.iter().skip(after as usize).filter_map(|logged| logged.actor.account_id()).collect();
        let usernames = accounts::usernames(connection, &actors).await?;
        Ok((log, imported, usernames, entrants::all(connection, id.into()).await?))
    });
    let (log, imported, usernames, roster) = load.await?;
    let names =
        Names { usernames, roster: roster.into_iter().map(|row| (row.id, row)).collect(), renames: HashMap::new() };
    app.compute(move || entries(log, after.into(), imported, names)).await?
}

fn entries(log: Vec<Logged<TournamentEvent>>, after: u64, imported: u64, mut names: Names) -> Result<Vec<AuditEntry>> {
    let first = log.first().ok_or_else(|| Error::internal("a tournament has no log"))?;
    let mut state = Tournament::replay([first.event.clone()]).map_err(Error::internal)?;
    let mut entries = Vec::new();
    for Logged { sequence, actor, at, event } in log {
        let mut before = Value::Null;
        if sequence > 1 {
            if sequence > after {
                before = names.add_to(state.subject_of(&event));
            }
            state.apply(event.clone()).map_err(Error::internal)?;
        }
        if let TournamentEvent::EntrantRenamed { entrant_id, .. } = event {
            *names.renames.entry(entrant_id).or_default() += 1;
        }
        if sequence > after {
            let (imported, after) = (sequence <= imported, names.add_to(state.subject_of(&event)));
            let actor_name = names.of_actor(actor).filter(|_| !imported);
            entries.push(AuditEntry { sequence, at, actor, actor_name, imported, event, before, after });
        }
    }
    Ok(entries)
}

/// Names as they were at one point of the log.
struct Names {
    usernames: HashMap<AccountId, String>,
    roster: HashMap<Uuid, EntrantRow>,
    renames: HashMap<Uuid, usize>,
}

impl Names {
    fn of_entrant(&self, id: Uuid) -> Option<&String> {
        let row = self.roster.get(&id)?;
        Some(row.former_names.get(self.renames.get(&id).copied().unwrap_or(0)).unwrap_or(&row.name))
    }

    fn of_actor(&self, actor: Actor) -> Option<String> {
        match actor {
            Actor::Seat { holder_id } => self.of_entrant(holder_id).cloned(),
            _ => self.usernames.get(&actor.account_id()?).cloned(),
        }
    }

    /// Gives a subject that is an entrant, or a list of them, its name.
    fn add_to(&self, mut subject: Value) -> Value {
        if let Value::Array(items) = subject {
            return items.into_iter().map(|item| self.add_to(item)).collect();
        }
        if let Some(name) = subject["id"].as_str().and_then(|id| self.of_entrant(id.parse().ok()?)) {
            subject["name"] = name.as_str().into();
        }
        subject
    }
}
