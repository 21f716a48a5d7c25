//! The limits in `docs/limits.md`, but for those that a feature's own tests reach.

mod classes;
mod counts;
mod fields;
mod quotas;
mod rates;
mod requests;
mod statements;
mod waits;

use serde_json::Value;

use crate::support::{Client, TestApp, text};

async fn signed_in() -> (TestApp, Client) {
    let app = TestApp::start().await;
    let user = app.user("owner").await;
    (app, user)
}

/// Makes something, and gives its id.
async fn create(user: &Client, path: &str, body: Value) -> String {
    text(&user.post(path, body).await.expect(201)["id"]).to_owned()
}
