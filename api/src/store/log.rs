//! The append-only log that matches, tournaments, games and studies share.

use std::collections::HashMap;

use serde::{Serialize, de::DeserializeOwned};

pub use super::event::{Appended, Logged, StoredEvent, decode_all};
use super::{
    event::upgraded,
    prelude::*,
    raw::append,
    schema::{events, streams},
    webhooks::deliveries,
};
use crate::auth::Actor;

/// Events on their way into the log, for any number of streams.
#[derive(Default)]
pub struct NewEvents(Vec<(Uuid, StoredEvent)>);

impl NewEvents {
    /// Gives the event's size.
    pub fn push(&mut self, stream: Uuid, actor: Actor, at: Time, event: &impl Serialize) -> Result<usize> {
        let event = StoredEvent { sequence: 0, actor, at, body: serde_json::to_string(event)? };
        let size = event.size();
        self.0.push((stream, event));
        Ok(size)
    }
}

/// Appends to a stream that has no state to keep in step, and that the caller has locked or just created.
pub async fn append(tx: &mut Tx, stream: Uuid, actor: Actor, event: &impl Serialize) -> Result<()> {
    let mut events = NewEvents::default();
    events.push(stream, actor, tx.now, event)?;
    write(tx, events).await
}

/// As `append`, for a projection: the event comes after those that are being saved.
pub fn append_afterwards(tx: &mut Tx, stream: Uuid, actor: Actor, event: &impl Serialize) -> Result<()> {
    let mut events = NewEvents::default();
    events.push(stream, actor, tx.now, event)?;
    tx.following.extend(events.0);
    Ok(())
}

/// The only writer of the log. It moves each stream's head and queues its webhooks, and sends what `tx` has queued.
pub async fn write(tx: &mut Tx, NewEvents(new): NewEvents) -> Result<()> {
    let following = std::mem::take(&mut tx.following);
    write_at_once(tx, new).await?;
    write_at_once(tx, following).await
}

/// Sends what a projection has queued, where no events of its own log follow.
pub async fn send_queued(tx: &mut Tx) -> Result<()> {
    write(tx, NewEvents::default()).await
}

async fn write_at_once(tx: &mut Tx, new: Vec<(Uuid, StoredEvent)>) -> Result<()> {
    let moved = tx.with_queued(async |connection| append::run(connection, &new).await).await?;
    let mut by_stream = HashMap::<_, Vec<_>>::new();
    new.into_iter().for_each(|(stream, event)| by_stream.entry(stream).or_default().push(event));
    for append::Moved { stream, head_before, has_webhooks } in moved {
        let mut events = by_stream.remove(&stream).unwrap_or_default();
        events.iter_mut().zip(head_before.unsigned_abs() + 1..).for_each(|(event, number)| event.sequence = number);
        tx.appended.push(Appended { stream, events });
        if has_webhooks {
            deliveries::queue_events(tx, stream, head_before).await?;
        }
    }
    Ok(())
}

#[derive(Queryable, Selectable)]
#[diesel(table_name = events)]
struct Row {
    stream_id: Uuid,
    sequence: i64,
    version: i16,
    actor: Json<Actor>,
    at: Time,
    #[diesel(select_expression = events::body.cast::<sql_types::Text>())]
    #[diesel(select_expression_type = diesel::dsl::Cast<events::body, sql_types::Text>)]
    body: String,
    #[diesel(select_expression = streams::kind)]
    kind: String,
}

impl Row {
    fn into_event(self) -> Result<StoredEvent> {
        let body = upgraded(&self.kind, self.version, self.body)?;
        Ok(StoredEvent { sequence: self.sequence.unsigned_abs(), actor: self.actor.0, at: self.at, body })
    }
}

/// A stream's whole log.
pub async fn read<E: DeserializeOwned>(connection: &mut Connection, stream: Uuid) -> Result<Vec<Logged<E>>> {
    decode_all(&read_after(connection, stream, 0, u64::MAX).await?)
}

/// Up to `limit` events that follow the sequence number `after`.
pub async fn read_after(connection: &mut Connection, stream: Uuid, after: u64, limit: u64) -> Result<Vec<StoredEvent>> {
    // Sequences have no gaps. Unlike a `LIMIT`, a range gets one plan that PostgreSQL keeps.
    let [after, until] = [after, after.saturating_add(limit)].map(|bound| i64::try_from(bound).unwrap_or(i64::MAX));
    let wanted = events::stream_id.eq(stream).and(events::sequence.gt(after)).and(events::sequence.le(until));
    let query = events::table.inner_join(streams::table).filter(wanted).order(events::sequence);
    query.select(Row::as_select()).load(connection).await?.into_iter().map(Row::into_event).collect()
}

/// The whole logs of several streams.
pub async fn read_many(connection: &mut Connection, ids: &[Uuid]) -> Result<HashMap<Uuid, Vec<StoredEvent>>> {
    let query = events::table.inner_join(streams::table).filter(events::stream_id.eq_any(ids));
    let mut logs = HashMap::<_, Vec<_>>::new();
    for row in query.order((events::stream_id, events::sequence)).select(Row::as_select()).load(connection).await? {
        logs.entry(row.stream_id).or_default().push(row.into_event()?);
    }
    Ok(logs)
}
