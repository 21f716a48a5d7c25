//! What ends with a role, a key, a name or an owner.

use super::*;
use crate::support::{PASSWORD, Receiver, TestApp, assert_includes, herald, succeeds};

async fn with_webhooks() -> (TestApp, Client, Receiver) {
    let app = TestApp::with(|settings| settings.allow_private_webhooks = true).await;
    let owner = app.user("owner").await;
    (app, owner, Receiver::start().await)
}

async fn webhook(maker: &Client, new: Value) -> String {
    format!("/v1/webhooks/{}", text(&maker.post("/v1/webhooks", new).await.expect(201)["id"]))
}

#[tokio::test]
async fn a_webhook_ends_with_its_organizers_role() {
    let (app, owner, receiver) = with_webhooks().await;
    let (helper, (id, cup)) = (app.user("helper").await, tournament(&owner).await);
    owner.patch(&cup, json!({"visibility": "public"})).await.expect(200);
    let (staff, new) = (format!("{cup}/staff/helper"), json!({"tournament_id": id, "url": receiver.url}));
    let own = webhook(&owner, new.clone()).await;
    for (ending, kept) in [("removed", 1), ("demoted", 1), ("removed by the first release", 2)] {
        owner.put(&staff, json!({"role": "organizer"})).await.expect(200);
        let hook = webhook(&helper, new.clone()).await;
        helper.get(&format!("{hook}/deliveries")).await.expect(200);
        match ending {
            "removed" => _ = owner.delete(&staff).await.expect(204),
            "demoted" => _ = owner.put(&staff, json!({"role": "scorekeeper"})).await.expect(200),
            _ => app.database.execute("DELETE FROM members").await,
        }
        helper.get(&format!("{hook}/deliveries")).await.problem(404, "not_found");
        helper.post(&format!("{hook}/test"), json!({})).await.problem(404, "not_found");
        assert_eq!(app.database.count("webhooks").await, kept, "{ending}");
    }
    owner.get(&format!("{own}/deliveries")).await.expect(200);
}

#[tokio::test]
async fn revoking_a_key_shows_what_it_made_and_ends_that_if_asked() {
    let (_app, owner, receiver) = with_webhooks().await;
    let study = study(&owner).await;
    let (new, invitations) =
        (json!({"study_id": study, "url": receiver.url}), format!("/v1/dominion/studies/{study}/invitations"));
    let untouched = webhook(&owner, new.clone()).await;
    for (end, status) in [(false, 200), (true, 404)] {
        let (program, key) = key(&owner, json!({"scopes": ["manage"]})).await;
        let (made, diverted) = (webhook(&program, new.clone()).await, webhook(&owner, new.clone()).await);
        let elsewhere = format!("{}/elsewhere", receiver.url);
        program.patch(&diverted, json!({"url": elsewhere})).await.expect(200);
        program.patch(&untouched, json!({"url": receiver.url, "active": true})).await.expect(200);
        let invitation = program.post(&invitations, json!({})).await.expect(201);

        let shown = owner.post(&format!("{key}/revocation"), json!({"end_what_it_made": end})).await.expect(200);
        let hooks = json!([{"url": receiver.url, "key_id": key.rsplit('/').next()}, {"url": elsewhere}]);
        assert_includes(
            &shown,
            &json!({"webhooks": hooks, "invitations": [{"id": invitation["id"], "study_id": study}]}),
        );
        program.get(&made).await.problem(401, "invalid_token");
        assert_eq!([owner.get(&made).await.status, owner.get(&diverted).await.status], [status; 2]);
        assert_eq!(owner.get(&invitations).await.text().contains(text(&invitation["id"])), !end);
    }
    owner.get(&untouched).await.expect(200);
}

async fn tables_with(app: &TestApp, name: &str) -> Vec<String> {
    let (database, mut found) = (app.database.connect().await, Vec::new());
    for row in database.query("SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'", &[]).await.unwrap() {
        let table: String = row.get(0);
        let search = format!("SELECT FROM {table} AS one WHERE one::text ILIKE '%{name}%'");
        found.extend((!database.query(&search, &[]).await.unwrap().is_empty()).then_some(table));
    }
    found
}

