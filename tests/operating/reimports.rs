//! A file that Herald 0.1.0 imported adds nothing when it comes again.

use herald::testing::Settings;
use serde_json::json;

use super::on;
use crate::{
    files::case,
    support::{Database, TestApp, succeeds},
};

/// The dump is that release's backup, made after an account named as each file had imported it.
#[tokio::test]
async fn a_row_that_now_reads_differently_is_an_edit() {
    let database = Database::empty().await;
    succeeds(&mut on(
        &database,
        &["restore", concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/cases/imported-by-0.1.0.zip")],
    ));
    let app = TestApp::on(database, Settings::default()).await;
    for (folder, name, changes) in [
        ("files", "local-time.csv", json!([["played_at"]])),
        ("files", "time-range.csv", json!([["played_at"]])),
        ("files", "not-a-typo.csv", json!([["kingdom"]])),
        ("files", "merged-cells.xlsx", json!([["played_at", "rules"]])),
        ("files", "other-games.csv", json!([])),
        ("files", "summary-rows.csv", json!([])),
        ("dominion", "notes-sample.txt", json!([])),
        ("dominion", "bgstats-sample.json", json!([["played_at"], ["played_at"]])),
    ] {
        let user = app.nobody().sign_in(name.split('.').next().unwrap()).await;
        let import = async |query: &str| {
            let file = case(&format!("{folder}/{name}"));
            let report = user.upload(&format!("/v1/dominion/playtests/import?{query}"), file).await.expect(200);
            assert_eq!(report["imported"], 0, "{name} with {query}");
            json!(report["edited_rows"].as_array().unwrap().iter().map(|row| &row["changes"]).collect::<Vec<_>>())
        };
        import("").await;
        import("time_zone=America/Los_Angeles").await;
        assert_eq!(import("time_zone=Asia/Seoul&update_edited=true").await, changes, "{name}");
        assert_eq!(import("time_zone=Asia/Seoul").await, json!([]), "{name}");
        import("time_zone=Europe/Paris").await;
    }
    succeeds(&mut on(&app.database, &["check"]));
}
