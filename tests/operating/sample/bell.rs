use serde_json::{Value, json};

use super::Sample;
use crate::support::{Client, TestApp, eventually, text};

/// A started game of two. The sample's owner hosts it.
struct Game {
    path: String,
    players: [Client; 2],
}

impl Game {
    async fn start(sample: &Sample, cards: &str) -> Self {
        let game = sample.post("/v1/bell/games", "", json!({"player_name": "하늘"})).await;
        let (path, guest) = (format!("/v1/bell/games/{}", text(&game["id"])), Client::new(&sample.owner.url));
        let join = async |name| guest.post(text(&game["join_path"]), json!({"name": name})).await.expect(201);
        let (left, stayed) = (join("Chi").await, join("Bo").await);
        sample.delete(&path, &format!("/players/{}", text(&left["you"]["player_id"]))).await;
        let options = json!({"cards": cards, "countdown_ms": 0, "verdict_pause_ms": 0, "ring_window_ms": 60_000,
                             "turn_limit_ms": 60_000});
        sample.put(&path, "/options", options).await;
        sample.post(&path, "/start", json!({})).await;
        Self { path, players: [&game, &stayed].map(|seat| guest.bearing(text(&seat["you"]["seat_token"]))) }
    }

    async fn send(&self, seat: usize, what: &str, contest: u32) {
        self.players[seat].post(&format!("{}/{what}", self.path), json!({"contest": contest})).await.expect(200);
    }

    async fn until(&self, reached: impl Fn(&Value) -> bool) {
        let live = async || self.players[0].get(&format!("{}/live", self.path)).await.expect(200);
        eventually("the game to go on", async || reached(&live().await).then_some(())).await;
    }
}

impl Sample {
    /// A game at a physical table, called, overruled and ended, and one that waits for players.
    pub(super) async fn bell_table(&mut self) {
        let game = Game::start(self, "physical").await;
        game.until(|live| live["open"]["contest"] == 1).await;
        game.send(1, "rings", 1).await;
        game.until(|live| live["last_verdict"]["contest"] == 1).await;
        game.players[0].put(&format!("{}/verdicts/1/call", game.path), json!({"call": "due"})).await.expect(200);
        let overruling = json!({"call": "not_due", "reason": "It was four"});
        self.overruling().post(&game.path, "/verdicts/1/overrulings", overruling).await;
        self.post(&game.path, "/end", json!({"cards": [12, 30]})).await;
        self.read(&game.path, &["", "/verdicts", "/statistics"]);
        let lobby = self.create("/v1/bell/games", json!({"player_name": "하늘", "bots": ["easy"]})).await;
        self.read(&lobby, &[""]);
    }
}

/// Adds a dealt game with a late ring, and a contest that a restart makes void.
pub async fn interrupted_game(sample: &mut Sample, app: TestApp) -> TestApp {
    let mut game = Game::start(sample, "dealt").await;
    game.send(0, "flips", 1).await;
    game.until(|live| live["open"]["contest"] == 1).await;
    // Any sooner would be a false start.
    tokio::time::sleep(std::time::Duration::from_millis(400)).await;
    game.send(1, "rings", 1).await;
    game.until(|live| live["last_verdict"]["contest"] == 1).await;
    game.send(0, "rings", 1).await;
    game.send(1, "flips", 2).await;
    game.until(|live| live["open"]["contest"] == 2).await;

    let app = app.restart().await;
    (sample.owner, game.players) = (sample.owner.at(&app.url), game.players.map(|player| player.at(&app.url)));
    game.until(|live| live["last_verdict"]["contest"] == 2).await;
    sample.post(&game.path, "/end", json!({})).await;
    sample.read(&game.path, &["", "/verdicts", "/statistics", "/record"]);
    app
}
