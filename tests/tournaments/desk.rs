//! What the staff and a table are shown: waiting reports, the clock, namesakes, and sheets to read.

use chrono::{DateTime, TimeDelta, Utc};

use super::*;
use crate::support::assert_includes;

#[tokio::test]
async fn a_report_shows_in_its_round_until_it_is_confirmed_or_taken_back() {
    let (app, cup) = Cup::start(3, json!({"player_reports": true})).await;
    let table = &cup.seat().await["tables"][0];
    let (first, second) = (cup.by(&cup.player(1).await), cup.by(&cup.player(2).await));
    let report = async |cup: &Cup| cup.get("/rounds/1").await["tables"][0]["report"].take();
    let anyhow = |cup: &Cup| cup.owner.header("if-match", "*");

    first.report(table, &[25, 20, 10]).await;
    let finishes = json!([{"place": 1, "cards": 25}, {"place": 2, "cards": 20}, {"place": 3, "cards": 10}]);
    assert_eq!(report(&cup).await, json!({"seat": 0, "finishes": finishes, "version": 2, "disputed": false}));
    anyhow(&first).post(&format!("{}/undo", match_path(table)), json!({})).await.expect(200);
    assert_eq!(report(&cup).await, Value::Null);

    first.report(table, &[25, 20, 10]).await;
    second.correct(table, &[20, 25, 10]).await;
    cup.post("/rounds/1/swaps", json!({"entrant_ids": [cup.id(1), cup.id(3)]})).await.expect(200);
    let disputed = report(&cup).await;
    assert_includes(&disputed, &json!({"seat": 1, "disputed": true}));
    assert_eq!(cup.line("P2").await["points"], 0.0);

    let heir = app.user("heir").await;
    let copy = Cup::of(&heir, heir.post("/v1/tournaments/import", cup.get("/export").await).await.expect(201));
    assert_eq!(report(&copy).await, disputed);

    let confirmation = format!("{}/confirmation", match_path(table));
    cup.owner.post(&confirmation, json!({"version": disputed["version"]})).await.expect(200);
    assert_eq!(report(&cup).await, Value::Null);
    assert_eq!(cup.line("P2").await["points"], 1.0);
}

#[tokio::test]
async fn pauses_neither_give_nor_take_time() {
    let (app, cup) = Cup::start(2, json!({})).await;
    cup.seat().await;
    let clock = async |command| cup.post("/rounds/1/clock", command).await.expect(200);
    clock(json!({"action": "start", "minutes": 5})).await;
    for turn in 0..8 {
        app.advance(TimeDelta::milliseconds(130));
        clock(json!({"action": "pause"})).await;
        app.advance(TimeDelta::milliseconds(7_001));
        if turn == 3 {
            clock(json!({"action": "extend", "minutes": 1})).await;
            cup.post("/rounds/1/swaps", json!({"entrant_ids": [cup.id(1), cup.id(2)]})).await.expect(200);
        }
        clock(json!({"action": "resume"})).await;
    }
    // The log has each command's time, to the microsecond. The clock keeps whole milliseconds.
    let ms = |time: &Value| text(time).parse::<DateTime<Utc>>().unwrap().timestamp_millis();
    let mut changes = cup.audited("clock_changed").await;
    changes.dedup_by_key(|change| change["after"]["state"].clone());
    let paused: i64 = changes[1..].chunks(2).map(|pause| ms(&pause[1]["at"]) - ms(&pause[0]["at"])).sum();
    let deadline = ms(&cup.get("/rounds/1").await["clock"]["deadline"]);
    assert_eq!(deadline - ms(&changes[0]["at"]) - paused, 6 * 60_000);
}

#[tokio::test]
async fn a_start_that_is_only_for_a_clock_that_is_off_leaves_any_other() {
    let (_app, cup) = Cup::start(2, json!({})).await;
    cup.seat().await;
    let clock = async |command| cup.post("/rounds/1/clock", command).await;
    let start = json!({"action": "start", "minutes": 30, "only_if_off": true});
    let started = clock(start.clone()).await.expect(200);
    clock(start.clone()).await.problem(409, "clock_state");
    assert_eq!(cup.get("/rounds/1").await["clock"], started["clock"]);
    clock(json!({"action": "pause", "only_if_off": true})).await.problem(422, "invalid_field");
    clock(json!({"action": "pause"})).await.expect(200);
    clock(start).await.problem(409, "clock_state");
    assert_eq!(clock(json!({"action": "start", "minutes": 2})).await.expect(200)["clock"]["state"], "running");
}

#[tokio::test]
async fn a_sheet_in_a_language_reads_as_the_pages_do() {
    let (_app, cup) = Cup::start(0, json!({"entrants": ["Bo", "Bo", "Chi", "Dee"]})).await;
    cup.report(&cup.seat().await["tables"][0], &[30, 20, 15, 10]).await;
    let lines = async |rest: &str| {
        let sheet = cup.owner.get(&cup.at(&format!("/export/{rest}"))).await.text();
        sheet.trim_start_matches('\u{feff}').lines().map(str::to_owned).collect::<Vec<_>>()
    };
    let english = lines("results?lang=en").await;
    assert_eq!(english[0], "Round,Stage,Table,Seat,Name,Entry number,Place,Cards,Points");
    assert_eq!(english[2], "1,1,1,2,Bo,2,2,20,0.67");
    assert!(lines("results").await[2].starts_with("1,1,1,1,Bo,2,2,20,0.666"));
    assert_eq!(lines("seatings?lang=ko").await[1], "1,1,1,1,Bo,1,Bo #2");
    let (korean, plain) = (lines("standings?lang=ko").await, lines("standings").await);
    assert!(korean[0].contains("카드 점유율(%)"), "{}", korean[0]);
    assert!(korean[2].starts_with("2,Bo,2,참가 중,1,0.67,0,0.44,26.7,"), "{}", korean[2]);
    assert!(plain[2].starts_with("2,Bo,2,active,1,0.666"), "{}", plain[2]);

    let other = Cup::create(&cup.owner, 3, json!({})).await;
    let path = format!("{}/result", match_path(&other.seat().await["tables"][0]));
    other.owner.put(&path, json!({"places": [2, null, 1]})).await.expect(200);
    let sheet = other.owner.get(&other.at("/export/results?lang=ko")).await.text();
    assert!(sheet.ends_with("P1,1,2,,0\r\n1,1,1,2,P2,2,불참,,\r\n1,1,1,3,P3,3,1,,1\r\n"), "{sheet}");
}
