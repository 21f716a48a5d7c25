//! Accounts, sign-ins and their tokens.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use chrono::TimeDelta;
use jsonwebtoken::{EncodingKey, Header};
use serde_json::{Value, json};

use crate::support::{Client, PASSWORD, Reply, TestApp, eventually, text};

async fn sign_in(client: &Client, username: &str, password: &str) -> Reply {
    client.post("/v1/tokens", json!({"username": username, "password": password})).await
}

async fn refresh(app: &TestApp, tokens: &Value) -> Reply {
    app.nobody().post("/v1/tokens/refresh", json!({"refresh_token": tokens["refresh_token"]})).await
}

async fn me(app: &TestApp, token: &str) -> Reply {
    app.nobody().bearing(token).get("/v1/accounts/me").await
}

async fn signed_in() -> (TestApp, Value) {
    let app = TestApp::start().await;
    app.user("haneul").await;
    let tokens = sign_in(&app.nobody(), "haneul", PASSWORD).await.expect(200);
    (app, tokens)
}

#[tokio::test]
async fn a_username_is_one_name_in_any_case_or_normal_form() {
    let app = TestApp::start().await;
    let user = app.user(" 하늘Bo ").await;
    assert_eq!(user.get("/v1/accounts/me").await.expect(200)["username"], "하늘Bo");

    let decomposed = "\u{1112}\u{1161}\u{1102}\u{1173}\u{11af}bo";
    let again = app.nobody().post("/v1/accounts", json!({"username": decomposed, "password": PASSWORD})).await;
    assert_eq!(again.problem(409, "username_taken")["pointer"], "/username");
    assert_eq!(sign_in(&app.nobody(), decomposed, PASSWORD).await.expect(200)["token_type"], "Bearer");
}

#[tokio::test]
async fn a_bad_username_or_password_is_named() {
    let app = TestApp::start().await;
    for (username, password, pointer) in [
        ("a b", PASSWORD, "/username"),
        ("", PASSWORD, "/username"),
        (&"a".repeat(41), PASSWORD, "/username"),
        ("bo", "short", "/password"),
        ("bo", &"p".repeat(257), "/password"),
    ] {
        let reply = app.nobody().post("/v1/accounts", json!({"username": username, "password": password})).await;
        assert_eq!(reply.problem(422, "invalid_field")["pointer"], pointer);
    }
    assert_eq!(app.database.count("accounts").await, 0);
}

#[tokio::test]
async fn a_wrong_password_and_an_unknown_name_look_the_same() {
    let (app, _) = signed_in().await;
    let wrong = sign_in(&app.nobody(), "haneul", "not the password").await.problem(401, "wrong_password");
    assert_eq!(sign_in(&app.nobody(), "nobody", PASSWORD).await.expect(401), wrong);
}

#[tokio::test]
async fn a_retried_sign_up_gets_the_same_account() {
    let app = TestApp::start().await;
    let client = app.nobody().header("Idempotency-Key", "k1");
    let body = json!({"username": "bo", "password": PASSWORD});
    let first = client.post("/v1/accounts", body.clone()).await.expect(201);
    assert_eq!(client.post("/v1/accounts", body).await.expect(201), first);
    for other in
        [json!({"username": "bo", "password": "another password"}), json!({"username": "al", "password": PASSWORD})]
    {
        client.post("/v1/accounts", other).await.problem(422, "idempotency_key_reused");
    }
}

#[tokio::test]
async fn an_access_token_expires_and_a_refresh_replaces_it() {
    let (app, tokens) = signed_in().await;
    app.advance(TimeDelta::seconds(tokens["expires_in"].as_i64().unwrap()));
    me(&app, text(&tokens["access_token"])).await.problem(401, "invalid_token");
    let fresh = refresh(&app, &tokens).await.expect(200);
    me(&app, text(&fresh["access_token"])).await.expect(200);

    app.advance(TimeDelta::days(30));
    refresh(&app, &fresh).await.problem(401, "invalid_token");
}

#[tokio::test]
async fn a_spent_refresh_token_has_thirty_seconds_of_grace_and_then_ends_its_sign_in() {
    let (app, tokens) = signed_in().await;
    let fresh = refresh(&app, &tokens).await.expect(200);
    assert_eq!(refresh(&app, &tokens).await.expect(200)["refresh_token"], fresh["refresh_token"]);

    app.advance(TimeDelta::seconds(31));
    refresh(&app, &tokens).await.problem(401, "invalid_token");
    refresh(&app, &fresh).await.problem(401, "invalid_token");
    me(&app, text(&fresh["access_token"])).await.problem(401, "invalid_token");
}

