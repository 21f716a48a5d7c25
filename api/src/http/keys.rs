//! Routes for API keys.

use actix_web::{HttpResponse, delete, get, post};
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
        keys::{self, ApiKey, CreatedKey, KeyRevocation, MadeByKey, NewKey},
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(create_key).service(list_keys).service(revoke_key).service(revoke_key_and_list);
}

/// Create an API key
///
/// A key acts for your account, as far as its scopes go. Only its hash is stored, so a retry with the same
/// `Idempotency-Key` gets the same key with a new secret, and the first secret ends.
#[utoipa::path(tag = "Keys", security(("bearer" = [])), params(Once), responses(
    (status = CREATED, description = "The key and its secret.", body = CreatedKey),
    (status = CONFLICT, description = "`limit_reached`"),
))]
#[post("/keys")]
async fn create_key(app: App, caller: Caller, once: Once, new: Json<NewKey>) -> Answer<CreatedKey> {
    created(keys::create(&app, &caller, &once, new.0).await?)
}

/// List your API keys
///
/// Oldest first, expired ones included, without their secrets.
#[utoipa::path(tag = "Keys", security(("bearer" = [])), params(Paging), responses(
    (status = OK, description = "The keys.", body = Page<ApiKey>),
))]
#[get("/keys")]
async fn list_keys(app: App, caller: Caller, paging: Paging) -> Answer<Page<ApiKey>> {
    ok(keys::list(&app, &caller, &paging).await?)
}

/// Revoke an API key
///
/// It stops working at once, and its open streams get no further event. Its webhooks and invitations go on:
/// `POST /v1/keys/{id}/revocation` lists them, and can end them.
#[utoipa::path(tag = "Keys", security(("bearer" = [])), responses((status = NO_CONTENT, description = "Revoked.")))]
#[delete("/keys/{id}")]
async fn revoke_key(app: App, caller: Caller, id: Path<Uuid>) -> Result<HttpResponse> {
    keys::revoke(&app, &caller, id.0.into()).await?;
    no_content()
}

/// Revoke an API key, and see what it made
///
/// The webhooks and invitations that a key made work without it. For a key that has leaked, send `end_what_it_made`.
#[utoipa::path(tag = "Keys", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "What it made.", body = MadeByKey),
))]
#[post("/keys/{id}/revocation")]
async fn revoke_key_and_list(
    app: App,
    caller: Caller,
    once: Once,
    id: Path<Uuid>,
    revocation: Json<KeyRevocation>,
) -> Answer<Done<MadeByKey>> {
    ok(keys::revoke_and_show(&app, &caller, &once, id.0.into(), revocation.0).await?)
}
