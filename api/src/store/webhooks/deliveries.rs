//! One event on its way to one webhook, and its attempts.

use diesel::{
    prelude::{AsChangeset, ExpressionMethods, Insertable, OptionalExtension, QueryDsl, Queryable},
    sql_types::{BigInt, Text, Uuid as Id},
};
use diesel_async::RunQueryDsl;
use serde_json::{Value, json};
use uuid::Uuid;

use crate::{
    app::new_id,
    clock::Time,
    error::Result,
    store::{Connection, Tx, jobs, schema::webhook_deliveries as deliveries, sql::sql},
};

/// Keeps a statement under PostgreSQL's 65,535 binds.
const ROWS_PER_INSERT: usize = 5000;

#[derive(Clone, Queryable, Insertable, AsChangeset)]
#[diesel(table_name = deliveries, treat_none_as_null = true)]
pub struct DeliveryRow {
    pub id: Uuid,
    pub webhook_id: Uuid,
    pub sequence: Option<i64>,
    pub event_type: String,
    pub next_attempt_at: Option<Time>,
    pub failures: i32,
    pub attempts: Value,
    pub created_at: Time,
}

impl DeliveryRow {
    pub fn due(webhook_id: Uuid, sequence: Option<i64>, event_type: String, now: Time) -> Self {
        let (id, next_attempt_at) = (new_id(), Some(now));
        Self {
            id,
            webhook_id,
            sequence,
            event_type,
            next_attempt_at,
            failures: 0,
            attempts: json!([]),
            created_at: now,
        }
    }
}

/// Queues the events of `stream` that follow `after` for each webhook that wants them.
pub async fn queue_events(tx: &mut Tx, stream: Uuid, after: i64) -> Result<()> {
    let query = sql::<(Id, BigInt, Text)>(
        "SELECT w.id, e.sequence, type FROM webhooks w JOIN events e USING (stream_id),
             LATERAL (SELECT w.stream_kind || '.' || (e.body ->> 'type') AS type) AS named
         WHERE w.stream_id = ? AND e.sequence > ? AND w.active AND (w.event_types = '{}' OR type = ANY(w.event_types))
         ORDER BY e.sequence FOR KEY SHARE OF w",
    );
    let wanted: Vec<(Uuid, i64, String)> = query.bind::<Id>(stream).bind::<BigInt>(after).load(&mut **tx).await?;
    let rows =
        wanted.into_iter().map(|(webhook, sequence, name)| DeliveryRow::due(webhook, Some(sequence), name, tx.now));
    let rows: Vec<_> = rows.collect();
    queue(tx, &rows).await
}

pub async fn queue(tx: &mut Tx, rows: &[DeliveryRow]) -> Result<()> {
    for rows in rows.chunks(ROWS_PER_INSERT) {
        diesel::insert_into(deliveries::table).values(rows).execute(&mut **tx).await?;
        jobs::schedule_deliveries(tx, &rows.iter().map(|row| row.id).collect::<Vec<_>>(), tx.now).await?;
    }
    Ok(())
}

/// Stores the delivery, and schedules its next attempt if it has one.
pub async fn save(tx: &mut Tx, row: &DeliveryRow) -> Result<()> {
    diesel::update(deliveries::table.find(row.id)).set(row).execute(&mut **tx).await?;
    match row.next_attempt_at {
        Some(at) => jobs::schedule_deliveries(tx, &[row.id], at).await,
        None => Ok(()),
    }
}

/// In a transaction, this also locks it.
pub async fn by_id(connection: &mut Connection, id: Uuid) -> Result<Option<DeliveryRow>> {
    Ok(deliveries::table.find(id).for_update().first(connection).await.optional()?)
}

/// Newest first.
pub async fn list(
    connection: &mut Connection,
    webhook: Uuid,
    before: Option<Uuid>,
    limit: u32,
) -> Result<Vec<DeliveryRow>> {
    let query = deliveries::table.filter(deliveries::webhook_id.eq(webhook));
    let query = query.filter(deliveries::id.lt(before.unwrap_or(Uuid::max())));
    Ok(query.order(deliveries::id.desc()).limit(limit.into()).load(connection).await?)
}

pub async fn delete_settled(connection: &mut Connection, before: Time) -> Result<()> {
    let settled = deliveries::table.filter(deliveries::next_attempt_at.is_null());
    diesel::delete(settled.filter(deliveries::created_at.lt(before))).execute(connection).await?;
    Ok(())
}
