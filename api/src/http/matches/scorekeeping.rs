//! Routes for keeping the score of a physical table.

use actix_web::{post, put};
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
        Done, IfMatch, Once,
        matches::{
            self, Confirmation, CountsEntry, MatchDetail, NoShows, ResultEntry, RoundEntry, SetEntry, SettlementEntry,
            Undo,
        },
    },
};

pub fn result_route(routes: &mut Routes) {
    routes.service(enter_match_result);
}

pub fn routes(routes: &mut Routes) {
    routes.service(enter_match_round).service(enter_match_settlement);
    routes.service(enter_match_counts).service(enter_match_set).service(undo_match_entry);
    routes.service(confirm_match_report).service(set_match_no_shows);
}

/// Enter a set
///
/// In `cards` mode: the whole set, or as much as has been played. `current` in the answer says which steals and
/// discards are due. To change what is already in, send `If-Match` and a `reason`.
#[utoipa::path(tag = "Matches", security(("bearer" = [])), params(IfMatch), responses(
    (status = OK, description = "The match.", body = MatchDetail, headers(("ETag" = String))),
    (status = CONFLICT, description = "`wrong_mode`, `match_void`, `limit_reached`"),
    (status = UNPROCESSABLE_ENTITY, description = "`impossible_record`, `breaks_later_set`"),
    (status = PRECONDITION_REQUIRED, description = "`precondition_required`"),
))]
#[put("/matches/{id}/sets/{set}")]
async fn enter_match_set(
    app: App,
    caller: Caller,
    if_match: IfMatch,
    path: Path<(Uuid, u8)>,
    given: Json<SetEntry>,
) -> Answer<Done<MatchDetail>> {
    changed(matches::enter_set(&app, &caller, &if_match, path.typed(), given.0).await?)
}

/// Enter a round
///
/// In `cards` mode: the cards of one round. To change what is already in, send `If-Match` and a `reason`.
#[utoipa::path(tag = "Matches", security(("bearer" = [])), params(IfMatch), responses(
    (status = OK, description = "The match.", body = MatchDetail, headers(("ETag" = String))),
    (status = CONFLICT, description = "`wrong_mode`, `match_void`, `limit_reached`"),
    (status = UNPROCESSABLE_ENTITY, description = "`impossible_record`, `breaks_later_set`"),
    (status = PRECONDITION_REQUIRED, description = "`precondition_required`"),
))]
#[put("/matches/{id}/sets/{set}/rounds/{round}")]
async fn enter_match_round(
    app: App,
    caller: Caller,
    if_match: IfMatch,
    path: Path<(Uuid, u8, u8)>,
    given: Json<RoundEntry>,
) -> Answer<Done<MatchDetail>> {
    changed(matches::enter_round(&app, &caller, &if_match, path.typed(), given.0).await?)
}

/// Enter steals and discards
///
/// In `cards` mode, after a set's last round. Their classes may be left out. To change what is already in, send
/// `If-Match` and a `reason`.
#[utoipa::path(tag = "Matches", security(("bearer" = [])), params(IfMatch), responses(
    (status = OK, description = "The match.", body = MatchDetail, headers(("ETag" = String))),
    (status = CONFLICT, description = "`wrong_mode`, `match_void`, `limit_reached`"),
    (status = UNPROCESSABLE_ENTITY, description = "`impossible_record`, `breaks_later_set`"),
    (status = PRECONDITION_REQUIRED, description = "`precondition_required`"),
))]
#[put("/matches/{id}/sets/{set}/settlement")]
async fn enter_match_settlement(
    app: App,
    caller: Caller,
    if_match: IfMatch,
    path: Path<(Uuid, u8)>,
    given: Json<SettlementEntry>,
) -> Answer<Done<MatchDetail>> {
    changed(matches::enter_settlement(&app, &caller, &if_match, path.typed(), given.0).await?)
}

