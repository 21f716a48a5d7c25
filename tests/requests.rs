//! What holds for every request: bad input gets a problem document, and retries and pages behave alike everywhere.

use chrono::TimeDelta;
use reqwest::Method;
use serde_json::{Value, json};

use crate::support::{TestApp, text};

/// A route of each game and of the backbone, with a body in which `?` stands for a number or a name.
const ROUTES: [(&str, &str, &str); 8] = [
    ("/v1/accounts", r#"{"username": ?, "password": "long enough"}"#, "/username"),
    ("/v1/tournaments", r#"{"name": ?}"#, "/name"),
    ("/v1/matches", r#"{"seats": [{}, {"name": ?}]}"#, "/seats/1/name"),
    ("/v1/rebellion/replay", r#"{"players": ?, "sets": []}"#, "/players"),
    ("/v1/bell/replay", r#"{"players": ?, "flips": []}"#, "/players"),
    ("/v1/bell/judge", r#"{"table": [], "rings": [{"seat": 0, "pressed_at_ms": ?}]}"#, "/rings/0/pressed_at_ms"),
    ("/v1/dominion/playtests", r#"{"score": ?, "turns": 18}"#, "/score"),
    ("/v1/dominion/fit", r#"{"games": [{"score": 41, "turns": ?}]}"#, "/games/0/turns"),
];

#[tokio::test]
async fn a_wrong_type_nul_or_a_huge_number_is_pointed_out_and_stores_nothing() {
    let app = TestApp::start().await;
    let user = app.user("user").await;
    for (path, body, pointer) in ROUTES {
        for value in ["true", "[[1]]", r#""a\u0000b""#, r#""\ud800""#, "1e300", "1e999", &"9".repeat(40)] {
            let problem = user.upload(path, body.replace('?', value)).await.problem(422, "invalid_field");
            assert_eq!(problem["pointer"], pointer, "{path} with {value}");
        }
    }
    assert_eq!([app.database.count("accounts").await, app.database.count("streams").await], [1, 0]);
    assert_eq!(app.database.count("playtests").await, 0);
}

#[tokio::test]
async fn a_body_that_is_not_json_or_is_too_large_gets_a_problem_document() {
    let app = TestApp::start().await;
    let user = app.user("user").await;
    for (path, ..) in ROUTES {
        for body in [&b"{"[..], b"{'a': 1}", b"score=41", b"{\0}", b"{\"a\": \"\xff\"}", b"{} {}"] {
            user.upload(path, body).await.problem(400, "malformed_json");
        }
        user.upload(path, "[1, 2]").await.problem(422, "invalid_field");
        user.upload(path, "").await.problem(422, "missing_field");
    }
    user.upload("/v1/tournaments", " ".repeat((1 << 20) + 1)).await.problem(413, "body_too_large");
}

#[tokio::test]
async fn an_unknown_field_parameter_route_or_method_says_what_there_is() {
    let app = TestApp::start().await;
    let user = app.user("user").await;
    let typo = user.post("/v1/tournaments", json!({"name": "Cup", "entrant": []})).await.problem(422, "unknown_field");
    assert_eq!(typo["pointer"], "/entrant");
    assert!(text(&typo["detail"]).contains("Did you mean `entrants`?"), "{typo}");
    for (query, parameter) in [("limit=0", "limit"), ("limit=201", "limit"), ("cursor=x", "cursor"), ("rule=a", "rule")]
    {
        let problem = user.get(&format!("/v1/dominion/playtests?{query}")).await.problem(422, "invalid_parameter");
        assert_eq!(problem["parameter"], parameter);
    }
    user.get("/v1/dominion/playtests?player=%00").await.problem(422, "invalid_parameter");
    for path in ["/v1/nothing", "/v1/tournaments/7", "/v1/dominion/formulas/99999999999"] {
        user.get(path).await.problem(404, "not_found");
    }
    let refused = user.send(Method::PATCH, "/v1/tournaments", None).await;
    refused.problem(405, "method_not_allowed");
    assert_eq!(refused.header("allow"), "GET, POST");
}

#[tokio::test]
async fn an_idempotency_key_belongs_to_one_caller_and_one_payload_for_a_day() {
    let app = TestApp::start().await;
    let keyed = async |name| app.user(name).await.header("idempotency-key", "the-same");
    let (user, other, cup) = (keyed("user").await, keyed("other").await, json!({"name": "Cup"}));
    let at_once = futures_util::future::join_all([(); 4].map(|()| user.post("/v1/tournaments", cup.clone()))).await;
    let first = at_once[0].expect(201);
    assert!(at_once.iter().all(|reply| reply.expect(201) == first));
    user.post("/v1/tournaments", json!({"name": "Mug"})).await.problem(422, "idempotency_key_reused");
    assert_ne!(other.post("/v1/tournaments", cup.clone()).await.expect(201)["id"], first["id"]);

    app.advance(TimeDelta::hours(24));
    assert_ne!(user.sign_in("user").await.post("/v1/tournaments", cup).await.expect(201)["id"], first["id"]);
    assert_eq!(app.database.count("tournaments").await, 3);
}

#[tokio::test]
async fn pages_miss_and_repeat_nothing_while_the_list_grows() {
    let app = TestApp::start().await;
    let user = app.user("user").await;
    let log = async |score| user.post("/v1/dominion/playtests", json!({"score": score, "turns": 9})).await.expect(201);
    for score in 1..=7 {
        log(score).await;
    }
    let (mut scores, mut path) = (Vec::<Value>::new(), "/v1/dominion/playtests?limit=3".to_owned());
    loop {
        let page = user.get(&path).await.expect(200);
        scores.extend(page["items"].as_array().unwrap().iter().map(|game| game["score"].clone()));
        let Some(cursor) = page["next_cursor"].as_str() else { break };
        path = format!("/v1/dominion/playtests?limit=3&cursor={cursor}");
        log(99).await;
    }
    assert_eq!(scores, [7, 6, 5, 4, 3, 2, 1]);
}
