//! Playing with no WebSocket, and physical tables.

use serde_json::{Value, json};
use tokio::time::sleep;

use super::{
    socket::Clock,
    table::{HUMAN, Table},
};
use crate::support::{Client, TestApp, assert_includes};

async fn sample_clock(player: &Client, table: &Table, clock: Clock) {
    let mut answer = player.post(&table.at("/clock"), json!({})).await.expect(200);
    for _ in 0..8 {
        let pong = json!({"ping": answer["ping"], "client_ms": clock.now()});
        answer = player.post(&table.at("/clock"), pong).await.expect(200);
    }
    assert!(answer["rtt_ms"].as_f64().unwrap() > 0.0);
}

async fn poll_until(player: &Client, table: &Table, done: impl Fn(&Value) -> bool) -> Value {
    let mut game = player.get(&table.at("/live")).await.expect(200);
    for _ in 0..10 {
        if done(&game) {
            return game;
        }
        game = player.get(&table.at(&format!("/live?after={}", game["version"]))).await.expect(200);
    }
    panic!("the game stays at {game}");
}

/// Seat 0 flips the first card through `flipper`, and seat 1 rings it through `ringer`.
pub async fn play_a_card(table: &Table, flipper: &Client, ringer: &Client) {
    let (flips, rings, clock) = (table.at("/flips"), table.at("/rings"), Clock::ahead_by(-3.0));
    sample_clock(ringer, table, clock).await;
    ringer.post(&table.at("/clock"), json!({"ping": 1, "client_ms": 0})).await.problem(409, "bell_unknown_ping");
    ringer.post(&flips, json!({"contest": 1})).await.problem(409, "bell_not_your_turn");
    ringer.post(&rings, json!({"contest": 1})).await.problem(409, "bell_no_such_contest");

    let flip = async || flipper.post(&flips, json!({"contest": 1})).await.expect(200);
    let (game, receipt) = tokio::join!(poll_until(ringer, table, |game| game["open"].is_object()), flip());
    assert_eq!((&receipt["receipt"], &game["open"]["card"]), (&json!("accepted"), &game["table"][0]));
    assert_eq!(flip().await["receipt"], "already_flipped");

    let shown_at = clock.now();
    sleep(HUMAN).await;
    let ring = json!({"contest": 1, "shown_at_ms": shown_at, "pressed_at_ms": shown_at + 125.0});
    assert_eq!(ringer.post(&rings, ring.clone()).await.expect(200), json!({"receipt": "accepted"}));
    assert_eq!(ringer.post(&rings, ring).await.expect(200), json!({"receipt": "repeated"}));

    let game = poll_until(flipper, table, |game| game["last_verdict"].is_object()).await;
    let verdict = json!({"outcome": "false_alarm", "first": 1, "evidence": {"rings": [{"seat": 1, "claim_ms": 125}]}});
    assert_includes(&game, &json!({"last_verdict": verdict, "seats": [{"owes": 0}, {"owes": 1}], "turn": 1}));
}

#[tokio::test]
async fn a_client_with_only_http_flips_samples_its_clock_and_rings() {
    let app = TestApp::start().await;
    let table = Table::start(&app.nobody(), json!({})).await;
    app.nobody().post(&table.at("/rings"), json!({"contest": 1})).await.problem(401, "unauthenticated");
    play_a_card(&table, table.host(), &table.players[1].client).await;
}

#[tokio::test]
async fn at_a_physical_table_herald_names_the_first_ring_and_the_players_call_it() {
    let app = TestApp::start().await;
    let table = Table::start(&app.nobody(), json!({"cards": "physical"})).await;
    let (host, bo, clock) = (table.host(), &table.players[1].client, Clock::ahead_by(7.0));
    host.post(&table.at("/flips"), json!({"contest": 1})).await.problem(409, "bell_wrong_mode");
    sample_clock(bo, &table, clock).await;

    for (contest, call, outcome) in [(1, "due", "won"), (2, "not_due", "false_alarm"), (3, "accident", "void")] {
        bo.post(&table.at("/rings"), json!({"contest": contest, "pressed_at_ms": clock.now()})).await.expect(200);
        let game = poll_until(host, &table, |game| game["last_verdict"]["contest"] == contest).await;
        let verdict =
            json!({"first": 1, "card": null, "outcome": "awaiting_call", "evidence": {"rings": [{"time_ms": 0}]}});
        assert_includes(&game, &json!({"open": null, "table": [], "last_verdict": verdict}));

        let path = table.at(&format!("/verdicts/{contest}/call"));
        app.nobody().put(&path, json!({"call": call})).await.problem(401, "unauthenticated");
        assert_eq!(bo.put(&path, json!({"call": call})).await.expect(200)["outcome"], outcome);
    }
    bo.put(&table.at("/verdicts/1/call"), json!({"call": "not_due"})).await.problem(409, "bell_already_called");
    let stats = bo.get(&table.at("/statistics")).await.expect(200);
    assert_includes(&stats["items"][1], &json!({"rings": 3, "wins": 1, "false_alarms": 1, "reactions": []}));

    host.post(&table.at("/end"), json!({"cards": [200, 200]})).await.problem(422, "invalid_field");
    let ended = host.post(&table.at("/end"), json!({"cards": [12, 30]})).await.expect(200);
    assert_includes(&ended, &json!({"status": "finished", "winners": [1]}));
    host.get(&table.at("/record")).await.problem(409, "bell_wrong_mode");
}
