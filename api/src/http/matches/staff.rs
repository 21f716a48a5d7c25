//! Routes for when a table has gone its own way.

use actix_web::put;
use uuid::Uuid;

use super::changed;
use crate::{
    app::App,
    auth::Caller,
    http::{
        Routes,
        answer::Answer,
        extract::{Json, Path},
    },
    services::{
        Done, IfMatch,
        matches::{self, HandsEntry, LastSet, MatchDetail, ModeSwitch, RealSeating},
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(set_match_seating).service(set_match_last_set).service(set_match_hands);
    routes.service(switch_match_mode);
}

/// Say how the players really sat
///
/// What was entered stays with the seats, and so goes to whoever sat in them. Once the match is over this needs
/// `If-Match` and a `reason`.
#[utoipa::path(tag = "Matches", security(("bearer" = [])), params(IfMatch), responses(
    (status = OK, description = "The match.", body = MatchDetail, headers(("ETag" = String))),
    (status = CONFLICT, description = "`wrong_mode`, `match_void`, `limit_reached`"),
    (status = UNPROCESSABLE_ENTITY, description = "`impossible_record`"),
    (status = PRECONDITION_REQUIRED, description = "`precondition_required`"),
))]
#[put("/matches/{id}/seating")]
async fn set_match_seating(
    app: App,
    caller: Caller,
    if_match: IfMatch,
    path: Path<Uuid>,
    given: Json<RealSeating>,
) -> Answer<Done<MatchDetail>> {
    changed(matches::set_seating(&app, &caller, &if_match, path.0.into(), given.0).await?)
}

/// Call time
///
/// The table finishes that set and is ranked as after a full match. A later set gives the time back. Once the match is
/// over this needs `If-Match` and a `reason`, and online it is refused.
#[utoipa::path(tag = "Matches", security(("bearer" = [])), params(IfMatch), responses(
    (status = OK, description = "The match.", body = MatchDetail, headers(("ETag" = String))),
    (status = CONFLICT, description = "`wrong_round`, `match_over`, `match_void`, `limit_reached`"),
    (status = UNPROCESSABLE_ENTITY, description = "`impossible_record`"),
    (status = PRECONDITION_REQUIRED, description = "`precondition_required`"),
))]
#[put("/matches/{id}/last-set")]
async fn set_match_last_set(
    app: App,
    caller: Caller,
    if_match: IfMatch,
    path: Path<Uuid>,
    given: Json<LastSet>,
) -> Answer<Done<MatchDetail>> {
    changed(matches::set_last_set(&app, &caller, &if_match, path.0.into(), given.0).await?)
}

/// Set the hands
///
/// In `cards` mode, for a table that settled wrongly and played on: the set is refereed from these hands. They also
/// decide who was eliminated after the set before.
#[utoipa::path(tag = "Matches", security(("bearer" = [])), params(IfMatch), responses(
    (status = OK, description = "The match.", body = MatchDetail, headers(("ETag" = String))),
    (status = CONFLICT, description = "`wrong_mode`, `match_void`, `limit_reached`"),
    (status = UNPROCESSABLE_ENTITY, description = "`impossible_record`, `breaks_later_set`"),
    (status = PRECONDITION_REQUIRED, description = "`precondition_required`"),
))]
#[put("/matches/{id}/sets/{set}/hands")]
async fn set_match_hands(
    app: App,
    caller: Caller,
    if_match: IfMatch,
    path: Path<(Uuid, u8)>,
    given: Json<HandsEntry>,
) -> Answer<Done<MatchDetail>> {
    changed(matches::set_hands(&app, &caller, &if_match, path.typed(), given.0).await?)
}

/// Switch to counts
///
/// Settled sets are kept, and the cards of a set that is under way are dropped. This cannot be undone.
#[utoipa::path(tag = "Matches", security(("bearer" = [])), params(IfMatch), responses(
    (status = OK, description = "The match.", body = MatchDetail, headers(("ETag" = String))),
    (status = CONFLICT, description = "`match_void`, `limit_reached`"),
    (status = PRECONDITION_REQUIRED, description = "`precondition_required`"),
))]
#[put("/matches/{id}/mode")]
async fn switch_match_mode(
    app: App,
    caller: Caller,
    if_match: IfMatch,
    path: Path<Uuid>,
    given: Json<ModeSwitch>,
) -> Answer<Done<MatchDetail>> {
    changed(matches::switch_mode(&app, &caller, &if_match, path.0.into(), given.0).await?)
}
