//! Appending to the log.

use diesel::sql_types::{Array, BigInt, Bool, SmallInt, Text, Timestamptz, Uuid as Id};

use super::sql;
use crate::store::prelude::*;

/// It moves the head, numbers the events and looks for webhooks in one round trip, on the path of every command.
/// PostgreSQL keeps this plan, and would make that of `TO_MANY_STREAMS` anew each time.
const TO_ONE_STREAM: &str = "
    WITH given (stream_id, actors, times, bodies) AS (VALUES (?::uuid, ?::text[], ?::timestamptz[], ?::text[])), moved AS (
        UPDATE streams SET head = head + cardinality(bodies) FROM given
        WHERE id = stream_id RETURNING given.*, head - cardinality(bodies) AS before, kind, season_id, owner_id
    ), written AS (
        INSERT INTO events (stream_id, sequence, version, actor, at, body)
        SELECT stream_id, before + ordinality, ?, actor::json, at, body::json
        FROM moved, unnest(actors, times, bodies) WITH ORDINALITY AS new (actor, at, body)
    )
    SELECT stream_id, before, kind IN ('tournament', 'season', 'study') AND (
        EXISTS (SELECT FROM webhooks w WHERE w.stream_id IN (moved.stream_id, season_id))
        OR EXISTS (SELECT FROM webhooks w WHERE w.stream_id IS NULL AND account_id = owner_id)
    ) FROM moved";

/// The same for all the tables of a round at once.
const TO_MANY_STREAMS: &str = "
    WITH new AS (
        SELECT *, row_number() OVER (PARTITION BY stream_id ORDER BY ordinality) AS place
        FROM unnest(?::uuid[], ?::text[], ?::timestamptz[], ?::text[])
            WITH ORDINALITY AS given (stream_id, actor, at, body)
    ), moved AS (
        UPDATE streams SET head = head + added
        FROM (SELECT stream_id, count(*) AS added FROM new GROUP BY stream_id) AS counts
        WHERE id = stream_id RETURNING stream_id, head - added AS before, kind, season_id, owner_id
    ), written AS (
        INSERT INTO events (stream_id, sequence, version, actor, at, body)
        SELECT stream_id, before + place, ?, actor::json, at, body::json
        FROM new JOIN moved USING (stream_id)
    )
    SELECT stream_id, before, kind IN ('tournament', 'season', 'study') AND (
        EXISTS (SELECT FROM webhooks w WHERE w.stream_id IN (moved.stream_id, season_id))
        OR EXISTS (SELECT FROM webhooks w WHERE w.stream_id IS NULL AND account_id = owner_id)
    ) FROM moved";

/// Each has one entry for each event.
pub struct Columns<'a> {
    pub streams: Vec<Uuid>,
    pub actors: Vec<String>,
    pub times: Vec<Time>,
    pub bodies: Vec<&'a str>,
}

#[derive(Queryable)]
pub struct Moved {
    pub stream: Uuid,
    pub head_before: i64,
    pub has_webhooks: bool,
}

pub async fn run(connection: &mut Connection, new: Columns<'_>, version: i16) -> Result<Vec<Moved>> {
    let query = match &new.streams[..] {
        [] => return Ok(Vec::new()),
        [first, rest @ ..] if rest.iter().all(|stream| stream == first) => {
            sql::<(Id, BigInt, Bool)>(TO_ONE_STREAM).bind::<Id>(*first)
        }
        _ => sql(TO_MANY_STREAMS).bind::<Array<Id>>(new.streams),
    };
    let query = query.bind::<Array<Text>>(new.actors).bind::<Array<Timestamptz>>(new.times);
    Ok(query.bind::<Array<Text>>(new.bodies).bind::<SmallInt>(version).load(connection).await?)
}
