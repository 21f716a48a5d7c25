use chrono::TimeDelta;
use serde_json::json;

use super::Sample;
use crate::support::{TestApp, eventually, text};

impl Sample {
    /// An event with an announcement, a no-show, and a player who drops and comes back.
    pub async fn mishaps(&mut self) {
        let new = json!({"name": "Mishaps", "mode": "counts", "entrants": ["Bo", "Chi", "Dee"], "venue": "마포",
                         "starts_at": "2030-05-04T14:00:00+09:00", "time_zone": "Asia/Seoul"});
        let cup = self.create("/v1/tournaments", new).await;
        let table = self.post(&cup, "/rounds", json!({})).await["tables"][0].take();
        let entrant = |seat: usize| text(&table["seats"][seat]["entrant_id"]);
        self.post(&cup, "/announcements", json!({"text": "Lunch is at 12:30"})).await;
        self.post(&cup, "/rounds/1/no-shows", json!({"entrant_id": entrant(2)})).await;
        self.post(&cup, &format!("/entrants/{}/drop", entrant(1)), json!({})).await;
        self.post(&cup, &format!("/entrants/{}/admit", entrant(1)), json!({})).await;
        self.read(&cup, &["", "/rounds", "/standings"]);
        self.read(&format!("/v1/matches/{}", text(&table["match_id"])), &["", "/history"]);
    }

    pub async fn bell_tournament(&mut self) {
        let season = self.post("/v1/seasons", "", json!({"name": "Bell nights"})).await["id"].take();
        let new = json!({"name": "Bell Night", "game": "bell", "mode": "counts", "entrants": ["하늘", "Bo", "Chi"],
                         "season_id": season});
        let cup = self.create("/v1/tournaments", new).await;
        let table = self.post(&cup, "/rounds", json!({})).await["tables"][0].take();
        self.put(&cup, "/rounds/1/tables/1/result", json!({"cards": [31, 18, 18]})).await;
        self.overruling()
            .put(&cup, "/rounds/1/tables/1/result", json!({"cards": [18, 31, 18], "reason": "Misread"}))
            .await;
        self.read(&cup, &["", "/rounds", "/standings"]);
        self.read(&format!("/v1/bell/games/{}", text(&table["match_id"])), &[""]);
        self.read(&format!("/v1/seasons/{}", text(&season)), &["", "/standings"]);
        self.read("/v1", &["/tournaments?game=bell", "/players?game=bell"]);
    }

    /// An event that runs itself, to which nobody comes. It moves the clock.
    pub async fn deserted_event(&mut self, app: &TestApp) {
        let new = json!({"name": "Deserted", "mode": "online", "entrants": ["Bo", "Chi"], "entry": {},
                         "autopilot": {"grace_seconds": 60}});
        let cup = self.create("/v1/tournaments", new).await;
        self.post(&cup, "/rounds", json!({})).await;
        let next = async || self.owner.get(&cup).await.expect(200)["next_step"]["action"].take();
        eventually("the grace period", async || (next().await == "call_roll").then_some(())).await;
        app.advance(TimeDelta::seconds(61));
        eventually("the roll call", async || (next().await != "call_roll").then_some(())).await;
        self.read(&cup, &["", "/rounds", "/standings"]);
    }
}
