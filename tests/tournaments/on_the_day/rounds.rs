//! Seating a round twice, again, or in a room that is too small.

use serde_json::json;

use crate::{
    support::{assert_includes, text},
    tournaments::*,
};

#[tokio::test]
async fn case_02_seating_again_keeps_every_table_where_play_has_begun() {
    let (_app, cup) = Cup::start(8, json!({"stages": [swiss(2, 2)]})).await;
    let round = cup.seat_as(&[&[1, 2], &[3, 4], &[5, 6], &[7, 8]]).await;
    cup.report_by_form(&round["tables"][0]).await;
    let counts = format!("{}/sets/1/counts", match_path(&round["tables"][1]));
    cup.owner.put(&counts, json!({"cards": [21, 16]})).await.expect(200);
    cup.tell(8, "drop", json!({"after_round": true})).await.expect(200);
    cup.post("/entrants", json!({"entrants": ["P9"]})).await.expect(201);

    let again = cup.post("/rounds/1/reseat", json!({"reason": "P9 came, P8 left"})).await.expect(200);
    assert_eq!(seated(&again), ["P1", "P2", "P3", "P4", "P5", "P6", "P7", "P9"]);
    let (old, new) = (column(&round["tables"], "match_id"), column(&again["tables"], "match_id"));
    assert_eq!(list(&new)[..2], list(&old)[..2]);
    assert_eq!(column(&again["tables"], "status"), json!(["finished", "in_progress", "in_progress", "in_progress"]));
    cup.send_result(&round["tables"][2], &[20, 10]).await.problem(409, "match_void");
    assert_includes(&cup.line("P1").await, &json!({"points": 1}));
    assert_eq!(cup.get(&format!("/entrants/{}/seat", cup.id(8))).await["table"], Value::Null);
}

#[tokio::test]
async fn case_02_undoing_a_round_is_all_or_nothing() {
    let (_app, cup) = Cup::start(4, json!({"stages": [swiss(3, 2)]})).await;
    cup.play().await;
    let (standings, round) = (cup.standings().await, cup.seat().await);
    cup.report_by_form(&round["tables"][1]).await;

    cup.post("/rounds/1/undo", json!({})).await.problem(409, "round_out_of_turn");
    assert_eq!(cup.post("/rounds/2/undo", json!({})).await.problem(409, "already_played")["tables"], json!([2]));
    cup.post("/rounds/2/undo", json!({"discard_results": true})).await.problem(422, "invalid_field");
    assert_eq!(cup.owner.get(&match_path(&round["tables"][0])).await.expect(200)["status"], "in_progress");

    let undone = cup.post("/rounds/2/undo", json!({"discard_results": true, "reason": "Wrong seats"})).await;
    assert_eq!(undone.expect(200)["current_round"]["number"], 1);
    for table in list(&round["tables"]) {
        assert_eq!(cup.owner.get(&match_path(table)).await.expect(200)["status"], "void");
    }
    assert_eq!(cup.standings().await, standings);
    assert_eq!(seating(&cup.seat().await), seating(&round), "the same seed gives the same seating");
}

#[tokio::test]
async fn case_05_with_one_or_none_left_no_round_is_seated_and_the_tournament_can_close() {
    let (_app, cup) = Cup::start(3, json!({"stages": [swiss(2, 3), {"kind": "knockout"}]})).await;
    cup.play().await;
    for entrant in [3, 1] {
        cup.tell(entrant, "drop", json!({})).await.expect(200);
    }
    cup.post("/rounds", json!({})).await.problem(409, "too_few_entrants");
    cup.tell(2, "drop", json!({})).await.expect(200);
    cup.post("/rounds/preview", json!({})).await.problem(409, "too_few_entrants");

    assert_eq!(cup.post("/close", json!({})).await.expect(200)["status"], "finished");
    assert_eq!(column(&cup.standings().await, "name"), json!(["P1", "P2", "P3"]));
}

#[tokio::test]
async fn case_06_awkward_head_counts_get_near_sizes_and_byes_go_round() {
    let (_app, seven) = Cup::start(7, json!({"stages": [swiss(1, 6)], "room": {"basic_boxes": true}})).await;
    let mut found = sizes(&seven.seat().await);
    found.sort_unstable();
    assert_eq!(found, [3, 4]);

    let three = Cup::create(&seven.owner, 3, json!({"stages": [swiss(1, 2)]})).await;
    assert_eq!(sizes(&three.seat().await), [3]);

    for kind in ["swiss", "mixer"] {
        let stages = json!([{"kind": kind, "rounds": 6, "table_size": 2}]);
        let duels = Cup::create(&seven.owner, 3, json!({"stages": stages, "room": {"max_table_size": 2}})).await;
        for lap in 1..=2 {
            for _ in 0..3 {
                assert_eq!(sizes(&duels.play().await), [2]);
            }
            assert_eq!(column(&duels.standings().await, "byes"), json!([lap, lap, lap]), "{kind}");
        }
        assert_includes(&duels.line("P3").await, &json!({"points": 2, "table_wins": 0}));
    }
}

