//! Routes for playtests, one at a time.

use actix_web::{HttpResponse, delete, get, post, put};
use herald_domain::dominion::Playtest;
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
        dominion::{self, InStudy, PlaytestFilter, PlaytestView, playtests},
    },
};

pub fn routes(routes: &mut Routes) {
    routes.service(log_playtest).service(list_playtests);
    routes.service(get_playtest).service(replace_playtest).service(delete_playtest);
}

/// Log a playtest
///
/// Card names are put into the catalogue's spelling and the deck is recounted. What looks wrong is stored all the
/// same, with `warnings`. Once a formula is published, the answer has the game's `rating`.
#[utoipa::path(tag = "Playtests", security(("bearer" = [])), params(InStudy, Once), responses(
    (status = CREATED, description = "The playtest.", body = PlaytestView),
    (status = CONFLICT, description = "`limit_reached`"),
))]
#[post("/dominion/playtests")]
async fn log_playtest(
    app: App,
    caller: Caller,
    once: Once,
    place: Query<InStudy>,
    playtest: Json<Playtest>,
) -> Answer<Done<PlaytestView>> {
    created(dominion::log_playtest(&app, &caller, &once, place.0.study_id, playtest.0).await?)
}

/// List playtests
///
/// Your own or a study's, the last logged first.
#[utoipa::path(tag = "Playtests", security((), ("bearer" = [])), params(PlaytestFilter, Paging), responses(
    (status = OK, description = "The playtests.", body = Page<PlaytestView>),
))]
#[get("/dominion/playtests")]
async fn list_playtests(
    app: App,
    caller: Caller,
    filter: Query<PlaytestFilter>,
    paging: Paging,
) -> Answer<Page<PlaytestView>> {
    ok(playtests::list(&app, &caller, &filter.0, &paging).await?)
}

/// Get a playtest
///
/// One of your own, or one of a study that you can read.
#[utoipa::path(tag = "Playtests", security((), ("bearer" = [])), responses(
    (status = OK, description = "The playtest.", body = PlaytestView, headers(("ETag" = String))),
))]
#[get("/dominion/playtests/{id}")]
async fn get_playtest(app: App, caller: Caller, id: Path<Uuid>) -> Answer<PlaytestView> {
    let playtest = playtests::get(&app, &caller, id.0.into()).await?;
    tagged(playtest.version(), playtest)
}

/// Edit a playtest
///
/// Replaces the whole game and checks it again. This needs `If-Match`, unless the game is sent as it already is.
/// In a study, testers edit their own games, and the owner and organizers edit any.
#[utoipa::path(tag = "Playtests", security(("bearer" = [])), params(IfMatch), responses(
    (status = OK, description = "The playtest.", body = PlaytestView, headers(("ETag" = String))),
    (status = PRECONDITION_REQUIRED, description = "`precondition_required`"),
))]
#[put("/dominion/playtests/{id}")]
async fn replace_playtest(
    app: App,
    caller: Caller,
    id: Path<Uuid>,
    seen: IfMatch,
    playtest: Json<Playtest>,
) -> Answer<PlaytestView> {
    let playtest = playtests::replace(&app, &caller, id.0.into(), &seen, playtest.0).await?;
    tagged(playtest.version(), playtest)
}

/// Delete a playtest
///
/// To keep a game but leave it out of fits, mark it `misplayed` instead.
#[utoipa::path(tag = "Playtests", security(("bearer" = [])), params(IfMatch), responses(
    (status = NO_CONTENT, description = "The playtest is gone."),
))]
#[delete("/dominion/playtests/{id}")]
async fn delete_playtest(app: App, caller: Caller, id: Path<Uuid>, seen: IfMatch) -> Result<HttpResponse> {
    playtests::delete(&app, &caller, id.0.into(), &seen).await?;
    no_content()
}
