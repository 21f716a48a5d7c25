//! Rule versions and their simulation.

use serde_json::json;

use super::{RULES, SESSIONS};
use crate::support::{TestApp, assert_includes, text};

const SIMULATIONS: &str = "/v1/dominion/simulations";

#[tokio::test]
async fn the_designers_versions_are_public_and_fixed() {
    let app = TestApp::start().await;
    let names = ["SR091121", "SR091121a", "SR091121b", "SR091122"].map(|name| json!({"name": name, "frozen": true}));
    assert_includes(&app.nobody().get(RULES).await.expect(200), &json!({"items": names}));
    let version = app.nobody().get(&format!("{RULES}/sr091121B")).await.expect(200);
    assert_includes(
        &version["rules"],
        &json!({"roll_again_on": [1, 2, 3], "you_play": {"Thief": {"under_test": true}}}),
    );

    let user = app.user("haneul").await;
    user.patch(&format!("{RULES}/SR091122"), json!({"pile_size": 6})).await.problem(409, "rules_frozen");
    user.delete(&format!("{RULES}/SR091122")).await.problem(409, "rules_frozen");
    user.post(RULES, json!({"name": "sr091122", "based_on": "SR091121"})).await.problem(409, "rules_name_taken");
    user.get(&format!("{RULES}/a%00b")).await.problem(404, "not_found");
}

#[tokio::test]
async fn a_copy_is_tuned_then_played_then_frozen() {
    let app = TestApp::start().await;
    let (user, stranger) = (app.user("haneul").await, app.user("bo").await);
    let mine = format!("{RULES}/작은-더미");
    let changes = json!({"pile_size": 6, "interactive": {"Workshop": null}});
    user.post(RULES, json!({"name": "작은-더미", "based_on": "SR091122", "changes": changes})).await.expect(201);
    stranger.get(&mine).await.problem(404, "not_found");
    stranger.post(SIMULATIONS, json!({"rules": "작은-더미"})).await.problem(422, "invalid_field");

    let witch = json!({"die": [{"on": [1, 2, 3, 4, 5, 6], "acts": [{"type": "bonus", "points": -2}]}]});
    let every_turn = json!({
        "opponent_plays": {"Witch": witch}, "kingdom_piles": 1, "interaction_from_turn": 1,
        "candidate_on": [], "forced_on": [1, 2, 3, 4, 5, 6], "roll_again_on": [],
    });
    let reader = user.header("if-match", user.get(&mine).await.header("etag"));
    reader.patch(&mine, every_turn).await.expect(200);
    reader.patch(&mine, json!({"pile_size": 7})).await.problem(412, "precondition_failed");
    let simulation = user.post(SIMULATIONS, json!({"rules": "작은-더미", "kingdom": ["Witch"], "games": 20})).await;
    assert_includes(&simulation.expect(200), &json!({"games": 20, "attack_rate": 1}));

    let session = user.post(SESSIONS, json!({"rules": "작은-더미", "kingdom": ["마녀"]})).await.expect(201);
    user.patch(&mine, json!({"pile_size": 7})).await.problem(409, "rules_frozen");
    let listed = user.get(RULES).await.expect(200);
    assert_eq!(listed["items"][4], json!({"name": "작은-더미", "based_on": "SR091122", "frozen": true}));
    user.delete(&mine).await.expect(204);
    user.get(&mine).await.problem(404, "not_found");

    let played = user.post(&format!("{SESSIONS}/{}/moves", text(&session["id"])), json!({"type": "end_turn"})).await;
    let state = &played.expect(200)["state"];
    assert_eq!((&state["bonus_points"], &state["supply"][6]["left"]), (&json!(-2), &json!(6)));
}

#[tokio::test]
async fn rules_that_cannot_be_played_are_not_stored() {
    let app = TestApp::start().await;
    let user = app.user("haneul").await;
    for (name, based_on, changes, pointer) in [
        ("a/b", "SR091122", json!({}), "/name"),
        ("mine", "SR000000", json!({}), "/based_on"),
        ("mine", "SR091122", json!({"roll_again_on": [1, 2, 3, 4, 5, 6]}), "/changes/roll_again_on"),
        ("mine", "SR091122", json!({"pile_sizes": {"Province": 0}}), "/changes/pile_sizes/Province"),
        ("mine", "SR091122", json!({"defences": ["Mote"]}), "/changes/defences/0"),
    ] {
        let reply = user.post(RULES, json!({"name": name, "based_on": based_on, "changes": changes})).await;
        assert_eq!(reply.problem(422, "invalid_field")["pointer"], pointer);
    }
    assert_eq!(app.database.count("solo_rules").await, 0);

    let fill = "INSERT INTO solo_rules SELECT id, n, n, '', '{}', 1, false FROM accounts, generate_series(1, 200) AS n";
    app.database.execute(fill).await;
    user.post(RULES, json!({"name": "mine", "based_on": "SR091122"})).await.problem(409, "limit_reached");
}

#[tokio::test]
async fn one_attack_among_ten_hits_in_43_turns_of_100() {
    let app = TestApp::start().await;
    let kingdom = ["Militia", "Cellar", "Chapel", "Village", "Smithy", "Market", "Mine", "Moat", "Gardens", "Tribute"];
    let mut request = json!({"rules": "SR091121", "kingdom": kingdom, "games": 1000, "seed": 1});
    let simulation = app.nobody().post(SIMULATIONS, request.clone()).await.expect(200);
    assert!((simulation["attack_rate"].as_f64().unwrap() - 22.0 / 51.0).abs() < 0.008, "{simulation}");

    request["changes"] = json!({"pile_size": 4});
    let smaller = app.nobody().post(SIMULATIONS, request.clone()).await.expect(200);
    assert!(smaller["turns"]["mean"].as_f64().unwrap() * 2.0 < simulation["turns"]["mean"].as_f64().unwrap());

    request["rules"] = json!("SR091122");
    assert_eq!(
        app.nobody().post(SIMULATIONS, request.clone()).await.problem(422, "invalid_field")["pointer"],
        "/kingdom"
    );
    request["games"] = json!(10_001);
    assert_eq!(app.nobody().post(SIMULATIONS, request).await.problem(422, "invalid_field")["pointer"], "/games");
}
