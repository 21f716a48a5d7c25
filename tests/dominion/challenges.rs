//! The daily challenge, and a study's own.

use chrono::{DateTime, TimeDelta, Utc};
use futures_util::future::join;
use serde_json::{Value, json};

use super::{DUKES, assert_near, each, study_with_tester};
use crate::support::{Client, DominionGame, TestApp, assert_includes, eventually, text};

const CHALLENGES: &str = "/v1/dominion/challenges";
const DAILY: &str = "/v1/dominion/challenges/daily";
const GAMES: &str = "/v1/dominion/games";

/// An instance whose clock is at the start of a day, with that day's challenge.
async fn at_dawn() -> (TestApp, Value) {
    let app = TestApp::start().await;
    let midnight = Utc::now().date_naive().succ_opt().unwrap().and_hms_opt(0, 0, 1).unwrap().and_utc();
    app.advance(midnight - Utc::now());
    let nobody = app.nobody();
    let (one, other) = join(nobody.get(DAILY), nobody.get(DAILY)).await;
    assert_eq!(one.expect(200)["id"], other.expect(200)["id"]);
    (app, one.json())
}

async fn try_at(client: &Client, challenge: &Value) -> DominionGame {
    DominionGame::start(client, json!({"challenge_id": challenge["id"]})).await
}

async fn leaderboard(client: &Client, challenge: &Value) -> Value {
    client.get(&format!("{CHALLENGES}/{}/leaderboard", text(&challenge["id"]))).await.expect(200)["items"].take()
}

#[tokio::test]
async fn everyone_meets_the_same_luck_and_first_tries_are_ranked_against_par() {
    let (app, daily) = at_dawn().await;
    app.nobody().post(GAMES, json!({"challenge_id": daily["id"]})).await.problem(401, "unauthenticated");
    let mut games = Vec::new();
    for name in ["idle", "ann", "bo", "hinted", "quitter"] {
        games.push(try_at(&app.user(name).await, &daily).await);
    }
    games[0].play_out(&[]).await;
    games[3].ask("hint").await;
    for game in &mut games[1..4] {
        game.play_big_money().await;
    }
    games[4].choose("end_turn").await;
    games[4].ask("give-up").await;
    let first_step = async |game: &DominionGame| game.get("/turns").await["items"][5]["opponent"][0].take();
    assert_eq!(first_step(&games[0]).await, first_step(&games[1]).await);
    assert!(games.iter().all(|game| game.seen["kingdom"] == daily["kingdom"] && game.seen.get("seed").is_none()));

    let mut second = try_at(&games[0].client, &daily).await;
    assert_includes(
        second.play_big_money().await,
        &json!({"first_try": false, "misplayed_for": ["repeated_challenge"]}),
    );
    let idle = &games[0].client;
    let now = eventually("par", async || Some(idle.get(DAILY).await.expect(200)).filter(|it| it["par"].is_f64())).await;
    assert_includes(&now, &json!({"tries": 5, "given_up": 1, "your_try": {"game_id": games[0].seen["id"], "rank": 3}}));
    let places = leaderboard(idle, &daily).await;
    let expected = json!([{"rank": 1, "username": "ann"}, {"rank": 1, "username": "bo"}, {"rank": 3, "is_you": true}]);
    assert_includes(&places, &expected);
    let pace = games[1].seen["result"]["points_a_turn"].as_f64().unwrap();
    assert_near(&places[0]["share"], pace / now["par"].as_f64().unwrap(), 1e-9);
}

#[tokio::test]
async fn a_try_counts_from_its_first_choice_and_cannot_be_scouted_for_or_had_again() {
    let (app, daily) = at_dawn().await;
    let user = app.user("owner").await;
    let (mut scout, mut first) = (try_at(&user, &daily).await, try_at(&user, &daily).await);
    try_at(&user, &daily).await.ask("give-up").await;
    assert_includes(&user.get(DAILY).await.expect(200), &json!({"tries": 0, "your_try": null}));
    assert_includes(first.choose("buy:Copper").await, &json!({"first_try": true, "misplayed": false}));

    let running = user.post(GAMES, json!({"challenge_id": daily["id"]})).await.problem(409, "first_try_running");
    assert_eq!(running["game_id"], first.seen["id"]);
    scout.post("choices", json!({"version": 1, "choice": "end_turn"})).await.problem(409, "first_try_running");
    user.delete(&first.path).await.expect(204);
    assert_eq!(scout.play_big_money().await["misplayed"], true);
    assert_includes(&user.get(DAILY).await.expect(200), &json!({"tries": 1, "your_try": {"game_id": null}}));
    assert_eq!(leaderboard(&user, &daily).await, json!([]));
    let reseeded = user.post(GAMES, json!({"challenge_id": daily["id"], "seed": 1})).await;
    assert_eq!(reseeded.problem(422, "invalid_field")["pointer"], "/seed");
}

