//! No-shows, latecomers, and players who leave and come back.

use serde_json::json;

use crate::{
    support::{assert_includes, eventually, text},
    tournaments::*,
};

async fn put(cup: &Cup, table: &Value, part: &str, body: Value) -> Reply {
    cup.owner.put(&format!("{}/{part}", match_path(table)), body).await
}

async fn overrule(cup: &Cup, table: &Value, part: &str, mut body: Value) -> Value {
    body["reason"] = "The slip was misread".into();
    put(&cup.by(&cup.owner.header("if-match", "*")), table, part, body).await.expect(200)
}

async fn undo(cup: &Cup, table: &Value) -> Value {
    let path = format!("{}/undo", match_path(table));
    cup.owner.header("if-match", "*").post(&path, json!({"reason": "Wrong table"})).await.expect(200)
}

async fn no_show(cup: &Cup, entrant: usize, absent: bool) -> Value {
    cup.post("/rounds/1/no-shows", json!({"entrant_id": cup.id(entrant), "absent": absent})).await.expect(200)
}

async fn places(cup: &Cup) -> Value {
    column(&cup.get("/rounds/1").await["tables"][0]["seats"], "place")
}

#[tokio::test]
async fn bringing_a_player_back_takes_their_resignation_back() {
    for (leave, mode) in [("drop", "counts"), ("disqualify", "counts"), ("drop", "cards")] {
        let (_app, cup) = Cup::start(3, json!({"mode": mode})).await;
        let table = &cup.seat().await["tables"][0];
        cup.tell(1, leave, json!({"reason": "Gone"})).await.expect(200);
        assert_eq!(cup.owner.get(&match_path(table)).await.json()["seats"][0]["resigned"], true);
        cup.tell(1, "admit", json!({})).await.expect(200);
        overrule(&cup, table, "mode", json!({"mode": "counts"})).await;
        cup.report(table, &[25, 18, 12]).await;
        assert_eq!(places(&cup).await, json!([1, 2, 3]));
    }
}

#[tokio::test]
async fn a_correction_takes_a_resignation_back_and_a_retry_or_a_late_return_does_not() {
    let (_app, cup) = Cup::start(3, json!({"stages": [swiss(2, 3)]})).await;
    let table = &cup.seat_as(&[&[1, 2, 3]]).await["tables"][0];
    cup.tell(1, "drop", json!({})).await.expect(200);
    cup.report(table, &[25, 18, 12]).await;
    cup.tell(1, "admit", json!({})).await.expect(200);
    cup.report(table, &[25, 18, 12]).await;
    overrule(&cup, table, "result", json!({"cards": [25, 17, 12], "resigned": [0]})).await;
    assert_eq!(places(&cup).await, json!([3, 1, 2]));

    cup.correct(table, &[25, 17, 12]).await;
    assert_eq!(places(&cup).await, json!([1, 2, 3]));
    undo(&cup, table).await;
    undo(&cup, table).await;
    assert_eq!(places(&cup).await, json!([3, 1, 2]));
}

#[tokio::test]
async fn a_resignation_stands_once_a_set_is_played_without_the_player() {
    let (_app, cup) = Cup::start(3, json!({})).await;
    let table = &cup.seat().await["tables"][0];
    cup.tell(1, "drop", json!({})).await.expect(200);
    put(&cup, table, "sets/1/counts", json!({"cards": [22, 19, 17]})).await.expect(200);
    put(&cup, table, "sets/2/counts", json!({"cards": [null, 18, 17]})).await.expect(200);
    cup.tell(1, "admit", json!({})).await.expect(200);
    let game = overrule(&cup, table, "sets/1/counts", json!({"cards": [21, 19, 17]})).await;
    assert_includes(&game["seats"][0], &json!({"out": true, "resigned": true, "cards": 21}));

    undo(&cup, table).await;
    undo(&cup, table).await;
    let game = overrule(&cup, table, "sets/1/counts", json!({"cards": [22, 19, 17]})).await;
    assert_includes(&game["seats"][0], &json!({"out": false, "resigned": false}));
}

