//! How an import says that it read a file, and the choices that overrule it.

use serde_json::json;

use super::{IMPORT, PLAYTESTS, each, log, scores};
use crate::support::{TestApp, assert_includes};

#[tokio::test]
async fn a_dry_run_accounts_for_every_column_and_row() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    let file =
        "Game,My score,Turns,Weather\nDominion,41,18,sun\nAzul,70,5,rain\nDominion,44,,rain\n,50,22,\nBest,50,18,\n";
    let preview = designer.upload(&format!("{IMPORT}?dry_run=true&keep_good_rows=true"), file).await.expect(200);
    assert_includes(
        &preview["reading"],
        &json!({
            "columns": [
                {"column": 1, "field": "game"}, {"field": "score", "doubt": {"code": "guessed_column"}},
                {"field": "turns"}, {"header": "Weather", "field": "ignore"},
            ],
            "rows": [
                {"row": 2, "outcome": "taken", "cells": ["Dominion", "41", "18", "sun"]},
                {"outcome": "skipped", "reason": {"code": "another_game"}},
                {"outcome": "problem", "reason": {"code": "missing_value", "field": "turns"}},
                {"outcome": "taken", "doubt": {"code": "unnamed_game"}},
                {"outcome": "skipped", "reason": {"code": "not_a_game"}},
            ],
        }),
    );
    let choices = "columns=Weather:notes&turns=4:21&skip_rows=5&take_rows=3";
    assert_eq!(designer.upload(&format!("{IMPORT}?{choices}"), file).await.expect(200)["imported"], 3);
    assert_includes(
        &designer.get(PLAYTESTS).await.expect(200)["items"],
        &json!([{"score": 44, "turns": 21, "notes": "rain"}, {"score": 70}, {"score": 41, "notes": "sun"}]),
    );
}

#[tokio::test]
async fn a_table_with_unknown_headers_is_refused_with_columns_to_choose_from() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    let file = "Punkte;Züge\n41;18\n";
    let refusal = designer.upload(IMPORT, file).await.problem(422, "unreadable_file");
    assert_eq!(each(&refusal["reading"]["columns"], "field"), json!(["ignore", "ignore"]));
    designer.upload(&format!("{IMPORT}?columns=1:score,2:turns"), file).await.expect(200);
    assert_eq!(scores(&designer, PLAYTESTS).await, json!([41]));
    let too_long = format!("skip_rows={}", "2,".repeat(1_501));
    for query in
        [too_long.as_str(), "time_zone=Seoul", "columns=1:points", "columns=Runden:turns", "turns=2", "sheet=2"]
    {
        designer.upload(&format!("{IMPORT}?{query}"), file).await.problem(422, "invalid_parameter");
    }
}

#[tokio::test]
async fn a_long_files_reading_still_shows_the_late_rows_that_need_a_look() {
    let app = TestApp::start().await;
    let designer = app.user("designer").await;
    let file = format!("score,turns\n{}41,\n", "41,18\n".repeat(1_200));
    let preview = designer.upload(&format!("{IMPORT}?dry_run=true&keep_good_rows=true"), file).await.expect(200);
    let reading = &preview["reading"];
    assert_eq!((reading["rows"].as_array().unwrap().len(), &reading["row_count"]), (1_001, &json!(1_201)));
    assert_includes(&reading["rows"][1_000], &json!({"row": 1_202, "outcome": "problem"}));
}

#[tokio::test]
async fn heralds_own_workbook_keeps_its_times_in_any_zone() {
    let app = TestApp::start().await;
    let (designer, colleague) = (app.user("designer").await, app.user("colleague").await);
    log(&designer, json!({"score": 41, "turns": 18, "played_at": "2026-03-01T12:30:00Z"})).await;
    let file = designer.get(&format!("{PLAYTESTS}/export?format=xlsx")).await.bytes;
    let report = colleague.upload(&format!("{IMPORT}?time_zone=Asia/Seoul"), file).await.expect(200);
    assert_eq!(report["preview"][0]["played_at"], "2026-03-01T12:30:00Z");
}
