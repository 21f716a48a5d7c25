//! Routes for joining and leaving a Bell game.

use actix_web::{HttpResponse, delete, get, post};
use uuid::Uuid;

use crate::{
    app::App,
    auth::Caller,
    error::Result,
    http::{
        Routes,
        answer::{Answer, created, no_content, ok},
        extract::{Address, Json, Path},
    },
    services::{
        Done, Once,
        bell::{self, BellAdmission, BellGame, BellJoin, BellSeatAccess, NewBellBot},
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(find_bell_game).service(join_bell_game).service(add_bell_bot);
    routes.service(remove_bell_player).service(issue_bell_seat_token);
}

/// Find a Bell game by its code
///
/// Letter case, spaces and hyphens in the code do not matter. After 30 wrong codes, an address gets one more try
/// every two seconds.
#[utoipa::path(tag = "Bell", responses((status = OK, description = "The game.", body = BellGame)))]
#[get("/bell/join/{code}")]
async fn find_bell_game(app: App, address: Address, code: Path<String>) -> Answer<BellGame> {
    ok(bell::preview(&app, address.0, &code.0).await?)
}

/// Join a Bell game
///
/// Takes the next seat. It needs no account; with one, the game appears in your list.
#[utoipa::path(tag = "Bell", security((), ("bearer" = [])), params(Once), responses(
    (status = CREATED, description = "The game, and your seat in it.", body = BellAdmission),
    (status = CONFLICT, description = "`bell_game_full`, `bell_game_started`"),
))]
#[post("/bell/join/{code}")]
async fn join_bell_game(
    app: App,
    caller: Caller,
    address: Address,
    once: Once,
    code: Path<String>,
    join: Json<BellJoin>,
) -> Answer<BellAdmission> {
    created(bell::join(&app, &caller, address.0, &once, &code.0, join.0).await?)
}

/// Add a bot to a Bell game
///
/// For the host, before the start.
#[utoipa::path(tag = "Bell", security(("bearer" = [])), params(Once), responses(
    (status = CREATED, description = "The game.", body = BellGame),
    (status = CONFLICT, description = "`bell_game_full`, `bell_game_started`, `bell_game_over`, `bell_wrong_mode`, `match_in_tournament`"),
))]
#[post("/bell/games/{id}/bots")]
async fn add_bell_bot(
    app: App,
    caller: Caller,
    once: Once,
    id: Path<Uuid>,
    new: Json<NewBellBot>,
) -> Answer<Done<BellGame>> {
    created(bell::add_bot(&app, &caller, &once, id.0.into(), new.0).await?)
}

/// Remove a player from a Bell game
///
/// For that player or the host, before the start. Later seats move down by one.
#[utoipa::path(tag = "Bell", security(("bearer" = [])), responses(
    (status = NO_CONTENT, description = "The player has left."),
    (status = CONFLICT, description = "`bell_game_started`, `bell_game_over`, `match_in_tournament`"),
))]
#[delete("/bell/games/{id}/players/{player_id}")]
async fn remove_bell_player(app: App, caller: Caller, path: Path<(Uuid, Uuid)>) -> Result<HttpResponse> {
    let (id, player) = path.0;
    bell::remove_player(&app, &caller, id.into(), player).await?;
    no_content()
}

/// Give a Bell player a new token
///
/// For the host, or the account that the player joined with. The old token ends.
#[utoipa::path(tag = "Bell", security(("bearer" = [])), responses(
    (status = CREATED, description = "The new token.", body = BellSeatAccess),
    (status = CONFLICT, description = "`bell_wrong_mode`, `match_in_tournament`"),
))]
#[post("/bell/games/{id}/players/{player_id}/token")]
async fn issue_bell_seat_token(app: App, caller: Caller, path: Path<(Uuid, Uuid)>) -> Answer<BellSeatAccess> {
    let (id, player) = path.0;
    created(bell::issue_token(&app, &caller, id.into(), player).await?)
}
