use chrono::TimeDelta;
use serde_json::{Value, json};

use super::{FORMULA, IMPORT, PLAYTESTS, each, scores};
use crate::support::{Client, Reply, TestApp, assert_includes, eventually, text};

const STUDIES: &str = "/v1/dominion/studies";

struct Study {
    owner: Client,
    path: String,
    /// The query that chooses it.
    query: String,
}

impl Study {
    async fn new(app: &TestApp) -> Self {
        let owner = app.user("designer").await;
        let id = owner.post(STUDIES, json!({"name": "Smaller piles"})).await.expect(201)["id"].take();
        Self { owner, path: format!("{STUDIES}/{}", text(&id)), query: format!("?study_id={}", text(&id)) }
    }

    async fn invite(&self, terms: Value) -> Value {
        self.owner.post(&format!("{}/invitations", self.path), terms).await.expect(201)
    }

    async fn member(&self, app: &TestApp, username: &str, terms: Value) -> Client {
        let client = app.user(username).await;
        join(&client, &self.invite(terms).await).await.expect(200);
        client
    }

    async fn log(&self, client: &Client, score: i32) -> Reply {
        client.post(&format!("{PLAYTESTS}{}", self.query), json!({"score": score, "turns": 20})).await
    }

    async fn scores(&self, client: &Client) -> Value {
        scores(client, &format!("{PLAYTESTS}{}", self.query)).await
    }
}

async fn join(client: &Client, invitation: &Value) -> Reply {
    client.post(&format!("{STUDIES}/join"), json!({"code": invitation["code"]})).await
}

#[tokio::test]
async fn invited_testers_log_into_one_study_and_change_only_their_own_games() {
    let app = TestApp::start().await;
    let study = Study::new(&app).await;
    let (bo, haneul) = (study.member(&app, "bo", json!({})).await, study.member(&app, "haneul", json!({})).await);
    let bos_game = format!("{PLAYTESTS}/{}", text(&study.log(&bo, 40).await.expect(201)["id"]));
    // Another tester's game with the same score and turns is a game of its own.
    let import = haneul.upload(&format!("{IMPORT}{}", study.query), "score,turns\n40,20\n50,20").await.expect(200);
    assert_eq!(study.scores(&bo).await, json!([50, 40, 40]));
    assert_eq!(scores(&bo, PLAYTESTS).await, json!([]));
    assert_eq!(haneul.get(&format!("{FORMULA}{}", study.query)).await.expect(200)["games"], 3);
    assert_includes(&bo.get(STUDIES).await.expect(200)["items"], &json!([{"name": "Smaller piles", "role": "tester"}]));

    let formulas = format!("/v1/dominion/formulas{}", study.query);
    bo.post(&formulas, json!({})).await.problem(403, "forbidden");
    study.owner.post(&formulas, json!({})).await.expect(201);
    let bests = bo.get(&format!("/v1/dominion/formulas/1/leaderboard{}&personal_bests=true", study.query)).await;
    assert_eq!(each(&bests.expect(200)["items"], "player"), json!(["haneul", "bo"]));

    let undo = format!("/v1/dominion/imports/{}", text(&import["id"]));
    haneul.delete(&bos_game).await.problem(403, "forbidden");
    bo.delete(&undo).await.problem(403, "forbidden");
    bo.header("if-match", "\"1\"").put(&bos_game, json!({"score": 41, "turns": 20})).await.expect(200);
    study.owner.delete(&bos_game).await.expect(204);
    haneul.delete(&undo).await.expect(200);
    assert_eq!(study.scores(&study.owner).await, json!([]));
    assert_eq!(app.database.count("events").await, 9);
}

#[tokio::test]
async fn a_study_is_hidden_until_its_owner_makes_it_public() {
    let app = TestApp::start().await;
    let study = Study::new(&app).await;
    let (organizer, stranger) =
        (study.member(&app, "bo", json!({"organizer": true})).await, app.user("stranger").await);
    let game = format!("{PLAYTESTS}/{}", text(&study.log(&organizer, 40).await.expect(201)["id"]));
    let routes =
        ["playtests", "playtests/export", "imports", "formula", "formula/cards", "formula/games.svg", "formulas"];
    let paths: Vec<_> = routes
        .iter()
        .map(|route| format!("/v1/dominion/{route}{}", study.query))
        .chain([game, study.path.clone()])
        .collect();
    let public_studies =
        async || each(&app.nobody().get(&format!("{STUDIES}?public=true")).await.expect(200)["items"], "name");
    for path in &paths {
        stranger.get(path).await.problem(404, "not_found");
    }
    assert_eq!(public_studies().await, json!([]));

    let opened = json!({"name": "Open study", "visibility": "public"});
    organizer.patch(&study.path, opened.clone()).await.problem(403, "forbidden");
    study.owner.patch(&study.path, opened).await.expect(200);
    for description in [json!("Smaller piles"), json!(null)] {
        organizer.patch(&study.path, json!({"description": description})).await.expect(200);
        let kept = json!({"name": "Open study", "visibility": "public", "description": description});
        assert_includes(&organizer.patch(&study.path, json!({})).await.expect(200), &kept);
    }
    for path in &paths {
        app.nobody().get(path).await.expect(200);
    }
    assert_eq!(public_studies().await, json!(["Open study"]));
    study.log(&stranger, 1).await.problem(403, "forbidden");
    stranger.get(&format!("{}/members", study.path)).await.problem(403, "forbidden");

    organizer.delete(&study.path).await.problem(403, "forbidden");
    study.owner.delete(&study.path).await.expect(204);
    assert_eq!(app.database.count("playtests").await, 0);
}

