//! API keys, and CORS.

use chrono::{TimeDelta, Utc};
use reqwest::Method;

use super::*;
use crate::support::{TestApp, eventually};

#[tokio::test]
async fn each_scope_includes_those_below_it_and_none_reaches_the_account() {
    let app = TestApp::start().await;
    let owner = app.user("owner").await;
    let (_, cup) = tournament(&owner).await;
    for (scope, logs, enters) in [("read", 403, 403), ("report", 201, 403), ("manage", 201, 201)] {
        let (bot, _) = key(&owner, json!({"scopes": [scope]})).await;
        bot.get(&cup).await.expect(200);
        bot.post("/v1/dominion/playtests", json!({"score": 41, "turns": 18})).await.expect(logs);
        bot.post(&format!("{cup}/entrants"), json!({"entrants": ["Chi"]})).await.expect(enters);
        bot.post("/v1/keys", json!({"name": "More", "scopes": ["manage"]})).await.problem(403, "forbidden");
        bot.get("/v1/accounts/me/export").await.problem(403, "forbidden");
        bot.delete(&cup).await.problem(403, "forbidden");
    }
}

#[tokio::test]
async fn a_key_for_one_tournament_reaches_its_matches_and_nothing_else() {
    let app = TestApp::start().await;
    let owner = app.user("owner").await;
    let ((id, cup), (_, other)) = (tournament(&owner).await, tournament(&owner).await);
    let (bot, _) = key(&owner, json!({"scopes": ["manage"], "tournament_id": id})).await;
    let round = bot.post(&format!("{cup}/rounds"), json!({})).await.expect(201);
    let result = format!("/v1/matches/{}/result", text(&round["tables"][0]["match_id"]));
    bot.put(&result, json!({"cards": [20, 15]})).await.expect(200);
    bot.get(&other).await.problem(404, "not_found");
    bot.get("/v1/tournaments").await.problem(403, "forbidden");
    bot.post("/v1/tournaments", json!({"name": "Mine"})).await.problem(403, "forbidden");

    let theirs = json!({"name": "Spy", "scopes": ["read"], "tournament_id": id});
    app.user("stranger").await.post("/v1/keys", theirs).await.problem(404, "not_found");
}

#[tokio::test]
async fn a_secret_is_shown_once_and_stored_nowhere() {
    let app = TestApp::start().await;
    let owner = app.user("owner").await.header("idempotency-key", "one");
    let ((lost, path), (kept, same)) =
        (key(&owner, json!({"scopes": ["read"]})).await, key(&owner, json!({"scopes": ["read"]})).await);
    assert_eq!(path, same);
    lost.get("/v1/accounts/me").await.problem(401, "invalid_token");
    kept.get("/v1/accounts/me").await.expect(200);

    let secret = kept.token.unwrap();
    assert!(!owner.get("/v1/keys").await.text().contains(&secret));
    let hex: String = secret.bytes().map(|byte| format!("{byte:02x}")).collect();
    for table in ["api_keys", "idempotency_records"] {
        assert_eq!(app.database.count(&format!("{table} t WHERE t::text ~ '{secret}|{hex}'")).await, 0);
    }
}

#[tokio::test]
async fn a_key_ends_when_it_expires_or_is_revoked_on_any_instance() {
    let app = TestApp::start().await;
    let (owner, other) = (app.user("owner").await, app.another().await);
    let (revoked, path) = key(&owner, json!({"scopes": ["read"]})).await;
    let (brief, _) = key(&owner, json!({"scopes": ["read"], "expires_at": Utc::now() + TimeDelta::hours(1)})).await;
    for bot in [&revoked, &revoked.at(&other.url), &brief] {
        bot.get("/v1/accounts/me").await.expect(200);
    }
    app.user("stranger").await.delete(&path).await.problem(404, "not_found");
    owner.delete(&path).await.expect(204);
    revoked.get("/v1/accounts/me").await.problem(401, "invalid_token");
    let elsewhere = revoked.at(&other.url);
    eventually("the revocation", async || (elsewhere.get("/v1/accounts/me").await.status == 401).then_some(())).await;

    let past = json!({"name": "Old", "scopes": ["read"], "expires_at": "2020-01-01T00:00:00Z"});
    assert_eq!(owner.post("/v1/keys", past).await.problem(422, "invalid_field")["pointer"], "/expires_at");
    app.advance(TimeDelta::hours(2));
    brief.get("/v1/accounts/me").await.problem(401, "invalid_token");
}

#[tokio::test]
async fn any_origin_may_call_with_a_token_but_not_with_cookies() {
    let app = TestApp::start().await;
    let page = app.nobody().header("origin", "https://overlay.example");
    let asking = page.header("access-control-request-method", "PUT");
    let asking = asking.header("access-control-request-headers", "authorization, if-match, idempotency-key");
    let preflight = asking.send(Method::OPTIONS, "/v1/tournaments", None).await;
    preflight.expect(200);
    assert!(preflight.header("access-control-allow-methods").contains("PUT"));
    assert!(preflight.header("access-control-allow-headers").contains("idempotency-key"));

    for reply in [preflight, page.get("/v1/time").await, page.get("/v1/keys").await, page.get("/v1/nothing").await] {
        assert_eq!(reply.header("access-control-allow-origin"), "*");
        assert!(!reply.headers.contains_key("access-control-allow-credentials"));
    }
    let exposed = page.get("/v1/time").await.header("access-control-expose-headers").to_owned();
    assert!(exposed.contains("etag") && exposed.contains("retry-after"), "{exposed}");
}
