use futures_util::future::join_all;

use super::*;
use crate::support::eventually;

#[tokio::test]
async fn a_crowd_that_waits_for_its_tournament_leaves_the_connections_to_others() {
    let app = TestApp::with(|settings| (settings.threads, settings.pool_size) = (1, 2)).await;
    let cup = Cup::create(&app.user("owner").await, 24, json!({"stages": [swiss(1, 4)]})).await;
    let round = cup.seat().await;
    let blocker = app.database.connect().await;
    blocker.batch_execute("BEGIN; SELECT FROM streams WHERE kind = 'tournament' FOR NO KEY UPDATE").await.unwrap();

    let crowd = join_all(list(&round["tables"]).iter().map(|table| cup.report_by_form(table)));
    let bystander = async {
        let waiting = "pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
        eventually("a report to wait", async || (app.database.count(waiting).await > 0).then_some(())).await;
        for _ in 0..20 {
            assert_eq!(cup.get("/standings").await["status"], "running");
        }
        assert_eq!(app.database.count(waiting).await, 1);
        blocker.batch_execute("COMMIT").await.unwrap();
    };
    tokio::join!(crowd, bystander);
    assert_eq!(cup.get("/standings").await["status"], "finished");
}

#[tokio::test]
async fn standings_that_are_polled_follow_a_change_on_another_instance_at_once() {
    let (app, cup) = Cup::start(4, json!({"visibility": "public"})).await;
    let (other, path) = (app.another().await, cup.at("/standings"));
    let before = other.nobody().get(&path).await;
    let poller = other.nobody().header("if-none-match", before.header("etag"));
    assert_eq!(other.nobody().get(&path).await.expect(200), before.expect(200));
    poller.get(&path).await.expect(304);

    cup.play().await;
    assert_eq!(poller.get(&path).await.expect(200)["status"], "finished");
    cup.patch("", json!({"visibility": "private"})).await.expect(200);
    poller.get(&path).await.problem(404, "not_found");
}