#[tokio::test]
async fn an_erased_name_is_in_no_table() {
    let app = TestApp::start().await;
    let (owner, leaver) = (app.user("owner").await, app.user("Quixote").await);
    let post = async |client: &Client, path: &str, body: Value| {
        let reply = client.header("idempotency-key", &uuid::Uuid::new_v4().to_string()).post(path, body).await;
        assert!(reply.status < 300, "{path}: {}", reply.text());
        reply.json()
    };
    let erase = async |name: &str, path: &str| {
        assert!(tables_with(&app, name).await.contains(&"idempotency_records".into()), "{name} was never kept");
        assert!(owner.header("if-match", "*").delete(path).await.status < 300, "{path}");
        assert_eq!(tables_with(&app, name).await, [""; 0], "{name}");
    };

    let new = json!({"name": "Cup", "entrants": ["Zelda", "Yorick", "Bo"], "mode": "counts"});
    let keyed = owner.header("idempotency-key", "cup");
    let made = keyed.post("/v1/tournaments", new.clone()).await.expect(201);
    let cup = format!("/v1/tournaments/{}", text(&made["id"]));
    let bystander = owner.header("idempotency-key", "more");
    let more = bystander.post(&format!("{cup}/entrants"), json!({"entrants": ["Chi"]})).await.expect(201);
    erase("Zelda", &format!("{cup}/entrants/{}", text(&made["entrants"][0]["id"]))).await;
    keyed.post("/v1/tournaments", new).await.problem(422, "idempotency_key_reused");
    assert_eq!(app.database.count("tournaments").await, 1);
    assert_eq!(bystander.post(&format!("{cup}/entrants"), json!({"entrants": ["Chi"]})).await.expect(201), more);
    let table = post(&owner, &format!("{cup}/rounds"), json!({})).await["tables"][0]["match_id"].take();
    post(&owner, &format!("/v1/matches/{}/resignations", text(&table)), json!({"seat": 0})).await;
    erase("Yorick", &cup).await;

    let duel = post(&owner, "/v1/matches", json!({"seats": [{"name": "Xanthe"}, {}]})).await;
    let duel = format!("/v1/matches/{}", text(&duel["id"]));
    post(&owner, &format!("{duel}/resignations"), json!({"seat": 0})).await;
    erase("Xanthe", &duel).await;

    let game = |player| json!({"score": 41, "turns": 18, "player": player});
    let playtest = post(&owner, "/v1/dominion/playtests", game("Wolfram")).await;
    erase("Wolfram", &format!("/v1/dominion/playtests/{}", text(&playtest["id"]))).await;
    let study = study(&owner).await;
    post(&owner, &format!("/v1/dominion/playtests?study_id={study}"), game("Vivienne")).await;
    erase("Vivienne", &format!("/v1/dominion/studies/{study}")).await;

    let bell = post(&owner, "/v1/bell/games", json!({"player_name": "Host"})).await;
    post(&leaver, text(&bell["join_path"]), json!({"name": "Quixote"})).await;
    post(&owner, &format!("/v1/bell/games/{}/start", text(&bell["id"])), json!({})).await;
    assert!(tables_with(&app, "Quixote").await.contains(&"idempotency_records".into()));
    leaver.post("/v1/accounts/me/deletion", json!({"password": PASSWORD})).await.expect(204);
    assert_eq!(tables_with(&app, "Quixote").await, [""; 0]);
}

#[tokio::test]
async fn what_passes_to_nobody_is_closed() {
    let app = TestApp::start().await;
    let (owner, tester, heir) = (app.user("owner").await, app.user("tester").await, app.user("heir").await);
    let mut cups = Vec::new();
    for _ in 0..3 {
        let (_, cup) = tournament(&owner).await;
        owner.patch(&cup, json!({"visibility": "public"})).await.expect(200);
        let link = owner.post(&format!("{cup}/sign-up-link"), json!({})).await.expect(201);
        cups.push((cup, text(&link["path"]).to_owned()));
    }
    let [(open, link), (running, _), (inherited, heirs_link)] = &cups[..] else { unreachable!() };
    owner.post(&format!("{running}/rounds"), json!({})).await.expect(201);
    owner.put(&format!("{inherited}/staff/heir"), json!({"role": "organizer"})).await.expect(200);
    let study = study(&owner).await;
    let invitation = owner.post(&format!("/v1/dominion/studies/{study}/invitations"), json!({"uses": 5})).await;
    let code = json!({"code": invitation.expect(201)["code"]});
    tester.post("/v1/dominion/studies/join", code.clone()).await.expect(200);
    let (playtests, game) = (format!("/v1/dominion/playtests?study_id={study}"), json!({"score": 41, "turns": 18}));
    let logged = tester.post(&playtests, game.clone()).await.expect(201);

    owner.post("/v1/accounts/me/deletion", json!({"password": PASSWORD})).await.expect(204);
    for cup in [open, running] {
        assert_eq!(app.nobody().get(cup).await.expect(200)["status"], "finished");
    }
    app.nobody().post(link, json!({"name": "Eun"})).await.problem(404, "not_found");
    app.nobody().post(heirs_link, json!({"name": "Eun"})).await.expect(201);
    assert_eq!(app.database.count("matches WHERE status = 'in_progress'").await, 0);
    assert!(text(&tester.post(&playtests, game).await.problem(403, "forbidden")["detail"]).contains("closed"));
    heir.post("/v1/dominion/studies/join", code).await.problem(403, "forbidden");
    assert_includes(&tester.get(&playtests).await.expect(200)["items"], &json!([{"score": 41}]));
    tester.header("if-match", "*").delete(&format!("/v1/dominion/playtests/{}", text(&logged["id"]))).await.expect(204);
    succeeds(herald().args(["check", "--database-url", &app.database.url]));
}