#[tokio::test]
async fn the_seed_is_shown_when_the_day_is_over_and_no_later_choice_counts() {
    let (app, daily) = at_dawn().await;
    let (mut done, mut late) =
        (try_at(&app.user("ann").await, &daily).await, try_at(&app.user("bo").await, &daily).await);
    done.play_big_money().await;
    late.choose("end_turn").await;
    let export = done.client.get("/v1/accounts/me/export").await.text();
    let closes_at: DateTime<Utc> = serde_json::from_value(daily["closes_at"].clone()).unwrap();
    app.nobody().get(&format!("{DAILY}?date={}", closes_at.date_naive())).await.problem(404, "not_found");

    app.advance(TimeDelta::days(1));
    (done.client, late.client) = (app.nobody().sign_in("ann").await, app.nobody().sign_in("bo").await);
    let over = app.nobody().get(&format!("{DAILY}?date={}", text(&daily["day"]))).await.expect(200);
    assert!(daily.get("seed").is_none() && over["seed"].is_u64() && !export.contains(&over["seed"].to_string()));
    assert_eq!(done.get("").await["seed"], over["seed"]);
    assert_eq!(late.play_big_money().await["misplayed_for"], json!(["closed_challenge"]));
    assert_eq!(each(&leaderboard(&late.client, &daily).await, "username"), json!(["ann"]));
    assert_eq!(try_at(&done.client, &daily).await.seen["misplayed_for"], json!(["closed_challenge"]));

    let today = app.nobody().get(DAILY).await.expect(200);
    assert_ne!(today["kingdom"], daily["kingdom"]);
    assert_eq!(each(&app.nobody().get(CHALLENGES).await.expect(200)["items"], "id"), json!([today["id"], daily["id"]]));
}

#[tokio::test]
async fn a_study_tests_its_owners_rule_version_with_a_challenge() {
    let app = TestApp::start().await;
    let (owner, tester, stranger) = (app.user("owner").await, app.user("tester").await, app.user("stranger").await);
    let study = study_with_tester(&owner, &tester).await;
    let small = json!({"name": "Small", "based_on": "SR091122", "changes": {"pile_size": 6}});
    owner.post("/v1/dominion/rules", small).await.expect(201);
    let mut new = json!({"study_id": study, "name": "Week 1", "rules": "Small", "kingdom": DUKES, "closes_at": "2009-11-21T00:00:00Z"});
    tester.post(CHALLENGES, new.clone()).await.problem(403, "forbidden");
    assert_eq!(owner.post(CHALLENGES, new.clone()).await.problem(422, "invalid_field")["pointer"], "/closes_at");
    new["closes_at"] = Value::Null;
    let challenge = owner.post(CHALLENGES, new).await.expect(201);
    let path = format!("{CHALLENGES}/{}", text(&challenge["id"]));
    assert_eq!(owner.get("/v1/dominion/rules/Small").await.expect(200)["frozen"], true);
    stranger.get(&path).await.problem(404, "not_found");
    stranger.post(GAMES, json!({"challenge_id": challenge["id"]})).await.problem(404, "not_found");
    assert_eq!(stranger.get(CHALLENGES).await.expect(200)["items"], json!([]));

    let (mut game, mut unbegun) = (try_at(&tester, &challenge).await, try_at(&owner, &challenge).await);
    assert_includes(&game.seen["state"]["supply"][7], &json!({"card": "Moat", "left": 6}));
    let namesake = json!({"name": "Small", "based_on": "SR091122", "changes": {"pile_size": 7}});
    tester.post("/v1/dominion/rules", namesake).await.expect(201);
    game.play_big_money().await;
    let par =
        eventually("par", async || owner.get(&path).await.expect(200)["par_id"].as_str().map(str::to_owned)).await;
    let logged = json!({"study_id": study, "rules": "Small", "misplayed": false, "kingdom_par": {"id": par}});
    assert_includes(&game.playtest().await, &logged);
    assert_eq!(each(&leaderboard(&owner, &challenge).await, "username"), json!(["tester"]));

    owner.delete(&path).await.expect(204);
    assert!(game.get("").await.get("seed").is_none());
    assert_eq!(unbegun.choose("end_turn").await["misplayed_for"], json!(["closed_challenge"]));
    let daily = owner.get(DAILY).await.expect(200);
    owner.delete(&format!("{CHALLENGES}/{}", text(&daily["id"]))).await.problem(403, "forbidden");
}
