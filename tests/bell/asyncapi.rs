//! The WebSocket's AsyncAPI document.

use serde_json::Value;

use crate::support::TestApp;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../openapi/asyncapi.json");

#[tokio::test]
async fn the_committed_asyncapi_document_is_the_one_that_is_served() {
    let served = TestApp::start().await.nobody().get("/v1/bell/asyncapi.json").await.expect(200);
    if std::env::var_os("HERALD_UPDATE").is_some() {
        std::fs::write(FILE, format!("{served:#}\n")).unwrap();
    }
    let committed: Value = serde_json::from_slice(&std::fs::read(FILE).unwrap()).unwrap();
    assert!(committed == served, "openapi/asyncapi.json is stale. Run this test with HERALD_UPDATE=1.");
}
