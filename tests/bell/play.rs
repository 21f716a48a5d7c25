//! Playing over the WebSocket.

use serde_json::{Value, json};
use tokio::time::sleep;

use super::{
    socket::{Clock, Socket},
    table::{HUMAN, Player, Table, close_race, flip, lone_ring, ring, verdict},
};
use crate::support::{TestApp, assert_includes, text};

#[tokio::test]
async fn a_finished_game_exports_as_a_replay_request_that_gives_the_same_result() {
    let app = TestApp::start().await;
    let table = Table::start(&app.nobody(), json!({"show_sum": true})).await;
    let mut sockets = table.connect().await;
    for contest in 1..49 {
        flip(&mut sockets, contest).await;
        let is_open = |state: &Value| state["game"]["open"]["contest"] == contest;
        let sum = sockets[0].next_where("state", is_open).await["game"]["sum"].as_u64().unwrap();
        // Seat 1 rings every five, and one card by mistake. A false start from all the others closes a card quickly.
        ring(&sockets[0], contest, 0.0);
        if sum % 5 == 0 || contest == 1 {
            sleep(HUMAN).await;
        }
        ring(&sockets[1], contest, if sum % 5 == 0 || contest == 1 { 120.0 } else { 0.0 });
        verdict(&mut sockets[0], contest).await;
    }
    flip(&mut sockets, 49).await;
    let last = sockets[1].next_where("state", |state| state["game"]["status"] == "finished").await;

    let game = app.nobody().get(&table.path).await.expect(200);
    let record = app.nobody().get(&table.at("/record")).await.expect(200);
    let replay = app.nobody().post("/v1/bell/replay", record).await.expect(200);
    let result =
        json!({"status": "finished", "table": replay["table"], "seats": replay["seats"], "winners": replay["winners"]});
    assert_includes(&game, &result);
    assert_includes(&last["game"], &result);

    let verdicts = app.nobody().get(&table.at("/verdicts")).await.expect(200);
    let outcomes = |items: &Value| -> Vec<_> {
        items.as_array().unwrap().iter().map(|item| text(&item["outcome"]).replace("no_ring", "none")).collect()
    };
    let played = outcomes(&verdicts["items"]);
    assert_eq!(played, outcomes(&replay["flips"]));
    assert!(played.contains(&"won".into()) && played[0] == "false_alarm", "{played:?}");
}

#[tokio::test]
async fn the_faster_hand_wins_though_it_rings_second() {
    let app = TestApp::start().await;
    let table = Table::start(&app.nobody(), json!({})).await;
    let verdict = close_race(&mut table.connect().await).await;
    let rings = [125, 110].map(|ms| json!({"claim_ms": ms, "time_ms": ms, "uncertainty_ms": 17}));
    let evidence = json!({"margin_ms": 15, "close_call": true, "rings": rings});
    assert_includes(&verdict, &json!({"first": 1, "sum": null, "evidence": evidence}));
    let arrival = |seat: usize| verdict["evidence"]["rings"][seat]["latest_ms"].as_f64().unwrap();
    assert!(arrival(0) < arrival(1));
}

#[tokio::test]
async fn a_shared_clock_corrects_a_client_that_is_hours_ahead() {
    let app = TestApp::start().await;
    let table = Table::start(&app.nobody(), json!({"timing": "shared_clock"})).await;
    let mut sockets = table.connect().await;
    sockets[1].settle().await;
    flip(&mut sockets, 1).await;
    sleep(HUMAN).await;
    ring(&sockets[1], 1, 0.0);
    let verdict = verdict(&mut sockets[0], 1).await;
    let number = |field: &str| verdict["evidence"]["rings"][0][field].as_f64().unwrap();
    let slack = number("uncertainty_ms") + 1.0;
    assert!((130.0 - slack..=number("latest_ms") + slack).contains(&number("claim_ms")), "{verdict}");
}

#[tokio::test]
async fn one_request_makes_a_game_against_bots_that_plays_on_by_itself() {
    let app = TestApp::start().await;
    let options = json!({"flips": "paced", "pace_ms": 200, "ring_window_ms": 600, "countdown_ms": 0});
    let new = json!({"player_name": "하늘", "bots": vec!["hard"; 4], "start": true, "options": options});
    let game = app.nobody().post("/v1/bell/games", new).await.expect(201);
    let mut socket = Player::admitted(&app.nobody(), &game["you"]).connect().await;
    let rung = socket.next_where("verdict", |message| message["verdict"]["first"].is_number()).await;
    let ring = &rung["verdict"]["evidence"]["rings"][0];
    assert!(ring["seat"] != 0 && (150.0..2000.0).contains(&ring["time_ms"].as_f64().unwrap()), "{ring}");
}

#[tokio::test]
async fn herald_flips_for_a_player_whose_time_is_up() {
    let app = TestApp::start().await;
    let table = Table::start(&app.nobody(), json!({"turn_limit_ms": 200})).await;
    assert_includes(&table.players[1].connect().await.next("card").await, &json!({"contest": 1, "flipped_by": 0}));
}

#[tokio::test]
async fn a_watcher_sees_the_cards_and_cannot_play() {
    let app = TestApp::start().await;
    let table = Table::start(&app.nobody(), json!({})).await;
    let mut watcher = Socket::open(&app.url, &table.at("/socket"), Clock::ahead_by(0.0)).await.unwrap();
    assert_eq!(watcher.next("welcome").await["player_id"], Value::Null);
    watcher.send(json!({"type": "flip", "contest": 1}));
    assert_eq!(watcher.next("error").await["code"], "forbidden");
    let judged = lone_ring(&mut table.connect().await, 1, 1).await;
    assert_eq!(watcher.next("card").await["card"], judged["card"]);
    assert_eq!(verdict(&mut watcher, 1).await, judged);
}

#[tokio::test]
async fn a_socket_takes_a_ticket_and_never_a_seat_token_in_its_url() {
    let app = TestApp::start().await;
    let table = Table::start(&app.nobody(), json!({})).await;
    let path = table.at("/socket");
    let open =
        async |ticket: &str| Socket::open(&app.url, &format!("{path}?ticket={ticket}"), Clock::ahead_by(0.0)).await;
    assert_eq!(open(table.host().token.as_ref().unwrap()).await.err(), Some(401));

    let ticket = table.host().post("/v1/tickets", json!({"path": path})).await.expect(200);
    assert_eq!(open(text(&ticket["ticket"])).await.unwrap().next("welcome").await["player_id"], table.players[0].id);
    app.advance(chrono::TimeDelta::minutes(6));
    assert_eq!(open(text(&ticket["ticket"])).await.err(), Some(401));
    table.host().get(&path).await.problem(400, "bad_request");
}