#[tokio::test]
async fn a_forfeit_is_a_missed_round_and_a_smaller_table_in_every_mode() {
    for mode in ["counts", "cards", "online"] {
        let (_app, cup) = Cup::start(4, json!({"mode": mode, "stages": [swiss(2, 4)]})).await;
        let table = &cup.seat_as(&[&[1, 2, 3, 4]]).await["tables"][0];
        let game = put(&cup, table, "result", json!({"places": [2, 1, null, 3]})).await.expect(200);
        assert_includes(&game, &json!({"status": "finished", "result": {"cards": [0, 0, 0, 0]}}));
        assert_eq!(game["placings"][3], json!({"seat": 2, "place": 4, "cards": 0, "forfeited": true}));
        let seats = json!([
            {"place": 2, "points": 0.5, "forfeited": false}, {"place": 1, "points": 1},
            {"place": 4, "points": 0, "cards": 0, "forfeited": true}, {"place": 3, "points": 0},
        ]);
        assert_includes(&cup.get("/rounds/1").await["tables"][0]["seats"], &seats);
        assert_includes(&cup.line("P3").await, &json!({"rounds_missed": 1, "tables_played": 0, "opponents_points": 0}));
        assert_includes(&cup.line("P2").await, &json!({"table_wins": 1, "opponents_points": 0.25}));
        let rated = cup.owner.get("/v1/players").await.expect(200);
        assert_includes(&rated["items"][3], &json!({"name": "P3", "rated_tables": 0}));

        let record = cup.owner.get(&format!("{}/record", match_path(table))).await.expect(200);
        assert_eq!(cup.owner.post("/v1/rebellion/replay", record).await.expect(200)["placings"], game["placings"]);
        put(&cup, table, "result", json!({"places": [2, 1, null, 3]})).await.expect(200);
        put(&cup, table, "result", json!({"places": [2, 1, 4, 3]})).await.problem(428, "precondition_required");

        let next = &cup.seat_as(&[&[1, 2, 3, 4]]).await["tables"][0];
        put(&cup, next, "result", json!({"places": [1, 2, 3, null], "cards": [25, 15, 10, null]})).await.expect(200);
        for (name, share) in [("P1", 0.5), ("P2", 0.3), ("P3", 0.1), ("P4", 0.0)] {
            assert_eq!(cup.line(name).await["card_share"], share, "{name}");
        }
    }
}

#[tokio::test]
async fn one_player_present_has_a_bye_and_with_none_the_table_is_abandoned() {
    let (_app, cup) = Cup::start(3, json!({"stages": [swiss(2, 3)], "scoring": {"bye_points": 0.75}})).await;
    let table = &cup.seat_as(&[&[1, 2, 3]]).await["tables"][0];
    put(&cup, table, "result", json!({"places": [null, 1, null]})).await.expect(200);
    assert_eq!(places(&cup).await, json!([2, 1, 2]));
    assert_includes(&cup.line("P2").await, &json!({"points": 0.75, "byes": 1, "table_wins": 0, "tables_played": 0}));

    assert_eq!(overrule(&cup, table, "result", json!({"places": [null, null, null]})).await["status"], "void");
    assert_eq!(cup.get("/rounds/1").await["tables"][0]["status"], "abandoned");
    assert_includes(&cup.line("P2").await, &json!({"points": 0, "byes": 0, "rounds_missed": 1}));
    let copy = cup.owner.post("/v1/tournaments/import", cup.get("/export").await).await.expect(201);
    assert_eq!(Cup::of(&cup.owner, copy).standings().await, cup.standings().await);

    cup.correct(table, &[25, 18, 12]).await;
    assert_includes(&cup.line("P1").await, &json!({"points": 1, "rounds_missed": 0}));
}

#[tokio::test]
async fn places_that_cannot_be_are_refused_where_they_are_wrong() {
    let (_app, cup) = Cup::start(3, json!({})).await;
    let table = &cup.seat().await["tables"][0];
    for (body, code, pointer) in [
        (json!({}), "missing_field", "/cards"),
        (json!({"places": []}), "invalid_field", "/places"),
        (json!({"cards": [20, null, 12]}), "invalid_field", "/cards/1"),
        (json!({"places": [1, 2]}), "impossible_record", "/places"),
        (json!({"places": [1, 1, 2]}), "impossible_record", "/places/2"),
        (json!({"places": [0, 1, null]}), "impossible_record", "/places/0"),
        (json!({"places": [1, 3, null]}), "impossible_record", "/places/1"),
        (json!({"places": [1, 2, null], "cards": [20, 12, 9]}), "impossible_record", "/cards/2"),
        (json!({"places": [1, 2, 3], "cards": [40, 30, 9]}), "impossible_record", "/cards"),
        (json!({"places": [1, 2, 3], "resigned": [0]}), "impossible_record", "/places"),
    ] {
        assert_eq!(put(&cup, table, "result", body.clone()).await.problem(422, code)["pointer"], pointer, "{body}");
    }
    assert_eq!(
        put(&cup, table, "no-shows", json!({"seats": [3]})).await.problem(422, "impossible_record")["pointer"],
        "/seats"
    );
    assert_eq!(cup.owner.get(&match_path(table)).await.json()["version"], 1);
}

