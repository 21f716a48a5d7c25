//! People who leave, come back, come late, share a name or lose a phone.

use serde_json::json;

use crate::{
    support::{assert_includes, text},
    tournaments::*,
};

#[tokio::test]
async fn case_03_a_player_drops_between_rounds_and_their_results_stand() {
    let (_app, cup) = Cup::start(5, json!({"stages": [swiss(2, 5)]})).await;
    cup.play().await;
    let player = cup.by(&cup.player(1).await);
    player.tell(2, "drop", json!({})).await.problem(403, "forbidden");
    assert_eq!(player.tell(1, "drop", json!({})).await.expect(200)["status"], "dropped");
    assert_eq!(seated(&cup.play().await), ["P2", "P3", "P4", "P5"]);
    assert_includes(&cup.line("P1").await, &json!({"status": "dropped", "points": 1, "rounds_missed": 1}));
    assert_eq!(cup.audited("entrant_status_changed").await[0]["actor_name"], "P1");
}

#[tokio::test]
async fn case_03_whoever_walks_away_or_is_disqualified_mid_match_is_out_after_that_set() {
    let (_app, cup) = Cup::start(4, json!({"stages": [swiss(2, 2)]})).await;
    let round = cup.seat_as(&[&[1, 2], &[3, 4]]).await;
    let set = async |table: usize, number: u8, cards: [u8; 2]| {
        let path = format!("{}/sets/{number}/counts", match_path(&round["tables"][table]));
        cup.owner.put(&path, json!({"cards": cards})).await.expect(200)
    };
    set(0, 1, [24, 15]).await;
    set(1, 1, [24, 15]).await;
    let cheat = cup.player(3).await;
    cup.tell(1, "drop", json!({"reason": "Walked away"})).await.expect(200);
    cup.tell(3, "disqualify", json!({})).await.problem(422, "missing_field");
    cup.tell(3, "disqualify", json!({"reason": "Marked cards"})).await.expect(200);
    cheat.get(&cup.at("/seat")).await.problem(401, "invalid_token");

    for table in [0, 1] {
        assert_eq!(set(table, 2, [26, 12]).await["status"], "finished");
    }
    let lines = cup.standings().await;
    assert_includes(&lines[2], &json!({"name": "P1", "points": 0}));
    assert_includes(&lines[3], &json!({"name": "P3", "status": "disqualified", "behind_on": "disqualification"}));
    assert_eq!(seated(&cup.seat().await), ["P2", "P4"]);
}

#[tokio::test]
async fn case_04_dropping_and_coming_back_gains_nothing() {
    let (_app, cup) = Cup::start(5, json!({"stages": [swiss(3, 2)], "room": {"max_table_size": 2}})).await;
    let first = json!({"tables": [[cup.id(2), cup.id(5)], [cup.id(3), cup.id(4)]], "byes": [cup.id(1)]});
    cup.finish(&cup.post("/rounds", first).await.expect(201)).await;
    let before = cup.line("P5").await;
    cup.tell(5, "drop", json!({})).await.expect(200);
    cup.play().await;
    cup.tell(5, "admit", json!({})).await.expect(200);

    let after = cup.line("P5").await;
    assert_includes(&after, &json!({"rank": 5, "status": "active", "points": 0, "rounds_missed": 1}));
    assert!(after["card_share"].as_f64() < before["card_share"].as_f64());
    let third = cup.seat().await;
    assert_eq!(list(&third["byes"]).len(), 1);
    assert!(seated(&third).contains(&"P5".into()), "last place after a missed round earns no bye");
}

#[tokio::test]
async fn case_04_a_latecomer_joins_the_first_stage_with_no_points() {
    let stages = json!([{"kind": "mixer", "rounds": 2, "table_size": 3, "advance": 2}, {"kind": "single_table"}]);
    let (_app, cup) = Cup::start(5, json!({"stages": stages})).await;
    cup.play().await;
    cup.post("/entrants", json!({"entrants": ["P6"]})).await.expect(201);
    assert_includes(&cup.line("P6").await, &json!({"rank": 6, "points": 0, "rounds_missed": 1}));
    assert_eq!(seated(&cup.play().await), names(6));
    cup.post("/entrants", json!({"entrants": ["P7"]})).await.problem(409, "entry_closed");
}

#[tokio::test]
async fn case_11_namesakes_double_entries_and_a_name_fixed_later() {
    let (app, cup) = Cup::start(0, json!({"entrants": ["김하늘", "Bo", "김 하늘", "bo", "Chii"]})).await;
    let shared = |a, b| json!({"code": "shared_name", "entrant_ids": [cup.id(a), cup.id(b)]});
    assert_eq!(cup.created["warnings"], json!([shared(1, 3), shared(2, 4)]));
    cup.owner.delete(&cup.at(&format!("/entrants/{}", cup.id(4)))).await.expect(204);
    assert_eq!(app.database.count("entrants WHERE name = 'bo'").await, 0);

    let round = cup.seat().await;
    cup.report(&round["tables"][0], &[10, 15, 20, 25]).await;
    cup.owner.delete(&cup.at(&format!("/entrants/{}", cup.id(3)))).await.problem(409, "entrant_state");
    cup.patch(&format!("/entrants/{}", cup.id(5)), json!({"name": "Chi"})).await.expect(200);

    let lines = cup.standings().await;
    assert_eq!(column(&lines, "name"), json!(["Chi", "김 하늘", "Bo", "김하늘"]));
    assert_eq!(column(&lines, "number"), json!([5, 3, 2, 1]));
    assert_eq!(cup.owner.get(&match_path(&round["tables"][0])).await.expect(200)["seats"][3]["name"], "Chi");
    let renamed = json!({"before": {"name": "Chii"}, "after": {"name": "Chi"}});
    assert_includes(&cup.audited("entrant_renamed").await[0], &renamed);
    assert_eq!(app.database.count("events WHERE body::text LIKE '%Chi%'").await, 0, "no name is in a log");
}

#[tokio::test]
async fn case_17_a_new_seat_token_ends_the_old_one_and_play_goes_on() {
    let (_app, cup) = Cup::start(2, json!({"mode": "online"})).await;
    let moves = format!("{}/moves", match_path(&cup.seat().await["tables"][0]));
    let (lost, opponent) = (cup.player(1).await, cup.player(2).await);
    let play = |round: u8| json!({"set": 1, "round": round, "card": "king"});
    lost.post(&moves, play(1)).await.expect(200);

    let found = cup.player(1).await;
    opponent.post(&moves, play(1)).await.expect(200);
    lost.post(&moves, play(2)).await.problem(401, "invalid_token");
    found.post(&moves, play(2)).await.expect(200);
    let seat = found.get(&cup.at("/seat")).await.expect(200);
    assert_includes(
        &seat,
        &json!({"name": "P1", "round": 1, "table": {"number": 1, "seat": 0, "left": {"name": "P2"}}}),
    );
    assert!(moves.contains(text(&seat["table"]["match_id"])));
    assert_eq!(cup.audited("seat_token_issued").await.len(), 3);
    cup.owner.get(&cup.at("/export")).await.problem(409, "match_has_secrets");
}