/// Enter a set's counts
///
/// In `counts` mode: how many cards each player holds after the set. To change what is already in, send `If-Match` and
/// a `reason`.
#[utoipa::path(tag = "Matches", security(("bearer" = [])), params(IfMatch), responses(
    (status = OK, description = "The match.", body = MatchDetail, headers(("ETag" = String))),
    (status = CONFLICT, description = "`wrong_mode`, `match_void`, `limit_reached`"),
    (status = UNPROCESSABLE_ENTITY, description = "`impossible_record`, `breaks_later_set`"),
    (status = PRECONDITION_REQUIRED, description = "`precondition_required`"),
))]
#[put("/matches/{id}/sets/{set}/counts")]
async fn enter_match_counts(
    app: App,
    caller: Caller,
    if_match: IfMatch,
    path: Path<(Uuid, u8)>,
    given: Json<CountsEntry>,
) -> Answer<Done<MatchDetail>> {
    changed(matches::enter_counts(&app, &caller, &if_match, path.typed(), given.0).await?)
}

/// Enter the final result
///
/// `cards` end a match in `counts` mode, in place of any sets that have not been entered. `places` end one in any mode,
/// with null for those who did not play. To change what is already in, send `If-Match` and a `reason`.
#[utoipa::path(tag = "Matches", security(("bearer" = [])), params(IfMatch), responses(
    (status = OK, description = "The match.", body = MatchDetail, headers(("ETag" = String))),
    (status = CONFLICT, description = "`wrong_mode`, `match_void`, `limit_reached`"),
    (status = UNPROCESSABLE_ENTITY, description = "`impossible_record`"),
    (status = PRECONDITION_REQUIRED, description = "`precondition_required`"),
))]
#[put("/matches/{id}/result")]
async fn enter_match_result(
    app: App,
    caller: Caller,
    if_match: IfMatch,
    path: Path<Uuid>,
    given: Json<ResultEntry>,
) -> Answer<Done<MatchDetail>> {
    changed(matches::enter_result(&app, &caller, &if_match, path.0.into(), given.0).await?)
}

/// Say who did not turn up
///
/// In any mode. They forfeit, and the others play on without them, or are ranked without them if the match is over,
/// which needs `If-Match` and a `reason`. One player left wins at once, and with none the match is void until corrected.
#[utoipa::path(tag = "Matches", security(("bearer" = [])), params(IfMatch), responses(
    (status = OK, description = "The match.", body = MatchDetail, headers(("ETag" = String))),
    (status = CONFLICT, description = "`match_void`, `limit_reached`"),
    (status = UNPROCESSABLE_ENTITY, description = "`impossible_record`"),
    (status = PRECONDITION_REQUIRED, description = "`precondition_required`"),
))]
#[put("/matches/{id}/no-shows")]
async fn set_match_no_shows(
    app: App,
    caller: Caller,
    if_match: IfMatch,
    path: Path<Uuid>,
    given: Json<NoShows>,
) -> Answer<Done<MatchDetail>> {
    changed(matches::set_no_shows(&app, &caller, &if_match, path.0.into(), given.0).await?)
}

/// Undo the latest entry
///
/// Needs `If-Match`, so that two presses take back one entry. Undoing a correction brings back what it overruled.
#[utoipa::path(tag = "Matches", security(("bearer" = [])), params(Once, IfMatch), responses(
    (status = OK, description = "The match.", body = MatchDetail, headers(("ETag" = String))),
    (status = CONFLICT, description = "`nothing_to_undo`, `match_void`, `limit_reached`"),
    (status = PRECONDITION_REQUIRED, description = "`precondition_required`"),
))]
#[post("/matches/{id}/undo")]
async fn undo_match_entry(
    app: App,
    caller: Caller,
    once: Once,
    if_match: IfMatch,
    id: Path<Uuid>,
    given: Json<Undo>,
) -> Answer<Done<MatchDetail>> {
    changed(matches::undo(&app, &caller, &once, &if_match, id.0.into(), given.0).await?)
}

/// Confirm a player's report
///
/// Where players report their own table, its placings count once an opponent or staff confirm them. To disagree, send
/// a correction instead.
#[utoipa::path(tag = "Matches", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "The match.", body = MatchDetail, headers(("ETag" = String))),
    (status = CONFLICT, description = "`nothing_to_confirm`, `report_changed`, `match_void`, `limit_reached`"),
))]
#[post("/matches/{id}/confirmation")]
async fn confirm_match_report(
    app: App,
    caller: Caller,
    once: Once,
    id: Path<Uuid>,
    given: Json<Confirmation>,
) -> Answer<Done<MatchDetail>> {
    changed(matches::confirm(&app, &caller, &once, id.0.into(), given.0).await?)
}
