use chrono::TimeDelta;

use super::*;
use crate::support::{assert_includes, eventually};

#[tokio::test]
async fn a_deadline_survives_a_restart_and_fires_once_on_two_instances() {
    let (app, host) = host().await;
    let mut table = Table::open(&host, json!({"seats": [{}, {}], "options": {"move_seconds": 200}})).await;
    let waiting = table.play(0, json!({"set": 1, "round": 1, "card": "king"})).await.expect(200)["waiting_for"].clone();
    assert!(waiting[0]["deadline"].is_string(), "{waiting}");

    let app = app.restart().await;
    let _second = app.another().await;
    table.owner = host.at(&app.url);
    assert_eq!(table.view(&table.owner).await["waiting_for"], waiting);
    let timeout = |round, seat| json!({"set": 1, "round": round, "seat": seat, "reason": "timeout"});
    for (next_round, marked) in [(2, vec![timeout(1, 1)]), (3, vec![timeout(1, 1), timeout(2, 0), timeout(2, 1)])] {
        app.advance(TimeDelta::seconds(201));
        let moved =
            async || Some(table.view(&table.owner).await).filter(|view| view["current"]["next_round"] == next_round);
        assert_eq!(eventually("Herald's move", moved).await["stand_in_moves"], json!(marked));
    }
    let history = table.owner.get(&table.at("history")).await.expect(200);
    let heralds = json!({"actor": {"kind": "herald"}, "event": {"stand_in": "timeout"}});
    assert_includes(&history["items"], &json!([{}, {"actor_name": "Player 1"}, heralds, heralds, heralds]));
}

#[tokio::test]
async fn a_round_that_is_played_in_time_gives_the_next_its_full_time() {
    let (app, host) = host().await;
    let table = Table::open(&host, json!({"seats": [{}, {}], "options": {"move_seconds": 200}})).await;
    let first_deadline = app.database.connect().await.query_one("SELECT run_at::text FROM jobs", &[]).await.unwrap();
    app.advance(TimeDelta::seconds(150));
    table.play_rows(&["K", "N"]).await;
    app.advance(TimeDelta::seconds(60));

    let set_again = format!("jobs WHERE claim IS NULL AND run_at > '{}'", first_deadline.get::<_, String>(0));
    eventually("the job to be set again", async || (app.database.count(&set_again).await == 1).then_some(())).await;
    assert_includes(&table.view(&host).await, &json!({"version": 3, "stand_in_moves": []}));
}

#[tokio::test]
async fn an_untimed_first_round_waits_for_everyone_and_then_the_clock_runs() {
    let (app, host) = host().await;
    let options = json!({"move_seconds": 200, "untimed_first_round": true});
    let table = Table::open(&host, json!({"seats": [{}, {}], "options": options})).await;
    let view = table.play(0, json!({"set": 1, "round": 1, "card": "king"})).await.expect(200);
    assert_eq!(view["waiting_for"], json!([{"seat": 1, "action": "seal", "deadline": null}]));

    app.advance(TimeDelta::seconds(201));
    table.play(1, json!({"set": 1, "round": 1, "card": "noble"})).await.expect(200);
    app.advance(TimeDelta::seconds(201));
    let moved = async || Some(table.view(&host).await).filter(|view| view["current"]["next_round"] == 3);
    assert_includes(&eventually("Herald's moves", moved).await["stand_in_moves"], &json!([{"round": 2}, {"round": 2}]));
}
