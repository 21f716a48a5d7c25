//! `/metrics`

use serde_json::json;

use crate::support::{Client, TestApp, eventually, text};

/// The value of the sample whose name and labels are these.
async fn value(client: &Client, sample: &str) -> Option<f64> {
    let page = client.get("/metrics").await.text();
    page.lines().find_map(|line| line.strip_prefix(sample)?.strip_prefix(' ')?.parse().ok())
}

#[tokio::test]
async fn requests_streams_jobs_and_connections_are_counted() {
    let app = TestApp::start().await;
    let (owner, nobody) = (app.user("owner").await, app.nobody());
    let new = json!({"seats": [{}, {}], "options": {"move_seconds": 60}});
    let id = owner.post("/v1/matches", new).await.expect(201)["id"].take();
    for _ in 0..3 {
        nobody.get(&format!("/v1/matches/{}", uuid::Uuid::new_v4())).await.expect(404);
    }
    nobody.get("/v1/made-up").await.expect(404);
    let by_pattern = r#"herald_request_seconds_count{method="GET",route="/v1/matches/{id}",status="404"}"#;
    assert_eq!(value(&nobody, by_pattern).await, Some(3.0));
    let page = nobody.get("/metrics").await.text();
    assert!(page.ends_with("# EOF\n") && !page.contains("made-up"), "{page}");
    assert!(value(&nobody, "herald_database_connections").await >= Some(1.0));

    let stream = owner.events(&format!("/v1/matches/{}/stream", text(&id))).await;
    assert_eq!(value(&nobody, "herald_open_streams").await, Some(1.0));
    drop(stream);
    app.advance(chrono::TimeDelta::seconds(61));
    let deadlines = r#"herald_jobs_total{kind="match_deadline",outcome="done"}"#;
    eventually("the deadline", async || value(&nobody, deadlines).await).await;
    eventually("the stream's end", async || value(&nobody, "herald_open_streams").await.filter(|&n| n == 0.0)).await;
}

#[tokio::test]
async fn a_metrics_token_keeps_others_out() {
    let app = TestApp::with(|settings| settings.metrics_token = Some("for prometheus".into())).await;
    app.nobody().get("/metrics").await.problem(401, "unauthenticated");
    app.user("owner").await.get("/metrics").await.problem(401, "unauthenticated");
    app.nobody().bearing("for prometheus").get("/metrics").await.expect(200);
}
