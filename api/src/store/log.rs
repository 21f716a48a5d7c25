//! The append-only log that matches, tournaments, games and studies share.

use diesel::sql_types::{Array, BigInt, Bool, SmallInt, Text, Timestamptz, Uuid as Id};
use diesel_async::RunQueryDsl;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Connection, Tx, sql::sql, webhooks::deliveries};
use crate::{
    auth::Actor,
    clock::Time,
    error::{Error, Result},
};

/// The shape of the events written today. A reader meets every version that was ever released. Raise it only
/// together with a migration, which is what makes an older Herald refuse the database.
const VERSION: i16 = 1;

/// An event as the log keeps it.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Logged<E> {
    /// Its place in the stream, from 1 and without gaps.
    pub sequence: u64,
    pub actor: Actor,
    #[schema(value_type = String, format = DateTime)]
    pub at: Time,
    pub event: E,
}

/// Events on their way into the log, for any number of streams.
#[derive(Debug, Default)]
pub struct Batch {
    streams: Vec<Uuid>,
    actors: Vec<String>,
    times: Vec<Time>,
    bodies: Vec<String>,
}

impl Batch {
    pub fn push(&mut self, stream: Uuid, actor: Actor, at: Time, event: &impl Serialize) -> Result<()> {
        self.bodies.push(serde_json::to_string(event)?);
        self.actors.push(serde_json::to_string(&actor)?);
        self.streams.push(stream);
        self.times.push(at);
        Ok(())
    }
}

/// Appends to one stream, which the caller has locked or just created.
pub async fn append<E: Serialize>(tx: &mut Tx, stream: Uuid, actor: Actor, events: &[E]) -> Result<()> {
    let mut batch = Batch::default();
    for event in events {
        batch.push(stream, actor, tx.now, event)?;
    }
    write(tx, batch).await
}

/// The only writer of the log. It moves each stream's head and queues its webhooks. Readers are woken after the commit.
pub async fn write(tx: &mut Tx, Batch { streams, actors, times, bodies }: Batch) -> Result<()> {
    let Some(&first) = streams.first() else { return Ok(()) };
    let is_one_stream = streams.iter().all(|&stream| stream == first);
    let query = match is_one_stream {
        true => sql::<(Id, BigInt, Bool)>(TO_ONE_STREAM).bind::<Id>(first),
        false => sql(TO_MANY_STREAMS).bind::<Array<Id>>(streams),
    };
    let changed: Vec<(Uuid, i64, bool)> = query
        .bind::<Array<Text>>(&actors)
        .bind::<Array<Timestamptz>>(&times)
        .bind::<Array<Text>>(&bodies)
        .bind::<SmallInt>(VERSION)
        .load(&mut **tx)
        .await?;
    let mut events = actors.into_iter().zip(times).zip(bodies).filter(|_| is_one_stream);
    for (stream, before, has_webhooks) in changed {
        let numbered = (before + 1..).zip(&mut events);
        let events = numbered.map(|(sequence, ((actor, at), body))| Stored((stream, sequence, actor, at, body)));
        tx.changes.push(Change { stream, events: events.collect() });
        if has_webhooks {
            deliveries::queue_events(tx, stream, before).await?;
        }
    }
    Ok(())
}

/// Nearly every write is to one stream. PostgreSQL keeps this plan, and would make that of the other anew each time.
const TO_ONE_STREAM: &str = "
    WITH given (stream_id, actors, times, bodies) AS (VALUES (?, ?, ?, ?)), moved AS (
        UPDATE streams SET head = head + cardinality(bodies) FROM given
        WHERE id = stream_id RETURNING given.*, head - cardinality(bodies) AS before
    ), written AS (
        INSERT INTO events SELECT stream_id, before + ordinality, ?, actor::json, at, body::json
        FROM moved, unnest(actors, times, bodies) WITH ORDINALITY AS new (actor, at, body)
    )
    SELECT stream_id, before, EXISTS (SELECT FROM webhooks w WHERE w.stream_id = moved.stream_id) FROM moved";

const TO_MANY_STREAMS: &str = "
    WITH new AS (
        SELECT *, row_number() OVER (PARTITION BY stream_id ORDER BY ordinality) AS place
        FROM unnest(?, ?, ?, ?) WITH ORDINALITY AS given (stream_id, actor, at, body)
    ), moved AS (
        UPDATE streams SET head = head + added
        FROM (SELECT stream_id, count(*) AS added FROM new GROUP BY stream_id) AS counts
        WHERE id = stream_id RETURNING stream_id, head - added AS before
    ), written AS (
        INSERT INTO events SELECT stream_id, before + place, ?, actor::json, at, body::json
        FROM new JOIN moved USING (stream_id)
    )
    SELECT stream_id, before, EXISTS (SELECT FROM webhooks w WHERE w.stream_id = moved.stream_id) FROM moved";

/// What a transaction did to a stream.
pub struct Change {
    pub stream: Uuid,
    /// What it appended, where that is at hand. Readers fetch the rest.
    pub events: Vec<Stored>,
}

/// An event that has not been decoded.
pub struct Stored(Row);

impl Stored {
    pub fn sequence(&self) -> u64 {
        self.0.1.unsigned_abs()
    }

    pub fn size(&self) -> usize {
        self.0.4.len()
    }

    pub fn decode<E: DeserializeOwned>(&self) -> Result<Logged<E>> {
        decode(&self.0)
    }
}

type Columns = (Id, BigInt, Text, Timestamptz, Text);
type Row = (Uuid, i64, String, Time, String);

/// A stream's whole log.
pub async fn read<E: DeserializeOwned>(connection: &mut Connection, stream: Uuid) -> Result<Vec<Logged<E>>> {
    read_after(connection, stream, 0, u32::MAX).await
}

/// Up to `limit` events that follow the sequence number `after`.
pub async fn read_after<E: DeserializeOwned>(
    connection: &mut Connection,
    stream: Uuid,
    after: u64,
    limit: u32,
) -> Result<Vec<Logged<E>>> {
    let query = sql::<Columns>(
        "SELECT stream_id, sequence, actor::text, at, body::text FROM events
         WHERE stream_id = ? AND sequence > ? ORDER BY sequence LIMIT ?",
    );
    let rows: Vec<Row> = query
        .bind::<Id>(stream)
        .bind::<BigInt>(i64::try_from(after).unwrap_or(i64::MAX))
        .bind::<BigInt>(i64::from(limit))
        .load(connection)
        .await?;
    rows.iter().map(decode).collect()
}

/// The whole logs of several streams, by stream id and then in order.
pub async fn read_many<E: DeserializeOwned>(
    connection: &mut Connection,
    streams: &[Uuid],
) -> Result<Vec<(Uuid, Logged<E>)>> {
    let query = sql::<Columns>(
        "SELECT stream_id, sequence, actor::text, at, body::text FROM events
         WHERE stream_id = ANY(?) ORDER BY stream_id, sequence",
    );
    let rows: Vec<Row> = query.bind::<Array<Id>>(streams).load(connection).await?;
    rows.iter().map(|row| Ok((row.0, decode(row)?))).collect()
}

fn decode<E: DeserializeOwned>((stream, sequence, actor, at, body): &Row) -> Result<Logged<E>> {
    let event = serde_json::from_str(body)
        .map_err(|error| Error::internal(format!("event {sequence} of {stream} cannot be read: {error}")))?;
    Ok(Logged { sequence: sequence.unsigned_abs(), actor: serde_json::from_str(actor)?, at: *at, event })
}