#[tokio::test]
async fn a_real_table_plays_without_a_no_show() {
    let (_app, cup) = Cup::start(3, json!({"mode": "cards"})).await;
    let table = &cup.seat().await["tables"][0];
    assert_includes(&no_show(&cup, 1, true).await["tables"][0], &json!({"status": "in_progress"}));
    let swapped = cup.post("/rounds/1/swaps", json!({"entrant_ids": [cup.id(1), cup.id(3)]})).await.expect(200);
    assert_eq!(column(&swapped["tables"][0]["seats"], "forfeited"), json!([false, false, true]));

    let refused = put(&cup, table, "sets/1/rounds/1", json!({"cards": ["king", "noble", "king"]})).await;
    assert_eq!(refused.problem(422, "impossible_record")["fault"]["kind"], "seat_is_out");
    let mut set = whole_events::rulebook_set();
    set["rounds"].as_array_mut().unwrap().iter_mut().for_each(|round| round.as_array_mut().unwrap().push(Value::Null));
    put(&cup, table, "sets/1", set).await.expect(200);
    overrule(&cup, table, "mode", json!({"mode": "counts"})).await;
    cup.report(table, &[22, 14, 0]).await;
    let lines = json!([{"name": "P3", "points": 1}, {"name": "P2", "points": 0}, {"name": "P1", "rounds_missed": 1}]);
    assert_includes(&cup.standings().await, &lines);
}

#[tokio::test]
async fn an_online_table_goes_on_without_a_no_show_and_a_stand_in_cannot_win() {
    let entrants = json!(["P1", {"name": "P2", "bot": "strong"}, {"name": "P3", "bot": "random"}]);
    let stages = json!([{"kind": "single_table", "options": {"sets": 2}}]);
    for rounds_played in [0, 2] {
        let (_app, cup) = Cup::start(0, json!({"mode": "online", "entrants": entrants, "stages": stages})).await;
        let (table, player) = (&cup.seat().await["tables"][0], cup.player(1).await);
        for round in 1..=rounds_played {
            let card = json!({"set": 1, "round": round, "card": "king"});
            player.post(&format!("{}/moves", match_path(table)), card).await.expect(200);
        }
        player.put(&format!("{}/result", match_path(table)), json!({"places": [1, 2, 3]})).await.expect(403);
        no_show(&cup, 1, true).await;
        let finished =
            async || Some(cup.owner.get(&match_path(table)).await.json()).filter(|it| it["status"] == "finished");
        let game = eventually("the bots to finish", finished).await;
        assert_eq!(game["placings"][2], json!({"seat": 0, "place": 3, "cards": 0, "forfeited": true}));
        assert_eq!(list(&game["stand_in_moves"]).is_empty(), rounds_played == 0);

        let winner = usize::try_from(game["placings"][0]["seat"].as_u64().unwrap()).unwrap();
        no_show(&cup, winner + 1, true).await;
        assert_includes(&cup.standings().await[0], &json!({"number": 4 - winner, "byes": 1}));
        put(&cup, table, "result", json!({"places": [3, 2, 1]})).await.problem(428, "precondition_required");
        overrule(&cup, table, "result", json!({"places": [3, 2, 1]})).await;
        assert_eq!(places(&cup).await, json!([3, 2, 1]));
    }
}

#[tokio::test]
async fn a_no_show_never_goes_on_in_a_knockout() {
    let (_app, cup) = Cup::start(8, json!({"stages": [{"kind": "knockout", "table_size": 4}]})).await;
    let round = cup.seat_as(&[&[1, 2, 3, 4], &[5, 6, 7, 8]]).await;
    put(&cup, &round["tables"][0], "result", json!({"places": [null, null, null, 1]})).await.expect(200);
    put(&cup, &round["tables"][1], "result", json!({"places": [null, 3, 2, 1]})).await.expect(200);
    assert_eq!(seated(&cup.seat().await), ["P4", "P7", "P8"]);
}

#[tokio::test]
async fn the_final_table_shows_a_penalty_and_the_rank_that_it_leaves() {
    let (_app, cup) = Cup::start(3, json!({})).await;
    cup.play().await;
    cup.post("/penalties", json!({"entrant_id": cup.id(1), "points": 0.75, "reason": "Peeked"})).await.expect(201);
    let seats = json!([
        {"place": 1, "rank": 2, "penalty": 0.75}, {"place": 2, "rank": 1, "penalty": null}, {"place": 3, "rank": 3},
    ]);
    assert_includes(&cup.get("/rounds/1").await["tables"][0]["seats"], &seats);
}

