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
        eventually("a report to wait", async || (app.database.waiting_for_locks().await > 0).then_some(())).await;
        for _ in 0..20 {
            assert_eq!(cup.get("/standings").await["status"], "in_progress");
        }
        assert_eq!(app.database.waiting_for_locks().await, 1);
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

#[tokio::test]
async fn results_build_on_what_another_instance_stored_and_not_on_one_whose_commit_failed() {
    let (app, cup) = Cup::start(16, json!({"stages": [swiss(1, 4)]})).await;
    let other = app.another().await;
    let (elsewhere, round) = (cup.by(&cup.owner.at(&other.url)), cup.seat().await);
    let tables = list(&round["tables"]);
    cup.report_by_form(&tables[0]).await;
    let failing = "CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
        CREATE CONSTRAINT TRIGGER fail AFTER UPDATE ON tournaments INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION fail()";
    app.database.execute(failing).await;
    cup.send_result(&tables[1], &[21, 18, 15, 12]).await.problem(503, "unavailable");
    app.database.execute("DROP TRIGGER fail ON tournaments").await;
    elsewhere.report_by_form(&tables[2]).await;
    cup.report_by_form(&tables[3]).await;

    let standings = cup.standings().await;
    let played = list(&standings).iter().filter(|line| line["tables_played"] == 1).map(|line| text(&line["name"]));
    let mut played: Vec<_> = played.collect();
    played.sort_unstable();
    assert_eq!(played, seated(&json!({"tables": [tables[0], tables[2], tables[3]]})));
}
