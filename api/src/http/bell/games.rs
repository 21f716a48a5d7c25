//! Routes for stored Bell games.

use actix_web::{HttpResponse, delete, get, post, put};
use herald_domain::bell::{Options, Record};
use uuid::Uuid;

use crate::{
    app::App,
    auth::Caller,
    budget::Who,
    error::Result,
    http::{
        Routes,
        answer::{Answer, created, no_content, ok, tagged},
        extract::{Address, Json, LastEventId, Path, Query},
        sse::{self, Heartbeat},
    },
    services::{
        Done, Once, Page, Paging,
        bell::{self, BellAdmission, BellChange, BellEnding, BellGame, BellGameFilter, BellGameSummary, NewBellGame},
        matches::Confirmation,
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(create_bell_game).service(list_bell_games).service(get_bell_game).service(delete_bell_game);
    routes.service(set_bell_options).service(start_bell_game).service(end_bell_game).service(export_bell_game);
    routes.service(follow_bell_game).service(confirm_bell_report);
}

/// Create a Bell game
///
/// You are its host. With `player_name`, `bots` and `start`, this one request makes a game that is ready to play.
/// It needs no account unless sign-up is closed.
#[utoipa::path(tag = "Bell", security((), ("bearer" = [])), params(Once), responses(
    (status = CREATED, description = "The game, and your seat in it.", body = BellAdmission),
    (status = CONFLICT, description = "`bell_too_few_players`, `bell_wrong_mode`, `limit_reached`"),
))]
#[post("/bell/games")]
async fn create_bell_game(
    app: App,
    caller: Caller,
    address: Address,
    once: Once,
    new: Json<NewBellGame>,
) -> Answer<BellAdmission> {
    created(bell::create(&app, &caller, address.0, &once, new.0).await?)
}

/// List your Bell games
///
/// Those that your account hosts or has joined, newest first.
#[utoipa::path(tag = "Bell", security(("bearer" = [])), params(BellGameFilter, Paging), responses(
    (status = OK, description = "The games.", body = Page<BellGameSummary>),
))]
#[get("/bell/games")]
async fn list_bell_games(
    app: App,
    caller: Caller,
    filter: Query<BellGameFilter>,
    paging: Paging,
) -> Answer<Page<BellGameSummary>> {
    ok(bell::list(&app, &caller, filter.0.status, &paging).await?)
}

/// Get a Bell game
///
/// The game as it is stored. Presence, round trips and the time of the next flip are in the live view only.
#[utoipa::path(tag = "Bell", security((), ("bearer" = [])), responses(
    (status = OK, description = "The game.", body = BellGame, headers(("ETag" = String))),
))]
#[get("/bell/games/{id}")]
async fn get_bell_game(app: App, caller: Caller, id: Path<Uuid>) -> Answer<BellGame> {
    let game = bell::get(&app, &caller, id.0.into()).await?;
    tagged(game.state.version.into(), game)
}

/// Delete a Bell game
///
/// For the host. Its verdicts and its players' names go with it.
#[utoipa::path(tag = "Bell", security(("bearer" = [])), responses(
    (status = NO_CONTENT, description = "The game is deleted."),
    (status = CONFLICT, description = "`match_in_tournament`"),
))]
#[delete("/bell/games/{id}")]
async fn delete_bell_game(app: App, caller: Caller, id: Path<Uuid>) -> Result<HttpResponse> {
    bell::delete(&app, &caller, id.0.into()).await?;
    no_content()
}

/// Set a Bell game's options
///
/// For the host, before the start. It replaces them all, so one that is left out returns to its default. Raise
/// `cap_ms` here if a player's `rtt_ms` is above it.
#[utoipa::path(tag = "Bell", security(("bearer" = [])), responses(
    (status = OK, description = "The game.", body = BellGame),
    (status = CONFLICT, description = "`bell_game_started`, `bell_game_over`, `bell_wrong_mode`, `match_in_tournament`"),
))]
#[put("/bell/games/{id}/options")]
async fn set_bell_options(app: App, caller: Caller, id: Path<Uuid>, options: Json<Options>) -> Answer<Done<BellGame>> {
    ok(bell::change_options(&app, &caller, id.0.into(), options.0).await?)
}

