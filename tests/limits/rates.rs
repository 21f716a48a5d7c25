//! How often, and how many at once. Buckets refill while a slow machine runs, so a refusal may come late but not early.

use std::cell::Cell;

use chrono::TimeDelta;
use serde_json::json;

use super::{create, signed_in};
use crate::support::{Reply, TestApp, text};

/// Asserts that at least `burst` pass, and that the refusal comes as soon as the refilling allows.
async fn assert_burst(burst: u32, refill_seconds: f64, send: impl AsyncFn() -> Reply) {
    let (started, mut passed) = (std::time::Instant::now(), 0);
    let refusal = loop {
        match send().await {
            reply if reply.status == 429 => break reply,
            _ => passed += 1,
        }
        assert!(f64::from(passed) <= f64::from(burst) + started.elapsed().as_secs_f64() / refill_seconds);
    };
    refusal.problem(429, "rate_limited");
    assert!(passed >= burst && refusal.header("retry-after").parse::<u32>().unwrap() > 0, "{passed} passed");
}

#[tokio::test]
async fn requests_are_counted_by_credential_or_else_by_address() {
    let app = TestApp::with(|settings| (settings.rate_limit, settings.behind_proxy) = (1, true)).await;
    let from = |address| app.nobody().header("x-forwarded-for", address);
    let (user, guest) = (app.user("owner").await.header("x-forwarded-for", "127.0.0.2"), from("127.0.0.2"));
    assert_burst(10, 1.0, async || guest.get("/v1/time").await).await;
    assert_burst(10, 1.0, async || user.get("/v1/time").await).await;
    from("127.0.0.3").get("/v1/time").await.expect(200);
    guest.get("/readyz").await.expect(200);
    app.advance(TimeDelta::seconds(1));
    guest.get("/v1/time").await.expect(200);
}

#[tokio::test]
async fn strangers_store_only_so_much() {
    let app = TestApp::with(|settings| settings.rate_limit = 500).await;
    let (guest, user) = (app.nobody(), app.user("owner").await);
    assert_burst(199, 2.5, async || guest.post("/v1/%61ccounts", json!({})).await).await;
    assert_burst(200, 5.0, async || guest.post("/v1/matches", json!({})).await).await;
    assert_burst(60, 5.0, async || guest.post("/v1/bell/games", json!({"player_name": "Bo"})).await).await;
    user.post("/v1/matches", json!({"seats": [{}, {}]})).await.expect(201);
}

#[tokio::test]
async fn a_credential_has_100_open_streams() {
    let (app, user) = signed_in().await;
    let cup = create(&user, "/v1/tournaments", json!({"name": "Cup", "visibility": "public"})).await;
    let (path, mut open) = (format!("/v1/tournaments/{cup}/stream"), Vec::new());
    for _ in 0..100 {
        open.push(user.events(&path).await);
    }
    user.get(&path).await.problem(429, "rate_limited");
    app.nobody().events(&path).await;
}

#[tokio::test]
async fn one_address_cannot_take_every_stream_of_the_guests() {
    let app = TestApp::with(|settings| (settings.behind_proxy, settings.streams_each) = (true, 3)).await;
    let cup = create(&app.user("owner").await, "/v1/tournaments", json!({"name": "Cup", "visibility": "public"})).await;
    let (path, mut open) = (format!("/v1/tournaments/{cup}/stream?last_event_id=1"), Vec::new());
    let [greedy, other] = ["127.0.0.2", "127.0.0.3"].map(|address| app.nobody().header("x-forwarded-for", address));
    for _ in 0..3 {
        open.push(greedy.events(&path).await);
    }
    greedy.get(&path).await.problem(429, "rate_limited");
    other.events(&path).await;
}

#[tokio::test]
async fn a_bell_game_has_50_watchers() {
    let (app, user) = signed_in().await;
    let game = create(&user, "/v1/bell/games", json!({"player_name": "Bo"})).await;
    let (url, mut open) = (format!("{}/v1/bell/games/{game}/socket", app.url.replace("http", "ws")), Vec::new());
    for _ in 0..50 {
        open.push(tokio_tungstenite::connect_async(&url).await.unwrap());
    }
    let refusal = tokio_tungstenite::connect_async(&url).await.err();
    assert!(matches!(&refusal, Some(tokio_tungstenite::tungstenite::Error::Http(reply)) if reply.status() == 409));
}

#[tokio::test]
async fn guesses_from_all_addresses_count_together() {
    let app = TestApp::with(|settings| settings.behind_proxy = true).await;
    app.user("owner").await;
    // The cheapest parameters, so that a hundred guesses take no time.
    app.database.execute("UPDATE accounts SET password_hash = replace(password_hash, 'm=19456,t=2', 'm=8,t=1')").await;
    let (guest, sent) = (app.nobody(), Cell::new(0));
    assert_burst(100, 1.0, async || {
        let from = guest.header("x-forwarded-for", &format!("127.0.1.{}", sent.replace(sent.get() + 1)));
        from.post("/v1/tokens", json!({"username": "owner", "password": "a wrong guess"})).await
    })
    .await;
}

#[tokio::test]
async fn a_guest_retries_with_a_long_key_and_20_times() {
    let (app, user) = signed_in().await;
    let cup = create(&user, "/v1/tournaments", json!({"name": "Cup"})).await;
    let link = user.post(&format!("/v1/tournaments/{cup}/sign-up-link"), json!({})).await.expect(201);
    let post = async |length, path: &str, body| {
        app.nobody().header("idempotency-key", &"k".repeat(length)).post(path, body).await
    };
    let sign_up = async |length| post(length, text(&link["path"]), json!({"name": "Bo"})).await;
    sign_up(15).await.problem(400, "bad_request");
    post(15, "/v1/bell/games", json!({"player_name": "Bo"})).await.problem(400, "bad_request");
    post(15, "/v1/matches", json!({"seats": [{}, {"bot": "random"}]})).await.problem(400, "bad_request");
    assert_burst(20, 600.0, async || sign_up(16).await).await;
    assert_eq!(app.database.count("entrants").await, 1);
}
