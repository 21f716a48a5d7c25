//! Appending to the log.

use diesel::sql_types::{Array, BigInt, Bool, SmallInt, Text, Timestamptz, Uuid as Id};

use super::{Sql, sql};
use crate::store::{
    event::{StoredEvent, current_version},
    pipelined,
    prelude::*,
};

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

#[derive(Queryable)]
pub struct Moved {
    pub stream: Uuid,
    pub head_before: i64,
    pub has_webhooks: bool,
}

/// It takes one round trip.
pub async fn run(connection: &Connection, new: &[(Uuid, StoredEvent)]) -> Result<Vec<Moved>> {
    let one = |events: &[(Uuid, _)]| sql(TO_ONE_STREAM).bind::<Id>(events[0].0);
    match new.chunk_by(|one, next| one.0 == next.0).take(3).collect::<Vec<_>>()[..] {
        [] => Ok(Vec::new()),
        [_] => send(connection, one(new), new).await,
        [table, root] => {
            let (table, root) =
                pipelined(send(connection, one(table), table), send(connection, one(root), root)).await?;
            Ok(table.into_iter().chain(root).collect())
        }
        _ => {
            send(connection, sql(TO_MANY_STREAMS).bind::<Array<Id>>(Vec::from_iter(new.iter().map(|it| it.0))), new)
                .await
        }
    }
}

async fn send<'a>(
    mut connection: &Connection,
    query: Sql<'a, (Id, BigInt, Bool)>,
    new: &'a [(Uuid, StoredEvent)],
) -> Result<Vec<Moved>> {
    let events = || new.iter().map(|(_, event)| event);
    let actors = events().map(|event| serde_json::to_string(&event.actor)).collect::<Result<Vec<_>, _>>()?;
    let query = query
        .bind::<Array<Text>>(actors)
        .bind::<Array<Timestamptz>>(Vec::from_iter(events().map(|event| event.at)))
        .bind::<Array<Text>>(Vec::from_iter(events().map(|event| event.body.as_str())));
    Ok(query.bind::<SmallInt>(current_version()).load(&mut connection).await?)
}
