//! How much an account may store, and how long a guest's game is kept.

use chrono::TimeDelta;
use herald::testing::{Quota, Settings};
use serde_json::json;

use super::create;
use crate::support::{PASSWORD, Process, TestApp, eventually, herald, text};

#[tokio::test]
async fn an_account_stores_only_so_much_of_each_kind() {
    let kinds = [
        (Quota::Tournaments, "tournaments", json!({"name": "Cup"})),
        (Quota::Seasons, "seasons", json!({"name": "2027"})),
        (Quota::Matches, "matches", json!({"seats": [{}, {}]})),
        (Quota::BellGames, "bell/games", json!({"player_name": "Bo"})),
        (Quota::Studies, "dominion/studies", json!({"name": "Winter"})),
        (Quota::SoloSessions, "dominion/solo-sessions", json!({})),
        (Quota::DominionGames, "dominion/games", json!({})),
        (Quota::Playtests, "dominion/playtests", json!({"score": 41, "turns": 18})),
    ];
    let app = TestApp::with(|settings| settings.quotas = kinds.iter().map(|kind| (kind.0, 2)).collect()).await;
    let (user, other) = (app.user("owner").await, app.user("other").await);
    for (_, path, new) in kinds {
        let (path, keyed) = (format!("/v1/{path}"), user.header("idempotency-key", "second"));
        let (first, second) = (create(&user, &path, new.clone()).await, create(&keyed, &path, new.clone()).await);
        let refusal = user.post(&path, new.clone()).await.problem(409, "limit_reached");
        assert!(text(&refusal["detail"]).contains("at most 2 ") && text(&refusal["korean_detail"]).contains("2개"));
        assert_eq!(create(&keyed, &path, new.clone()).await, second);
        create(&other, &path, new.clone()).await;
        user.header("if-match", "*").delete(&format!("{path}/{first}")).await.expect(204);
        create(&user, &path, new).await;
    }
    let cup = user.get("/v1/tournaments").await.expect(200)["items"][0]["id"].take();
    let archive = user.get(&format!("/v1/tournaments/{}/export", text(&cup))).await.expect(200);
    user.post("/v1/tournaments/import", archive).await.problem(409, "limit_reached");
}

#[tokio::test]
async fn a_file_that_does_not_fit_a_quota_stores_nothing() {
    let app =
        TestApp::with(|settings| settings.quotas = [(Quota::Playtests, 4), (Quota::StudyPlaytests, 2)].into()).await;
    let user = app.user("owner").await;
    let study = create(&user, "/v1/dominion/studies", json!({"name": "Winter"})).await;
    let (own, shared) = ("/v1/dominion/playtests/import", format!("/v1/dominion/playtests/import?study_id={study}"));
    let (two, three) = ("score,turns\n41,18\n33,16\n", "score,turns\n41,18\n33,16\n52,23\n");
    user.upload(&shared, three).await.problem(409, "limit_reached");
    user.upload(&shared, two).await.expect(200);
    user.upload(own, three).await.problem(409, "limit_reached");
    user.upload(own, two).await.expect(200);
    assert_eq!(user.upload(own, two).await.expect(200)["imported"], 0);
    assert_eq!((app.database.count("playtests").await, app.database.count("playtest_imports").await), (4, 2));
}

#[tokio::test]
async fn an_operator_lowers_a_quota_and_what_is_over_it_stays_usable() {
    let app = TestApp::start().await;
    let user = app.user("owner").await;
    let new = json!({"name": "Cup", "entrants": ["Bo", "Chi"], "mode": "counts"});
    let cup = create(&user, "/v1/tournaments", new.clone()).await;

    let strict = Process::serve(["--database-url", &app.database.url, "--quota", "tournaments=0,matches=0"]);
    let user = user.at(&strict.url);
    user.post("/v1/tournaments", new).await.problem(409, "limit_reached");
    let round = user.post(&format!("/v1/tournaments/{cup}/rounds"), json!({})).await.expect(201);
    let result = format!("/v1/matches/{}/result", text(&round["tables"][0]["match_id"]));
    user.put(&result, json!({"cards": [21, 14]})).await.expect(200);
    let refusal = herald().args(["serve", "--quota", "cups=3"]).output().unwrap().stderr;
    assert!(String::from_utf8_lossy(&refusal).contains("`tournaments`, `matches`"));
}

#[tokio::test]
async fn only_the_games_that_guests_have_abandoned_are_deleted() {
    let mut settings = Settings { threads: 1, nice: 0, ..Settings::default() };
    let app = TestApp::with(|own| *own = settings.clone()).await;
    let (guest, user, leaver) = (app.nobody(), app.user("owner").await, app.user("leaver").await);
    let (duel, bell) = (json!({"seats": [{}, {"bot": "random"}]}), json!({"player_name": "Bo"}));
    let abandoned = [
        create(&guest, "/v1/matches", duel.clone()).await,
        create(&guest, "/v1/bell/games", bell.clone()).await,
        create(&guest, "/v1/dominion/games", json!({})).await,
    ];

    let finished = guest.post("/v1/matches", duel.clone()).await.expect(201);
    let player = guest.bearing(text(&finished["join_links"][0]["seat_token"]));
    player.post(&format!("/v1/matches/{}/resignations", text(&finished["id"])), json!({"seat": 0})).await.expect(200);
    let joined = guest.post("/v1/bell/games", bell.clone()).await.expect(201);
    user.post(text(&joined["join_path"]), json!({"name": "Chi"})).await.expect(201);
    create(&user, "/v1/matches", duel).await;
    create(&leaver, "/v1/matches", json!({"seats": [{}, {}]})).await;
    leaver.post("/v1/accounts/me/deletion", json!({"password": PASSWORD})).await.expect(204);
    let resumed = guest.post("/v1/bell/games", bell).await.expect(201);
    app.advance(TimeDelta::days(2));
    let host = guest.bearing(text(&resumed["you"]["seat_token"]));
    host.post(&format!("/v1/bell/games/{}/bots", text(&resumed["id"])), json!({"level": "hard"})).await.expect(201);
    app.advance(TimeDelta::days(6));

    settings.keep_guest_games = Some(7);
    let _tidy = TestApp::on(app.database.clone(), settings).await;
    let left = format!("streams WHERE id IN ('{}')", abandoned.join("', '"));
    eventually("the sweep", async || (app.database.count(&left).await == 0).then_some(())).await;
    assert_eq!(app.database.count("streams").await, 5);
}
