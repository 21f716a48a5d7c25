//! Solo Dominion over HTTP.

mod bots;
mod cards;
mod challenges;
mod edits;
mod formula;
mod games;
mod imports;
mod pars;
mod playtests;
mod publications;
mod readings;
mod studies;

use herald_domain::dominion::designer_games;
use serde_json::{Value, json};

use crate::support::{Client, eventually, text};

const PLAYTESTS: &str = "/v1/dominion/playtests";
const IMPORT: &str = "/v1/dominion/playtests/import";
const FORMULA: &str = "/v1/dominion/formula";
const DUKES: [&str; 8] = ["Smithy", "Duke", "Gardens", "Woodcutter", "Village", "Market", "Laboratory", "Moat"];

/// A par or a balance report, once its job is done.
async fn finished(client: &Client, path: &str) -> Value {
    let is_over = |job: &Value| job["status"] == "done" || job["status"] == "failed";
    let job = eventually(path, async || Some(client.get(path).await.expect(200)).filter(is_over)).await;
    assert_eq!((&job["status"], &job["progress"]), (&json!("done"), &json!(1.0)));
    job
}

async fn log(client: &Client, game: Value) -> Value {
    client.post(PLAYTESTS, game).await.expect(201)
}

/// Gives the study's id.
async fn study_with_tester(owner: &Client, tester: &Client) -> String {
    let study = owner.post("/v1/dominion/studies", json!({"name": "Winter"})).await.expect(201);
    let study = text(&study["id"]);
    let invitation = owner.post(&format!("/v1/dominion/studies/{study}/invitations"), json!({})).await.expect(201);
    tester.post("/v1/dominion/studies/join", json!({"code": invitation["code"]})).await.expect(200);
    study.to_owned()
}

/// Logs the designer's eight games one by one.
async fn log_designer_games(client: &Client) -> Vec<Value> {
    let mut stored = Vec::new();
    for game in designer_games() {
        stored.push(log(client, json!(game)).await);
    }
    stored
}

/// One field of each item of a list.
#[track_caller]
fn each(items: &Value, field: &str) -> Value {
    items.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

/// The scores that a list route answers with.
async fn scores(client: &Client, path: &str) -> Value {
    each(&client.get(path).await.expect(200)["items"], "score")
}

#[track_caller]
fn assert_near(value: &Value, expected: f64, within: f64) {
    assert!((value.as_f64().unwrap() - expected).abs() <= within, "{value} is not {expected}");
}
