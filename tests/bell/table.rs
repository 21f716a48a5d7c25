//! A game with players at it.

use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::sleep;

use super::socket::{Clock, Socket};
use crate::support::{Client, text};

/// Long enough that a ring is no false start.
pub const HUMAN: Duration = Duration::from_millis(130);

pub struct Player {
    pub id: String,
    pub client: Client,
    socket_path: String,
}

impl Player {
    pub fn admitted(via: &Client, you: &Value) -> Self {
        let (id, socket_path) = (text(&you["player_id"]).into(), text(&you["socket_path"]).into());
        Self { id, client: via.bearing(text(&you["seat_token"])), socket_path }
    }

    pub async fn connect_at(&self, url: &str) -> Socket {
        let mut socket = Socket::open(url, &self.socket_path, Clock::ahead_by(5.0)).await.unwrap();
        assert_eq!(socket.next("welcome").await["player_id"], self.id);
        socket
    }

    pub async fn connect(&self) -> Socket {
        self.connect_at(&self.client.url).await
    }
}

/// A started game of two guests. The first is its host.
pub struct Table {
    pub path: String,
    pub players: [Player; 2],
}

impl Table {
    /// Unless `options` say otherwise, nothing happens until a player acts.
    pub async fn start(nobody: &Client, options: Value) -> Self {
        let mut all =
            json!({"countdown_ms": 0, "verdict_pause_ms": 0, "ring_window_ms": 60_000, "turn_limit_ms": 60_000});
        all.as_object_mut().unwrap().extend(options.as_object().unwrap().clone());
        let game = nobody.post("/v1/bell/games", json!({"player_name": "하늘", "options": all})).await.expect(201);
        let joined = nobody.post(text(&game["join_path"]), json!({"name": "Bo"})).await.expect(201);
        let table = Self {
            path: format!("/v1/bell/games/{}", text(&game["id"])),
            players: [&game, &joined].map(|admission| Player::admitted(nobody, &admission["you"])),
        };
        table.host().post(&table.at("/start"), json!({})).await.expect(200);
        table
    }

    pub fn host(&self) -> &Client {
        &self.players[0].client
    }

    pub fn at(&self, suffix: &str) -> String {
        format!("{}{suffix}", self.path)
    }

    pub async fn connect(&self) -> [Socket; 2] {
        [self.players[0].connect().await, self.players[1].connect().await]
    }
}

/// The player whose turn it is flips, and both see the card.
pub async fn flip(sockets: &mut [Socket; 2], contest: usize) -> Value {
    sockets[(contest - 1) % 2].send(json!({"type": "flip", "contest": contest}));
    let is_it = |card: &Value| card["contest"] == contest;
    let cards = [sockets[0].next_where("card", is_it).await, sockets[1].next_where("card", is_it).await];
    assert_eq!(cards[0]["card"], cards[1]["card"]);
    cards[0].clone()
}

pub fn ring(socket: &Socket, contest: usize, reaction_ms: f64) {
    let now = socket.clock.now();
    socket.send(json!({"type": "ring", "contest": contest, "shown_at_ms": now - reaction_ms, "pressed_at_ms": now}));
}

pub async fn verdict(socket: &mut Socket, contest: usize) -> Value {
    socket.next_where("verdict", |message| message["verdict"]["contest"] == contest).await["verdict"].take()
}

/// Flips a card that only `seat` rings, and gives the verdict.
pub async fn lone_ring(sockets: &mut [Socket; 2], contest: usize, seat: usize) -> Value {
    flip(sockets, contest).await;
    sleep(HUMAN).await;
    ring(&sockets[seat], contest, 120.0);
    let verdict = verdict(&mut sockets[0], contest).await;
    assert_eq!(verdict["first"], seat);
    verdict
}

/// Seat 1 reacts 15 ms faster, but rings second. A stalled machine may clamp a ring or make it late, so this plays
/// on from the first card until a contest has both rings as they were claimed.
pub async fn close_race(sockets: &mut [Socket; 2]) -> Value {
    for contest in 1..49 {
        flip(sockets, contest).await;
        sleep(HUMAN).await;
        ring(&sockets[0], contest, 125.0);
        sockets[0].next_where("ring_receipt", |receipt| receipt["contest"] == contest).await;
        ring(&sockets[1], contest, 110.0);
        let verdict = verdict(&mut sockets[0], contest).await;
        let rings = verdict["evidence"]["rings"].as_array().unwrap();
        if rings.len() == 2 && rings.iter().all(|ring| ring["flags"] == json!([])) {
            return verdict;
        }
    }
    panic!("no contest had two rings in time");
}
