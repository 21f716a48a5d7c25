//! Jester's Rebellion: replays, and stored matches in every mode.

mod casual;
mod corrections;
mod deadlines;
mod online;
mod replay;
mod scorekeeping;
mod secrecy;
mod statistics;

use serde_json::{Value, json};

use crate::support::{Client, Reply, TestApp, text};

/// The rulebook's example, in which seat 1 has to discard.
const EXAMPLE: [&str; 2] = ["K K N C S J K", "C N J S C K S"];

/// The lines of `cases/rebellion.jsonl`.
fn cases() -> Vec<Value> {
    include_str!("../cases/rebellion.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn class(letter: &str) -> &'static str {
    ["king", "noble", "scholar", "citizen", "jester"]["KNSCJ".find(letter).unwrap()]
}

/// Turns one row a seat into rounds.
fn rounds(rows: &[&str]) -> Vec<Vec<&'static str>> {
    let rows: Vec<Vec<_>> = rows.iter().map(|row| row.split(' ').map(class).collect()).collect();
    (0..rows[0].len()).map(|round| rows.iter().map(|row| row[round]).collect()).collect()
}

fn example(discard: &str) -> Value {
    json!({"rounds": rounds(&EXAMPLE), "discards": [{"seat": 1, "card": discard}]})
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is not a list"))
}

async fn host() -> (TestApp, Client) {
    let app = TestApp::start().await;
    let host = app.user("host").await;
    (app, host)
}

/// A casual match, with a client for its owner and for each person in it.
struct Table {
    path: String,
    owner: Client,
    players: Vec<Client>,
}

impl Table {
    async fn open(owner: &Client, new: Value) -> Self {
        let created = owner.post("/v1/matches", new).await.expect(201);
        let players =
            list(&created["join_links"]).iter().map(|link| owner.bearing(text(&link["seat_token"]))).collect();
        Self { path: format!("/v1/matches/{}", text(&created["id"])), owner: owner.clone(), players }
    }

    async fn of(owner: &Client, mode: &str, players: usize) -> Self {
        Self::open(owner, json!({"mode": mode, "seats": vec![json!({}); players]})).await
    }

    fn at(&self, rest: &str) -> String {
        format!("{}/{rest}", self.path)
    }

    async fn view(&self, viewer: &Client) -> Value {
        viewer.get(&self.path).await.expect(200)
    }

    async fn put(&self, rest: &str, body: Value) -> Reply {
        self.owner.put(&self.at(rest), body).await
    }

    /// The owner, having just read the match.
    async fn up_to_date(&self) -> Client {
        self.owner.header("if-match", self.owner.get(&self.path).await.header("etag"))
    }

    async fn play(&self, person: usize, choice: Value) -> Reply {
        self.players[person].post(&self.at("moves"), choice).await
    }

    /// Seals these rows in set 1. The last seat goes first, so that a spy's neighbour has sealed.
    async fn play_rows(&self, rows: &[&str]) {
        for (round, cards) in (1..).zip(rounds(rows)) {
            for (seat, card) in cards.iter().enumerate().rev() {
                self.play(seat, json!({"set": 1, "round": round, "card": card})).await.expect(200);
            }
        }
    }

    /// Has every person make legal moves until the match is over, and gives the owner's view of it.
    async fn play_out(&self) -> Value {
        for (step, person) in (0..self.players.len()).cycle().enumerate().take(2000) {
            let mut view = self.view(&self.players[person]).await;
            while let moves @ [_, ..] = list(&view["you"]["legal_moves"]) {
                view = self.play(person, moves[step % moves.len()].clone()).await.expect(200);
            }
            if view["status"] == "finished" {
                return self.view(&self.owner).await;
            }
        }
        panic!("the match is stuck: {}", self.view(&self.owner).await);
    }

    /// Asserts that the exported record replays to what is stored.
    async fn assert_equals_its_replay(&self) {
        let record = self.owner.get(&self.at("record")).await.expect(200);
        let replay = self.owner.post("/v1/rebellion/replay", record).await.expect(200);
        let stored = self.view(&self.owner).await;
        for field in ["status", "sets", "placings"] {
            assert_eq!(replay[field], stored[field], "{field}");
        }
    }
}
