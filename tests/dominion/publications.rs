use serde_json::json;

use super::{PLAYTESTS, assert_near, each, log, log_designer_games, scores};
use crate::support::{TestApp, assert_includes, text};

const FORMULAS: &str = "/v1/dominion/formulas";

#[tokio::test]
async fn a_published_formula_stays_as_it_was_and_rates_new_games() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    designer.post(FORMULAS, json!({})).await.problem(422, "model_unsupported");
    let stored = log_designer_games(&designer).await;
    let first = designer.post(FORMULAS, json!({"name": "2009"})).await.expect(201);
    assert_includes(&first, &json!({"number": 1, "model": "ratio", "games": 8}));

    let rating = log(&designer, json!({"score": 50, "turns": 20})).await["rating"].take();
    assert_includes(&rating, &json!({"formula": 1, "rating": 2.5}));
    assert_near(&rating["above_par"], 50.0 - 20.0 * 2.175_610, 1e-4);
    designer.delete(&format!("{PLAYTESTS}/{}", text(&stored[3]["id"]))).await.expect(204);
    assert_eq!(designer.get(&format!("{FORMULAS}/1")).await.expect(200), first);

    // A formula for one rule version rates and ranks that version's games.
    let second = designer.post(&format!("{FORMULAS}?rules=SR091121b"), json!({"model": "ratio"})).await.expect(201);
    assert!(each(&second["caveats"], "code").as_array().unwrap().contains(&json!("not_recommended")));
    for (rules, formula) in [("sr091121b", 2), ("SR091122", 1)] {
        assert_eq!(
            log(&designer, json!({"score": 60, "turns": 20, "rules": rules})).await["rating"]["formula"],
            formula
        );
    }
    assert_eq!(scores(&designer, &format!("{FORMULAS}/2/leaderboard")).await, json!([60, 41, 44]));
    assert_eq!(each(&designer.get(FORMULAS).await.expect(200)["items"], "number"), json!([2, 1]));
    designer.get(&format!("{FORMULAS}/3")).await.problem(404, "not_found");
    app.user("stranger").await.get(&format!("{FORMULAS}/1")).await.problem(404, "not_found");
}

#[tokio::test]
async fn the_leaderboard_ranks_by_rating_with_ties_and_personal_bests() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    for (score, turns, player) in [(60, 30, Some("Bo")), (45, 15, Some("bo")), (40, 20, Some("하늘")), (25, 25, None)]
    {
        log(&designer, json!({"score": score, "turns": turns, "player": player})).await;
    }
    log(&designer, json!({"score": 99, "turns": 9, "misplayed": true})).await;
    designer.post(FORMULAS, json!({"model": "ratio"})).await.expect(201);

    let board = async |query: &str| designer.get(&format!("{FORMULAS}/1/leaderboard?{query}")).await.expect(200);
    assert_includes(
        &board("").await["items"],
        &json!([
            {"rank": 1, "player": "bo", "rating": 3, "personal_best": true},
            {"rank": 2, "player": "Bo", "rating": 2, "personal_best": false},
            {"rank": 2, "player": "하늘", "rating": 2, "personal_best": true},
            {"rank": 4, "player": "designer", "rating": 1, "personal_best": true},
        ]),
    );
    assert_includes(
        &board("personal_bests=true").await["items"],
        &json!([{"score": 45}, {"score": 40}, {"score": 25, "rank": 3}]),
    );
    let cursor = board("limit=2").await["next_cursor"].take();
    assert_eq!(each(&board(&format!("cursor={}", text(&cursor))).await["items"], "rank"), json!([2, 4]));
    assert_eq!(board("misplayed=include").await["items"][0]["score"], 99);
}

#[tokio::test]
async fn a_formula_that_rewards_slow_play_cannot_be_published() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    for (score, turns) in [(60, 15), (51, 20), (40, 25)] {
        log(&designer, json!({"score": score, "turns": turns})).await;
    }
    designer.post(FORMULAS, json!({"model": "linear"})).await.problem(422, "model_unsupported");
    let (one, other) = tokio::join!(designer.post(FORMULAS, json!({})), designer.post(FORMULAS, json!({})));
    assert_ne!(one.expect(201)["number"], other.expect(201)["number"]);
}
