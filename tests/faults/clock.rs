//! A system clock that steps. libfaketime gives one to Herald's process alone.

use std::{fs, path::PathBuf, process::Command};

use chrono::{TimeDelta, Utc};
use serde_json::json;

use crate::support::{Database, Process, Receiver, TestApp, eventually, herald, scratch_folder, text};

pub struct SystemClock {
    folder: tempfile::TempDir,
    pub hours_ahead: i8,
}

impl SystemClock {
    pub fn new() -> Self {
        let mut clock = Self { folder: scratch_folder(), hours_ahead: 0 };
        clock.set(0);
        clock
    }

    pub fn set(&mut self, hours_ahead: i8) {
        let draft = self.folder.path().join("draft");
        fs::write(&draft, format!("{hours_ahead:+}h\n")).unwrap();
        fs::rename(draft, self.folder.path().join("offset")).unwrap();
        self.hours_ahead = hours_ahead;
    }

    /// `herald serve` on a free port, by this clock.
    pub fn serve(&self, database_url: &str) -> Command {
        let debian = format!("/usr/lib/{}-linux-gnu/faketime/libfaketimeMT.so.1", std::env::consts::ARCH);
        let others = ["/usr/lib", "/usr/lib64", "/usr/local/lib", "/opt/homebrew/lib"].into_iter().flat_map(|folder| {
            ["libfaketimeMT.so.1", "libfaketime.1.dylib"].map(|name| format!("{folder}/faketime/{name}"))
        });
        let library = [debian].into_iter().chain(others).map(PathBuf::from).find(|library| library.exists());
        let library = library.expect("libfaketime is missing; `scripts/need faketime` installs it");
        let mut command = herald();
        command.env(if cfg!(target_os = "macos") { "DYLD_INSERT_LIBRARIES" } else { "LD_PRELOAD" }, library);
        command.env("FAKETIME_TIMESTAMP_FILE", self.folder.path().join("offset"));
        command.envs(["FAKETIME_NO_CACHE", "FAKETIME_DONT_FAKE_MONOTONIC"].map(|name| (name, "1")));
        command.args(["serve", "--listen=127.0.0.1:0", "--allow-private-webhooks", "--database-url", database_url]);
        command
    }
}

#[tokio::test]
async fn a_clock_that_steps_back_an_hour_lengthens_no_rate_and_no_wait() {
    let (database, receiver, mut clock) = (Database::new().await, Receiver::start().await, SystemClock::new());
    let server = Process::spawn(&mut clock.serve(&database.url));
    let (guest, owner) = (server.nobody(), server.nobody().sign_up("owner").await);
    let cup = owner.post("/v1/tournaments", json!({"name": "Cup"})).await.expect(201);
    let hook = owner.post("/v1/webhooks", json!({"tournament_id": cup["id"], "url": receiver.url})).await.expect(201);
    receiver.answer(500);
    owner.post(&format!("/v1/webhooks/{}/test", text(&hook["id"])), json!({})).await.expect(201);
    eventually("a retry to be set", async || {
        (database.count("webhook_deliveries WHERE failures > 0").await > 0).then_some(())
    })
    .await;
    owner.get("/v1/tournaments").await.expect(200);

    clock.set(-1);
    let sent = receiver.received().len();
    let shown = guest.get("/v1/time").await.expect(200)["server_ms"].as_f64().unwrap();
    assert!(Utc::now().timestamp_millis() as f64 - shown > 3_000_000.0, "the clock has not stepped");
    owner.get("/v1/tournaments").await.expect(200);
    guest.sign_up("newcomer").await;
    receiver.wait_for(sent + 1).await;

    // No notice is sent of this, so only its age ends what Herald remembers of the token.
    clock.set(0);
    let newcomer = guest.sign_in("newcomer").await;
    newcomer.get("/v1/tournaments").await.expect(200);
    clock.set(-1);
    database.execute("SET session_replication_role = replica; DELETE FROM sessions").await;
    eventually("the token to end", async || (newcomer.get("/v1/tournaments").await.status == 401).then_some(())).await;
}

#[tokio::test]
async fn a_round_whose_job_is_woken_early_still_ends_on_time() {
    let app = TestApp::start().await;
    let owner = app.user("owner").await;
    let stages = json!([{"kind": "single_table", "round_minutes": 5}]);
    let cup = owner.post("/v1/tournaments", json!({"name": "Cup", "entrants": ["Bo", "Chi"], "stages": stages})).await;
    let rounds = format!("/v1/tournaments/{}/rounds", text(&cup.expect(201)["id"]));
    owner.post(&rounds, json!({})).await.expect(201);
    app.database.execute("UPDATE jobs SET run_at = now()").await;
    let set_again = "jobs WHERE kind = 'round_deadline' AND run_at > now() + '2 min'";
    eventually("the job to be set again", async || (app.database.count(set_again).await == 1).then_some(())).await;

    app.advance(TimeDelta::minutes(6));
    let is_called = async || owner.get(&format!("{rounds}/1")).await.expect(200)["clock"]["state"] == "called";
    eventually("time to be called", async || is_called().await.then_some(())).await;
}

#[tokio::test]
async fn a_dead_instance_holds_no_bell_game_for_the_hour_that_the_databases_clock_stepped_back() {
    let app = TestApp::start().await;
    let host = app.user("host").await;
    let game = host.post("/v1/bell/games", json!({"player_name": "Bo"})).await.expect(201);
    let lease = format!(
        "INSERT INTO bell_leases (game_id, instance, url, expires_at)
         SELECT id, gen_random_uuid(), '{}', now() + '1 h' FROM bell_games",
        app.url
    );
    app.database.execute(&lease).await;
    host.get(&format!("/v1/bell/games/{}/live", text(&game["id"]))).await.expect(200);
}
