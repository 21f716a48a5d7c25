//! Lists and logs as people save them, each with what it must give.

use std::{fs, path::PathBuf};

use serde_json::{Value, json};

use crate::support::{TestApp, assert_includes, text};

pub fn case(name: &str) -> Vec<u8> {
    fs::read([env!("CARGO_MANIFEST_DIR"), "../tests/cases", name].iter().collect::<PathBuf>()).unwrap()
}

#[tokio::test]
async fn every_saved_file_gives_its_names_or_its_games() {
    let app = TestApp::start().await;
    let user = app.user("reader").await;
    let expected = String::from_utf8(case("files/expected.jsonl")).unwrap();
    assert_eq!(expected.lines().count(), 32);
    for line in expected.lines() {
        let wanted: Value = serde_json::from_str(line).unwrap();
        let (name, query) = (text(&wanted["file"]), wanted["query"].as_str().unwrap_or_default());
        let file = case(&format!("files/{name}"));
        println!("{name}");
        if let Some(names) = wanted["names"].as_array() {
            let names: Value = names.iter().map(|name| json!({"name": name})).collect();
            assert_includes(&user.upload("/v1/entrant-lists", file).await.expect(200)["entrants"], &names);
        } else {
            let report = user.upload(&format!("/v1/dominion/playtests/import?{query}"), file).await.expect(200);
            let mut stored = user.get("/v1/dominion/playtests").await.expect(200)["items"].take();
            stored.as_array_mut().unwrap().reverse();
            assert_includes(&stored, &wanted["games"]);
            user.delete(&format!("/v1/dominion/imports/{}", text(&report["id"]))).await.expect(200);
        }
    }
}

fn workbook(sheets: [(&str, &[[&str; 2]]); 2]) -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for (name, rows) in sheets {
        workbook.add_worksheet().set_name(name).unwrap().write_row_matrix(0, 0, rows.iter().copied()).unwrap();
    }
    workbook.save_to_buffer().unwrap()
}

#[tokio::test]
async fn a_list_shows_its_reading_and_the_caller_overrules_it() {
    let app = TestApp::start().await;
    let user = app.user("organizer").await;
    let file = workbook([("2월", &[["Name", "Phone"], ["Al", "1"]]), ("3월", &[["Bo", "Seoul"], ["Cy", "Busan"]])]);
    let read = async |query: &str| user.upload(&format!("/v1/entrant-lists?{query}"), file.clone()).await;
    assert_includes(
        &read("").await.expect(200)["reading"],
        &json!({
            "sheets": [{"name": "2월", "read": true}, {"name": "3월", "read": false}],
            "columns": [{"header": "Name", "field": "name"}, {"header": "Phone", "field": "ignore"}],
            "rows": [{"row": 2, "cells": ["Al", "1"], "outcome": "taken", "values": [{"value": "Al"}]}],
        }),
    );
    let unclear = read("sheet=3월").await.problem(422, "unreadable_file");
    assert_includes(&unclear["reading"]["rows"], &json!([{"sheet": 2, "outcome": "problem"}, {"outcome": "problem"}]));
    let chosen = read("sheet=2&columns=A:name,B:group&skip_rows=2!1").await.expect(200);
    assert_includes(&chosen, &json!({"entrants": [{"name": "Cy", "keep_apart": ["Busan"]}], "skipped": [{"row": 1}]}));
    for (query, parameter) in [("sheet=4월", "sheet"), ("columns=9:name", "columns"), ("skip_rows=x", "skip_rows")] {
        assert_eq!(read(query).await.problem(422, "invalid_parameter")["parameter"], parameter);
    }
}

#[tokio::test]
async fn a_log_is_read_from_every_sheet_or_from_one() {
    let app = TestApp::start().await;
    let user = app.user("designer").await;
    let file = workbook([("Old", &[["score", "turns"], ["30", "20"]]), ("New", &[["턴", "점수"], ["18", "41"]])]);
    for (query, scores) in [("", json!([{"score": 30}, {"score": 41}])), ("sheet=new", json!([{"score": 41}]))] {
        let path = format!("/v1/dominion/playtests/import?dry_run=true&{query}");
        assert_includes(&user.upload(&path, file.clone()).await.expect(200)["preview"], &scores);
    }
}
