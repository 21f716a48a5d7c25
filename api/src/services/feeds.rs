//! The logs of tournaments, seasons and studies, which hold no secrets and are published as they are.

use std::sync::Arc;

use herald_domain::tournament::TournamentEvent;
use serde_json::{json, value::RawValue};
use utoipa::PartialSchema;

use super::{dominion::StudyEvent, seasons::SeasonEvent};
pub use crate::store::{log::Logged, streams::Kind};
use crate::{
    services::prelude::*,
    store::log::{self, StoredEvent},
    streams::{EventBatch, Filter, Follower, Message, News, Presenter},
};

pub type Entry = Logged<Box<RawValue>>;

/// The names that webhooks know a stream's events by. They are read from the schema, so none can be forgotten.
pub fn event_types(kind: Kind) -> Vec<String> {
    let schema = json!(match kind {
        Kind::Study => StudyEvent::schema(),
        Kind::Season => SeasonEvent::schema(),
        _ => TournamentEvent::schema(),
    });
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
    let (after, connection) = (paging.after()?.unwrap_or(after), &mut *app.connection().await?);
    let mut stored = Vec::new();
    if streams::access(connection, caller, Action::Read, kind, id).await?.head > after {
        stored = log::read_after(connection, id, after, paging.fetch().into()).await?;
    }
    paging.page(stored.iter().map(StoredEvent::decode).collect::<Result<_>>()?, |entry: &Entry| entry.sequence)
}

/// Every event after the sequence number `after`.
pub async fn follow(app: &App, caller: &Caller, kind: Kind, id: Uuid, after: u64) -> Result<Follower> {
    Ok(app.streams.subscribe(caller, kind, id, after, None).await?.presented_by(Everything))
}

/// Only those of a tournament's events that concern one entrant. The others do not even wake the reader.
pub async fn follow_entrant(app: &App, caller: &Caller, id: Uuid, entrant: Uuid, after: u64) -> Result<Follower> {
    let filter: Filter = Box::new(move |batch| {
        // What cannot be read goes to the presenter, which closes the stream.
        batch.decoded::<TournamentEvent>().map_or(true, |all| all.iter().any(|logged| logged.event.concerns(entrant)))
    });
    let subscription = app.streams.subscribe(caller, Kind::Tournament, id, after, Some(filter));
    Ok(subscription.await?.presented_by(ForEntrant(entrant)))
}

struct Everything;

impl Presenter for Everything {
    fn present(&mut self, batch: &EventBatch, _: &Caller, _: &Resource) -> Result<News> {
        let message = |stored: &StoredEvent| Message::new(stored.sequence, &stored.decode::<Box<RawValue>>()?);
        let messages = batch.memo.get((), || batch.events.iter().map(message).collect::<Result<Arc<[_]>>>())?;
        Ok(News { messages, has_ended: false })
    }
}

struct ForEntrant(Uuid);

impl Presenter for ForEntrant {
    fn present(&mut self, batch: &EventBatch, _: &Caller, _: &Resource) -> Result<News> {
        let events = batch.decoded::<TournamentEvent>()?;
        let messages = events.iter().filter_map(|&Logged { sequence, actor, at, ref event }| {
            Some(Message::new(sequence, &Logged { sequence, actor, at, event: event.for_entrant(self.0)? }))
        });
        Ok(News { messages: messages.collect::<Result<_>>()?, has_ended: false })
    }
}
