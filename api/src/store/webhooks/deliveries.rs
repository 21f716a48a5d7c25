//! One event on its way to one webhook, and its attempts.

use serde_json::{Value, json};

use crate::{
    ids::new_id,
    store::{
        jobs,
        prelude::*,
        raw::{Lock, locking},
        schema::{events, webhook_deliveries as deliveries, webhooks},
    },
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
    let name = || webhooks::stream_kind.concat(".").concat(events::body.retrieve_as_text("type"));
    let is_wanted = webhooks::event_types.eq(Vec::<String>::new()).or(webhooks::event_types.contains(array((name(),))));
    let query = webhooks::table
        .inner_join(events::table.on(events::stream_id.eq(webhooks::stream_id)))
        .filter(webhooks::stream_id.eq(stream).and(webhooks::active).and(events::sequence.gt(after)).and(is_wanted))
        .order(events::sequence)
        .select((webhooks::id, events::sequence, name()));
    let wanted: Vec<(Uuid, i64, String)> = locking(query, Lock::Webhook).load(&mut **tx).await?;
    let rows =
        wanted.into_iter().map(|(webhook, sequence, name)| DeliveryRow::due(webhook, Some(sequence), name, tx.now));
    let rows: Vec<_> = rows.collect();
    queue(tx, &rows).await
}

pub async fn queue(tx: &mut Tx, rows: &[DeliveryRow]) -> Result<()> {
    for rows in rows.chunks(ROWS_PER_INSERT) {
        diesel::insert_into(deliveries::table).values(rows).execute(&mut **tx).await?;
        schedule(tx, &rows.iter().map(|row| row.id).collect::<Vec<_>>(), tx.now).await?;
    }
    Ok(())
}

/// Stores the delivery, and schedules its next attempt if it has one.
pub async fn save(tx: &mut Tx, row: &DeliveryRow) -> Result<()> {
    diesel::update(deliveries::table.find(row.id)).set(row).run(tx).await?;
    match row.next_attempt_at {
        Some(at) => schedule(tx, &[row.id], at).await,
        None => Ok(()),
    }
}

/// Each counts against its webhook's account.
async fn schedule(tx: &mut Tx, ids: &[Uuid], at: Time) -> Result<()> {
    let query = deliveries::table.inner_join(webhooks::table).filter(deliveries::id.eq_any(ids));
    let new: Vec<jobs::WebhookDelivery> =
        query.select((deliveries::id, webhooks::account_id.nullable())).load(&mut **tx).await?;
    jobs::schedule(tx, &new, at).await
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
    diesel::delete(settled.filter(deliveries::created_at.lt(before))).run(connection).await
}
