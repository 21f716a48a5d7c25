//! Routes for solo sessions.

use actix_web::{HttpResponse, delete, get, post};
use herald_domain::solo::Command;
use uuid::Uuid;

use crate::{
    app::App,
    auth::Caller,
    error::Result,
    http::{
        Routes,
        answer::{Answer, created, no_content, ok, tagged},
        extract::{Json, Path, Query},
    },
    services::{
        Done, IfMatch, Once, Page, Paging,
        solo::{
            self, FinishedSoloSession, NewSoloSession, SoloFinish, SoloMove, SoloSession, SoloSessionFilter,
            SoloSessionSummary,
        },
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(start_solo_session).service(list_solo_sessions).service(get_solo_session);
    routes.service(delete_solo_session).service(make_solo_move).service(list_solo_moves);
    routes.service(undo_solo_move).service(finish_solo_session);
}

/// Start a solo session
///
/// Sets up a kingdom and its supply. From here on Herald is the fake deck and the die.
#[utoipa::path(tag = "Solo", security(("bearer" = [])), params(Once), responses(
    (status = CREATED, description = "The session, in turn 1.", body = SoloSession),
    (status = CONFLICT, description = "`limit_reached`"),
))]
#[post("/dominion/solo-sessions")]
async fn start_solo_session(
    app: App,
    caller: Caller,
    once: Once,
    new: Json<NewSoloSession>,
) -> Answer<Done<SoloSession>> {
    created(solo::start(&app, &caller, &once, new.0).await?)
}

/// List your solo sessions
///
/// Newest first.
#[utoipa::path(tag = "Solo", security(("bearer" = [])), params(SoloSessionFilter, Paging), responses(
    (status = OK, description = "A page of sessions.", body = Page<SoloSessionSummary>),
))]
#[get("/dominion/solo-sessions")]
async fn list_solo_sessions(
    app: App,
    caller: Caller,
    filter: Query<SoloSessionFilter>,
    paging: Paging,
) -> Answer<Page<SoloSessionSummary>> {
    ok(solo::list_sessions(&app, &caller, filter.0.status, &paging).await?)
}

/// Get a solo session
///
/// The supply, the counters and the last move. Only its owner can see it.
#[utoipa::path(tag = "Solo", security(("bearer" = [])), responses(
    (status = OK, description = "The session.", body = SoloSession, headers(("ETag" = String))),
))]
#[get("/dominion/solo-sessions/{id}")]
async fn get_solo_session(app: App, caller: Caller, id: Path<Uuid>) -> Answer<SoloSession> {
    let session = solo::get_session(&app, &caller, id.0.into()).await?;
    tagged(session.version, session)
}

/// Delete a solo session
///
/// A playtest that it was logged as stays.
#[utoipa::path(tag = "Solo", security(("bearer" = [])), params(IfMatch), responses(
    (status = NO_CONTENT, description = "The session is deleted."),
))]
#[delete("/dominion/solo-sessions/{id}")]
async fn delete_solo_session(app: App, caller: Caller, id: Path<Uuid>, if_match: IfMatch) -> Result<HttpResponse> {
    solo::delete_session(&app, &caller, id.0.into(), &if_match).await?;
    no_content()
}

/// Make a solo move
///
/// Ends a turn, plays a card or reports a gain. The answer's `last_move` says what happened, in English and Korean.
/// With `If-Match`, a button that is pressed twice ends only one turn.
#[utoipa::path(tag = "Solo", security(("bearer" = [])), params(Once, IfMatch), responses(
    (status = OK, description = "The session after the move.", body = SoloSession),
    (status = CONFLICT, description = "`solo_game_over`, `solo_session_finished`, `limit_reached`"),
    (status = UNPROCESSABLE_ENTITY, description = "`illegal_solo_move`"),
))]
#[post("/dominion/solo-sessions/{id}/moves")]
async fn make_solo_move(
    app: App,
    caller: Caller,
    once: Once,
    id: Path<Uuid>,
    if_match: IfMatch,
    command: Json<Command>,
) -> Answer<Done<SoloSession>> {
    ok(solo::make_move(&app, &caller, &once, id.0.into(), &if_match, command.0).await?)
}

/// List a solo session's moves
///
/// Oldest first, without those that were undone.
#[utoipa::path(tag = "Solo", security(("bearer" = [])), params(Paging), responses(
    (status = OK, description = "A page of moves.", body = Page<SoloMove>),
))]
#[get("/dominion/solo-sessions/{id}/moves")]
async fn list_solo_moves(app: App, caller: Caller, id: Path<Uuid>, paging: Paging) -> Answer<Page<SoloMove>> {
    ok(solo::list_moves(&app, &caller, id.0.into(), &paging).await?)
}

/// Undo the last solo move
///
/// It can be repeated back to the start. The same move made again gets the same markers and rolls.
#[utoipa::path(tag = "Solo", security(("bearer" = [])), params(Once, IfMatch), responses(
    (status = OK, description = "The session before that move.", body = SoloSession),
    (status = CONFLICT, description = "`no_solo_move_to_undo`, `solo_session_finished`"),
))]
#[post("/dominion/solo-sessions/{id}/undo")]
async fn undo_solo_move(
    app: App,
    caller: Caller,
    once: Once,
    id: Path<Uuid>,
    if_match: IfMatch,
) -> Answer<Done<SoloSession>> {
    ok(solo::undo(&app, &caller, &once, id.0.into(), &if_match).await?)
}

/// Finish a solo session
///
/// Logs a game that is over as a playtest, with its turns, kingdom, ending, attacks suffered and cards removed.
#[utoipa::path(tag = "Solo", security(("bearer" = [])), params(Once, IfMatch), responses(
    (status = CREATED, description = "The session and its playtest.", body = FinishedSoloSession),
    (status = CONFLICT, description = "`solo_game_not_over`, `solo_session_finished`, `limit_reached`"),
))]
#[post("/dominion/solo-sessions/{id}/finish")]
async fn finish_solo_session(
    app: App,
    caller: Caller,
    once: Once,
    id: Path<Uuid>,
    if_match: IfMatch,
    finish: Json<SoloFinish>,
) -> Answer<Done<FinishedSoloSession>> {
    created(solo::finish(&app, &caller, &once, id.0.into(), &if_match, finish.0).await?)
}
