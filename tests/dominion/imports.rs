use serde_json::{Value, json};

use super::{IMPORT, PLAYTESTS, each, log, log_designer_games, scores};
use crate::support::{Client, TestApp, assert_includes, text};

const NOTES: &str = include_str!("../cases/dominion/notes-sample.txt");

async fn counts(client: &Client, options: &str, file: impl Into<Vec<u8>>) -> (u64, u64) {
    let report = client.upload(&format!("{IMPORT}?{options}"), file).await.expect(200);
    (report["imported"].as_u64().unwrap(), report["duplicates"].as_u64().unwrap())
}

/// The stored games, oldest first, without what differs from one copy to the next.
async fn games(client: &Client) -> Vec<Value> {
    let mut games = client.get(PLAYTESTS).await.expect(200)["items"].as_array().unwrap().clone();
    for game in &mut games {
        game.as_object_mut()
            .unwrap()
            .retain(|field, _| !["id", "import_id", "logged_by", "logged_at"].contains(&&**field));
    }
    games.into_iter().rev().collect()
}

#[tokio::test]
async fn the_designers_notation_imports_as_three_games() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    let report = designer.upload(IMPORT, NOTES).await.expect(200);
    let warnings = json!([{"row": 5, "code": "card_corrected", "card": "Wharf"}]);
    assert_includes(&report, &json!({"format": "notes", "imported": 3, "problems": [], "warnings": warnings}));

    let games = games(&designer).await;
    assert_includes(
        &json!(games),
        &json!([
            {"score": 39, "turns": 20, "rules": "SR091121b", "deck_points": 39, "notes": "초반에 은을 너무 늦게 샀다. 다음에는 40점 18턴 정도를 노려 보자."},
            {"score": 47, "turns": 24, "rules": "SR091121b", "deck_points": 47, "bonus_points": 3, "coin_tokens": 2, "notes": null},
            {"score": 51, "turns": 27, "rules": "SR091121", "deck_points": null, "notes": null},
        ]),
    );
    let sizes = |game: &Value| {
        let cards = game["deck"].as_object().unwrap().values().filter_map(Value::as_u64).sum::<u64>();
        (game["kingdom"].as_array().unwrap().len(), cards)
    };
    assert_eq!(games.iter().map(sizes).collect::<Vec<_>>(), [(8, 27), (8, 46), (10, 0)]);

    let utf16: Vec<u8> = NOTES.replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved_again in [NOTES.into(), utf16, encoding_rs::EUC_KR.encode(NOTES).0.into_owned()] {
        assert_eq!(counts(&designer, "", saved_again).await, (0, 3));
    }
}

#[tokio::test]
async fn a_bg_stats_export_imports_its_solo_dominion_plays() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    let export = include_str!("../cases/dominion/bgstats-sample.json");
    assert_includes(
        &designer.upload(IMPORT, export).await.expect(200),
        &json!({
            "format": "bg_stats", "imported": 2,
            "problems": [{"row": 2, "code": "incomplete_play", "field": "turns"}],
            "skipped": [{"row": 3, "code": "another_game"}, {"row": 4, "code": "not_solo"}],
        }),
    );
    let kingdom = ["Cellar", "Moat", "Village", "Workshop", "Militia", "Smithy", "Market", "Mine"];
    assert_includes(
        &json!(games(&designer).await),
        &json!([
            {"score": 45, "turns": 21, "kingdom": kingdom, "misplayed": false, "player": "Player One", "played_at": "2026-03-07T21:15:00Z"},
            {"score": 48, "turns": 25, "misplayed": true},
        ]),
    );
    // A play is known by its id, even once it has been changed in the app.
    assert_eq!(
        counts(&designer, "", export.replace("Big money", "Smithy").replace("\"rounds\": 0", "\"rounds\": 19")).await,
        (1, 2)
    );
}

#[tokio::test]
async fn one_bad_row_stops_an_import_unless_the_good_ones_are_asked_for() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    let file = "Week 1\n\n점수;턴;날씨\n41;18;맑음\n1.234;20;비\n50;22;눈\n합계;60\n";
    let refusal = designer.upload(IMPORT, file).await.problem(422, "import_refused");
    assert_includes(&refusal["problems"], &json!([{"row": 5, "code": "ambiguous", "field": "score"}]));
    let preview = designer.upload(&format!("{IMPORT}?dry_run=true&keep_good_rows=true"), file).await.expect(200);
    assert_includes(
        &preview,
        &json!({"id": null, "imported": 2, "ignored_columns": ["날씨"], "skipped": [{"row": 1}, {"row": 7}]}),
    );
    assert_eq!(each(&preview["preview"], "score"), json!([41, 50]));
    assert_eq!(scores(&designer, PLAYTESTS).await, json!([]));

    assert_eq!(counts(&designer, "keep_good_rows=true", file).await, (2, 0));
    assert_eq!(counts(&designer, "", file.replace("1.234", "44")).await, (1, 2));
}

