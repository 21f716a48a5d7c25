//! A public Swiss tournament at tables of four, whose results come in one by one.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::{
    support::{Client, text},
    tournaments::report,
};

pub struct Swiss {
    pub id: String,
    pub owner: Client,
    pub round: u8,
    /// The tables that have no result yet.
    playing: Vec<Value>,
}

impl Swiss {
    /// It has seated its first round.
    pub async fn start(owner: &Client, entrants: usize) -> Self {
        let entrants: Vec<_> = (1..=entrants.next_multiple_of(4)).map(|number| format!("참가자 {number}")).collect();
        let stages = json!([{"kind": "swiss", "rounds": 8, "table_size": 4}]);
        let new = json!({
            "name": "Open", "entrants": entrants, "mode": "counts", "stages": stages, "visibility": "public", "seed": 1,
        });
        let id = text(&owner.post("/v1/tournaments", new).await.expect(201)["id"]).to_owned();
        let mut swiss = Self { id, owner: owner.clone(), round: 0, playing: Vec::new() };
        swiss.seat().await;
        swiss
    }

    pub fn path(&self, rest: &str) -> String {
        format!("/v1/tournaments/{}{rest}", self.id)
    }

    /// The header with which the owner's browser is signed in.
    pub fn cookie(&self) -> String {
        format!("cookie: herald_session={}\r\n", self.owner.token.as_ref().unwrap())
    }

    pub async fn seat(&mut self) {
        self.round += 1;
        let mut round = self.owner.post(&self.path("/rounds"), json!({"number": self.round})).await.expect(201);
        self.playing = serde_json::from_value(round["tables"].take()).unwrap();
    }

    pub fn is_playing(&self) -> bool {
        !self.playing.is_empty()
    }

    /// Reports one table, and gives the time that it took.
    pub async fn report(&mut self) -> Duration {
        let (table, started) = (self.playing.pop().unwrap(), Instant::now());
        report(&self.owner, &table, self.playing.len()).await;
        started.elapsed()
    }

    pub async fn finish_round(&mut self) {
        while self.is_playing() {
            self.report().await;
        }
    }
}
