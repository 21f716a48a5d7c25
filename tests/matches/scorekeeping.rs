use super::*;
use crate::support::assert_includes;

#[tokio::test]
async fn every_case_entered_set_by_set_equals_its_replay() {
    let (_app, host) = host().await;
    for case in cases() {
        let table = Table::of(&host, "cards", case["request"]["players"].as_u64().unwrap().try_into().unwrap()).await;
        for (number, set) in (1..).zip(list(&case["request"]["sets"])) {
            table.put(&format!("sets/{number}"), set.clone()).await.expect(200);
        }
        assert_includes(&table.view(&host).await, &case["answer"]);
        table.assert_equals_its_replay().await;
    }
}

#[tokio::test]
async fn round_by_round_the_scorekeeper_is_told_what_is_due_and_may_leave_out_classes() {
    let (_app, host) = host().await;
    let table = Table::of(&host, "cards", 2).await;
    for (round, cards) in (1..).zip(rounds(&["N N N K K S C", "S S C C J J K"])) {
        assert_eq!(table.view(&host).await["current"]["next_round"], round);
        table.put(&format!("sets/1/rounds/{round}"), json!({"cards": cards})).await.expect(200);
    }
    let due = json!({"phase": "steals", "steals_due": [{"seat": 0, "from": 1}], "discards_due": [0]});
    assert_includes(&table.view(&host).await["current"], &due);

    let early = table.put("sets/1/settlement", json!({"discards": [{"seat": 0}]})).await;
    assert_eq!(early.problem(422, "impossible_record")["pointer"], "/steals");
    let settled = table.put("sets/1/settlement", json!({"steals": [{"seat": 0}], "discards": [{"seat": 0}]})).await;
    let seats = json!([{"cards": 23, "hand": null, "hand_at_most": {"king": 4}}, {"cards": 16, "hand": null}]);
    assert_includes(&settled.expect(200), &json!({"sets": [{"seats": seats}], "current": {"number": 2}}));
}

#[tokio::test]
async fn an_impossible_entry_stores_nothing() {
    let (app, host) = host().await;
    let table = Table::of(&host, "cards", 2).await;
    let refused = table.put("sets/1", json!({"rounds": rounds(&["K K K K K", "N N S S C"])})).await;
    let expected = json!({"set": 1, "round": 5, "seat": 0, "pointer": "/rounds/4/0"});
    assert_includes(&refused.problem(422, "impossible_record"), &expected);
    let one_card = table.put("sets/1/rounds/1", json!({"cards": ["king", null]})).await;
    assert_includes(&one_card.problem(422, "impossible_record"), &json!({"seat": 1, "pointer": "/cards/1"}));
    for path in ["sets/0/rounds/1", "sets/2/rounds/1", "sets/255/rounds/1", "sets/1/rounds/0", "sets/1/rounds/255"] {
        table.put(path, json!({"cards": ["king", "king"]})).await.problem(422, "impossible_record");
    }
    table.put("result", json!({"cards": [20, 10]})).await.problem(409, "wrong_mode");
    assert_eq!(app.database.count("events").await, 1);
}

#[tokio::test]
async fn counts_come_set_by_set_or_as_a_result_and_must_be_possible() {
    let (_app, host) = host().await;
    let table = Table::of(&host, "counts", 3).await;
    let too_many = table.put("result", json!({"cards": [31, 22, 9]})).await.problem(422, "impossible_record");
    assert!(text(&too_many["detail"]).starts_with("62 cards in all cannot be: at most 59"), "{too_many}");
    assert_eq!(too_many["pointer"], "/cards");

    table.put("sets/1/counts", json!({"cards": [24, 19, 12]})).await.expect(200);
    let leap = table.put("sets/2/counts", json!({"cards": [33, 12, 6]})).await.problem(422, "impossible_record");
    assert_includes(&leap, &json!({"set": 2, "seat": 0, "pointer": "/cards/0"}));
    let second = table.put("sets/2/counts", json!({"cards": [25, 19, 6]})).await.expect(200);
    assert_eq!(second["sets"][1]["seats"][2]["eliminated"], true);

    let finished = table.put("result", json!({"cards": [5, 5, 6], "scores": [3, 11, null]})).await.expect(200);
    let placings = json!([{"seat": 1, "place": 1}, {"seat": 0, "place": 2}, {"seat": 2, "place": 3, "cards": 6}]);
    assert_includes(&finished, &json!({"status": "finished", "placings": placings}));
    table.assert_equals_its_replay().await;
}

#[tokio::test]
async fn a_walk_away_is_placed_last_and_can_be_undone() {
    let (_app, host) = host().await;
    let table = Table::of(&host, "cards", 2).await;
    host.post(&table.at("resignations"), json!({})).await.problem(422, "missing_field");
    let stranger = host.post(&table.at("resignations"), json!({"seat": 200})).await;
    assert_eq!(stranger.problem(422, "impossible_record")["pointer"], "/seat");
    host.post(&table.at("resignations"), json!({"seat": 1})).await.expect(200);
    table.up_to_date().await.post(&table.at("undo"), json!({})).await.expect(200);
    host.post(&table.at("resignations"), json!({"seat": 0})).await.expect(200);
    let placings = json!([{"seat": 1, "place": 1, "cards": 14}, {"seat": 0, "place": 2, "cards": 25}]);
    assert_eq!(table.put("sets/1", example("noble")).await.expect(200)["placings"], placings);
    table.assert_equals_its_replay().await;
}

#[tokio::test]
async fn staff_set_hands_switch_to_counts_call_time_and_follow_the_real_seating() {
    let (_app, host) = host().await;
    let table = Table::open(&host, json!({"mode": "cards", "seats": [{"name": "하늘"}, {"name": "Bo"}]})).await;
    table.put("sets/1", example("noble")).await.expect(200);
    let hands =
        json!({"hands": [{"king": 4, "noble": 8, "jester": 8}, {"king": 4, "scholar": 8}], "reason": "miscounted"});
    assert_includes(
        &table.put("sets/2/hands", hands).await.expect(200)["seats"],
        &json!([{"cards": 20}, {"cards": 12}]),
    );
    table.put("sets/2", json!({"rounds": rounds(&["N N N N", "K K K K"])})).await.expect(200);

    table.put("mode", json!({"mode": "online", "reason": "why not"})).await.problem(422, "invalid_field");
    table.put("mode", json!({"mode": "counts", "reason": "the sheet is lost"})).await.expect(200);
    assert_eq!(table.put("last-set", json!({"set": 9})).await.problem(422, "impossible_record")["pointer"], "/set");
    let seats = table.put("last-set", json!({"set": 2})).await.expect(200)["seats"].clone();
    let twins = json!({"entrant_ids": [seats[0]["entrant_id"], seats[0]["entrant_id"]]});
    table.put("seating", twins).await.problem(422, "invalid_field");
    table.put("seating", json!({"entrant_ids": [seats[1]["entrant_id"], seats[0]["entrant_id"]]})).await.expect(200);

    let finished = table.put("sets/2/counts", json!({"cards": [22, 5]})).await.expect(200);
    let expected =
        json!({"status": "finished", "seats": [{"name": "Bo", "out": false}, {"name": "하늘", "out": false}]});
    assert_includes(&finished, &expected);
    table.assert_equals_its_replay().await;
}
