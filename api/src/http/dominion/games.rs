//! Routes for playing solo Dominion.

use actix_web::{HttpResponse, delete, get, post};
use uuid::Uuid;

use crate::{
    app::App,
    auth::Caller,
    error::Result,
    http::{
        Routes,
        answer::{Answer, created, no_content, ok, tagged},
        extract::{Address, Json, Path, Query},
    },
    services::{
        Done, IfMatch, Once, Page, Paging,
        dominion_games::{
            self as games, AtVersion, DominionGame, GameFilter, GameSummary, NewChoice, NewDominionGame, ReplayedTurn,
            StartedGame,
        },
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(start_dominion_game).service(list_dominion_games).service(get_dominion_game);
    routes.service(delete_dominion_game).service(make_dominion_choice).service(undo_dominion_choice);
    routes.service(ask_dominion_hint).service(give_up_dominion_game).service(list_dominion_turns);
}

/// Start a game of Dominion
///
/// Herald plays the cards and the solo opponent. Answer each `decision` with one of its choices until `status` is
/// `finished`. A guest gets a `token` and no playtest, and needs an account for a study, for a challenge, and where
/// sign-up is closed.
#[utoipa::path(tag = "Play", security((), ("bearer" = [])), params(Once), responses(
    (status = CREATED, description = "The game, at its first decision.", body = StartedGame),
    (status = CONFLICT, description = "`first_try_running`, `limit_reached`"),
))]
#[post("/dominion/games")]
async fn start_dominion_game(
    app: App,
    caller: Caller,
    address: Address,
    once: Once,
    new: Json<NewDominionGame>,
) -> Answer<StartedGame> {
    created(games::start(&app, &caller, address.0, &once, new.0).await?)
}

/// List your games of Dominion
///
/// Newest first.
#[utoipa::path(tag = "Play", security(("bearer" = [])), params(GameFilter, Paging), responses(
    (status = OK, description = "A page of games.", body = Page<GameSummary>),
))]
#[get("/dominion/games")]
async fn list_dominion_games(
    app: App,
    caller: Caller,
    filter: Query<GameFilter>,
    paging: Paging,
) -> Answer<Page<GameSummary>> {
    ok(games::list(&app, &caller, filter.0.status, &paging).await?)
}

/// Get a game of Dominion
///
/// Only its player can see it. It never shows the order of the deck or of the markers.
#[utoipa::path(tag = "Play", security(("bearer" = [])), responses(
    (status = OK, description = "The game.", body = DominionGame, headers(("ETag" = String))),
))]
#[get("/dominion/games/{id}")]
async fn get_dominion_game(app: App, caller: Caller, id: Path<Uuid>) -> Answer<DominionGame> {
    let game = games::get(&app, &caller, id.0.into()).await?;
    tagged(game.version, game)
}

/// Delete a game of Dominion
///
/// Its playtest stays, and a try at a challenge stays used. If it was given up, it is no longer counted in `given_up`.
#[utoipa::path(tag = "Play", security(("bearer" = [])), params(IfMatch), responses(
    (status = NO_CONTENT, description = "The game is deleted."),
))]
#[delete("/dominion/games/{id}")]
async fn delete_dominion_game(app: App, caller: Caller, id: Path<Uuid>, if_match: IfMatch) -> Result<HttpResponse> {
    games::delete(&app, &caller, id.0.into(), &if_match).await?;
    no_content()
}

/// Make a choice
///
/// Runs the game to its next decision. The same request again changes nothing. The choice that ends an account's game
/// also logs its playtest.
#[utoipa::path(tag = "Play", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "The game as it now stands.", body = DominionGame),
    (status = CONFLICT, description = "`stale_game_version`, `dominion_game_over`, `first_try_running`, `limit_reached`"),
    (status = UNPROCESSABLE_ENTITY, description = "`choice_not_offered`"),
))]
#[post("/dominion/games/{id}/choices")]
async fn make_dominion_choice(
    app: App,
    caller: Caller,
    once: Once,
    id: Path<Uuid>,
    choice: Json<NewChoice>,
) -> Answer<Done<DominionGame>> {
    ok(games::choose(&app, &caller, &once, id.0.into(), choice.0).await?)
}

/// Undo a choice
///
/// Takes back the last choice that stands. It is free unless that showed something hidden, which the game's `undo`
/// says beforehand: then the game is `misplayed`. The luck stays the same.
#[utoipa::path(tag = "Play", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "The game before that choice, at a new version.", body = DominionGame),
    (status = CONFLICT, description = "`no_choice_to_undo`, `stale_game_version`, `dominion_game_over`, `limit_reached`"),
))]
#[post("/dominion/games/{id}/undo")]
async fn undo_dominion_choice(
    app: App,
    caller: Caller,
    once: Once,
    id: Path<Uuid>,
    at: Json<AtVersion>,
) -> Answer<Done<DominionGame>> {
    ok(games::undo(&app, &caller, &once, id.0.into(), at.0).await?)
}

/// Ask for a hint
///
/// Says what the kingdom's par bot would choose, and makes no choice. The game is `misplayed` from then on.
#[utoipa::path(tag = "Play", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "The game with its `hint`, at a new version.", body = DominionGame),
    (status = CONFLICT, description = "`stale_game_version`, `dominion_game_over`, `first_try_running`, `limit_reached`"),
))]
#[post("/dominion/games/{id}/hint")]
async fn ask_dominion_hint(
    app: App,
    caller: Caller,
    once: Once,
    id: Path<Uuid>,
    at: Json<AtVersion>,
) -> Answer<Done<DominionGame>> {
    ok(games::hint(&app, &caller, &once, id.0.into(), at.0).await?)
}

/// Give a game up
///
/// No playtest is logged. The game is counted in `given_up`, beside the fit that it would have entered.
#[utoipa::path(tag = "Play", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "The game, given up.", body = DominionGame),
    (status = CONFLICT, description = "`stale_game_version`, `dominion_game_over`"),
))]
#[post("/dominion/games/{id}/give-up")]
async fn give_up_dominion_game(
    app: App,
    caller: Caller,
    once: Once,
    id: Path<Uuid>,
    at: Json<AtVersion>,
) -> Answer<Done<DominionGame>> {
    ok(games::give_up(&app, &caller, &once, id.0.into(), at.0).await?)
}

/// Replay a game of Dominion
///
/// Each turn as it was played, from the first, without what was undone.
#[utoipa::path(tag = "Play", security(("bearer" = [])), params(Paging), responses(
    (status = OK, description = "A page of turns.", body = Page<ReplayedTurn>),
))]
#[get("/dominion/games/{id}/turns")]
async fn list_dominion_turns(app: App, caller: Caller, id: Path<Uuid>, paging: Paging) -> Answer<Page<ReplayedTurn>> {
    ok(games::turns(&app, &caller, id.0.into(), &paging).await?)
}
