//! A little of everything that Herald stores, made through its API.

mod bell;
mod club;
mod dominion;
mod matches;
mod mishaps;
mod tournament;

use serde_json::{Value, json};

pub use self::bell::interrupted_game;
use crate::support::{Client, PASSWORD, Receiver, eventually, text};

pub const OWNER: &str = "하늘";

/// The client of the account that owns it all, and the paths that read it back.
pub struct Sample {
    pub owner: Client,
    pub paths: Vec<String>,
}

impl Sample {
    /// Herald must allow private webhooks. None is left active, and no delivery is left to make.
    pub async fn make(nobody: &Client) -> Self {
        let mut sample = Self { owner: nobody.sign_up(OWNER).await, paths: Vec::new() };
        let (helper, gone) = (nobody.sign_up("Bo").await, nobody.sign_up("gone").await);
        let tournament = sample.tournament().await;
        sample.casual_matches().await;
        sample.bell_table().await;
        sample.study(&helper, &gone).await;
        sample.solo_session().await;
        sample.dominion_games().await;
        sample.webhook(&tournament).await;
        sample.season(&tournament).await;
        gone.post("/v1/accounts/me/deletion", json!({"password": PASSWORD})).await.expect(204);
        let key = json!({"name": "Projector", "scopes": ["read"]});
        sample.owner.header("idempotency-key", "sample").post("/v1/keys", key).await.expect(201);
        sample
            .read("/v1", &["/accounts/me", "/keys", "/tournaments", "/players", "/record", "/matches", "/bell/games"]);
        sample
    }

    async fn season(&mut self, tournament: &Value) {
        let new = json!({"name": "2027", "best_of": 3, "points_by_place": [10, 7.5], "defaults": {"venue": "마포"}});
        let id = self.post("/v1/seasons", "", new).await["id"].take();
        let (season, cup) = (format!("/v1/seasons/{}", text(&id)), format!("/v1/tournaments/{}", text(tournament)));
        self.put(&season, "/staff/Bo", json!({"role": "door"})).await;
        for season_id in [&id, &Value::Null, &id] {
            self.owner.patch(&cup, json!({"season_id": season_id})).await.expect(200);
        }
        self.owner.patch(&season, json!({"visibility": "unlisted"})).await.expect(200);
        self.read(&season, &["", "/standings", "/tournaments", "/staff", "/events"]);
    }

    async fn webhook(&mut self, tournament: &Value) {
        let receiver = Receiver::start().await;
        let hook = self.create("/v1/webhooks", json!({"tournament_id": tournament, "url": receiver.url})).await;
        self.post(&hook, "/secret", json!({})).await;
        self.post(&format!("/v1/tournaments/{}", text(tournament)), "/close", json!({"abandon_tables": true})).await;
        eventually("the deliveries", async || {
            let deliveries = self.owner.get(&format!("{hook}/deliveries")).await.expect(200);
            deliveries["items"].as_array()?.iter().all(|one| one["next_attempt_at"].is_null()).then_some(())
        })
        .await;
        self.owner.patch(&hook, json!({"active": false})).await.expect(200);
        self.read(&hook, &["", "/deliveries"]);
    }

    fn read(&mut self, path: &str, endings: &[&str]) {
        self.paths.extend(endings.iter().map(|ending| format!("{path}{ending}")));
    }

    /// Gives the path of what was made.
    async fn create(&self, path: &str, body: Value) -> String {
        format!("{path}/{}", text(&self.post(path, "", body).await["id"]))
    }

    async fn post(&self, path: &str, ending: &str, body: Value) -> Value {
        let reply = self.owner.post(&format!("{path}{ending}"), body).await;
        reply.expect(reply.status.clamp(200, 202))
    }

    async fn put(&self, path: &str, ending: &str, body: Value) {
        self.owner.put(&format!("{path}{ending}"), body).await.expect(200);
    }

    async fn delete(&self, path: &str, ending: &str) {
        let reply = self.owner.delete(&format!("{path}{ending}")).await;
        reply.expect(reply.status.clamp(200, 204));
    }

    /// The same, with leave to change what is already in.
    fn overruling(&self) -> Self {
        Self { owner: self.owner.header("if-match", "*"), paths: Vec::new() }
    }
}
