//! Routes for published formulas and their leaderboards.

use actix_web::{get, post};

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
        dominion::{
            InStudy, PlaytestFilter,
            leaderboard::{LeaderboardEntry, LeaderboardQuery, leaderboard},
            publications::{self, NewFormula, PublishedFormula},
        },
    },
};

pub fn routes(routes: &mut Routes) {
    routes
        .service(publish_formula)
        .service(list_published_formulas)
        .service(get_published_formula)
        .service(get_leaderboard);
}

/// Publish a formula
///
/// Freezes the fit of the games that the query chooses, under the next number. Later games, edits and deletions do
/// not change it.
#[utoipa::path(tag = "Formula", security(("bearer" = [])), params(PlaytestFilter, Once), responses(
    (status = CREATED, description = "The formula.", body = PublishedFormula),
    (status = CONFLICT, description = "`limit_reached`"),
    (status = UNPROCESSABLE_ENTITY, description = "`model_unsupported`"),
))]
#[post("/dominion/formulas")]
async fn publish_formula(
    app: App,
    caller: Caller,
    once: Once,
    filter: Query<PlaytestFilter>,
    new: Json<NewFormula>,
) -> Answer<Done<PublishedFormula>> {
    created(publications::publish(&app, &caller, &once, &filter.0, &new).await?)
}

/// List published formulas
///
/// Your own or a study's, the newest first.
#[utoipa::path(tag = "Formula", security((), ("bearer" = [])), params(InStudy, Paging), responses(
    (status = OK, description = "The formulas.", body = Page<PublishedFormula>),
))]
#[get("/dominion/formulas")]
async fn list_published_formulas(
    app: App,
    caller: Caller,
    place: Query<InStudy>,
    paging: Paging,
) -> Answer<Page<PublishedFormula>> {
    ok(publications::list(&app, &caller, place.0.study_id, &paging).await?)
}

/// Get a published formula
///
/// With its intervals, caveats and par table as they were when it was published.
#[utoipa::path(tag = "Formula", security((), ("bearer" = [])), params(InStudy), responses(
    (status = OK, description = "The formula.", body = PublishedFormula),
))]
#[get("/dominion/formulas/{number}")]
async fn get_published_formula(
    app: App,
    caller: Caller,
    number: Path<i32>,
    place: Query<InStudy>,
) -> Answer<PublishedFormula> {
    ok(publications::get(&app, &caller, place.0.study_id, number.0).await?)
}

/// Get a formula's leaderboard
///
/// Ranks the games that are there now by the formula's rating. One that was published for some rule versions ranks
/// their games, unless `rules` names others.
#[utoipa::path(tag = "Formula", security((), ("bearer" = [])), params(LeaderboardQuery, Paging), responses(
    (status = OK, description = "The games, best first.", body = Page<LeaderboardEntry>),
))]
#[get("/dominion/formulas/{number}/leaderboard")]
async fn get_leaderboard(
    app: App,
    caller: Caller,
    number: Path<i32>,
    query: Query<LeaderboardQuery>,
    paging: Paging,
) -> Answer<Page<LeaderboardEntry>> {
    ok(leaderboard(&app, &caller, number.0, &query.0, &paging).await?)
}