#[tokio::test]
async fn signing_out_ends_both_tokens() {
    let (app, tokens) = signed_in().await;
    let user = app.nobody().bearing(text(&tokens["access_token"]));
    user.delete("/v1/tokens/current").await.expect(204);
    user.get("/v1/accounts/me").await.problem(401, "invalid_token");
    refresh(&app, &tokens).await.problem(401, "invalid_token");
    // The stale token does not get in the way of signing in again.
    user.sign_in("haneul").await.get("/v1/accounts/me").await.expect(200);
}

#[tokio::test]
async fn a_new_password_ends_the_other_sign_ins() {
    let (app, other) = signed_in().await;
    let user = app.nobody().sign_in("haneul").await;
    let change = |current| json!({"current_password": current, "new_password": "a new password"});
    user.put("/v1/accounts/me/password", change("not the password")).await.problem(401, "wrong_password");
    user.put("/v1/accounts/me/password", change(PASSWORD)).await.expect(204);

    user.get("/v1/accounts/me").await.expect(200);
    me(&app, text(&other["access_token"])).await.problem(401, "invalid_token");
    sign_in(&user, "haneul", PASSWORD).await.expect(401);
    sign_in(&user, "haneul", "a new password").await.expect(200);
}

#[tokio::test]
async fn forged_tokens_are_refused() {
    let (app, tokens) = signed_in().await;
    let payload = text(&tokens["access_token"]).split('.').nth(1).unwrap();
    let claims: Value = serde_json::from_slice(&BASE64_URL_SAFE_NO_PAD.decode(payload).unwrap()).unwrap();
    let key: Vec<u8> = app.database.connect().await.query_one("SELECT value FROM settings", &[]).await.unwrap().get(0);
    let sign = |key: &[u8], field: &str, value: Option<Value>| {
        let mut claims = claims.as_object().unwrap().clone();
        claims.remove(field);
        claims.extend(value.map(|value| (field.to_owned(), value)));
        jsonwebtoken::encode(&Header::default(), &claims, &EncodingKey::from_secret(key).unwrap()).unwrap()
    };
    me(&app, &sign(&key, "", None)).await.expect(200);

    let unsigned = format!("{}.{payload}.", BASE64_URL_SAFE_NO_PAD.encode(r#"{"alg":"none","typ":"JWT"}"#));
    for token in [
        sign(&[7; 32], "", None),
        sign(&key, "aud", Some(json!("another service"))),
        sign(&key, "aud", None),
        sign(&key, "iss", Some(json!("someone"))),
        sign(&key, "iss", None),
        sign(&key, "exp", Some(json!(1_000_000_000))),
        sign(&key, "exp", None),
        unsigned,
        text(&tokens["refresh_token"]).to_owned(),
        text(&tokens["device_token"]).to_owned(),
        "hk_made-up".to_owned(),
        "hs_made-up".to_owned(),
    ] {
        me(&app, &token).await.problem(401, "invalid_token");
    }
}

#[tokio::test]
async fn guessing_is_slowed_without_locking_the_owner_out() {
    let app = TestApp::with(|settings| settings.behind_proxy = true).await;
    app.user("haneul").await;
    let from = |address| app.nobody().header("X-Forwarded-For", address);
    let hall = from("192.0.2.1");
    let device = sign_in(&hall, "haneul", PASSWORD).await.expect(200)["device_token"].clone();

    let guesses = futures_util::future::join_all((0..30).map(|_| sign_in(&hall, "haneul", "a wrong guess"))).await;
    let tried = guesses.iter().filter(|reply| reply.status == 401).count();
    assert!((10..15).contains(&tried), "{tried} guesses were tried");
    let refused = guesses.iter().find(|reply| reply.status != 401).unwrap();
    refused.problem(429, "rate_limited");
    assert!(refused.header("retry-after").parse::<u32>().unwrap() <= 11);

    hall.post("/v1/tokens", json!({"username": "haneul", "password": PASSWORD, "device_token": device}))
        .await
        .expect(200);
    sign_in(&from("192.0.2.2"), "haneul", PASSWORD).await.expect(200);
    hall.sign_up("bo").await;
    app.advance(TimeDelta::seconds(10));
    sign_in(&hall, "haneul", PASSWORD).await.expect(200);
}

#[tokio::test]
async fn a_ticket_reads_one_path_for_five_minutes() {
    let app = TestApp::start().await;
    let user = app.user("haneul").await;
    let ticket = user.post("/v1/tickets", json!({"path": "/v1/accounts/me"})).await.expect(200);
    let path = format!("/v1/accounts/me?ticket={}", text(&ticket["ticket"]));
    assert_eq!(app.nobody().get(&path).await.expect(200)["username"], "haneul");

    let elsewhere = user.post("/v1/tickets", json!({"path": "/v1/tokens/current"})).await.expect(200);
    let query = format!("?ticket={}", text(&elsewhere["ticket"]));
    app.nobody().get(&format!("/v1/accounts/me{query}")).await.problem(401, "invalid_token");
    app.nobody().delete(&format!("/v1/tokens/current{query}")).await.problem(401, "unauthenticated");

    app.advance(TimeDelta::minutes(5));
    app.nobody().get(&path).await.problem(401, "invalid_token");
}

#[tokio::test]
async fn the_cookie_changes_nothing_for_another_site() {
    let (app, _) = signed_in().await;
    let credentials = json!({"username": "haneul", "password": PASSWORD});
    app.nobody().post("/v1/sessions", credentials.clone()).await.problem(403, "forbidden");
    let reply = app.nobody().header("X-Herald-Page", "1").post("/v1/sessions", credentials).await;
    reply.expect(200);
    let mut cookies = reply.headers.get_all("set-cookie").iter().map(|cookie| cookie.to_str().unwrap());
    let cookie = cookies.find(|cookie| cookie.starts_with("herald_session=")).unwrap();
    assert!(cookie.contains("HttpOnly") && cookie.contains("SameSite=Lax"), "{cookie}");

    let browser = app.nobody().header("Cookie", cookie.split(';').next().unwrap());
    let read = browser.header("Origin", "http://elsewhere.example").get("/v1/accounts/me").await;
    assert_eq!(read.expect(200)["username"], "haneul");
    assert!(!read.headers.contains_key("access-control-allow-credentials"));
    browser.delete("/v1/tokens/current").await.problem(403, "forbidden");
    browser.header("X-Herald-Page", "1").delete("/v1/tokens/current").await.expect(204);
    browser.get("/v1/accounts/me").await.problem(401, "unauthenticated");
}

/// Holds `change` uncommitted until `request` waits for it.
async fn overtaken(app: &TestApp, change: &str, request: impl Future<Output = Reply>) -> Reply {
    let other = app.database.connect().await;
    other.batch_execute(&format!("BEGIN; {change}")).await.unwrap();
    let commit = async {
        eventually("the request to wait", async || (app.database.waiting_for_locks().await > 0).then_some(())).await;
        other.batch_execute("COMMIT").await.unwrap();
    };
    tokio::join!(request, commit).0
}

#[tokio::test]
async fn a_password_that_is_changed_while_it_is_being_checked_opens_nothing() {
    let app = TestApp::start().await;
    let change = "UPDATE accounts SET password_hash = 'another'";
    let user = app.user("first").await;
    overtaken(&app, change, sign_in(&user, "first", PASSWORD)).await.problem(401, "wrong_password");
    let user = app.user("second").await;
    let request = user.put("/v1/accounts/me/password", json!({"current_password": PASSWORD, "new_password": PASSWORD}));
    overtaken(&app, change, request).await.problem(401, "wrong_password");
    let user = app.user("third").await;
    let request = user.post("/v1/accounts/me/deletion", json!({"password": PASSWORD}));
    overtaken(&app, change, request).await.problem(401, "wrong_password");
}

#[tokio::test]
async fn a_write_that_meets_the_deletion_of_its_account_is_told_to_try_again() {
    let app = TestApp::start().await;
    let user = app.user("leaver").await;
    let create = async || user.post("/v1/tournaments", json!({"name": "Cup"})).await;
    overtaken(&app, "DELETE FROM accounts", create()).await.problem(503, "contended");
    eventually("the token to end", async || (create().await.status == 401).then_some(())).await;
}
