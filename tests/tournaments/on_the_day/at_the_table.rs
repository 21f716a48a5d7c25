//! The clock, and tables that went wrong.

use chrono::{DateTime, FixedOffset, TimeDelta, Utc};
use serde_json::json;

use crate::{
    support::{assert_includes, eventually, text},
    tournaments::*,
};

async fn clock(cup: &Cup, command: Value) -> Value {
    cup.post("/rounds/1/clock", command).await.expect(200)
}

async fn counts(cup: &Cup, table: &Value, set: u8, cards: &[u8]) -> Value {
    cup.owner.put(&format!("{}/sets/{set}/counts", match_path(table)), json!({"cards": cards})).await.expect(200)
}

fn time(value: &Value) -> DateTime<Utc> {
    text(value).parse().unwrap()
}

#[tokio::test]
async fn case_14_a_deadline_is_one_instant_in_every_time_zone() {
    let (_app, cup) = Cup::start(2, json!({})).await;
    cup.seat().await;
    let deadline = time(&cup.created["created_at"]) + TimeDelta::hours(2);
    let in_seoul = deadline.with_timezone(&FixedOffset::east_opt(9 * 3600).unwrap());

    let round = clock(&cup, json!({"action": "start", "deadline": in_seoul.to_rfc3339()})).await;
    assert!(text(&round["clock"]["deadline"]).ends_with('Z'));
    assert_eq!(time(&round["clock"]["deadline"]), deadline);
    let seat = cup.get(&format!("/entrants/{}/seat", cup.id(1))).await;
    assert_eq!(seat["clock"], round["clock"]);
    assert!((3600..=7200).contains(&seat["seconds_left"].as_u64().unwrap()), "{seat}");

    for (bad, cause) in
        [("2040-05-04T15:30:00", "offset"), ("2001-01-01T00:00:00Z", "passed"), ("9000-01-01T00:00:00Z", "year")]
    {
        let refused = cup.post("/rounds/1/clock", json!({"action": "start", "deadline": bad})).await;
        assert!(text(&refused.problem(422, "invalid_field")["detail"]).contains(cause), "{bad}");
    }
}

#[tokio::test]
async fn case_15_time_runs_out_in_set_3_and_the_table_finishes_that_set() {
    let stages = json!([{"kind": "swiss", "rounds": 1, "table_size": 2, "round_minutes": 5}]);
    let (app, cup) = Cup::start(4, json!({"stages": stages})).await;
    let round = cup.seat_as(&[&[1, 2], &[3, 4]]).await;
    let (table, on_paper) = (&round["tables"][0], &round["tables"][1]);
    counts(&cup, table, 1, &[21, 18]).await;
    counts(&cup, table, 2, &[20, 18]).await;

    let app = app.restart().await;
    let cup = cup.by(&cup.owner.at(&app.url));
    app.advance(TimeDelta::minutes(6));
    let is_called = async || (cup.get("/rounds/1").await["clock"]["state"] == "called").then_some(());
    eventually("time to be called", is_called).await;
    assert_eq!(counts(&cup, table, 3, &[15, 22]).await["status"], "finished");
    assert_includes(&cup.line("P2").await, &json!({"points": 1, "last_place": 1}));
    assert_eq!(cup.audited("clock_changed").await[1]["actor"]["kind"], "herald");

    counts(&cup, on_paper, 1, &[21, 18]).await;
    assert_eq!(counts(&cup, on_paper, 2, &[20, 18]).await["status"], "in_progress");
    cup.post("/rounds/1/clock", json!({"action": "extend", "minutes": 5})).await.problem(409, "clock_state");
}

#[tokio::test]
async fn case_15_the_clock_is_paused_and_extended_and_a_stage_plays_fewer_sets() {
    let (app, cup) = Cup::start(2, json!({"stages": [{"kind": "single_table", "options": {"sets": 2}}]})).await;
    let table = &cup.seat().await["tables"][0];
    cup.post("/rounds/1/clock", json!({"action": "pause"})).await.problem(409, "clock_state");
    let started = clock(&cup, json!({"action": "start", "minutes": 5})).await;
    let extended = clock(&cup, json!({"action": "extend", "minutes": 2})).await;
    assert_eq!(time(&extended["clock"]["deadline"]) - time(&started["clock"]["deadline"]), TimeDelta::minutes(2));

    let paused = clock(&cup, json!({"action": "pause"})).await;
    assert_eq!(app.database.count("jobs").await, 0);
    app.advance(TimeDelta::minutes(10));
    assert_eq!(cup.get("/rounds/1").await["seconds_left"], paused["seconds_left"]);
    let resumed = clock(&cup, json!({"action": "resume"})).await;
    assert!(time(&resumed["clock"]["deadline"]) >= time(&extended["clock"]["deadline"]) + TimeDelta::minutes(10));

    counts(&cup, table, 1, &[21, 18]).await;
    assert_eq!(counts(&cup, table, 2, &[22, 16]).await["status"], "finished");
    assert_includes(&cup.get("").await, &json!({"status": "finished", "current_round": {"clock": {"state": "off"}}}));
}

#[tokio::test]
async fn case_16_a_table_that_settled_wrongly_is_mended_on_the_record() {
    let (_app, cup) = Cup::start(2, json!({"mode": "cards"})).await;
    let table = &cup.seat().await["tables"][0];
    let at = |rest: &str| format!("{}{rest}", match_path(table));
    let staff = cup.owner.header("if-match", "*");
    staff.put(&at("/sets/1"), whole_events::rulebook_set()).await.expect(200);

    let hand = |each: u8| json!({"king": each, "noble": each, "scholar": each, "citizen": each, "jester": each});
    staff.put(&at("/sets/2/hands"), json!({"hands": [hand(5), hand(3)], "reason": "No discard"})).await.expect(200);
    staff.put(&at("/mode"), json!({"mode": "counts", "reason": "The sheet is lost"})).await.expect(200);
    cup.report(table, &[22, 14]).await;
    let penalty = json!({"entrant_id": cup.id(1), "points": 1.25, "reason": "Took too many spoils"});
    assert_includes(&cup.post("/penalties", penalty).await.expect(201), &json!({"number": 1, "round": 1}));

    assert_includes(
        &cup.standings().await,
        &json!([{"name": "P2"}, {"name": "P1", "points": -0.25, "penalties": 1.25}]),
    );
    let history = cup.owner.get(&at("/history")).await.text();
    assert!(history.contains("No discard") && history.contains("The sheet is lost"), "{history}");
    assert_eq!(cup.audited("penalty_given").await[0]["after"]["reason"], "Took too many spoils");
    assert_eq!(list(&cup.get("/penalties").await["items"]).len(), 1);
    cup.owner.delete(&cup.at("/penalties/1")).await.expect(204);
    assert_eq!(cup.standings().await[0]["name"], "P1");
}
