//! Routes for matches outside any tournament.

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
        Once, Page, Paging,
        matches::{self, CasualMatch, CreatedMatch, JoinLink, MatchFilter, NewMatch},
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(create_match).service(list_matches).service(delete_match);
    routes.service(issue_match_seat_token);
}

/// Open a casual match
///
/// An online match comes with a join link for each person, and its clocks start at once. One person against bots needs
/// no account, unless sign-up is closed.
#[utoipa::path(tag = "Matches", security((), ("bearer" = [])), params(Once), responses(
    (status = CREATED, description = "The match and its join links.", body = CreatedMatch),
    (status = CONFLICT, description = "`limit_reached`"),
))]
#[post("/matches")]
async fn create_match(app: App, caller: Caller, once: Once, new: Json<NewMatch>) -> Answer<CreatedMatch> {
    created(matches::create(&app, &caller, &once, new.0).await?)
}

/// List your casual matches
///
/// Newest first. A tournament's matches are listed in its rounds.
#[utoipa::path(tag = "Matches", security(("bearer" = [])), params(MatchFilter, Paging), responses(
    (status = OK, description = "One page.", body = Page<CasualMatch>),
))]
#[get("/matches")]
async fn list_matches(
    app: App,
    caller: Caller,
    filter: Query<MatchFilter>,
    paging: Paging,
) -> Answer<Page<CasualMatch>> {
    ok(matches::list(&app, &caller, filter.0.status, &paging).await?)
}

/// Delete a casual match
///
/// Erases its log, its names and its seat tokens.
#[utoipa::path(tag = "Matches", security(("bearer" = [])), responses(
    (status = NO_CONTENT, description = "It is gone."),
    (status = CONFLICT, description = "`match_in_tournament`"),
))]
#[delete("/matches/{id}")]
async fn delete_match(app: App, caller: Caller, id: Path<Uuid>) -> Result<HttpResponse> {
    matches::delete(&app, &caller, id.0.into()).await?;
    no_content()
}

/// Give a seat a new token
///
/// For a phone that has died or a link that has leaked. The old token ends at once. In a tournament, give the entrant
/// a new token instead.
#[utoipa::path(tag = "Matches", security(("bearer" = [])), responses(
    (status = CREATED, description = "The new join link.", body = JoinLink),
    (status = CONFLICT, description = "`match_in_tournament`"),
))]
#[post("/matches/{id}/seats/{seat}/token")]
async fn issue_match_seat_token(app: App, caller: Caller, path: Path<(Uuid, u8)>) -> Answer<JoinLink> {
    created(matches::issue_token(&app, &caller, path.typed()).await?)
}
