//! Resetting a lost password with a recovery code.

use chrono::TimeDelta;
use serde_json::json;

use crate::support::{Client, PASSWORD, Reply, TestApp, text};

const NEW: &str = "another horse";

async fn new_code(user: &Client) -> String {
    let made = user.post("/v1/accounts/me/recovery-code", json!({"password": PASSWORD})).await.expect(201);
    text(&made["recovery_code"]).to_owned()
}

async fn recover(app: &TestApp, username: &str, code: &str, password: &str) -> Reply {
    let body = json!({"username": username, "recovery_code": code, "new_password": password});
    app.nobody().post("/v1/accounts/recovery", body).await
}

#[tokio::test]
async fn a_code_works_once_for_its_own_account_and_ends_every_sign_in() {
    let app = TestApp::start().await;
    let (user, _other) = (app.user("하늘").await, app.user("other").await);
    user.post("/v1/accounts/me/recovery-code", json!({"password": NEW})).await.problem(401, "wrong_password");
    let (replaced, code) = (new_code(&user).await, new_code(&user).await);
    for (username, code) in [("하늘", &replaced), ("other", &code), ("unknown", &code)] {
        recover(&app, username, code, NEW).await.problem(401, "wrong_recovery_code");
    }
    assert_eq!(recover(&app, "하늘", &code, "short").await.problem(422, "invalid_field")["pointer"], "/new_password");
    assert!(!user.get("/v1/accounts/me/export").await.text().contains(&code));

    let copied_by_hand = code.to_lowercase().replace('-', " ").replace('0', "o").replace('1', "l");
    let (first, second) = tokio::join!(recover(&app, "하늘", &copied_by_hand, NEW), recover(&app, "하늘", &code, NEW));
    let (won, lost) = if first.status == 200 { (first, second) } else { (second, first) };
    lost.problem(401, "wrong_recovery_code");
    user.get("/v1/accounts/me").await.problem(401, "invalid_token");
    for (password, status) in [(PASSWORD, 401), (NEW, 200)] {
        app.nobody().post("/v1/tokens", json!({"username": "하늘", "password": password})).await.expect(status);
    }
    recover(&app, "하늘", text(&won.expect(200)["recovery_code"]), PASSWORD).await.expect(200);
}

#[tokio::test]
async fn guesses_are_limited_and_leave_the_password_alone() {
    let app = TestApp::start().await;
    let code = new_code(&app.user("haneul").await).await;
    for guess in 0..10 {
        recover(&app, "Haneul", &guess.to_string(), NEW).await.problem(401, "wrong_recovery_code");
    }
    recover(&app, "haneul", &code, NEW).await.problem(429, "rate_limited");
    app.nobody().sign_in("haneul").await;
    app.advance(TimeDelta::seconds(10));
    recover(&app, "haneul", &code, NEW).await.expect(200);
}

#[tokio::test]
async fn a_new_password_ends_a_code_that_was_made_with_the_old_one() {
    let app = TestApp::start().await;
    let user = app.user("haneul").await;
    let code = new_code(&user).await;
    user.put("/v1/accounts/me/password", json!({"current_password": PASSWORD, "new_password": NEW})).await.expect(204);
    recover(&app, "haneul", &code, PASSWORD).await.problem(401, "wrong_recovery_code");
}
