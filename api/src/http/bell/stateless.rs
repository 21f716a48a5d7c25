//! The Bell routes that store nothing.

use actix_web::{get, post};
use herald_domain::bell::{JudgeRequest, Judgement, Record, Replay};

use crate::{
    app::App,
    http::{
        Routes,
        answer::{Answer, ok},
        extract::Json,
    },
    services::bell::{self, ServerTime},
};

pub fn routes(routes: &mut Routes) {
    routes.service(replay_bell_game).service(judge_bell_contest).service(get_time);
}

/// Referee a written Bell game
///
/// Works out sums, rings, debts and the winners from a record of the flips. It needs no account and stores nothing.
#[utoipa::path(tag = "Bell", responses(
    (status = OK, description = "The refereed game.", body = Replay),
    (status = UNPROCESSABLE_ENTITY, description = "`impossible_bell_record`"),
))]
#[post("/bell/replay")]
async fn replay_bell_game(record: Json<Record>) -> Answer<Replay> {
    ok(bell::replay(&record)?)
}

/// Judge who rang first
///
/// Judges one contest from timestamps that clients collected. It needs no account and stores nothing. The same rings
/// get the same verdict, in any order.
#[utoipa::path(tag = "Bell", responses((status = OK, description = "The verdict.", body = Judgement)))]
#[post("/bell/judge")]
async fn judge_bell_contest(request: Json<JudgeRequest>) -> Answer<Judgement> {
    ok(bell::judge(&request)?)
}

/// Read the server's clock
///
/// Read your own clock before and after this call, and the three readings make a clock sample for the judge.
#[utoipa::path(tag = "Bell", responses((status = OK, description = "The time.", body = ServerTime)))]
#[get("/time")]
async fn get_time(app: App) -> Answer<ServerTime> {
    ok(bell::time(&app))
}
