//! One attempt at a delivery, and when the next is due.

use chrono::TimeDelta;
use rand::RngExt;

use super::{body::body, log::Attempt, secret};
use crate::{
    services::prelude::*,
    store::{
        jobs::Progress,
        webhooks::{
            self, WebhookRow,
            deliveries::{self, DeliveryRow},
        },
    },
};

/// The waits after each failure, in seconds: a little over three days in all.
const BACKOFF: [i64; 11] = [5, 30, 120, 300, 1800, 7200, 18_000, 36_000, 50_400, 72_000, 86_400];
const ATTEMPTS_KEPT: usize = 20;
/// A receiver's way to say that it wants no more.
const GONE: u16 = 410;
/// With these, `Retry-After` speaks of the receiver and not of one delivery.
const BUSY: [u16; 2] = [429, 503];
const LONGEST_RETRY_AFTER: u32 = 86_400;

pub async fn deliver(app: &App, id: DeliveryId, progress: &Progress) -> Result<()> {
    let mut connection = app.connection().await?;
    let delivery = deliveries::by_id(&mut connection, id).await?.ok_or_else(|| Error::not_found("delivery"))?;
    let hook =
        webhooks::by_id(&mut connection, delivery.webhook_id).await?.ok_or_else(|| Error::not_found("webhook"))?;
    if delivery.next_attempt_at.is_none() {
        return Ok(());
    }
    // The receiver has answered already, and only the record of it failed.
    if let Some(attempt) = progress.so_far()? {
        drop(connection);
        return record(app, id, hook.id, attempt).await;
    }
    if hook.paused_until.is_some_and(|until| until > app.now()) {
        drop(connection);
        return put_off(app, id, hook.id).await;
    }
    let body = body(&mut connection, &hook, &delivery).await?;
    drop(connection);

    let at = app.now();
    let answer = match body {
        Some(body) => {
            let signatures = secret::signatures(&hook, id, at, &body)?;
            app.webhooks.post(&hook.url, id.into(), at, signatures, body).await
        }
        None => Err("The webhook's account may no longer read these events.".into()),
    };
    let status = answer.as_ref().ok().map(|answer| answer.status);
    let asked = answer.as_ref().ok().and_then(|answer| answer.retry_after);
    let error = match answer.map(|answer| answer.status) {
        Ok(200..=299) => None,
        Ok(300..=399) => Some("The receiver answered with a redirect, which is not followed.".into()),
        Ok(status) => Some(format!("The receiver answered {status}.")),
        Err(error) => Some(error),
    };
    let retry_after = asked.filter(|_| error.is_some()).map(|seconds| seconds.min(LONGEST_RETRY_AFTER));
    let attempt = Attempt { at, status, error, retry_after };
    progress.note(&attempt)?;
    record(app, id, hook.id, attempt).await
}

/// Waits out the receiver's pause, which costs the delivery no attempt.
async fn put_off(app: &App, delivery: DeliveryId, webhook: WebhookId) -> Result<()> {
    app.transact(async |tx| {
        let until = webhooks::by_id(tx, webhook).await?.and_then(|hook| hook.paused_until).unwrap_or(tx.now);
        let Some(row) = deliveries::by_id(tx, delivery).await? else { return Ok(()) };
        deliveries::save(tx, &DeliveryRow { next_attempt_at: Some(until), ..row }).await
    })
    .await
}

async fn record(app: &App, delivery: DeliveryId, webhook: WebhookId, attempt: Attempt) -> Result<()> {
    app.transact(async |tx| {
        let gone = attempt.status == Some(GONE);
        let not_before = attempt.retry_after.map(|seconds| tx.now + TimeDelta::seconds(seconds.into()));
        let pause = not_before.filter(|_| attempt.status.is_some_and(|status| BUSY.contains(&status)));
        if (gone || pause.is_some())
            && let Some(hook) = webhooks::by_id(tx, webhook).await?
        {
            let (active, paused_until) = (hook.active && !gone, hook.paused_until.max(pause));
            webhooks::save(tx, &WebhookRow { active, paused_until, ..hook }).await?;
        }
        let Some(mut row) = deliveries::by_id(tx, delivery).await? else { return Ok(()) };
        let wait = usize::try_from(row.failures).ok().and_then(|failures| BACKOFF.get(failures));
        // Spread out, so that a receiver that comes back is not met by everything at once.
        let wait = wait.map(|seconds| TimeDelta::milliseconds(seconds * app.rng().random_range(1000..1200)));
        row.next_attempt_at =
            wait.filter(|_| attempt.error.is_some() && !gone).and_then(|wait| not_before.max(Some(tx.now + wait)));
        row.failures = if attempt.error.is_some() { row.failures + 1 } else { 0 };
        let mut attempts: Vec<Attempt> = serde_json::from_value(row.attempts)?;
        attempts.push(attempt.clone());
        row.attempts = serde_json::to_value(&attempts[attempts.len().saturating_sub(ATTEMPTS_KEPT)..])?;
        deliveries::save(tx, &row).await
    })
    .await
}
