//! Who changed what, and when.

use std::collections::HashMap;

use herald_domain::rebellion::{Entry, MatchEvent, ViewerKind};

use super::read::{named_row, view};
use crate::{
    services::prelude::*,
    store::{
        log::{self, Logged},
        streams,
    },
};

/// One event in a match's history.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = MatchHistoryItem)]
pub struct HistoryItem {
    /// From 1. It is the match's `version` after this event, and what a later event's `supersedes` names.
    pub sequence: u64,
    #[schema(value_type = String, format = DateTime)]
    pub at: Time,
    pub actor: Actor,
    /// A player's name or, for staff to see, an account's username.
    pub actor_name: Option<String>,
    /// Whether it came with an imported file, which may say anything about who did what.
    pub imported: bool,
    pub event: MatchEvent,
    /// For a correction or an undo, the entry that it overruled.
    pub before: Option<Entry>,
}

pub async fn history(app: &App, caller: &Caller, id: MatchId, paging: &Paging) -> Result<Page<HistoryItem>> {
    let game = app.streams.read(caller, Action::Read, id).await?;
    let (view, connection) = (view(caller, &game), &mut *app.connection().await?);
    // No further than the view, which says what is secret.
    let log = log::decode_all::<MatchEvent>(&log::read_after(connection, id.into(), 0, game.version).await?)?;
    let imported = streams::imported_events(connection, id.into()).await?;
    let (names, mut usernames) = (named_row(connection, &game).await?.names, HashMap::new());
    if view.viewer == ViewerKind::Organizer {
        let accounts: Vec<_> = log.iter().filter_map(|logged| logged.actor.account_id()).collect();
        usernames = store::accounts::usernames(connection, &accounts).await?;
    }
    paging.slice(log.iter().map(|logged| {
        let name = match logged.actor {
            Actor::Seat { holder_id } => names.get(&holder_id),
            actor => actor.account_id().and_then(|account| usernames.get(&account)),
        };
        HistoryItem {
            sequence: logged.sequence,
            at: logged.at,
            actor: logged.actor,
            actor_name: name.cloned().filter(|_| logged.sequence > imported),
            imported: logged.sequence <= imported,
            event: view.censor(&logged.event),
            before: overruled(&log, &logged.event).cloned(),
        }
    }))
}

fn overruled<'a>(log: &'a [Logged<MatchEvent>], event: &MatchEvent) -> Option<&'a Entry> {
    let (&MatchEvent::Entered { supersedes: Some(version), .. } | &MatchEvent::Undone { supersedes: version, .. }) =
        event
    else {
        return None;
    };
    match &log.iter().find(|logged| logged.sequence == u64::from(version))?.event {
        MatchEvent::Entered { entry, .. } => Some(entry),
        _ => None,
    }
}