#[tokio::test]
async fn an_invitation_ends_when_it_is_used_revoked_or_old() {
    let app = TestApp::start().await;
    let study = Study::new(&app).await;
    let (bo, late) = (app.user("bo").await, app.user("late").await);
    let (used, revoked, old) =
        (study.invite(json!({})).await, study.invite(json!({})).await, study.invite(json!({"days": 1})).await);
    assert_eq!(join(&bo, &used).await.expect(200), join(&bo, &used).await.expect(200));
    let invitations = format!("{}/invitations", study.path);
    study.owner.delete(&format!("{invitations}/{}", text(&revoked["id"]))).await.expect(204);
    let open = study.owner.get(&invitations).await.expect(200);
    assert_eq!((each(&open["items"], "id"), each(&open["items"], "code")), (json!([old["id"]]), json!([null])));
    bo.post(&invitations, json!({})).await.problem(403, "forbidden");

    app.advance(TimeDelta::days(1));
    let late = late.sign_in("late").await;
    for invitation in [used, revoked, old] {
        join(&late, &invitation).await.problem(422, "invalid_invitation");
    }
}

#[tokio::test]
async fn games_stay_when_their_tester_goes() {
    let app = TestApp::start().await;
    let study = Study::new(&app).await;
    let bo = study.member(&app, "bo", json!({})).await;
    study.log(&bo, 40).await.expect(201);
    let members = bo.get(&format!("{}/members", study.path)).await.expect(200);
    assert_includes(&members["items"], &json!([{"username": "bo", "role": "tester"}]));
    study
        .owner
        .delete(&format!("{}/members/{}", study.path, text(&members["items"][0]["account_id"])))
        .await
        .expect(204);
    study.log(&bo, 41).await.problem(404, "not_found");

    app.database.execute("DELETE FROM accounts WHERE username = 'bo'").await;
    let left = study.owner.get(&format!("{PLAYTESTS}{}", study.query)).await.expect(200);
    assert_includes(&left["items"], &json!([{"score": 40, "logged_by": null}]));
}

#[tokio::test]
async fn a_removed_tester_cannot_come_back_by_an_old_link_and_others_can() {
    let app = TestApp::start().await;
    let study = Study::new(&app).await;
    let (link, bo, al) = (study.invite(json!({"uses": 9})).await, app.user("bo").await, app.user("al").await);
    let member = async |client: &Client| {
        join(client, &link).await.expect(200);
        let game = study.log(client, 40).await.expect(201);
        format!("{}/members/{}", study.path, text(&game["logged_by"]))
    };
    study.owner.delete(&member(&bo).await).await.expect(204);
    join(&bo, &link).await.problem(422, "invalid_invitation");
    al.delete(&member(&al).await).await.expect(204);
    join(&al, &link).await.expect(200);
    join(&bo, &study.invite(json!({})).await).await.expect(200);
    let games = study.owner.get(&format!("{PLAYTESTS}{}", study.query)).await.expect(200);
    assert_eq!(each(&games["items"], "logged_by_username"), json!(["al", "bo"]));
}

#[tokio::test]
async fn a_tester_who_is_removed_while_their_game_waits_for_the_lock_logs_nothing() {
    let app = TestApp::start().await;
    let study = Study::new(&app).await;
    let bo = study.member(&app, "bo", json!({})).await;
    let member = format!("{}/members/{}", study.path, text(&bo.get("/v1/accounts/me").await.expect(200)["id"]));
    let holder = app.database.connect().await;
    holder.batch_execute("BEGIN; SELECT FROM streams FOR UPDATE").await.unwrap();
    let waiting = async |count| {
        eventually("a request to wait", async || (app.database.waiting_for_locks().await == count).then_some(())).await
    };
    let log_second = async {
        waiting(1).await;
        study.log(&bo, 40).await
    };
    let release = async {
        waiting(2).await;
        holder.batch_execute("COMMIT").await.unwrap();
    };
    let (removed, logged, ()) = tokio::join!(study.owner.delete(&member), log_second, release);
    assert_eq!((removed.status, logged.status), (204, 404));
    assert_eq!(study.scores(&study.owner).await, json!([]));
}