/// Start a Bell game
///
/// For the host. Nobody can join or leave afterwards. Starting a game that is in progress changes nothing.
#[utoipa::path(tag = "Bell", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "The game.", body = BellGame),
    (status = CONFLICT, description = "`bell_too_few_players`, `bell_game_over`"),
))]
#[post("/bell/games/{id}/start")]
async fn start_bell_game(app: App, caller: Caller, once: Once, id: Path<Uuid>) -> Answer<Done<BellGame>> {
    ok(bell::start(&app, &caller, &once, id.0.into()).await?)
}

/// End a Bell game
///
/// For the host. A game at a physical table is then `finished`, and its `cards` can be given or corrected later by
/// ending it again. Any other is `abandoned`. Without `cards` a game has `ended_early`, and no winner.
///
/// At a tournament's table, `cards` are its first result, and without them time is called on a dealt game.
#[utoipa::path(tag = "Bell", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "The game.", body = BellGame),
    (status = CONFLICT, description = "`bell_wrong_mode`, `bell_game_not_started`, `limit_reached`, `match_in_tournament`, `match_void`"),
    (status = UNPROCESSABLE_ENTITY, description = "`impossible_bell_record`"),
    (status = PRECONDITION_REQUIRED, description = "`precondition_required`"),
))]
#[post("/bell/games/{id}/end")]
async fn end_bell_game(
    app: App,
    caller: Caller,
    once: Once,
    id: Path<Uuid>,
    ending: Json<BellEnding>,
) -> Answer<Done<BellGame>> {
    ok(bell::end(&app, &caller, &once, id.0.into(), ending.0).await?)
}

/// Export a Bell game
///
/// Its closed contests, after any overrulings, as a request for `POST /v1/bell/replay`.
#[utoipa::path(tag = "Bell", security((), ("bearer" = [])), responses(
    (status = OK, description = "The record.", body = Record),
    (status = CONFLICT, description = "`bell_wrong_mode`, `bell_game_not_started`"),
))]
#[get("/bell/games/{id}/record")]
async fn export_bell_game(app: App, caller: Caller, id: Path<Uuid>) -> Answer<Record> {
    ok(bell::record(&app, &caller, id.0.into()).await?)
}

/// Follow a Bell game's changes
///
/// Server-Sent Events, one for each version, also after the game's end. It is for a review or a list of results; to
/// play or to watch the cards, open the socket. A private game's stream is for its host and its seat tokens.
#[utoipa::path(tag = "Bell", security((), ("bearer" = [])), params(LastEventId, Heartbeat), responses(
    (status = OK, description = "The stream.", content_type = "text/event-stream", body = BellChange),
))]
#[get("/bell/games/{id}/stream")]
async fn follow_bell_game(
    app: App,
    caller: Caller,
    id: Path<Uuid>,
    after: LastEventId,
    heartbeat: Query<Heartbeat>,
    who: Who,
) -> Result<HttpResponse> {
    sse::send(&app, who, heartbeat.0, bell::follow(&app, &caller, id.0.into(), after.0.unwrap_or(0)).await?)
}

/// Confirm a player's report of a Bell table
///
/// Where a tournament's players report their own table, the result counts once an opponent or staff confirm it. Send
/// the `version` of `tournament_table.report`. To disagree, enter another result.
#[utoipa::path(tag = "Bell", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "The game.", body = BellGame),
    (status = CONFLICT, description = "`nothing_to_confirm`, `report_changed`, `match_void`, `limit_reached`"),
))]
#[post("/bell/games/{id}/confirmation")]
async fn confirm_bell_report(
    app: App,
    caller: Caller,
    once: Once,
    id: Path<Uuid>,
    given: Json<Confirmation>,
) -> Answer<Done<BellGame>> {
    ok(bell::confirm(&app, &caller, &once, id.0.into(), given.0.version).await?)
}
