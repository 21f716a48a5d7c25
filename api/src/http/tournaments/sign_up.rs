//! Routes for signing up by link.

use actix_web::{HttpResponse, delete, get, post};
use uuid::Uuid;

use crate::{
    app::App,
    auth::Caller,
    error::Result,
    http::{
        Routes,
        answer::{Answer, created, no_content, ok},
        extract::{Json, Path, Query},
    },
    services::{
        Once,
        tournaments::{self, NewSignUp, SignUpCode, SignUpLink, SignUpSheet, SignedUp},
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(create_sign_up_link).service(get_sign_up_link).service(delete_sign_up_link);
    routes.service(get_sign_up_sheet).service(sign_up_entrant);
}

/// Make a sign-up link
///
/// Anyone who has it can enter until round 1 is seated, in a private tournament too. An earlier link ends.
#[utoipa::path(tag = "Entrants", security(("bearer" = [])), responses(
    (status = CREATED, description = "The link.", body = SignUpLink),
    (status = CONFLICT, description = "`entry_closed`"),
))]
#[post("/tournaments/{id}/sign-up-link")]
async fn create_sign_up_link(app: App, caller: Caller, id: Path<Uuid>) -> Answer<SignUpLink> {
    created(tournaments::open_sign_up(&app, &caller, id.0.into()).await?)
}

/// Get the sign-up link
///
/// For organizers to show it again.
#[utoipa::path(tag = "Entrants", security(("bearer" = [])), responses(
    (status = OK, description = "The link.", body = SignUpLink),
))]
#[get("/tournaments/{id}/sign-up-link")]
async fn get_sign_up_link(app: App, caller: Caller, id: Path<Uuid>) -> Answer<SignUpLink> {
    ok(tournaments::sign_up_link(&app, &caller, id.0.into()).await?)
}

/// Withdraw the sign-up link
///
/// Those who have signed up stay.
#[utoipa::path(tag = "Entrants", security(("bearer" = [])), responses(
    (status = NO_CONTENT, description = "No link works."),
))]
#[delete("/tournaments/{id}/sign-up-link")]
async fn delete_sign_up_link(app: App, caller: Caller, id: Path<Uuid>) -> Result<HttpResponse> {
    tournaments::close_sign_up(&app, &caller, id.0.into()).await?;
    no_content()
}

/// Follow a sign-up link
///
/// What the tournament is called, and how full it is.
#[utoipa::path(tag = "Entrants", params(SignUpCode), responses(
    (status = OK, description = "The tournament, in brief.", body = SignUpSheet),
))]
#[get("/tournaments/{id}/sign-up")]
async fn get_sign_up_sheet(app: App, id: Path<Uuid>, code: Query<SignUpCode>) -> Answer<SignUpSheet> {
    ok(tournaments::sign_up_sheet(&app, id.0.into(), &code.0).await?)
}

/// Sign up
///
/// Enters you, or puts you on the waiting list, and gives you a seat token. A retry with the same idempotency key gives
/// a new token and ends the first.
#[utoipa::path(tag = "Entrants", params(Once, SignUpCode), responses(
    (status = CREATED, description = "The entrant and their token.", body = SignedUp),
    (status = CONFLICT, description = "`entry_closed`, `limit_reached`, `name_taken`"),
))]
#[post("/tournaments/{id}/sign-up")]
async fn sign_up_entrant(
    app: App,
    once: Once,
    id: Path<Uuid>,
    code: Query<SignUpCode>,
    new: Json<NewSignUp>,
) -> Answer<SignedUp> {
    created(tournaments::sign_up(&app, &once, id.0.into(), &code.0, new.0).await?)
}
