use serde_json::json;

use super::{PLAYTESTS, each, log, log_designer_games, scores};
use crate::support::{TestApp, assert_includes, text};

#[tokio::test]
async fn the_embargo_game_is_stored_as_given_with_a_mismatch() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    let stored = log_designer_games(&designer).await;
    assert!(stored[..7].iter().all(|game| game["warnings"] == json!([])));
    assert_includes(&stored[7], &json!({"score": 44, "deck_points": 45, "warnings": [{"code": "score_mismatch"}]}));
    assert_eq!(designer.get(&format!("{PLAYTESTS}/{}", text(&stored[7]["id"]))).await.expect(200), stored[7]);

    let first = designer.get(&format!("{PLAYTESTS}?limit=5")).await.expect(200);
    assert_eq!(each(&first["items"], "score"), json!([44, 41, 45, 52, 74]));
    assert_eq!(
        scores(&designer, &format!("{PLAYTESTS}?cursor={}", text(&first["next_cursor"]))).await,
        json!([44, 39, 60])
    );
}

#[tokio::test]
async fn an_edit_is_checked_again_and_needs_the_version_that_was_read() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    let game = |score| json!({"score": score, "turns": 18, "deck": {"provinces": 6}});
    let path = format!("{PLAYTESTS}/{}", text(&log(&designer, game(35)).await["id"]));
    let having_read = designer.header("if-match", designer.get(&path).await.header("etag"));

    designer.put(&path, game(36)).await.problem(428, "precondition_required");
    let edited = having_read.put(&path, game(36)).await.expect(200);
    assert_includes(&edited, &json!({"score": 36, "deck": {"Province": 6}, "warnings": [], "version": 2}));
    assert_eq!(having_read.put(&path, game(36)).await.expect(200), edited);
    having_read.put(&path, game(37)).await.problem(412, "precondition_failed");
    having_read.delete(&path).await.problem(412, "precondition_failed");

    designer.delete(&path).await.expect(204);
    designer.get(&path).await.problem(404, "not_found");
}

#[tokio::test]
async fn playtests_are_private_and_a_retry_stores_one() {
    let app = TestApp::start().await;
    let (designer, stranger) = (app.user("designer").await, app.user("stranger").await);
    let (retrying, game) = (designer.header("idempotency-key", "one"), json!({"score": 41, "turns": 18}));
    let stored = log(&retrying, game.clone()).await;
    assert_eq!(log(&retrying, game.clone()).await, stored);
    assert_eq!(scores(&designer, PLAYTESTS).await, json!([41]));

    let path = format!("{PLAYTESTS}/{}", text(&stored["id"]));
    for reply in [stranger.get(&path).await, stranger.put(&path, game).await, stranger.delete(&path).await] {
        reply.problem(404, "not_found");
    }
    assert_eq!(scores(&stranger, PLAYTESTS).await, json!([]));
    app.nobody().get(PLAYTESTS).await.problem(401, "unauthenticated");
}

#[tokio::test]
async fn a_field_beyond_its_bounds_is_named_and_nothing_is_stored() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    for (field, value) in [
        ("turns", json!(0)),
        ("score", json!(10_001)),
        ("score", json!(1e300)),
        ("coin_tokens", json!(-1)),
        ("deck", json!({"Gold": -1})),
        ("kingdom", json!(vec!["Moat"; 31])),
        ("played_at", json!("yesterday")),
        ("notes", json!("a\0b")),
    ] {
        let mut game = json!({"score": 41, "turns": 18});
        game[field] = value;
        assert_eq!(designer.post(PLAYTESTS, game).await.problem(422, "invalid_field")["pointer"], format!("/{field}"));
    }
    assert_eq!(scores(&designer, PLAYTESTS).await, json!([]));
}

#[tokio::test]
async fn each_filter_narrows_the_list() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    for game in [
        json!({"score": 1, "turns": 9, "rules": "SR091121", "player": "Émile", "played_at": "2009-11-21T23:59:59Z"}),
        json!({"score": 2, "turns": 9, "rules": "Mine", "kingdom": ["Witch", "Moat"], "played_at": "2009-11-22"}),
        json!({"score": 3, "turns": 9, "strategy": "Big Money", "kingdom": ["Witch"], "misplayed": true}),
    ] {
        log(&designer, game).await;
    }
    for (filter, expected) in [
        ("rules=sr091121,MINE", json!([2, 1])),
        ("player=éMILE", json!([1])),
        ("strategy=big money", json!([3])),
        ("card=마녀", json!([3, 2])),
        ("card=witch,moats", json!([2])),
        ("to=2009-11-21", json!([1])),
        ("from=2009-11-22", json!([3, 2])),
        ("misplayed=only", json!([3])),
        ("player='; DROP TABLE playtests; --", json!([])),
    ] {
        assert_eq!(scores(&designer, &format!("{PLAYTESTS}?{filter}")).await, expected, "{filter}");
    }
    for filter in ["from=2009-11-22&to=2009-11-21", "to=%2B262142-12-31", "playr=Bo", "player=%00"] {
        designer.get(&format!("{PLAYTESTS}?{filter}")).await.problem(422, "invalid_parameter");
    }
}

#[tokio::test]
async fn days_are_cut_in_the_callers_zone_and_a_date_alone_keeps_its_day() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    let times = ["2026-03-01T16:00:00Z", "2026-03-02", "2026-03-02T16:00:00Z", "2026-03-03", "2026-03-03T02:00:00Z"];
    for (score, at) in (1..).zip(times) {
        log(&designer, json!({"score": score, "turns": 9, "played_at": at})).await;
    }
    for (zone, expected) in
        [("UTC", json!([3, 2])), ("Asia/Seoul", json!([2, 1])), ("America/Denver", json!([5, 3, 2]))]
    {
        let path = format!("{PLAYTESTS}?from=2026-03-02&to=2026-03-02&time_zone={zone}");
        assert_eq!(scores(&designer, &path).await, expected, "{zone}");
    }
}

#[tokio::test]
async fn a_blank_player_and_ones_own_username_are_one_personal_best() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    for (score, player) in [(40, json!(null)), (50, json!("Designer")), (30, json!("Bo"))] {
        log(&designer, json!({"score": score, "turns": 20, "player": player})).await;
    }
    designer.post("/v1/dominion/formulas", json!({})).await.expect(201);
    assert_eq!(scores(&designer, "/v1/dominion/formulas/1/leaderboard?personal_bests=true").await, json!([50, 30]));
}

#[tokio::test]
async fn a_new_version_warns_of_a_name_that_games_have() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    log(&designer, json!({"score": 40, "turns": 20, "rules": "Mine"})).await;
    let copy = |strict| {
        designer.post("/v1/dominion/rules", json!({"name": "mine", "based_on": "SR091122", "unused_name": strict}))
    };
    copy(true).await.problem(409, "rules_name_taken");
    assert_eq!(copy(false).await.expect(201)["warnings"][0]["code"], "name_in_use");
}
