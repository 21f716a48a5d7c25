//! What holds for every request: bad input gets a problem document, and retries and pages behave alike everywhere.

use chrono::TimeDelta;
use reqwest::Method;
use serde_json::{Value, json};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::timeout,
};

use crate::support::{PATIENCE, TestApp, text};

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
    assert_eq!(refused.header("allow"), "GET, HEAD, POST");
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

#[tokio::test]
async fn head_is_answered_as_get_is_but_with_no_body() {
    let app = TestApp::start().await;
    let user = app.user("owner").await;
    let cup = user.post("/v1/tournaments", json!({"name": "Cup"})).await.expect(201);
    let stream = format!("/v1/tournaments/{}/stream", text(&cup["id"]));
    let ticket = user.post("/v1/tickets", json!({"path": stream})).await.expect(200);
    let spec = user.get("/openapi.json").await.expect(200);
    let routes = spec["paths"].as_object().unwrap().iter().filter(|(_, item)| item["get"].is_object());
    let routes = routes.map(|(path, _)| path.replace("{id}", text(&cup["id"])).replace(['{', '}'], ""));
    for path in routes.chain(["/", "/rules/bell", "/docs/", "/nowhere"].map(String::from)) {
        let ask = async |method| {
            let response = user.request(method, &path).send().await.unwrap();
            // What differs in length from one answer to the next.
            let is_steady = !matches!(&*path, "/metrics" | "/v1/time");
            let header = |name| response.headers().get(name).cloned();
            (
                response.status(),
                header("content-type"),
                ["content-length", "etag"].map(|it| header(it).filter(|_| is_steady)),
            )
        };
        assert_eq!(ask(Method::HEAD).await, ask(Method::GET).await, "{path}");
    }

    // The connection is free for the next request at once, even after the head of a stream that has no end.
    let mut socket = TcpStream::connect(app.url.replace("http://", "")).await.unwrap();
    for path in [format!("{stream}?ticket={}", text(&ticket["ticket"])), "/".into(), "/healthz".into()] {
        socket.write_all(format!("HEAD {path} HTTP/1.1\r\nhost: herald\r\n\r\n").as_bytes()).await.unwrap();
        let mut head = Vec::new();
        while !head.ends_with(b"\r\n\r\n") {
            head.push(timeout(PATIENCE, socket.read_u8()).await.unwrap().unwrap());
        }
        assert!(head.starts_with(b"HTTP/1.1 200 OK"), "{path}: {}", String::from_utf8_lossy(&head));
    }
}

#[tokio::test]
async fn lists_are_filtered_before_they_are_paged() {
    let app = TestApp::start().await;
    let user = app.user("owner").await;
    let create = async |path: &str, body| user.post(path, body).await.json();
    let listed = async |path: &str, field: &str| {
        let (mut found, mut cursor) = (Vec::new(), String::new());
        loop {
            let page = user.get(&format!("{path}&limit=1&unknown=1{cursor}")).await.expect(200);
            found.extend(page["items"].as_array().unwrap().iter().map(|item| item[field].clone()));
            let Some(next) = page["next_cursor"].as_str() else { break json!(found) };
            cursor = format!("&cursor={next}");
        }
    };

    for is_ended in [false, true, false] {
        let game = create("/v1/matches", json!({"mode": "counts", "seats": [{}, {}]})).await;
        let bell = create("/v1/bell/games", json!({"player_name": "Bo"})).await;
        let solo = create("/v1/dominion/solo-sessions", json!({})).await;
        if is_ended {
            user.put(&format!("/v1/matches/{}/result", text(&game["id"])), json!({"cards": [15, 14]}))
                .await
                .expect(200);
            create(&format!("/v1/bell/games/{}/end", text(&bell["id"])), json!({})).await;
            let last_turn = json!({"type": "end_turn", "buys": vec!["Province"; 8]});
            user.post(&format!("/v1/dominion/solo-sessions/{}/moves", text(&solo["id"])), last_turn).await.expect(200);
        }
    }
    for (path, open, ended) in [
        ("/v1/matches", "in_progress", "finished"),
        ("/v1/bell/games", "lobby", "abandoned"),
        ("/v1/dominion/solo-sessions", "in_progress", "over"),
    ] {
        assert_eq!(listed(&format!("{path}?"), "status").await, json!([open, ended, open]));
        assert_eq!(listed(&format!("{path}?status={open}"), "status").await, json!([open, open]));
        assert_eq!(listed(&format!("{path}?status={ended}"), "status").await, json!([ended]));
        assert_eq!(
            user.get(&format!("{path}?status=odd")).await.problem(422, "invalid_parameter")["parameter"],
            "status"
        );
    }

    let stages = json!([{"kind": "swiss", "rounds": 2, "table_size": 3, "advance": 3}, {"kind": "single_table"}]);
    let new = json!({"name": "Cup", "mode": "counts", "entrants": ["Ann Lee", "Joanna", "Bo"], "stages": stages});
    let cup = user.post("/v1/tournaments", new).await.expect(201);
    let path = format!("/v1/tournaments/{}", text(&cup["id"]));
    for _ in 0..3 {
        let round = user.post(&format!("{path}/rounds"), json!({})).await.expect(201);
        let penalty = json!({"entrant_id": cup["entrants"][0]["id"], "points": 1, "reason": "Late"});
        user.post(&format!("{path}/penalties"), penalty).await.expect(201);
        let result = format!("/v1/matches/{}/result", text(&round["tables"][0]["match_id"]));
        user.put(&result, json!({"cards": [15, 14, 13]})).await.expect(200);
    }
    assert_eq!(listed(&format!("{path}/rounds?stage=1"), "number").await, json!([1, 2]));
    assert_eq!(listed(&format!("{path}/rounds?stage=2"), "number").await, json!([3]));
    assert_eq!(listed(&format!("{path}/penalties?round=2"), "number").await, json!([2]));
    assert_eq!(listed("/v1/players?name=ANN", "name").await.as_array().unwrap().len(), 2);
    assert_eq!(listed("/v1/players?name=ann%20%20l", "name").await, json!(["Ann Lee"]));
}
