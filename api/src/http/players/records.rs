//! Routes for claims, and the records that they make.

use actix_web::{HttpResponse, delete, get, patch, post};
use uuid::Uuid;

use crate::{
    app::App,
    auth::Caller,
    error::Result,
    http::{
        Routes,
        answer::{Answer, created, no_content, ok},
        extract::{Json, Path},
    },
    services::{
        Done, Once, Paging,
        players::{self, Claim, NewClaim, Record, RecordChange},
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(claim_entry).service(withdraw_claim);
    routes.service(get_own_record).service(change_own_record).service(get_public_record);
}

/// Claim an entry
///
/// Puts the entry of a seat token in your record. The tournament's staff are not told. An entry that
/// another account has claimed can be claimed only with a newer token, and then leaves that account's record.
#[utoipa::path(tag = "Players", security(("bearer" = [])), params(Once), responses(
    (status = CREATED, description = "The entry is yours.", body = Claim),
    (status = CONFLICT, description = "`already_claimed`, `limit_reached`"),
))]
#[post("/claims")]
async fn claim_entry(app: App, caller: Caller, once: Once, new: Json<NewClaim>) -> Answer<Done<Claim>> {
    created(players::claim(&app, &caller, &once, new.0).await?)
}

/// Withdraw a claim
///
/// Takes a tournament out of your record. The tournament keeps its results.
#[utoipa::path(tag = "Players", security(("bearer" = [])), responses(
    (status = NO_CONTENT, description = "It is out of your record."),
))]
#[delete("/claims/{tournament_id}")]
async fn withdraw_claim(app: App, caller: Caller, tournament_id: Path<Uuid>) -> Result<HttpResponse> {
    players::withdraw_claim(&app, &caller, tournament_id.0).await?;
    no_content()
}

/// Read your record
///
/// The entries that you have claimed, with any organizer: placings, tables, opponents, and a rating for each game. It
/// takes a sign-in: no API key reads it.
#[utoipa::path(tag = "Players", security(("bearer" = [])), params(Paging), responses(
    (status = OK, description = "The record, with a page of its tournaments.", body = Record),
))]
#[get("/record")]
async fn get_own_record(app: App, caller: Caller, paging: Paging) -> Answer<Record> {
    ok(players::own_record(&app, &caller, &paging).await?)
}

/// Show or hide your record
///
/// A record is private until you make it public. Even then it shows only public tournaments.
#[utoipa::path(tag = "Players", security(("bearer" = [])), responses(
    (status = OK, description = "Who may read it now.", body = RecordChange),
))]
#[patch("/record")]
async fn change_own_record(app: App, caller: Caller, change: Json<RecordChange>) -> Answer<RecordChange> {
    ok(players::change_record(&app, &caller, change.0).await?)
}

/// Read a public record
///
/// The same for every reader. Its ratings and opponents come from public tournaments alone. A private record is a 404.
#[utoipa::path(tag = "Players", params(Paging), responses(
    (status = OK, description = "The record, with a page of its public tournaments.", body = Record),
))]
#[get("/records/{username}")]
async fn get_public_record(app: App, username: Path<String>, paging: Paging) -> Answer<Record> {
    ok(players::public_record(&app, &username.0, &paging).await?)
}
