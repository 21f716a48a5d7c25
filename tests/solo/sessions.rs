//! Playing against the solo opponent.

use serde_json::{Value, json};

use super::SESSIONS;
use crate::support::{Client, Reply, TestApp, assert_includes, text};

/// The kingdom of the designer's 41-point game.
const KINGDOM: [&str; 8] =
    ["Pearl Diver", "Great Hall", "Smugglers", "Baron", "Caravan", "Salvager", "Ghost Ship", "Library"];

struct Solo {
    user: Client,
    path: String,
}

impl Solo {
    async fn start(user: &Client) -> Self {
        let session = user.post(SESSIONS, json!({"rules": "SR091121b", "kingdom": KINGDOM, "seed": 1})).await;
        Self { user: user.clone(), path: format!("{SESSIONS}/{}", text(&session.expect(201)["id"])) }
    }

    fn by(&self, user: Client) -> Self {
        Self { user, path: self.path.clone() }
    }

    async fn post(&self, action: &str, body: Value) -> Reply {
        self.user.post(&format!("{}/{action}", self.path), body).await
    }

    async fn end_turn(&self, buys: &[&str]) -> Reply {
        self.post("moves", json!({"type": "end_turn", "buys": buys})).await
    }

    async fn read(&self) -> Value {
        self.user.get(&self.path).await.expect(200)
    }
}

#[tokio::test]
async fn a_whole_game_becomes_a_playtest() {
    let app = TestApp::start().await;
    let solo = Solo::start(&app.user("haneul").await).await;
    assert_includes(&solo.read().await, &json!({"points": 3, "cards_to_report": ["Smugglers", "Ghost Ship"]}));
    assert_includes(&solo.read().await, &json!({"cards_needing_pile": [], "empty_piles_to_end": 3}));
    solo.post("moves", json!({"type": "trash", "cards": ["사유지"]})).await.expect(200);
    solo.post("moves", json!({"type": "bonus", "points": 4})).await.expect(200);
    for _ in 0..14 {
        solo.end_turn(&["Silver"]).await.expect(200);
    }
    solo.post("finish", json!({})).await.problem(409, "solo_game_not_over");
    let mut turns = 15;
    while solo.end_turn(&["Province"]).await.expect(200)["status"] == "in_progress" {
        turns += 1;
    }
    solo.end_turn(&[]).await.problem(409, "solo_game_over");

    let moves = solo.user.get(&format!("{}/moves", solo.path)).await.expect(200);
    let happenings =
        || moves["items"].as_array().unwrap().iter().flat_map(|made| made["happenings"].as_array().unwrap());
    let count = |kind: &str, card: &str| happenings().filter(|one| one["type"] == kind && one["card"] == card).count();
    let (lost, attacks) = (count("removed", "Province"), count("hit", "Ghost Ship"));
    assert!(attacks > 0 && lost + count("gained", "Province") == 8);

    let finished = solo.post("finish", json!({"strategy": "Big money"})).await.expect(201);
    assert_includes(&finished["session"], &json!({"status": "finished", "playtest_id": finished["playtest"]["id"]}));
    let playtest = json!({
        "score": 2 + 4 + 6 * (8 - lost), "turns": turns, "rules": "SR091121b", "ending": "provinces", "bonus_points": 4,
        "deck": {"Copper": 7, "Estate": 2, "Silver": 14, "Province": 8 - lost}, "strategy": "Big money", "warnings": [],
        "attacks_suffered": attacks, "provinces_lost": lost, "cards_removed": finished["session"]["state"]["cards_removed"],
    });
    assert_includes(&solo.user.get("/v1/dominion/playtests").await.expect(200), &json!({"items": [playtest]}));
    solo.post("finish", json!({})).await.problem(409, "solo_session_finished");
    solo.post("undo", json!({})).await.problem(409, "solo_session_finished");
}

#[tokio::test]
async fn a_counted_score_or_deck_replaces_the_reported_one() {
    let app = TestApp::start().await;
    let user = app.user("haneul").await;
    for (given, score, deck) in
        [(json!({"score": 50}), 50, json!({})), (json!({"deck": {"provinces": 8}}), 48, json!({"Province": 8}))]
    {
        let solo = Solo::start(&user).await;
        solo.end_turn(&["Province"; 8]).await.expect(200);
        solo.post("finish", json!({"score": 10_001})).await.problem(422, "invalid_field");
        solo.post("finish", json!({"deck": {"Gold": -1}})).await.problem(422, "invalid_field");
        solo.post("finish", json!({"study_id": uuid::Uuid::nil()})).await.problem(404, "not_found");
        let playtest = &solo.post("finish", given).await.expect(201)["playtest"];
        assert_eq!((&playtest["score"], &playtest["deck"]), (&json!(score), &deck));
    }
}

