//! The delivery log, and deliveries made by hand.

use chrono::{DateTime, TimeDelta, Utc};

use super::own;
use crate::{
    services::prelude::*,
    store::webhooks::{
        self, WebhookRow,
        deliveries::{self, DeliveryRow},
    },
};

/// How long a settled delivery stays in the log.
pub const KEPT_FOR: TimeDelta = TimeDelta::days(30);

/// One event on its way to a webhook.
#[derive(Serialize, ToSchema)]
pub struct Delivery {
    /// The `webhook-id` header, the same on every attempt.
    pub id: DeliveryId,
    pub event_type: String,
    /// The tournament, season or study that the event is of. A test event has none.
    pub source_id: Option<Uuid>,
    /// The event's place in its log. A test event has none.
    pub sequence: Option<i64>,
    pub status: DeliveryStatus,
    pub next_attempt_at: Option<DateTime<Utc>>,
    /// The last 20, oldest first.
    pub attempts: Vec<Attempt>,
    pub created_at: DateTime<Utc>,
}

/// A delivery is `pending` while it has attempts to come, and `failed` once it has been given up on.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum DeliveryStatus {
    Pending,
    Delivered,
    Failed,
}

/// One try at a delivery.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = DeliveryAttempt)]
pub struct Attempt {
    pub at: DateTime<Utc>,
    /// The receiver's HTTP status, if it answered.
    pub status: Option<u16>,
    /// Why it failed, if it did.
    pub error: Option<String>,
    /// The seconds that the receiver's `Retry-After` asked for, up to a day's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub retry_after: Option<u32>,
}

impl TryFrom<DeliveryRow> for Delivery {
    type Error = Error;

    fn try_from(row: DeliveryRow) -> Result<Self> {
        let DeliveryRow { id, event_type, sequence, next_attempt_at, created_at, stream_id: source_id, .. } = row;
        let status = match (next_attempt_at, row.failures) {
            (Some(_), _) => DeliveryStatus::Pending,
            (None, 0) => DeliveryStatus::Delivered,
            (None, _) => DeliveryStatus::Failed,
        };
        let attempts = serde_json::from_value(row.attempts)?;
        Ok(Self { id, event_type, source_id, sequence, status, next_attempt_at, attempts, created_at })
    }
}

pub async fn list_deliveries(
    app: &App,
    caller: &Caller,
    webhook: WebhookId,
    paging: &Paging,
) -> Result<Page<Delivery>> {
    let connection = &mut *app.connection().await?;
    own(connection, caller, webhook).await?;
    let rows = deliveries::list(connection, webhook, paging.after()?, paging.fetch()).await?;
    paging.page(rows.into_iter().map(Delivery::try_from).collect::<Result<_>>()?, |delivery| delivery.id)
}

pub async fn send_test(app: &App, caller: &Caller, once: &Once, webhook: WebhookId) -> Result<Done<Delivery>> {
    app.once(once, async |tx| {
        resume(tx, caller, webhook).await?;
        let row = DeliveryRow::due(webhook, None, "webhook.test".into(), tx.now);
        deliveries::queue(tx, std::slice::from_ref(&row)).await?;
        row.try_into()
    })
    .await
}

pub async fn resend(
    app: &App,
    caller: &Caller,
    once: &Once,
    webhook: WebhookId,
    delivery: DeliveryId,
) -> Result<Done<Delivery>> {
    app.once(once, async |tx| {
        resume(tx, caller, webhook).await?;
        let row = deliveries::by_id(tx, delivery).await?.filter(|row| row.webhook_id == webhook);
        let row = row.ok_or_else(|| Error::not_found("delivery"))?;
        let row = DeliveryRow { next_attempt_at: Some(tx.now), failures: 0, ..row };
        deliveries::save(tx, &row).await?;
        row.try_into()
    })
    .await
}

/// A delivery by hand goes out at once, whatever the receiver has asked for.
async fn resume(tx: &mut Tx, caller: &Caller, webhook: WebhookId) -> Result<()> {
    let hook = own(tx, caller, webhook).await?;
    webhooks::save(tx, &WebhookRow { paused_until: None, ..hook }).await
}