#[tokio::test]
async fn a_latecomer_takes_a_free_seat_and_nobody_moves() {
    let (_app, cup) = Cup::start(8, json!({"stages": [swiss(2, 3)], "room": {"max_table_size": 3}})).await;
    let round = cup.seat_as(&[&[1, 2, 3], &[4, 5], &[6, 7, 8]]).await;
    let added = cup.post("/entrants", json!({"entrants": ["P9", "P10"]})).await.expect(201);
    let late = |index: usize| json!({"entrant_id": added["entrants"][index]["id"]});
    let seated = cup.post("/rounds/1/latecomers", late(0)).await.expect(200);
    assert_eq!(seating(&seated), json!([["P1", "P2", "P3"], ["P4", "P5", "P9"], ["P6", "P7", "P8"]]));
    assert_eq!(column(&seated["tables"], "match_id"), column(&round["tables"], "match_id"));
    assert_eq!(cup.post("/rounds/1/latecomers", late(0)).await.expect(200), seated);
    cup.report(&round["tables"][1], &[12, 18, 25]).await;
    assert_eq!(cup.line("P9").await["points"], 1.0);

    cup.post("/rounds/1/latecomers", late(1)).await.problem(409, "no_free_seat");
    let begun = json!({"entrant_id": added["entrants"][1]["id"], "table": 2});
    cup.post("/rounds/1/latecomers", begun).await.problem(409, "already_played");
    no_show(&cup, 7, true).await;
    let table = &cup.post("/rounds/1/latecomers", late(1)).await.expect(200)["tables"][2];
    assert_includes(&table["seats"], &json!([{"name": "P6"}, {"name": "P10", "forfeited": false}, {"name": "P8"}]));
    cup.tell(7, "drop", json!({})).await.expect(200);
    cup.post("/rounds/1/latecomers", json!({"entrant_id": cup.id(7)})).await.problem(409, "entrant_state");
}

#[tokio::test]
async fn a_reseating_is_previewed_with_who_moves_and_held_to_that() {
    let (_app, cup) = Cup::start(9, json!({"stages": [swiss(2, 3)]})).await;
    let round = cup.seat_as(&[&[1, 2, 3], &[4, 5, 6], &[7, 8, 9]]).await;
    cup.post("/entrants", json!({"entrants": ["P10"]})).await.expect(201);
    cup.tell(9, "drop", json!({})).await.expect(200);
    let preview = async || cup.post("/rounds/1/reseat/preview", json!({})).await.expect(200);
    let confirm =
        async |it: &Value| cup.post("/rounds/1/reseat", json!({"seed": it["seed"], "plan": it["plan"]})).await;

    let outdated = preview().await;
    cup.report_by_form(&round["tables"][0]).await;
    confirm(&outdated).await.problem(409, "preview_outdated");
    assert_eq!(seating(&cup.get("/rounds/1").await), seating(&round));

    let preview = preview().await;
    let after = confirm(&preview).await.expect(200);
    assert_eq!(seating(&after), seating(&preview));
    let place = |round: &Value, name: &str| {
        let seat =
            |table: &Value| Some(list(&table["seats"]).iter().find(|seat| seat["name"] == name)?["seat"].clone());
        json!(list(&round["tables"]).iter().find_map(|it| Some(json!({"table": it["number"], "seat": seat(it)?}))))
    };
    let moves = names(10)
        .into_iter()
        .map(|name| json!({"from": place(&round, &name), "to": place(&after, &name), "name": name}));
    assert_includes(&preview["moves"], &moves.filter(|it| it["from"] != it["to"]).collect());
    assert!(list(&preview["moves"]).iter().any(|it| text(&it["name"]) == "P9" && it["to"].is_null()));
}

#[tokio::test]
async fn an_online_round_is_sealed_again_without_a_no_show_or_after_its_cards_were_shown() {
    let (_app, cup) = Cup::start(3, json!({"mode": "online"})).await;
    let table = &cup.seat().await["tables"][0];
    let (one, two) = (cup.player(1).await, cup.player(2).await);
    let seal = async |player: &Client, card: &str| {
        let choice = json!({"set": 1, "round": 1, "card": card});
        player.post(&format!("{}/moves", match_path(table)), choice).await.expect(200)
    };
    seal(&one, "king").await;
    seal(&two, "king").await;
    no_show(&cup, 3, true).await;
    assert_eq!(column(&seal(&one, "noble").await["waiting_for"], "seat"), json!([1]));

    put(&cup, table, "result", json!({"places": [1, 2, null]})).await.expect(200);
    assert_eq!(column(&undo(&cup, table).await["waiting_for"], "seat"), json!([0, 1]));
    seal(&one, "jester").await;
    assert_eq!(seal(&two, "king").await["current"]["rounds"], json!([["jester", "king", null]]));
}