#[tokio::test]
async fn an_undone_turn_goes_the_same_way_again_even_after_a_restart() {
    let app = TestApp::start().await;
    let solo = Solo::start(&app.user("haneul").await).await;
    solo.post("undo", json!({})).await.problem(409, "no_solo_move_to_undo");
    solo.end_turn(&[]).await.expect(200);
    let before = solo.end_turn(&[]).await.expect(200);
    let said = &before["last_move"]["messages"][2];
    assert!(text(&said["en"]).starts_with("Remove one") && text(&said["ko"]).ends_with("1장을 제거하세요."), "{said}");
    let after = solo.end_turn(&["Gold"]).await.expect(200);

    let app = app.restart().await;
    let solo = solo.by(solo.user.at(&app.url));
    let undone = solo.post("undo", json!({})).await.expect(200);
    assert_eq!((&undone["state"], &undone["last_move"]), (&before["state"], &before["last_move"]));
    let again = solo.end_turn(&["Gold"]).await.expect(200);
    assert_eq!((&again["state"], &again["last_move"]), (&after["state"], &after["last_move"]));
}

#[tokio::test]
async fn a_button_pressed_twice_ends_one_turn() {
    let app = TestApp::start().await;
    let solo = Solo::start(&app.user("haneul").await).await;
    let retrying = solo.by(solo.user.header("idempotency-key", "turn-1"));
    assert_eq!(retrying.end_turn(&[]).await.expect(200), retrying.end_turn(&[]).await.expect(200));
    let careful = solo.by(solo.user.header("if-match", &format!("\"{}\"", solo.read().await["version"])));
    let (one, other) = tokio::join!(careful.end_turn(&[]), careful.end_turn(&[]));
    assert_eq!((one.status.min(other.status), one.status.max(other.status)), (200, 412));
    assert_eq!(solo.read().await["turn"], 3);
}

#[tokio::test]
async fn what_cannot_be_is_refused_whole() {
    let app = TestApp::start().await;
    let user = app.user("haneul").await;
    for (request, pointer) in [
        (json!({"rules": "SR0"}), "/rules"),
        (json!({"kingdom": ["Moat", "Moats"]}), "/kingdom"),
        (json!({"kingdom": ["Gold"]}), "/kingdom"),
        (json!({"sets": []}), "/sets"),
    ] {
        assert_eq!(user.post(SESSIONS, request).await.problem(422, "invalid_field")["pointer"], pointer);
    }
    let solo = Solo::start(&user).await;
    let before = solo.read().await;
    assert_eq!(solo.end_turn(&["Gold", "Witch"]).await.problem(422, "illegal_solo_move")["card"], "Witch");
    solo.end_turn(&["Copper"; 31]).await.problem(422, "illegal_solo_move");
    assert_eq!(solo.read().await, before);

    let fill = r#"INSERT INTO events SELECT stream_id, 1 + n, version, actor, at, '{"type": "undone", "number": 1}'
                  FROM events, generate_series(1, 2000) AS n; UPDATE streams SET head = 2001"#;
    app.database.execute(fill).await;
    solo.end_turn(&[]).await.problem(409, "limit_reached");
}

#[tokio::test]
async fn sessions_are_their_owners_alone() {
    let app = TestApp::start().await;
    let (user, stranger) = (app.user("haneul").await, app.user("bo").await);
    let solo = Solo::start(&user).await;
    let drawn = user.post(SESSIONS, json!({"kingdom": ["Moat"]})).await.expect(201);
    assert_includes(&drawn, &json!({"rules": "SR091122", "status": "in_progress", "turn": 1}));
    assert!(
        drawn["kingdom"].as_array().unwrap().len() == 8
            && drawn["defences"].as_array().unwrap().contains(&json!("Moat"))
    );

    stranger.get(&solo.path).await.problem(404, "not_found");
    stranger.delete(&solo.path).await.problem(404, "not_found");
    solo.by(stranger.clone()).end_turn(&[]).await.problem(404, "not_found");
    assert_eq!(stranger.get(SESSIONS).await.expect(200)["items"], json!([]));

    let page = user.get(&format!("{SESSIONS}?limit=1")).await.expect(200);
    assert_includes(&page, &json!({"items": [{"id": drawn["id"]}]}));
    let rest = format!("{SESSIONS}?cursor={}", text(&page["next_cursor"]));
    assert_includes(&user.get(&rest).await.expect(200), &json!({"items": [{"rules": "SR091121b"}]}));
    user.delete(&solo.path).await.expect(204);
    assert_eq!(user.get(&rest).await.expect(200)["items"], json!([]));
}
