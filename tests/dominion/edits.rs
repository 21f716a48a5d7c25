//! A file that comes again with some rows changed.

use serde_json::{Value, json};

use super::{IMPORT, PLAYTESTS, scores};
use crate::support::{Client, TestApp, assert_includes, herald, succeeds, text};

const PLAYS: &str = include_str!("../cases/dominion/bgstats-sample.json");

async fn import(client: &Client, query: &str, file: &str) -> Value {
    client.upload(&format!("{IMPORT}?{query}"), file).await.expect(200)
}

/// Imported, edited and updated.
async fn counts(client: &Client, query: &str, file: &str) -> [u64; 3] {
    let report = import(client, query, file).await;
    ["imported", "edited", "updated"].map(|name| report[name].as_u64().unwrap())
}

#[tokio::test]
async fn an_edited_play_is_reported_and_updates_its_game_without_losing_what_was_added() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    import(&designer, "", PLAYS).await;
    let mut game = designer.get(PLAYTESTS).await.expect(200)["items"][1].take();
    let path = format!("{PLAYTESTS}/{}", text(&game["id"]));
    game.as_object_mut()
        .unwrap()
        .retain(|name, _| ["score", "turns", "kingdom", "player", "played_at", "notes"].contains(&&**name));
    game["strategy"] = json!("Added in Herald");
    designer.header("if-match", "*").put(&path, game).await.expect(200);
    assert_eq!(counts(&designer, "update_edited=true", PLAYS).await, [0, 0, 0], "the file has not changed");

    let edited = PLAYS.replace("Big money", "Smithy");
    let rows = json!([{"row": 1, "changes": ["notes"], "updated": false}]);
    assert_includes(
        &import(&designer, "", &edited).await,
        &json!({"imported": 0, "duplicates": 2, "edited_rows": rows}),
    );
    assert_eq!(counts(&designer, "update_edited=true&dry_run=true", &edited).await, [0, 1, 1]);
    let update = || counts(&designer, "update_rows=1", &edited);
    let (one, other) = tokio::join!(update(), update());
    assert_eq!((one.min(other), one.max(other)), ([0, 0, 0], [0, 1, 1]));
    let game = designer.get(&path).await.expect(200);
    assert!(text(&game["notes"]).contains("Smithy"));
    assert_includes(&game, &json!({"strategy": "Added in Herald", "version": 3}));
}

#[tokio::test]
async fn a_play_is_given_its_turns_once() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    assert_includes(&import(&designer, "turns=2:19", PLAYS).await, &json!({"imported": 3, "problems": []}));
    let again = import(&designer, "dry_run=true", PLAYS).await;
    assert_includes(&again, &json!({"imported": 0, "duplicates": 3, "problems": [], "problem_count": 0}));
    assert_eq!(again["reading"]["rows"][1]["outcome"], "duplicate");
}

#[tokio::test]
async fn a_mended_row_of_a_table_is_an_edit_and_a_new_row_is_a_game() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    import(&designer, "", "score,turns,notes\n41,18,\n5,22,\n39,20,\n").await;
    let mended = "score,turns,notes\n41,18,\n50,22,typo\n39,20,\n44,20,\n";
    assert_eq!(counts(&designer, "dry_run=true&add_rows=3", mended).await, [2, 0, 0]);
    assert_eq!(counts(&designer, "", mended).await, [1, 1, 0]);
    assert_eq!(counts(&designer, "update_edited=true", mended).await, [0, 1, 1]);
    assert_eq!(counts(&designer, "", mended).await, [0, 0, 0]);
    assert_eq!(scores(&designer, PLAYTESTS).await, json!([44, 39, 50, 41]));
}

#[tokio::test]
async fn another_file_with_like_games_is_no_edit() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    for rows in [
        "2026-03-01 21:30,41,18,Bo",
        "2026-03-01 22:30,41,18,Bo",
        "2026-03-01 21:30,41,18,Al",
        "2026-03-02,41,18,Bo",
        "2026-03-02,44,18,Bo",
        "2026-03-03,41,18,Bo\n2026-03-03,44,18,Bo",
        "2026-03-04,41,18,Bo\n2026-03-04,44,18,Bo",
    ] {
        let added = u64::try_from(rows.lines().count()).unwrap();
        assert_eq!(counts(&designer, "", &format!("date,score,turns,player\n{rows}")).await, [added, 0, 0], "{rows}");
    }
}

#[tokio::test]
async fn another_zone_or_another_choice_of_columns_adds_nothing() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    let file = "date,score,turns,Weather\n2026-03-01 21:30,41,18,sun\n2026-03-02,44,20,rain\n";
    assert_eq!(counts(&designer, "time_zone=Asia/Seoul", file).await, [2, 0, 0]);
    assert_eq!(counts(&designer, "time_zone=Asia/Seoul", file).await, [0, 0, 0]);
    assert_eq!(counts(&designer, "time_zone=Europe/Paris", file).await, [0, 1, 0]);
    assert_eq!(counts(&designer, "time_zone=Asia/Seoul&columns=4:notes", file).await, [0, 2, 0]);
    assert_eq!(counts(&designer, "time_zone=Europe/Paris&columns=4:notes", file).await, [0, 2, 0]);
}

#[tokio::test]
async fn in_a_study_only_those_who_may_edit_a_game_update_it() {
    let app = TestApp::start().await;
    let (owner, tester) = (app.user("designer").await, app.user("tester").await);
    let study = owner.post("/v1/dominion/studies", json!({"name": "Piles"})).await.expect(201);
    let invitation =
        owner.post(&format!("/v1/dominion/studies/{}/invitations", text(&study["id"])), json!({})).await.expect(201);
    tester.post("/v1/dominion/studies/join", json!({"code": invitation["code"]})).await.expect(200);
    let query = format!("study_id={}&update_edited=true", text(&study["id"]));
    import(&owner, &query, PLAYS).await;
    let edited = PLAYS.replace("\"rounds\": 21", "\"rounds\": 22").replace("\"rounds\": 0", "\"rounds\": 19");
    tester.upload(&format!("{IMPORT}?{query}"), edited.clone()).await.problem(403, "forbidden");
    assert_eq!(counts(&owner, &query, &edited).await, [1, 1, 1]);
    succeeds(herald().arg("check").env("DATABASE_URL", &app.database.url));
}

#[tokio::test]
async fn an_edit_is_known_in_a_log_that_has_grown_and_in_notes_whose_version_is_mended() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    let log = "date,score,turns\n2026-03-01,41,18\n2026-03-02,44,21\n";
    import(&designer, "", log).await;
    assert_eq!(counts(&designer, "", &format!("{log}2026-03-05,50,22")).await, [1, 0, 0]);
    assert_eq!(counts(&designer, "", &format!("{log}2026-03-05,51,22")).await, [0, 1, 0]);

    let notes = "Ver.SR091121a\n\n30점 15턴\n가격 2 : Moat\n\n33점 16턴\n가격 2 : Pawn";
    import(&designer, "", notes).await;
    assert_eq!(counts(&designer, "", &notes.replace("21a", "21b")).await, [0, 2, 0]);

    import(&designer, "", "score,turns\n10,5\n12,6").await;
    assert_eq!(counts(&designer, "", "score,turns\n10,5\n13,6").await, [1, 0, 0]);
}