#[tokio::test]
async fn case_07_next_round_pressed_twice_or_by_two_at_once_seats_one_round() {
    let (app, cup) = Cup::start(8, json!({"stages": [swiss(3, 4)]})).await;
    let second = app.user("second").await;
    cup.owner.put(&cup.at("/staff/second"), json!({"role": "organizer"})).await.expect(200);
    let (other, press) = (cup.by(&second), json!({"number": 1}));

    let (mine, theirs) = tokio::join!(cup.post("/rounds", press.clone()), other.post("/rounds", press.clone()));
    assert_eq!(mine.status + theirs.status, 200 + 201);
    assert_eq!(mine.json(), theirs.json());
    cup.post("/rounds", json!({})).await.problem(409, "tables_still_playing");
    cup.finish(&mine.json()).await;
    assert_eq!(seating(&cup.post("/rounds", press).await.expect(200)), seating(&mine.json()));
    cup.post("/rounds", json!({"number": 1, "seed": 99})).await.problem(409, "round_out_of_turn");
    cup.post("/rounds", json!({"number": 3})).await.problem(409, "round_out_of_turn");
    assert_eq!(list(&cup.get("/rounds").await["items"]).len(), 1);
    assert_eq!(app.database.count("matches").await, 2);
}

#[tokio::test]
async fn case_10_the_record_follows_where_people_really_sat() {
    let (_app, cup) = Cup::start(6, json!({"stages": [swiss(2, 3)]})).await;
    let round = cup.seat_as(&[&[1, 2, 3], &[4, 5, 6]]).await;
    cup.finish(&round).await;

    let order = json!({"entrant_ids": [cup.id(3), cup.id(1), cup.id(2)], "reason": "They sat one chair along"});
    let seen = cup.owner.get(&match_path(&round["tables"][0])).await;
    let path = format!("{}/seating", match_path(&round["tables"][0]));
    cup.owner.header("if-match", seen.header("etag")).put(&path, order).await.expect(200);
    let swap = json!({"entrant_ids": [cup.id(2), cup.id(4)], "reason": "They took each other's table"});
    let swapped = cup.post("/rounds/1/swaps", swap).await.expect(200);

    assert_eq!(seating(&swapped), json!([["P3", "P1", "P4"], ["P2", "P5", "P6"]]));
    let second = cup.owner.get(&match_path(&round["tables"][1])).await.expect(200);
    assert_eq!(column(&second["seats"], "name"), json!(["P2", "P5", "P6"]));
    for (name, points) in [("P3", 1.0), ("P1", 0.5), ("P4", 0.0), ("P2", 1.0)] {
        assert_eq!(cup.line(name).await["points"], points, "{name}");
    }
    let seat = cup.get(&format!("/entrants/{}/seat", cup.id(4))).await;
    assert_includes(&seat["table"], &json!({"number": 1, "seat": 2, "place": 3, "left": {"name": "P3"}}));
    cup.post("/rounds/1/swaps", json!({"entrant_ids": [cup.id(2), cup.id(2)]})).await.problem(422, "invalid_field");
}

#[tokio::test]
async fn case_18_the_room_limits_the_tables_and_one_player_stays_put() {
    let room = json!({"tables": 4, "boxes": 3, "basic_boxes": true});
    let (_app, cup) = Cup::start(16, json!({"stages": [swiss(3, 4)], "room": room})).await;
    let wish = cup.patch(&format!("/entrants/{}", cup.id(1)), json!({"fixed_table": 3})).await;
    assert_eq!(wish.expect(200)["fixed_table"], 3);

    let mut sat_out = Vec::new();
    for _ in 0..3 {
        let round = cup.play().await;
        assert_eq!(sizes(&round), [5, 5, 5]);
        assert_eq!(column(&round["tables"], "number"), json!([1, 2, 3]));
        let bye = text(&round["byes"][0]["name"]).to_owned();
        assert!(bye == "P1" || list(&seating(&round)[2]).contains(&json!("P1")), "{round}");
        assert!(!sat_out.contains(&bye));
        sat_out.push(bye);
    }
    let crowd = cup.owner.post("/v1/tournaments", json!({"name": "Cup", "entrants": names(6), "room": room})).await;
    assert!(text(&crowd.problem(422, "invalid_field")["detail"]).contains("single table of 5 seats"));
}

#[tokio::test]
async fn a_preview_stores_nothing_and_is_what_gets_seated() {
    let entrants: Vec<_> =
        (0..12).map(|n| json!({"name": format!("P{n}"), "keep_apart": [format!("club {}", n / 3)]})).collect();
    let (app, cup) = Cup::start(0, json!({"entrants": entrants, "stages": [swiss(2, 4)]})).await;
    let preview = cup.post("/rounds/preview", json!({"seed": 5})).await.expect(200);
    assert_ne!(seating(&cup.post("/rounds/preview", json!({"seed": 6})).await.expect(200)), seating(&preview));
    assert_eq!(app.database.count("matches").await, 0);
    for table in list(&seating(&preview)) {
        let mut clubs: Vec<_> = list(table).iter().map(|name| text(name)[1..].parse::<u8>().unwrap() / 3).collect();
        clubs.sort_unstable();
        assert_eq!(clubs, [0, 1, 2, 3], "clubmates are kept apart");
    }

    let partial = cup.post("/rounds", json!({"tables": [[cup.id(1), cup.id(2)]]})).await.problem(422, "invalid_field");
    assert!(text(&partial["detail"]).contains("neither a seat nor a bye"));
    let pair = [0, 1].map(|table| &preview["tables"][table]["seats"][0]);
    let swaps = json!([[pair[0]["entrant_id"], pair[1]["entrant_id"]]]);
    let mut expected = seating(&preview);
    (expected[0][0], expected[1][0]) = (pair[1]["name"].clone(), pair[0]["name"].clone());
    assert_eq!(seating(&cup.post("/rounds", json!({"seed": 5, "swaps": swaps})).await.expect(201)), expected);
}
