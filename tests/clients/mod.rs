//! What third-party clients rely on: keys, streams, webhooks, and taking an account's data away.

mod endings;
mod input;
mod keys;
mod own_data;
mod streams;
mod transfer;
mod webhooks;

use serde_json::{Value, json};

use crate::support::{Client, text};

/// A private tournament of two, whose log has two events. Gives its id and its path.
async fn tournament(owner: &Client) -> (String, String) {
    let new = json!({"name": "Spring Cup", "entrants": ["하늘", "Bo"], "mode": "counts"});
    let id = text(&owner.post("/v1/tournaments", new).await.expect(201)["id"]).to_owned();
    let path = format!("/v1/tournaments/{id}");
    (id, path)
}

/// Causes one event.
async fn enter(owner: &Client, tournament: &str, name: &str) {
    owner.post(&format!("{tournament}/entrants"), json!({"entrants": [name]})).await.expect(201);
}

async fn study(owner: &Client) -> String {
    text(&owner.post("/v1/dominion/studies", json!({"name": "Winter"})).await.expect(201)["id"]).to_owned()
}

async fn log_in_study(tester: &Client, study: &str, score: i32) {
    tester
        .post(&format!("/v1/dominion/playtests?study_id={study}"), json!({"score": score, "turns": 18}))
        .await
        .expect(201);
}

/// Makes a key, and gives a client that bears it and the key's path.
async fn key(owner: &Client, mut new: Value) -> (Client, String) {
    new["name"] = "Overlay".into();
    let key = owner.post("/v1/keys", new).await.expect(201);
    (owner.bearing(text(&key["secret"])), format!("/v1/keys/{}", text(&key["id"])))
}
