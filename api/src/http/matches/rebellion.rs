//! Routes about the game as a whole.

use actix_web::{get, post};
use herald_domain::rebellion::{Record, Replay, Statistics};

use crate::{
    app::App,
    auth::Caller,
    http::{
        Routes,
        answer::{Answer, ok},
        extract::{Json, Query},
    },
    services::matches::{self, StatisticsFilter},
};

pub fn routes(routes: &mut Routes) {
    routes.service(replay_match).service(get_rebellion_statistics);
}

/// Referee a written match
///
/// Scores and settles a record without storing it. One that stops early is `in_progress`, and `current` says what is
/// due next.
#[utoipa::path(tag = "Rebellion", responses(
    (status = OK, description = "Each set explained, and the placings.", body = Replay),
    (status = UNPROCESSABLE_ENTITY, description = "`impossible_record`"),
))]
#[post("/rebellion/replay")]
async fn replay_match(record: Json<Record>) -> Answer<Replay> {
    ok(matches::replay(&record)?)
}

/// Get statistics
///
/// Rates over finished matches, each with a 95% interval. They cover your casual matches and the tournaments that you
/// own or help to run, unless you name a tournament or ask for the public ones.
#[utoipa::path(tag = "Rebellion", security((), ("bearer" = [])), params(StatisticsFilter), responses(
    (status = OK, description = "The statistics.", body = Statistics),
))]
#[get("/rebellion/statistics")]
async fn get_rebellion_statistics(app: App, caller: Caller, filter: Query<StatisticsFilter>) -> Answer<Statistics> {
    ok(matches::statistics(&app, &caller, filter.0).await?)
}
