//! One event on its way to one webhook, and its attempts.

use serde_json::{Value, json};

use super::Source;
use crate::store::{
    jobs,
    prelude::*,
    raw::{Lock, locking},
    schema::{events, streams, webhook_deliveries as deliveries, webhooks},
};

/// Keeps a statement under PostgreSQL's 65,535 binds.
const ROWS_PER_INSERT: usize = 5000;

#[derive(Clone, Queryable, Insertable, AsChangeset)]
#[diesel(table_name = deliveries, treat_none_as_null = true)]
pub struct DeliveryRow {
    pub id: DeliveryId,
    pub webhook_id: WebhookId,
    pub sequence: Option<i64>,
    pub event_type: String,
    pub next_attempt_at: Option<Time>,
    pub failures: i32,
    pub attempts: Value,
    pub created_at: Time,
    /// The log that the event is in. A test event has none.
    pub stream_id: Option<Uuid>,
}

impl DeliveryRow {
    pub fn due(webhook_id: WebhookId, event: Option<(Uuid, i64)>, event_type: String, now: Time) -> Self {
        let (stream_id, sequence) = event.unzip();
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
            stream_id,
        }
    }

    pub fn source(&self) -> Result<Option<Source>> {
        let kind = self.event_type.split('.').next().unwrap_or_default();
        self.stream_id.map(|id| Ok(Source { kind: from_word(kind.to_owned())?, id })).transpose()
    }
}

/// Queues the events of `stream` that follow `after` for each webhook that wants them: its own, its season's and its owner's.
pub async fn queue_events(tx: &mut Tx, stream: Uuid, after: i64) -> Result<()> {
    let name = || streams::kind.concat(".").concat(events::body.retrieve_as_text("type"));
    let is_wanted = webhooks::event_types.eq(Vec::<String>::new()).or(webhooks::event_types.contains(array((name(),))));
    let covers = (webhooks::stream_id.eq(streams::id.nullable()).or(webhooks::stream_id.eq(streams::season_id)))
        .or(webhooks::stream_id.is_null().and(webhooks::account_id.nullable().eq(streams::owner_id)));
    let query = streams::table
        .inner_join(webhooks::table.on(covers))
        .inner_join(events::table)
        .filter(streams::id.eq(stream).and(webhooks::active).and(is_wanted))
        .filter(events::sequence.gt(after).and(events::sequence.gt(streams::imported_events)))
        .order(events::sequence)
        .select((webhooks::id, events::sequence, name()));
    let wanted: Vec<(WebhookId, i64, String)> = locking(query, Lock::Webhook).load(&mut **tx).await?;
    let rows = wanted
        .into_iter()
        .map(|(webhook, sequence, name)| DeliveryRow::due(webhook, Some((stream, sequence)), name, tx.now));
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
async fn schedule(tx: &mut Tx, ids: &[DeliveryId], at: Time) -> Result<()> {
    let query = deliveries::table.inner_join(webhooks::table).filter(deliveries::id.eq_any(ids));
    let new: Vec<jobs::WebhookDelivery> =
        query.select((deliveries::id, webhooks::account_id.nullable())).load(&mut **tx).await?;
    jobs::schedule(tx, &new, at).await
}

/// In a transaction, this also locks it.
pub async fn by_id(connection: &mut Connection, id: DeliveryId) -> Result<Option<DeliveryRow>> {
    Ok(deliveries::table.find(id).for_update().first(connection).await.optional()?)
}

/// Newest first.
pub async fn list(
    connection: &mut Connection,
    webhook: WebhookId,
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
