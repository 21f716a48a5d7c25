//! Results that come twice, late or wrong, and the cuts that rest on them.

use serde_json::json;

use crate::{support::assert_includes, tournaments::*};

fn with_final(advance: u8) -> Value {
    json!({"stages": [{"kind": "swiss", "rounds": 1, "table_size": 3, "advance": advance}, {"kind": "single_table"}]})
}

#[tokio::test]
async fn case_01_a_correction_after_the_next_round_moves_the_standings_and_no_seat() {
    let (_app, cup) = Cup::start(4, json!({"stages": [swiss(2, 2)]})).await;
    let first = cup.seat_as(&[&[1, 2], &[3, 4]]).await;
    cup.finish(&first).await;
    let second = cup.seat().await;

    cup.correct(&first["tables"][0], &[10, 25]).await;
    assert_includes(&cup.line("P2").await, &json!({"points": 1, "table_wins": 1}));
    assert_includes(&cup.line("P1").await, &json!({"points": 0}));
    assert_eq!(cup.get("/rounds/2").await["tables"], second["tables"]);
    let expected = json!({
        "actor_name": "owner",
        "event": {"reason": "The slip was misread"},
        "before": {"finishes": [{"place": 1, "cards": 21}, {"place": 2, "cards": 18}]},
        "after": {"finishes": [{"place": 2, "cards": 10}, {"place": 1, "cards": 25}]},
    });
    assert_includes(&cup.audited("table_corrected").await[0], &expected);
}

#[tokio::test]
async fn case_01_when_the_wrong_player_advanced_the_cut_stands_until_it_is_made_again() {
    let (_app, cup) = Cup::start(8, json!({"stages": [{"kind": "knockout", "table_size": 2}]})).await;
    let first = cup.seat_as(&[&[1, 8], &[2, 7], &[3, 6], &[4, 5]]).await;
    cup.finish(&first).await;
    let second = cup.seat_as(&[&[1, 4], &[2, 3]]).await;
    cup.report_by_form(&second["tables"][1]).await;

    cup.correct(&first["tables"][0], &[10, 25]).await;
    let dispute =
        json!({"code": "cut_disputed", "round": 2, "should_be_in": [cup.id(8)], "should_be_out": [cup.id(1)]});
    assert_eq!(cup.get("").await["warnings"], json!([dispute]));
    assert_eq!(seated(&cup.get("/rounds/2").await), ["P1", "P2", "P3", "P4"]);

    let again = cup.post("/rounds/2/reseat", json!({"recut": true})).await.expect(200);
    assert_eq!(seated(&again), ["P2", "P3", "P4", "P8"]);
    assert_includes(&again["tables"][1], &json!({"match_id": second["tables"][1]["match_id"], "status": "finished"}));
    assert_eq!(cup.get("").await["warnings"], json!([]));

    // P2 has already played on, so that mistake cannot be mended without discarding a result.
    cup.correct(&first["tables"][1], &[10, 25]).await;
    let refused = cup.post("/rounds/2/reseat", json!({"recut": true})).await.problem(409, "already_played");
    assert_eq!(refused["tables"], json!([2]));
}

#[tokio::test]
async fn case_08_of_two_reports_of_one_table_at_once_one_counts() {
    let (app, cup) = Cup::start(2, json!({})).await;
    let keeper = app.user("keeper").await;
    cup.owner.put(&cup.at("/staff/keeper"), json!({"role": "scorekeeper"})).await.expect(200);
    let (table, other) = (&cup.seat().await["tables"][0], cup.by(&keeper));

    let (mine, theirs) = tokio::join!(cup.send_result(table, &[25, 10]), other.send_result(table, &[10, 25]));
    let (winner, cards, refused) = if mine.status == 200 { ("P1", [25, 10], theirs) } else { ("P2", [10, 25], mine) };
    refused.problem(428, "precondition_required");
    other.report(table, &cards).await;
    assert_includes(&cup.standings().await[0], &json!({"name": winner, "points": 1, "tables_played": 1}));
    assert_eq!(cup.audited("table_finished").await.len(), 1);
}

#[tokio::test]
async fn case_08_the_last_tables_report_at_once_and_the_tournament_finishes_once() {
    let (app, cup) = Cup::start(12, json!({"stages": [swiss(1, 2)]})).await;
    let elsewhere = app.another().await;
    let cups = [cup.clone(), cup.by(&cup.owner.at(&elsewhere.url))];
    let round = cup.seat().await;
    let reports = list(&round["tables"]).iter().zip(cups.iter().cycle()).map(|(table, cup)| cup.report_by_form(table));
    futures_util::future::join_all(reports).await;

    let standings = cup.get("/standings").await;
    assert_eq!(standings["status"], "finished");
    assert_eq!(column(&standings["items"], "table_wins"), json!([1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0]));
    assert_eq!(cup.audited("tournament_finished").await.len(), 1);
}

