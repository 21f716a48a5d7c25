use super::*;
use crate::support::assert_includes;

#[tokio::test]
async fn every_case_gets_its_answer() {
    let app = TestApp::start().await;
    assert_eq!(cases().len(), 21);
    for case in cases() {
        let answer = app.nobody().post("/v1/rebellion/replay", case["request"].clone()).await.expect(200);
        assert_includes(&answer, &case["answer"]);
    }
}

#[tokio::test]
async fn the_rulebooks_example_is_itemized_in_any_spelling() {
    let app = TestApp::start().await;
    let mut set = example("귀족");
    set["rounds"][0] = json!(["왕", " CITIZEN"]);
    let answer = app.nobody().post("/v1/rebellion/replay", json!({"players": 2, "sets": [set]})).await.expect(200);
    let winner =
        json!({"score": 34, "cards": 25, "points": {"wins": 24, "bookend": 5, "diversity": 5, "diligence": 0}});
    let loser = json!({"score": 7, "cards": 14, "spoils": ["citizen"], "points": {"wins": 2, "diversity": 5}});
    assert_includes(&answer["sets"][0]["seats"], &json!([winner, loser]));
}

#[tokio::test]
async fn an_impossible_record_names_the_set_the_round_and_the_seat() {
    let app = TestApp::start().await;
    let refused =
        async |record| app.nobody().post("/v1/rebellion/replay", record).await.problem(422, "impossible_record");
    let two = |sets: Value| json!({"players": 2, "sets": sets});

    let fourth_king = two(json!([example("noble"), {"rounds": rounds(&["S S S S", "K K K K"])}]));
    let expected = json!({"set": 2, "round": 4, "seat": 1, "pointer": "/sets/1/rounds/3/1",
                          "detail": "Set 2, round 4, seat 1: this seat has no king left."});
    assert_includes(&refused(fourth_king).await, &expected);

    let after_rebellion = two(json!([{"rounds": rounds(&["J J N", "K K N"])}]));
    assert_includes(&refused(after_rebellion).await, &json!({"set": 1, "round": 3}));
    let unearned = two(json!([{"rounds": rounds(&EXAMPLE), "steals": [{"seat": 0, "card": "king"}]}]));
    assert_includes(&refused(unearned).await, &json!({"set": 1, "seat": 0, "pointer": "/sets/0/steals/0/seat"}));
    let no_discard = two(json!([{"rounds": rounds(&EXAMPLE)}, {"rounds": []}]));
    assert_includes(&refused(no_discard).await, &json!({"set": 1, "seat": 1, "pointer": "/sets/0/discards"}));
    let twice = two(json!([{"rounds": [], "resigned": [1, 1]}]));
    assert_includes(&refused(twice).await, &json!({"set": 1, "seat": 1, "pointer": "/sets/0/resigned"}));
    assert_eq!(refused(json!({"players": 7, "sets": []})).await["pointer"], "/players");

    let mut six_sets = cases()[1]["request"].clone();
    six_sets["sets"].as_array_mut().unwrap().push(json!({"rounds": []}));
    assert_eq!(refused(six_sets).await["set"], 6);
}

#[tokio::test]
async fn an_unknown_class_is_pointed_out() {
    let app = TestApp::start().await;
    let record = json!({"players": 2, "sets": [{"rounds": [["king", "queen"]]}]});
    let problem = app.nobody().post("/v1/rebellion/replay", record).await.problem(422, "invalid_field");
    assert_eq!(problem["pointer"], "/sets/0/rounds/0/1");
}
