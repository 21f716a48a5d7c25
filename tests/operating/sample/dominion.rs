use herald_domain::dominion::designer_games;
use serde_json::{Value, json};

use super::Sample;
use crate::support::{Client, DominionGame, eventually, text};

const DOMINION: &str = "/v1/dominion";

impl Sample {
    /// `gone` logs a game, for the caller to delete that account.
    pub(super) async fn study(&mut self, helper: &Client, gone: &Client) {
        let study = self.create("/v1/dominion/studies", json!({"name": "Small piles"})).await;
        let within = |route: &str| format!("{DOMINION}/{route}?study_id={}", study.rsplit('/').next().unwrap());
        self.owner
            .patch(&study, json!({"name": "Smaller piles", "description": "One\ttab,\ntwo lines"}))
            .await
            .expect(200);
        let terms = json!({"uses": 5, "days": 90});
        let join = async |who: &Client, code: &Value| {
            who.post("/v1/dominion/studies/join", json!({"code": code})).await.expect(200)
        };
        join(helper, &self.post(&study, "/invitations", terms.clone()).await["code"]).await;
        self.delete(&study, &format!("/members/{}", text(&helper.get("/v1/accounts/me").await.expect(200)["id"])))
            .await;
        let code = self.post(&study, "/invitations", terms).await["code"].take();
        join(helper, &code).await;
        join(gone, &code).await;

        let log = async |who: &Client, score: i32| {
            let logged = who.post(&within("playtests"), json!({"score": score, "turns": 20})).await.expect(201);
            format!("{DOMINION}/playtests/{}", text(&logged["id"]))
        };
        log(gone, 38).await;
        self.overruling().put(&log(helper, 40).await, "", json!({"score": 41, "turns": 18})).await;
        self.delete(&log(helper, 42).await, "").await;
        let import = async |file: &str| helper.upload(&within("playtests/import"), file).await.expect(200);
        import("score,turns,player,date\n50,22,Bo,2009-11-21\n44,21,Bo,2009-11-22").await;
        self.delete(DOMINION, &format!("/imports/{}", text(&import("score,turns\n1,2").await["id"]))).await;
        self.post(&within("formulas"), "", json!({"model": "ratio"})).await;
        self.read(&study, &["", "/members", "/invitations"]);
        self.paths.extend(["playtests", "imports", "formulas", "formulas/1/leaderboard"].map(within));

        self.post(DOMINION, "/playtests/import", json!(designer_games())).await;
        self.post(DOMINION, "/formulas", json!({"name": "2009"})).await;
        self.read(DOMINION, &["/playtests", "/imports", "/formulas", "/studies"]);
    }

    pub(super) async fn solo_session(&mut self) {
        self.post(DOMINION, "/rules", json!({"name": "small", "based_on": "SR091122", "changes": {"pile_size": 6}}))
            .await;
        let new = json!({"rules": "small", "kingdom": ["Witch", "Moat"], "seed": 1});
        let session = self.create("/v1/dominion/solo-sessions", new).await;
        for _ in 0..5 {
            self.post(&session, "/moves", json!({"type": "end_turn", "buys": ["Silver"]})).await;
        }
        self.post(&session, "/undo", json!({})).await;
        let province = json!({"type": "end_turn", "buys": ["Province"]});
        while self.post(&session, "/moves", province.clone()).await["status"] == "in_progress" {}
        self.post(&session, "/finish", json!({"strategy": "Big money"})).await;
        self.read(&session, &["", "/moves"]);
        self.read(DOMINION, &["/rules/small", "/solo-sessions"]);
    }

    pub async fn par_and_balance_report(&mut self) {
        let kingdom = ["Smithy", "Duke", "Gardens", "Woodcutter", "Village", "Market", "Laboratory", "Moat"];
        for path in [
            self.create("/v1/dominion/pars", json!({"rules": "SR091121b", "kingdom": kingdom})).await,
            self.create("/v1/dominion/balance-reports", json!({"rules": "SR091122", "cpu_minutes": 1})).await,
        ] {
            let is_done = async || self.owner.get(&path).await.expect(200)["status"] == "done";
            eventually("the search", async || is_done().await.then_some(())).await;
            self.read(&path, &[""]);
        }
    }

    /// A finished try at a challenge, a game in the middle of a turn, and one that was given up.
    pub(super) async fn dominion_games(&mut self) {
        let study = self.post(DOMINION, "/studies", json!({"name": "Challenges"})).await;
        let new = json!({"study_id": study["id"], "name": "Week 1", "rules": "small", "kingdom": ["Witch", "Moat"]});
        let challenge = self.post(DOMINION, "/challenges", new).await;
        let start = async || DominionGame::start(&self.owner, json!({"challenge_id": challenge["id"]})).await;
        let mut finished = start().await;
        finished.play_big_money().await;
        let (mut running, mut given_up) = (start().await, start().await);
        for choice in ["end_turn", "play_treasures", "buy:Copper"] {
            running.prefer(&[choice]).await;
        }
        running.ask("undo").await;
        running.ask("hint").await;
        given_up.ask("give-up").await;
        let challenge = format!("{DOMINION}/challenges/{}", text(&challenge["id"]));
        eventually("the par", async || self.owner.get(&challenge).await.json()["par"].as_f64()).await;
        [finished, running, given_up].iter().for_each(|game| self.read(&game.path, &["", "/turns?limit=3"]));
        self.read(&challenge, &["", "/leaderboard"]);
        self.read(DOMINION, &["/games"]);
    }
}
