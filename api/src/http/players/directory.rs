//! Routes for an organizer's players.

use actix_web::{get, post};
use uuid::Uuid;

use crate::{
    app::App,
    auth::Caller,
    http::{
        Routes,
        answer::{Answer, created, ok},
        extract::{Json, Path, Query},
    },
    services::{
        Done, Once, Page, Paging,
        players::{self, Merge, Moved, PlayerEvent, PlayerFilter, PlayerView, RatedGame, Split},
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(get_player).service(list_players).service(list_player_history);
    routes.service(merge_players).service(split_player);
}

/// List your players by rating
///
/// Everyone who has entered a tournament of one `game` that you own, with their Weng-Lin rating over your rated tables
/// of it, best first.
#[utoipa::path(tag = "Players", security(("bearer" = [])), params(PlayerFilter, RatedGame, Paging), responses(
    (status = OK, description = "A page of players.", body = Page<PlayerView>),
))]
#[get("/players")]
async fn list_players(
    app: App,
    caller: Caller,
    filter: Query<PlayerFilter>,
    rated: Query<RatedGame>,
    paging: Paging,
) -> Answer<Page<PlayerView>> {
    ok(players::list(&app, &caller, rated.0.game, filter.0.name, &paging).await?)
}

/// Get a player
///
/// The id is an entrant's `player_id`.
#[utoipa::path(tag = "Players", security(("bearer" = [])), params(RatedGame), responses(
    (status = OK, description = "The player.", body = PlayerView),
))]
#[get("/players/{id}")]
async fn get_player(app: App, caller: Caller, id: Path<Uuid>, rated: Query<RatedGame>) -> Answer<PlayerView> {
    ok(players::player(&app, &caller, rated.0.game, id.0).await?)
}

/// Read a player's history
///
/// Their tournaments with you, newest first, with each table and the rating after it.
#[utoipa::path(tag = "Players", security(("bearer" = [])), params(RatedGame, Paging), responses(
    (status = OK, description = "A page of tournaments.", body = Page<PlayerEvent>),
))]
#[get("/players/{id}/history")]
async fn list_player_history(
    app: App,
    caller: Caller,
    id: Path<Uuid>,
    rated: Query<RatedGame>,
    paging: Paging,
) -> Answer<Page<PlayerEvent>> {
    ok(players::player_history(&app, &caller, rated.0.game, id.0, &paging).await?)
}

/// Merge a duplicate into a player
///
/// The duplicate's entries in your tournaments, of every game, become this player's, who keeps their name. Two who are
/// entrants of one tournament cannot be merged. A split undoes it.
#[utoipa::path(tag = "Players", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "The entries that were the duplicate's.", body = Moved),
))]
#[post("/players/{id}/merge")]
async fn merge_players(
    app: App,
    caller: Caller,
    once: Once,
    id: Path<Uuid>,
    merge: Json<Merge>,
) -> Answer<Done<Moved>> {
    ok(players::merge(&app, &caller, &once, id.0, merge.0).await?)
}

/// Split a namesake from a player
///
/// The player's entries in the given tournaments become those of one new player.
#[utoipa::path(tag = "Players", security(("bearer" = [])), params(Once), responses(
    (status = CREATED, description = "The new player's entries.", body = Moved),
))]
#[post("/players/{id}/split")]
async fn split_player(app: App, caller: Caller, once: Once, id: Path<Uuid>, split: Json<Split>) -> Answer<Done<Moved>> {
    created(players::split(&app, &caller, &once, id.0, split.0).await?)
}