#[tokio::test]
async fn equal_games_both_count_and_no_file_counts_twice() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    let file = "score,turns\n41,18\n41,18\n";
    let (one, other) = tokio::join!(counts(&designer, "", file), counts(&designer, "", file));
    assert_eq!((one.min(other), one.max(other)), ((0, 2), (2, 0)));
    assert_eq!(counts(&designer, "", format!("{file}41,18\n")).await, (1, 2));
    assert_eq!(counts(&designer, "", "score,turns,date\n41,18,2009-11-21").await, (1, 0));

    let first = designer.get(PLAYTESTS).await.expect(200)["items"][3]["id"].take();
    let mended = json!({"score": 42, "turns": 18});
    designer.header("if-match", "*").put(&format!("{PLAYTESTS}/{}", text(&first)), mended).await.expect(200);
    assert_eq!(counts(&designer, "", format!("{file}41,18\n")).await, (0, 3));
    assert_eq!(counts(&designer, "keep_duplicates=true", file).await, (2, 0));
}

#[tokio::test]
async fn undoing_an_import_deletes_its_games_only() {
    let app = TestApp::start().await;
    let (designer, stranger) = (app.user("designer").await, app.user("stranger").await);
    log(&designer, json!({"score": 7, "turns": 7})).await;
    // More than one batch.
    let file = format!("score,turns\n{}", "41,18\n".repeat(1_500));
    let report = designer.upload(IMPORT, file.clone()).await.expect(200);
    let imports = designer.get("/v1/dominion/imports").await.expect(200);
    assert_includes(&imports["items"], &json!([{"id": report["id"], "format": "csv", "imported": 1_500}]));

    let path = format!("/v1/dominion/imports/{}", text(&report["id"]));
    stranger.delete(&path).await.problem(404, "not_found");
    assert_eq!(designer.delete(&path).await.expect(200), json!({"deleted": 1_500}));
    designer.delete(&path).await.problem(404, "not_found");
    assert_eq!(scores(&designer, PLAYTESTS).await, json!([7]));
    assert_eq!(counts(&designer, "dry_run=true", file).await, (1_500, 0));
}

#[tokio::test]
async fn a_failure_in_a_later_batch_leaves_nothing_behind() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    app.database.execute("ALTER TABLE playtests ADD CHECK (score <> 13)").await;
    let rows = "41,18\n".repeat(1_000);
    designer.upload(IMPORT, format!("score,turns\n{rows}13,13\n{rows}{rows}{rows}")).await.problem(500, "internal");
    assert_eq!(scores(&designer, PLAYTESTS).await, json!([]));
    assert_eq!(designer.get("/v1/dominion/imports").await.expect(200)["items"], json!([]));
}

#[tokio::test]
async fn exports_import_again_unchanged() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    log_designer_games(&designer).await;
    log(&designer, json!({"score": -2, "turns": 9, "notes": "=1+1\n둘째 줄", "played_at": "2009-11-21T20:30:00+09:00", "misplayed": true})).await;
    for format in ["csv", "xlsx", "json"] {
        let file = designer.get(&format!("{PLAYTESTS}/export?format={format}")).await;
        assert!(file.header("content-disposition").contains(&format!("playtests.{format}")));
        assert!(format != "csv" || file.text().contains("\"'=1+1"), "a note must not be a formula");
        assert_eq!(counts(&designer, "", file.bytes.clone()).await, (0, 9));
        let colleague = app.user(&format!("{format}-reader")).await;
        assert_includes(
            &colleague.upload(IMPORT, file.bytes).await.expect(200),
            &json!({"format": format, "ignored_columns": []}),
        );
        assert_eq!(games(&colleague).await, games(&designer).await, "{format}");
    }
    assert_eq!(designer.get(&format!("{PLAYTESTS}/export?format=json&part=2")).await.expect(200), json!([]));
}

#[tokio::test]
async fn a_file_that_is_no_log_or_too_large_is_refused_with_the_cause() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    for file in [&b""[..], b"%PDF-1.7\n", b"PK\x03\x04 cut short", b"name,score\nBo,41", b"[{\"score\": 41,"] {
        designer.upload(IMPORT, file).await.problem(422, "unreadable_file");
    }
    assert_eq!(designer.upload(IMPORT, "hello").await.problem(422, "unreadable_file")["reason"], "no_games");
    designer.upload(IMPORT, format!("[{}{{}}]", "{},".repeat(200_000))).await.problem(413, "file_too_large");
}
