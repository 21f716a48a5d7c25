//! Routes for players.

use actix_web::post;
use herald_domain::rebellion::{MatchView, Move};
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
        Done, Once,
        matches::{self, MatchDetail, Resignation},
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(make_match_move).service(resign_match);
}

/// Make a move
///
/// Seals a card or discards one, with the token of a seat. The same move again is a 200 and changes nothing, however
/// late it comes. The answer shows the match after any steals and moves of bots that followed.
#[utoipa::path(tag = "Matches", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "The match as you see it.", body = MatchView, headers(("ETag" = String))),
    (status = CONFLICT, description = "`wrong_round`, `not_your_turn`, `already_moved`, `match_over`, `match_void`, `wrong_mode`"),
    (status = UNPROCESSABLE_ENTITY, description = "`impossible_record`"),
))]
#[post("/matches/{id}/moves")]
async fn make_match_move(
    app: App,
    caller: Caller,
    once: Once,
    id: Path<Uuid>,
    choice: Json<Move>,
) -> Answer<Done<MatchView>> {
    changed(matches::make_move(&app, &caller, &once, id.0.into(), choice.0).await?)
}

/// Resign
///
/// A player gives up, or staff note that one has walked away. The rest of the set is played for them at random: by
/// Herald online, and by the table otherwise. Then they are out, below everyone else who played it.
#[utoipa::path(tag = "Matches", security(("bearer" = [])), params(Once), responses(
    (status = OK, description = "The match.", body = MatchDetail, headers(("ETag" = String))),
    (status = CONFLICT, description = "`match_over`, `match_void`, `limit_reached`"),
    (status = UNPROCESSABLE_ENTITY, description = "`impossible_record`"),
))]
#[post("/matches/{id}/resignations")]
async fn resign_match(
    app: App,
    caller: Caller,
    once: Once,
    id: Path<Uuid>,
    who: Json<Resignation>,
) -> Answer<Done<MatchDetail>> {
    changed(matches::resign(&app, &caller, &once, id.0.into(), who.0).await?)
}
