//! Seasons, and what their tournaments have from them.

mod finals;
mod membership;
mod staff;
mod table;
mod webhooks;

use serde_json::{Value, json};

use super::{Cup, list};
use crate::support::{Client, TestApp, text};

/// A season in the hands of its owner.
struct Season {
    owner: Client,
    id: String,
    path: String,
}

impl Season {
    async fn start(settings: Value) -> (TestApp, Self) {
        let app = TestApp::with(|settings| settings.allow_private_webhooks = true).await;
        let season = Self::create(&app.user("owner").await, settings).await;
        (app, season)
    }

    async fn create(owner: &Client, mut settings: Value) -> Self {
        settings["name"] = "2027".into();
        let id = text(&owner.post("/v1/seasons", settings).await.expect(201)["id"]).to_owned();
        Self { owner: owner.clone(), path: format!("/v1/seasons/{id}"), id }
    }

    fn at(&self, rest: &str) -> String {
        format!("{}{rest}", self.path)
    }

    /// A tournament of one table, with these names in this order.
    async fn cup(&self, names: &[&str]) -> Cup {
        Cup::create(&self.owner, 0, json!({"season_id": self.id, "entrants": names})).await
    }

    /// The same, played to its end. Gives the table too.
    async fn play(&self, names: &[&str], cards: &[u8]) -> (Cup, Value) {
        let cup = self.cup(names).await;
        let table = cup.seat().await["tables"][0].take();
        cup.report(&table, cards).await;
        (cup, table)
    }

    async fn standings(&self) -> Value {
        self.owner.get(&self.at("/standings")).await.expect(200)["items"].take()
    }

    /// The standings in one line.
    async fn table(&self) -> String {
        let write =
            |line: &Value| format!("{} {} {}", line["rank"], text(&line["name"]), line["points"].as_f64().unwrap());
        list(&self.standings().await).iter().map(write).collect::<Vec<_>>().join(", ")
    }
}
