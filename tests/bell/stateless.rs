//! The replay, judge and time routes.

use serde_json::{Value, json};

use crate::support::{TestApp, assert_includes};

async fn every_case_gets_its_answer(path: &str, cases: &str, count: usize) {
    let app = TestApp::start().await;
    let nobody = app.nobody();
    assert_eq!(cases.lines().count(), count);
    for line in cases.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        assert_includes(&nobody.post(path, case["request"].clone()).await.expect(200), &case["answer"]);
    }
}

#[tokio::test]
async fn every_written_game_is_refereed_as_the_cases_say() {
    every_case_gets_its_answer("/v1/bell/replay", include_str!("../cases/bell.jsonl"), 17).await;
}

#[tokio::test]
async fn every_contest_is_judged_as_the_cases_say() {
    every_case_gets_its_answer("/v1/bell/judge", include_str!("../cases/judge.jsonl"), 8).await;
}

#[tokio::test]
async fn the_examples_on_the_rules_page_get_the_answers_that_it_shows() {
    let app = TestApp::start().await;
    let examples: Vec<_> = include_str!("../../docs/bell-rules.md").split("curl localhost:8080").skip(1).collect();
    assert_eq!(examples.len(), 2);
    for example in examples {
        let (path, rest) = example.split_once(" --json '").unwrap();
        let (request, rest) = rest.split_once('\'').unwrap();
        let shown = rest.split_once("```json").unwrap().1.split_once("```").unwrap().0;
        assert_eq!(app.nobody().upload(path, request).await.expect(200), serde_json::from_str::<Value>(shown).unwrap());
    }
}

#[tokio::test]
async fn an_impossible_record_names_its_flip() {
    let app = TestApp::start().await;
    let cards = |count| ["king", "noble", "scholar"].iter().cycle().take(count).map(|card| json!({"card": card}));
    for (record, pointer) in [
        (json!({"players": 2, "flips": cards(50).collect::<Vec<_>>()}), "/flips/49"),
        (json!({"players": 4, "flips": vec![json!({"card": "광대"}); 21]}), "/flips/20/card"),
        (json!({"players": 2, "flips": [{"card": "king", "rung_by": 2}]}), "/flips/0/rung_by"),
        (json!({"players": 6, "flips": []}), "/players"),
        (json!({"players": 0, "flips": []}), "/players"),
    ] {
        let problem = app.nobody().post("/v1/bell/replay", record).await.problem(422, "impossible_bell_record");
        assert_eq!(problem["pointer"], pointer);
    }
}

#[tokio::test]
async fn a_contest_that_cannot_be_judged_names_its_field() {
    let app = TestApp::start().await;
    let ring = json!({"seat": 0, "pressed_at_ms": 1});
    let backwards = json!([{"client_sent_ms": 9, "server_ms": 0, "client_received_ms": 8}]);
    for (mut request, pointer) in [
        (json!({"timing": "reaction", "rings": [ring]}), "/rings/0/shown_at_ms"),
        (json!({"rings": [{"seat": 5, "pressed_at_ms": 1}]}), "/rings/0/seat"),
        (json!({"rings": [{"seat": 0, "pressed_at_ms": 1e308}]}), "/rings/0/pressed_at_ms"),
        (json!({"rings": vec![&ring; 51]}), "/rings"),
        (json!({"cap_ms": 321}), "/cap_ms"),
        (json!({"table": vec!["king"; 21]}), "/table/20"),
        (
            json!({"rings": [{"seat": 0, "pressed_at_ms": 1, "clock_samples": backwards}]}),
            "/rings/0/clock_samples/0/client_received_ms",
        ),
    ] {
        request.as_object_mut().unwrap().entry("table").or_insert(json!(["king"]));
        assert_eq!(
            app.nobody().post("/v1/bell/judge", request).await.problem(422, "invalid_field")["pointer"],
            pointer
        );
    }
}

#[tokio::test]
async fn a_ring_on_an_empty_table_is_ignored() {
    let app = TestApp::start().await;
    let request = json!({"table": [], "rings": [{"seat": 0, "pressed_at_ms": 1}]});
    let verdict = app.nobody().post("/v1/bell/judge", request).await.expect(200);
    assert_includes(&verdict, &json!({"outcome": "no_ring", "first": null}));
}

#[tokio::test]
async fn the_time_is_read_during_its_request_and_never_cached() {
    let app = TestApp::start().await;
    let now = || chrono::Utc::now().timestamp_micros() as f64 / 1000.0;
    let (before, reply, after) = (now(), app.nobody().get("/v1/time").await, now());
    assert!((before..=after).contains(&reply.expect(200)["server_ms"].as_f64().unwrap()));
    assert_eq!(reply.header("cache-control"), "no-store");
}
