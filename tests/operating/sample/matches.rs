use serde_json::json;

use super::Sample;
use crate::support::text;

impl Sample {
    pub(super) async fn casual_matches(&mut self) {
        self.online().await;
        self.score_sheet().await;
        self.reported_by_its_players().await;
        let waiting = json!({"seats": [{}, {"bot": "random"}], "options": {"move_seconds": 86_400}});
        let waiting = self.create("/v1/matches", waiting).await;
        self.read(&waiting, &[""]);
        self.read("/v1/rebellion/statistics", &[""]);
    }

    /// Three Nobles steal, a loser discards, and then one player resigns.
    async fn online(&mut self) {
        let created = self.post("/v1/matches", "", json!({"seats": [{"name": "하늘"}, {}]})).await;
        let path = format!("/v1/matches/{}", text(&created["id"]));
        let players = [0, 1].map(|seat| self.owner.bearing(text(&created["join_links"][seat]["seat_token"])));
        let moves = format!("{path}/moves");
        for (round, cards) in (1..).zip(rounds()) {
            for seat in [1, 0] {
                players[seat].post(&moves, json!({"set": 1, "round": round, "card": cards[seat]})).await.expect(200);
            }
        }
        players[1].post(&format!("{path}/resignations"), json!({})).await.expect(200);
        let mut view = players[0].get(&path).await.expect(200);
        while let Some(choice) = view["you"]["legal_moves"].get(0) {
            view = players[0].post(&moves, choice.clone()).await.expect(200);
        }
        assert_eq!(view["status"], "finished");
        self.read(&path, &["", "/record"]);
    }

    async fn score_sheet(&mut self) {
        let path = self.create("/v1/matches", json!({"mode": "cards", "seats": [{}, {}]})).await;
        self.put(&path, "/sets/1", json!({"rounds": rounds()})).await;
        self.put(&path, "/sets/1/settlement", json!({"steals": [{"seat": 0}], "discards": [{"seat": 0}]})).await;
        let hands = json!([{"king": 4, "noble": 8, "jester": 8}, {"king": 4, "scholar": 8}]);
        self.put(&path, "/sets/2/hands", json!({"hands": hands, "reason": "Miscounted"})).await;
        self.put(&path, "/sets/2/rounds/1", json!({"cards": ["noble", "king"]})).await;
        self.post(&path, "/resignations", json!({"seat": 1})).await;
        self.overruling().post(&path, "/undo", json!({})).await;
        self.put(&path, "/mode", json!({"mode": "counts", "reason": "The sheet is lost"})).await;
        self.put(&path, "/last-set", json!({"set": 2})).await;
        self.put(&path, "/sets/2/counts", json!({"cards": [22, 5]})).await;
        self.read(&path, &["", "/history", "/record"]);
    }

    async fn reported_by_its_players(&mut self) {
        let new = json!({"name": "Reported", "mode": "counts", "player_reports": true, "entrants": ["Bo", "Chi"]});
        let cup = self.create("/v1/tournaments", new).await;
        let table = self.post(&cup, "/rounds", json!({})).await["tables"][0].take();
        let path = format!("/v1/matches/{}", text(&table["match_id"]));
        let token = format!("/entrants/{}/token", text(&table["seats"][0]["entrant_id"]));
        let player = self.owner.bearing(text(&self.post(&cup, &token, json!({})).await["seat_token"]));
        let reported = player.put(&format!("{path}/result"), json!({"cards": [20, 9]})).await.expect(200);
        self.post(&path, "/confirmation", json!({"version": reported["version"]})).await;
        self.read(&path, &["", "/history"]);
    }
}

fn rounds() -> Vec<[&'static str; 2]> {
    let first = ["noble", "noble", "noble", "king", "king", "scholar", "citizen"];
    let second = ["scholar", "scholar", "citizen", "citizen", "jester", "jester", "king"];
    first.into_iter().zip(second).map(Into::into).collect()
}
