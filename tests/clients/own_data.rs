//! Exporting an account, and deleting it.

use super::*;
use crate::support::{DominionGame, PASSWORD, Receiver, TestApp, assert_includes};

/// One of everything, none of which anyone else can see.
async fn fill(owner: &Client, receiver: &Receiver) {
    let (id, _) = tournament(owner).await;
    key(owner, json!({"scopes": ["read"]})).await;
    log_in_study(owner, &study(owner).await, 41).await;
    let games: String = (0..250).map(|game| format!("{},{}\n", game % 53, 12 + game % 11)).collect();
    owner.upload("/v1/dominion/playtests/import", format!("score,turns\n{games}")).await.expect(200);
    for (path, new) in [
        ("webhooks", json!({"tournament_id": id, "url": receiver.url})),
        ("matches", json!({"seats": [{"name": "하늘"}, {"bot": "random"}]})),
        ("bell/games", json!({"player_name": "하늘", "bots": ["easy"], "visibility": "private"})),
        ("dominion/formulas", json!({})),
        ("dominion/rules", json!({"name": "Mine", "based_on": "SR091122"})),
        ("dominion/solo-sessions", json!({})),
    ] {
        owner.post(&format!("/v1/{path}"), new).await.expect(201);
    }
    let studies = owner.get("/v1/dominion/studies").await.expect(200);
    let challenge = json!({"study_id": studies["items"][0]["id"], "name": "Week 1"});
    let challenge = owner.post("/v1/dominion/challenges", challenge).await.expect(201);
    DominionGame::start(owner, json!({"challenge_id": challenge["id"]})).await.choose("end_turn").await;
}

async fn delete(owner: &Client) {
    owner.post("/v1/accounts/me/deletion", json!({"password": PASSWORD})).await.expect(204);
}

async fn join_study(owner: &Client, study: &str, tester: &Client) {
    let invitation = owner.post(&format!("/v1/dominion/studies/{study}/invitations"), json!({})).await.expect(201);
    tester.post("/v1/dominion/studies/join", json!({"code": invitation["code"]})).await.expect(200);
}

#[tokio::test]
async fn an_export_has_all_of_the_accounts_data_and_none_of_anothers() {
    let app = TestApp::with(|settings| settings.allow_private_webhooks = true).await;
    let (owner, other, receiver) = (app.user("owner").await, app.user("other").await, Receiver::start().await);
    assert_eq!(owner.get("/v1/accounts/me/export").await.expect(200)["items"], json!([]));
    fill(&owner, &receiver).await;
    fill(&other, &receiver).await;
    let theirs = study(&other).await;
    join_study(&other, &theirs, &owner).await;
    log_in_study(&owner, &theirs, 777).await;
    log_in_study(&other, &theirs, 888).await;

    let file = owner.get("/v1/accounts/me/export").await;
    let export = file.expect(200);
    let of = |kind| export["items"].as_array().unwrap().iter().filter(move |item| item["type"] == kind);
    assert_eq!(export["account"]["username"], "owner");
    let kinds = "key webhook tournament match bell_game playtest_import formula rule_version solo_session";
    for kind in kinds.split(' ').chain(["dominion_game", "challenge"]) {
        assert_eq!(of(kind).count(), 1, "{kind}");
    }
    assert_eq!((of("study").count(), of("playtest").count()), (2, 252));
    assert!(of("playtest").any(|item| item["playtest"]["score"] == 777));
    assert!(!file.text().contains("secret") && !file.text().contains("argon2"));

    let archive = of("tournament").next().unwrap()["archive"].clone();
    let imported = TestApp::start().await.user("owner").await.post("/v1/tournaments/import", archive).await.expect(201);
    assert_includes(&imported, &json!({"name": "Spring Cup", "entrants": [{"name": "하늘"}, {"name": "Bo"}]}));
}

#[tokio::test]
async fn deleting_an_account_erases_all_that_only_it_could_see() {
    let app = TestApp::with(|settings| settings.allow_private_webhooks = true).await;
    let owner = app.user("owner").await;
    fill(&owner, &Receiver::start().await).await;
    owner.post("/v1/accounts/me/deletion", json!({"password": "a wrong guess"})).await.problem(401, "wrong_password");
    delete(&owner).await;
    owner.get("/v1/accounts/me").await.problem(401, "invalid_token");

    let tables = "SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'
        AND tablename NOT IN ('settings', 'jobs', 'pars') AND tablename NOT LIKE '%migrations'";
    let tables = app.database.connect().await.query(tables, &[]).await.unwrap();
    assert!(tables.len() > 20);
    for table in tables.iter().map(|row| row.get::<_, &str>(0)) {
        assert_eq!(app.database.count(table).await, 0, "{table}");
    }
}

#[tokio::test]
async fn deleting_an_account_leaves_others_results_whole() {
    let app = TestApp::start().await;
    let (leaver, heir) = (app.user("leaver").await, app.user("heir").await);
    let ((_, shared), (_, public)) = (tournament(&leaver).await, tournament(&leaver).await);
    leaver.put(&format!("{shared}/staff/heir"), json!({"role": "organizer"})).await.expect(200);
    leaver.patch(&public, json!({"visibility": "public"})).await.expect(200);
    for cup in [&shared, &public] {
        let round = leaver.post(&format!("{cup}/rounds"), json!({})).await.expect(201);
        let result = format!("/v1/matches/{}/result", text(&round["tables"][0]["match_id"]));
        leaver.put(&result, json!({"cards": [20, 15]})).await.expect(200);
    }
    let duel = leaver.post("/v1/matches", json!({"seats": [{}, {}]})).await.expect(201);
    let opponent = heir.bearing(text(&duel["join_links"][1]["seat_token"]));
    let study = study(&heir).await;
    join_study(&heir, &study, &leaver).await;
    log_in_study(&leaver, &study, 41).await;
    let game = heir.post("/v1/bell/games", json!({"player_name": "Heir"})).await.expect(201);
    let joined = leaver.post(text(&game["join_path"]), json!({"name": "Leaver"})).await.expect(201);
    let game = format!("/v1/bell/games/{}", text(&game["id"]));

    let results = async || {
        let (shared, public) = (format!("{shared}/standings"), format!("{public}/standings"));
        let duel = opponent.get(&format!("/v1/matches/{}", text(&duel["id"]))).await;
        [heir.get(&shared).await, app.nobody().get(&public).await, duel].map(|reply| reply.expect(200))
    };
    let before = results().await;
    delete(&leaver).await;
    assert_eq!(results().await, before);

    let playtests = heir.get(&format!("/v1/dominion/playtests?study_id={study}")).await.expect(200);
    assert_includes(&playtests["items"], &json!([{"score": 41, "logged_by": null}]));
    for path in [format!("{shared}/audit"), game.clone()] {
        let seen = heir.get(&path).await;
        assert!(seen.status == 200 && !seen.text().to_lowercase().contains("leaver"), "{}", seen.text());
    }
    heir.bearing(text(&joined["you"]["seat_token"])).get(&game).await.problem(401, "invalid_token");
    // Only an owner can do this.
    heir.delete(&shared).await.expect(204);
}
