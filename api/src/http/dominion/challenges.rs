//! Routes for the daily challenge, and for studies' own.

use actix_web::{HttpResponse, delete, get, post};
use serde::Deserialize;
use utoipa::IntoParams;
use uuid::Uuid;

use crate::{
    app::App,
    auth::Caller,
    error::Result,
    http::{
        Routes,
        answer::{Answer, created, no_content, ok},
        extract::{Json, Path, Query},
    },
    ids::StudyId,
    services::{
        Done, Once, Page, Paging,
        dominion_games::challenges::{self, Challenge, DailyQuery, NewChallenge, Place},
    },
};

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Whose {
    /// A study's id. Without it, the daily challenges.
    study_id: Option<StudyId>,
}

pub fn routes(routes: &mut Routes) {
    // Before `{id}`, which would take `daily`.
    routes.service(get_daily_challenge);
    routes.service(set_challenge).service(list_challenges).service(get_challenge).service(delete_challenge);
    routes.service(get_challenge_leaderboard);
}

/// Get the daily challenge
///
/// Everyone gets its kingdom and the same luck, from midnight to midnight in UTC. An account's first try counts, from
/// its first choice. An earlier day has a challenge only if somebody asked for it then.
#[utoipa::path(tag = "Play", security((), ("bearer" = [])), params(DailyQuery), responses(
    (status = OK, description = "The challenge.", body = Challenge),
    (status = NOT_FOUND, description = "`not_found`"),
))]
#[get("/dominion/challenges/daily")]
async fn get_daily_challenge(app: App, caller: Caller, query: Query<DailyQuery>) -> Answer<Challenge> {
    ok(challenges::daily(&app, &caller, &query.0).await?)
}

/// Set a challenge in a study
///
/// For its owner and organizers. Its testers' games are logged into the study.
#[utoipa::path(tag = "Play", security(("bearer" = [])), params(Once), responses(
    (status = CREATED, description = "The challenge.", body = Challenge),
    (status = CONFLICT, description = "`limit_reached`"),
))]
#[post("/dominion/challenges")]
async fn set_challenge(app: App, caller: Caller, once: Once, new: Json<NewChallenge>) -> Answer<Done<Challenge>> {
    created(challenges::create(&app, &caller, &once, new.0).await?)
}

/// List challenges
///
/// A study's, or the daily ones, newest first.
#[utoipa::path(tag = "Play", security((), ("bearer" = [])), params(Whose, Paging), responses(
    (status = OK, description = "A page of challenges.", body = Page<Challenge>),
))]
#[get("/dominion/challenges")]
async fn list_challenges(app: App, caller: Caller, whose: Query<Whose>, paging: Paging) -> Answer<Page<Challenge>> {
    ok(challenges::list(&app, &caller, whose.0.study_id, &paging).await?)
}

/// Get a challenge
///
/// With its par, and how your own try stands.
#[utoipa::path(tag = "Play", security((), ("bearer" = [])), responses(
    (status = OK, description = "The challenge.", body = Challenge),
))]
#[get("/dominion/challenges/{id}")]
async fn get_challenge(app: App, caller: Caller, id: Path<Uuid>) -> Answer<Challenge> {
    ok(challenges::get(&app, &caller, id.0.into()).await?)
}

/// Delete a study's challenge
///
/// Its games and their playtests stay.
#[utoipa::path(tag = "Play", security(("bearer" = [])), responses(
    (status = NO_CONTENT, description = "The challenge is deleted."),
))]
#[delete("/dominion/challenges/{id}")]
async fn delete_challenge(app: App, caller: Caller, id: Path<Uuid>) -> Result<HttpResponse> {
    challenges::delete(&app, &caller, id.0.into()).await?;
    no_content()
}

/// Get a challenge's leaderboard
///
/// The first tries that were finished in time and not misplayed, by their points a turn as a share of par.
#[utoipa::path(tag = "Play", security(("bearer" = [])), params(Paging), responses(
    (status = OK, description = "A page of places, best first.", body = Page<Place>),
))]
#[get("/dominion/challenges/{id}/leaderboard")]
async fn get_challenge_leaderboard(app: App, caller: Caller, id: Path<Uuid>, paging: Paging) -> Answer<Page<Place>> {
    ok(challenges::leaderboard(&app, &caller, id.0.into(), &paging).await?)
}
