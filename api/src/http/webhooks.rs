//! Routes for webhooks.

use actix_web::{HttpResponse, delete, get, patch, post};
use uuid::Uuid;

use super::{
    Routes,
    answer::{Answer, created, no_content, ok},
    extract::{Json, Path},
};
use crate::{
    app::App,
    auth::Caller,
    error::Result,
    services::{
        Done, Once, Page, Paging,
        webhooks::{self, Delivery, NewWebhook, Webhook, WebhookChange, WebhookWithSecret},
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(create_webhook).service(list_webhooks).service(get_webhook).service(change_webhook);
    routes.service(delete_webhook).service(rotate_webhook_secret).service(test_webhook);
    routes.service(list_deliveries).service(resend_delivery);
}

/// Create a webhook
///
/// From now on, each event of a tournament or study that you manage is posted to the URL, signed as Standard Webhooks
/// specifies, and retried for three days until the receiver answers 2xx.
#[utoipa::path(tag = "Webhooks", security(("bearer" = [])), params(Once), responses(
    (status = CREATED, description = "The webhook and its secret.", body = WebhookWithSecret),
    (status = CONFLICT, description = "`limit_reached`"),
))]
#[post("/webhooks")]
async fn create_webhook(app: App, caller: Caller, once: Once, new: Json<NewWebhook>) -> Answer<WebhookWithSecret> {
    created(webhooks::create(&app, &caller, &once, new.0).await?)
}

/// List your webhooks
///
/// Oldest first, without their secrets.
#[utoipa::path(tag = "Webhooks", security(("bearer" = [])), params(Paging), responses(
    (status = OK, description = "The webhooks.", body = Page<Webhook>),
))]
#[get("/webhooks")]
async fn list_webhooks(app: App, caller: Caller, paging: Paging) -> Answer<Page<Webhook>> {
    ok(webhooks::list(&app, &caller, &paging).await?)
}

/// Get a webhook
///
/// Only the account that made it can see it.
#[utoipa::path(tag = "Webhooks", security(("bearer" = [])), responses(
    (status = OK, description = "The webhook.", body = Webhook),
))]
#[get("/webhooks/{id}")]
async fn get_webhook(app: App, caller: Caller, id: Path<Uuid>) -> Answer<Webhook> {
    ok(webhooks::get(&app, &caller, id.0.into()).await?)
}

/// Change a webhook
///
/// Deliveries that are still pending go to the new URL.
#[utoipa::path(tag = "Webhooks", security(("bearer" = [])), responses(
    (status = OK, description = "The webhook.", body = Webhook),
))]
#[patch("/webhooks/{id}")]
async fn change_webhook(app: App, caller: Caller, id: Path<Uuid>, change: Json<WebhookChange>) -> Answer<Webhook> {
    ok(webhooks::change(&app, &caller, id.0.into(), change.0).await?)
}

/// Delete a webhook
///
/// Its pending deliveries and its log go with it.
#[utoipa::path(tag = "Webhooks", security(("bearer" = [])), responses((status = NO_CONTENT, description = "Deleted.")))]
#[delete("/webhooks/{id}")]
async fn delete_webhook(app: App, caller: Caller, id: Path<Uuid>) -> Result<HttpResponse> {
    webhooks::delete(&app, &caller, id.0.into()).await?;
    no_content()
}

/// Rotate a webhook's secret
///
/// For 24 hours each delivery is signed with both the old secret and the new.
#[utoipa::path(tag = "Webhooks", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "The webhook and its new secret.", body = WebhookWithSecret),
))]
#[post("/webhooks/{id}/secret")]
async fn rotate_webhook_secret(app: App, caller: Caller, once: Once, id: Path<Uuid>) -> Answer<WebhookWithSecret> {
    ok(webhooks::rotate_secret(&app, &caller, &once, id.0.into()).await?)
}

/// Send a test event
///
/// Queues a `webhook.test` event. The delivery log shows how it went.
#[utoipa::path(tag = "Webhooks", security(("bearer" = [])), params(Once), responses(
    (status = CREATED, description = "The queued delivery.", body = Delivery),
))]
#[post("/webhooks/{id}/test")]
async fn test_webhook(app: App, caller: Caller, once: Once, id: Path<Uuid>) -> Answer<Done<Delivery>> {
    created(webhooks::send_test(&app, &caller, &once, id.0.into()).await?)
}

/// List a webhook's deliveries
///
/// Newest first, with their attempts. A settled delivery is kept for 30 days.
#[utoipa::path(tag = "Webhooks", security(("bearer" = [])), params(Paging), responses(
    (status = OK, description = "The deliveries.", body = Page<Delivery>),
))]
#[get("/webhooks/{id}/deliveries")]
async fn list_deliveries(app: App, caller: Caller, id: Path<Uuid>, paging: Paging) -> Answer<Page<Delivery>> {
    ok(webhooks::list_deliveries(&app, &caller, id.0.into(), &paging).await?)
}

/// Send a delivery again
///
/// It goes at once, with the same `webhook-id`, and its retries start afresh.
#[utoipa::path(tag = "Webhooks", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "The delivery, pending again.", body = Delivery),
))]
#[post("/webhooks/{id}/deliveries/{delivery_id}/resend")]
async fn resend_delivery(app: App, caller: Caller, once: Once, path: Path<(Uuid, Uuid)>) -> Answer<Done<Delivery>> {
    let (webhook, delivery) = path.typed();
    ok(webhooks::resend(&app, &caller, &once, webhook, delivery.into()).await?)
}
