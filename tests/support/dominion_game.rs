//! A game of Dominion, from its player's side.

use serde_json::{Value, json};

use super::{Client, Reply, text};

pub struct DominionGame {
    pub client: Client,
    pub path: String,
    /// The last answer that had the game.
    pub seen: Value,
}

impl DominionGame {
    /// A guest goes on with the game's token.
    pub async fn start(client: &Client, new: Value) -> Self {
        let mut seen = client.post("/v1/dominion/games", new).await.expect(201);
        let token = seen.as_object_mut().unwrap().remove("token");
        let client = token.map_or_else(|| client.clone(), |token| client.bearing(text(&token)));
        Self { client, path: format!("/v1/dominion/games/{}", text(&seen["id"])), seen }
    }

    pub fn offered(&self) -> Vec<&str> {
        self.seen["decision"]["choices"].as_array().into_iter().flatten().map(|choice| text(&choice["id"])).collect()
    }

    pub async fn get(&self, ending: &str) -> Value {
        self.client.get(&format!("{}{ending}", self.path)).await.expect(200)
    }

    pub async fn post(&self, route: &str, body: Value) -> Reply {
        self.client.post(&format!("{}/{route}", self.path), body).await
    }

    /// An undo, a hint or giving up.
    pub async fn ask(&mut self, route: &str) -> &Value {
        self.seen = self.post(route, json!({"version": self.seen["version"]})).await.expect(200);
        &self.seen
    }

    pub async fn choose(&mut self, choice: &str) -> &Value {
        self.seen = self.post("choices", json!({"version": self.seen["version"], "choice": choice})).await.expect(200);
        &self.seen
    }

    /// Makes the first of these choices that is offered, or else the last that is.
    pub async fn prefer(&mut self, liked: &[&str]) {
        let offered = self.offered();
        let choice = liked.iter().find(|choice| offered.contains(choice)).or(offered.last()).unwrap().to_string();
        self.choose(&choice).await;
    }

    pub async fn play_out(&mut self, liked: &[&str]) -> &Value {
        while self.seen["status"] == "in_progress" {
            self.prefer(liked).await;
        }
        &self.seen
    }

    pub async fn play_big_money(&mut self) -> &Value {
        self.play_out(&["buy:Province", "buy:Gold", "buy:Silver"]).await
    }

    pub async fn playtest(&self) -> Value {
        self.client.get(&format!("/v1/dominion/playtests/{}", text(&self.seen["playtest_id"]))).await.expect(200)
    }
}
