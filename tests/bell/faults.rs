//! Lost connections, restarts and bad frames.

use serde_json::json;
use tokio::time::sleep;
use tokio_tungstenite::tungstenite::{
    Message,
    protocol::frame::{
        Frame,
        coding::{Data, OpCode},
    },
};

use super::table::{HUMAN, Table, flip, lone_ring, ring, verdict};
use crate::support::{TestApp, assert_includes};

#[tokio::test]
async fn a_player_who_reconnects_catches_up_and_a_repeated_ring_counts_once() {
    let app = TestApp::start().await;
    let table = Table::start(&app.nobody(), json!({})).await;
    let mut sockets = table.connect().await;
    let first = lone_ring(&mut sockets, 1, 0).await;
    let card = flip(&mut sockets, 2).await;
    let [mut host, bo] = sockets;
    drop(bo);
    host.next_where("state", |state| state["game"]["seats"][1]["present"] == false).await;

    let mut bo = table.players[1].connect().await;
    let caught_up = json!({"table": [first["card"], card["card"]], "open": {"contest": 2}, "last_verdict": first});
    assert_includes(&bo.next("state").await["game"], &caught_up);
    sleep(HUMAN).await;
    ring(&bo, 2, 120.0);
    assert_eq!(bo.next("ring_receipt").await["receipt"], "accepted");

    let mut again = table.players[1].connect().await;
    assert_eq!(bo.next("closed").await["code"], 4001);
    ring(&again, 2, 101.0);
    assert_eq!(again.next("ring_receipt").await["receipt"], "repeated");
    assert_includes(&verdict(&mut host, 2).await["evidence"]["rings"], &json!([{"seat": 1, "claim_ms": 120}]));
}

#[tokio::test]
async fn a_restart_voids_the_open_contest_without_penalty_and_the_game_goes_on() {
    let app = TestApp::start().await;
    let table = Table::start(&app.nobody(), json!({})).await;
    let mut sockets = table.connect().await;
    lone_ring(&mut sockets, 1, 0).await;
    flip(&mut sockets, 2).await;
    let app = app.restart().await;
    assert_eq!(sockets[1].next("closed").await["code"], 1012);
    assert_eq!(app.database.count("bell_leases").await, 0, "a clean stop lets go of the lease");

    let mut sockets = [table.players[0].connect_at(&app.url).await, table.players[1].connect_at(&app.url).await];
    let voided =
        json!({"open": null, "last_verdict": {"contest": 2, "outcome": "void"}, "seats": [{"owes": 1}, {"owes": 0}]});
    assert_includes(&sockets[1].next("state").await["game"], &voided);
    ring(&sockets[1], 2, 200.0);
    assert_eq!(sockets[1].next("ring_receipt").await["receipt"], "late");
    lone_ring(&mut sockets, 3, 1).await;
}

#[tokio::test]
async fn a_flood_or_an_oversized_frame_closes_that_socket_alone() {
    let app = TestApp::start().await;
    let table = Table::start(&app.nobody(), json!({})).await;
    let host = table.players[0].connect().await;
    let fragment = |kind, last| Message::Frame(Frame::message(vec![b' '; 600], OpCode::Data(kind), last));
    for (frames, code) in [
        (vec![Message::text(" ".repeat(1025))], 1009),
        (vec![fragment(Data::Text, false), fragment(Data::Continue, true)], 1009),
        (vec![Message::binary(vec![1])], 1003),
        (vec![Message::text(r#"{"type": "ring", "contest": 9}"#); 2000], 1008),
        (vec![Message::Pong(Vec::new().into()); 2000], 1008),
    ] {
        let mut bo = table.players[1].connect().await;
        frames.into_iter().for_each(|frame| drop(bo.outbox.send(frame)));
        assert_eq!(bo.next("closed").await["code"], code);
    }
    lone_ring(&mut [host, table.players[1].connect().await], 1, 0).await;
}

#[tokio::test]
async fn a_message_that_cannot_be_read_gets_an_error_and_the_socket_stays_open() {
    let app = TestApp::start().await;
    let table = Table::start(&app.nobody(), json!({})).await;
    let mut sockets = table.connect().await;
    for (message, code) in [
        ("{", "malformed_json"),
        (r#"{"type": "shout"}"#, "invalid_field"),
        (r#"{"type": "ring"}"#, "missing_field"),
        (r#"{"type": "flip", "contest": 1, "card": "king"}"#, "unknown_field"),
        (r#"{"type": "pong", "ping": 1, "client_ms": 1e300}"#, "invalid_field"),
        (r#"{"type": "flip", "contest": 4294967295}"#, "bell_no_such_contest"),
    ] {
        sockets[0].outbox.send(Message::text(message)).unwrap();
        assert_eq!(sockets[0].next("error").await["code"], code, "{message}");
    }
    lone_ring(&mut sockets, 1, 0).await;
}

#[tokio::test]
async fn deleting_a_live_game_closes_its_sockets() {
    let app = TestApp::start().await;
    let table = Table::start(&app.nobody(), json!({})).await;
    let mut bo = table.players[1].connect().await;
    table.host().delete(&table.path).await.expect(204);
    assert!([1012, 4003].map(|code| json!(code)).contains(&bo.next("closed").await["code"]));
    assert_eq!(app.database.count("events").await, 0);
}
