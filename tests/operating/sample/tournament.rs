use serde_json::{Value, json};

use super::Sample;
use crate::support::text;

impl Sample {
    /// One tournament to which everything happens, and one whose clock runs. Gives the first one's id.
    pub(super) async fn tournament(&mut self) -> Value {
        let names = ["하늘", "Bo", "Chi \"\\\"", "Dee", "Twice"];
        let stages = json!([{"kind": "swiss", "rounds": 2, "table_size": 2}]);
        let new = json!({"name": "봄 Cup", "mode": "counts", "seed": 1, "entrants": names, "stages": stages});
        let created = self.post("/v1/tournaments", "", new).await;
        let cup = format!("/v1/tournaments/{}", text(&created["id"]));
        let ids: Vec<_> = (0..5).map(|at| text(&created["entrants"][at]["id"])).collect();
        self.prepare(&cup, &ids).await;

        self.post(&cup, "/rounds", json!({})).await;
        self.post(&cup, "/rounds/1/undo", json!({})).await;
        self.post(&cup, "/rounds", json!({})).await;
        let round = self.post(&cup, "/rounds/1/reseat", json!({"seed": 2})).await;
        let swapped = [0, 1].map(|table| &round["tables"][table]["seats"][0]["entrant_id"]);
        self.post(&cup, "/rounds/1/swaps", json!({"entrant_ids": swapped})).await;
        self.post(&cup, "/rounds/1/clock", json!({"action": "start", "minutes": 50})).await;
        self.post(&cup, "/rounds/1/clock", json!({"action": "pause"})).await;
        let first = self.finish(&round["tables"][0]).await;
        self.overruling().put(&first, "/result", json!({"cards": [9, 20], "reason": "Misread"})).await;
        self.post(&cup, "/rounds/1/tables/2/abandon", json!({})).await;
        for entrant in &ids[..2] {
            self.post(&cup, "/penalties", json!({"entrant_id": entrant, "points": 0.5, "reason": "Late"})).await;
        }
        self.delete(&cup, "/penalties/1").await;
        self.post(&cup, "/close", json!({})).await;
        self.post(&cup, "/reopen", json!({})).await;
        for table in self.post(&cup, "/rounds", json!({})).await["tables"].as_array().unwrap() {
            self.finish(table).await;
        }
        self.read(&cup, &["", "/standings", "/rounds", "/entrants", "/penalties", "/staff", "/audit?limit=200"]);

        let running = self.create("/v1/tournaments", json!({"name": "Running", "entrants": ["Bo", "Eun"]})).await;
        self.post(&running, "/rounds", json!({})).await;
        self.post(&running, "/rounds/1/clock", json!({"action": "start", "minutes": 500_000})).await;
        self.read(&running, &["", "/export"]);
        created["id"].clone()
    }

    async fn prepare(&self, cup: &str, ids: &[&str]) {
        self.owner.patch(cup, json!({"visibility": "public"})).await.expect(200);
        self.put(cup, "/staff/Bo", json!({"role": "scorekeeper"})).await;
        self.post(cup, "/sign-up-link", json!({})).await;
        let change = json!({"name": "Dee Dee", "keep_apart": ["Seoul"], "player_id": null});
        self.owner.patch(&format!("{cup}/entrants/{}", ids[3]), change).await.expect(200);
        self.post(cup, &format!("/entrants/{}/drop", ids[4]), json!({})).await;
        self.delete(cup, &format!("/entrants/{}", ids[4])).await;
        let pass = self.post(cup, &format!("/entrants/{}/token", ids[0]), json!({})).await;
        self.post("/v1/claims", "", json!({"seat_token": pass["seat_token"]})).await;
        self.owner.patch("/v1/record", json!({"public": true})).await.expect(200);
        self.put(cup, "/seeding", json!({"order": ids[..4]})).await;
    }

    async fn finish(&mut self, table: &Value) -> String {
        let path = format!("/v1/matches/{}", text(&table["match_id"]));
        self.put(&path, "/result", json!({"cards": [20, 9]})).await;
        self.read(&path, &["", "/history"]);
        path
    }
}
