//! The logs of tournaments and studies, which hold no secrets and are published as they are.

use herald_domain::tournament::TournamentEvent;
use serde_json::{json, value::RawValue};
use utoipa::PartialSchema;
use uuid::Uuid;

use super::{
    Page, Paging,
    dominion::StudyEvent,
    follow::{Message, News},
};
pub use crate::store::{log::Logged, streams::Kind};
use crate::{
    app::App,
    auth::{self, Action, Caller},
    error::Result,
    store::log,
};

pub type Entry = Logged<Box<RawValue>>;

const AT_A_TIME: u32 = 200;

/// The names that webhooks know a stream's events by. They are read from the schema, so none can be forgotten.
pub fn event_types(kind: Kind) -> Vec<String> {
    let schema = json!(if kind == Kind::Study { StudyEvent::schema() } else { TournamentEvent::schema() });
    let variants = schema["oneOf"].as_array().into_iter().flatten();
    let names = variants.filter_map(|variant| variant["properties"]["type"]["enum"][0].as_str());
    names.map(|name| format!("{}.{name}", kind.noun())).collect()
}

pub async fn page(
    app: &App,
    caller: &Caller,
    kind: Kind,
    id: Uuid,
    after: u64,
    paging: &Paging,
) -> Result<Page<Entry>> {
    let entries = read(app, caller, kind, id, paging.after()?.unwrap_or(after), paging.fetch()).await?;
    paging.page(entries, |entry| entry.sequence)
}

pub async fn news(app: &App, caller: &Caller, kind: Kind, id: Uuid, after: u64) -> Result<News> {
    let entries = read(app, caller, kind, id, after, AT_A_TIME).await?;
    Ok(News {
        messages: entries.iter().map(|entry| Message::new(entry.sequence, entry)).collect::<Result<_>>()?,
        read_to: entries.last().map_or(after, |entry| entry.sequence),
        more: entries.len() == AT_A_TIME as usize,
        ended: false,
    })
}

async fn read(app: &App, caller: &Caller, kind: Kind, id: Uuid, after: u64, limit: u32) -> Result<Vec<Entry>> {
    let connection = &mut *app.connection().await?;
    if auth::access(connection, caller, Action::Read, kind, id).await?.head <= after {
        return Ok(Vec::new());
    }
    log::read_after(connection, id, after, limit).await
}