#[tokio::test]
async fn case_09_closing_names_the_tables_still_playing_and_gives_them_up_only_when_told() {
    let (_app, cup) = Cup::start(4, json!({"stages": [swiss(3, 2)]})).await;
    let round = cup.seat_as(&[&[1, 2], &[3, 4]]).await;
    cup.report_by_form(&round["tables"][0]).await;
    let refused = cup.post("/close", json!({})).await.problem(409, "tables_still_playing");
    assert_includes(&refused, &json!({"round": 1, "tables": [2]}));

    let closed = cup.post("/close", json!({"abandon_tables": true, "reason": "The hall shuts"})).await.expect(200);
    assert_includes(&closed, &json!({"status": "finished", "closed": true}));
    cup.send_result(&round["tables"][1], &[25, 10]).await.problem(409, "match_void");
    cup.post("/rounds", json!({})).await.problem(409, "tournament_closed");
    assert_eq!(column(&cup.standings().await, "points"), json!([1.0, 0.0, 0.0, 0.0]));
    cup.correct(&round["tables"][0], &[10, 25]).await;
    assert_eq!(cup.standings().await[0]["name"], "P2");

    assert_eq!(cup.post("/reopen", json!({})).await.expect(200)["status"], "in_progress");
    let second = cup.seat().await;
    let given_up = cup.post("/rounds/2/tables/1/abandon", json!({"reason": "Both left"})).await.expect(200);
    assert_eq!(column(&given_up["tables"], "status"), json!(["abandoned", "in_progress"]));
    cup.report_by_form(&second["tables"][1]).await;
    cup.post("/rounds/2/tables/2/abandon", json!({})).await.problem(409, "already_played");
    cup.seat().await;
}

#[tokio::test]
async fn case_12_a_drop_after_the_cut_leaves_earlier_standings_alone() {
    let (_app, cup) = Cup::start(6, with_final(4)).await;
    cup.finish(&cup.seat_as(&[&[1, 3, 5], &[2, 4, 6]]).await).await;
    let before = cup.get("/standings?stage=1").await;
    assert_eq!(seated(&cup.seat().await), ["P1", "P2", "P3", "P4"]);

    cup.tell(1, "drop", json!({})).await.expect(200);
    cup.tell(2, "disqualify", json!({"reason": "Marked cards"})).await.expect(200);
    assert_eq!(cup.get("/standings?stage=1").await, before);
    assert_eq!(seated(&cup.post("/rounds/2/reseat", json!({})).await.expect(200)), ["P3", "P4"]);
    assert_eq!(cup.get("/standings?stage=1").await, before);
    assert_eq!(cup.get("").await["warnings"], json!([]));
    cup.patch("", json!({"scoring": {"tie_breaks": []}})).await.problem(409, "setting_frozen");
}

#[tokio::test]
async fn case_12_a_drop_before_the_cut_passes_the_place_on() {
    let (_app, cup) = Cup::start(6, with_final(2)).await;
    let round = cup.seat_as(&[&[1, 3, 5], &[2, 4, 6]]).await;
    cup.report(&round["tables"][0], &[22, 20, 10]).await;
    cup.report(&round["tables"][1], &[30, 12, 10]).await;
    cup.tell(2, "drop", json!({})).await.expect(200);
    assert_eq!(column(&cup.standings().await, "advances"), json!([false, true, true, false, false, false]));
    assert_eq!(seated(&cup.seat().await), ["P1", "P3"]);
}

#[tokio::test]
async fn case_13_a_tie_across_the_cut_is_settled_in_the_order_shown() {
    let (_app, cup) = Cup::start(6, with_final(3)).await;
    cup.finish(&cup.seat_as(&[&[1, 3, 5], &[2, 4, 6]]).await).await;
    let lines = cup.standings().await;
    assert_includes(&lines[2], &json!({"points": 0.5, "advances": true}));
    assert_includes(&lines[3], &json!({"points": 0.5, "advances": false, "behind_on": "lot"}));
    assert!(lines[2]["lot"].as_u64() < lines[3]["lot"].as_u64());
    assert_eq!(list(&cup.seat().await["cut"]), &list(&column(&lines, "entrant_id"))[..3]);
}

#[tokio::test]
async fn case_13_a_tie_for_the_last_place_at_a_knockout_table_goes_to_the_better_qualifier() {
    let stages = json!([swiss(1, 4), {"kind": "knockout", "table_size": 4, "advance": 2}]);
    let (_app, cup) = Cup::start(8, json!({"stages": stages})).await;
    cup.finish(&cup.seat_as(&[&[1, 3, 5, 7], &[2, 4, 6, 8]]).await).await;
    let round = cup.seat_as(&[&[1, 7, 3, 5], &[2, 4, 6, 8]]).await;
    cup.report(&round["tables"][0], &[30, 15, 15, 10]).await;
    cup.report_by_form(&round["tables"][1]).await;

    assert_includes(&cup.line("P3").await, &json!({"last_place": 2, "advances": true}));
    assert_includes(&cup.line("P7").await, &json!({"last_place": 2, "advances": false}));
    assert_eq!(seated(&cup.seat().await), ["P1", "P2", "P3", "P4"]);
}
