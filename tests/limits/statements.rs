//! No list runs a statement for each of its rows.

use herald::testing::Settings;
use serde_json::json;

use super::create;
use crate::support::{Client, Receiver, StatementCounter, TestApp, eventually, text};

const ROWS: usize = 12;

/// Gives the paths of lists that each have at least `ROWS` rows.
async fn fill(app: &TestApp, user: &Client, receiver: &Receiver) -> Vec<String> {
    let at = async |list: &str, body| format!("{list}/{}", create(user, list, body).await);
    let names: Vec<_> = (0..2 * ROWS).map(|n| format!("P{n}")).collect();
    let stages = json!([{"kind": "swiss", "rounds": ROWS, "table_size": 6}]);
    let cup =
        at("/v1/tournaments", json!({"name": "Cup", "entrants": names, "mode": "counts", "stages": stages})).await;
    let first = user.get(&cup).await.expect(200)["entrants"][0].take();
    let study = at("/v1/dominion/studies", json!({"name": "Study"})).await;
    let hook = json!({"study_id": study.rsplit('/').next(), "url": receiver.url});
    let webhook = at("/v1/webhooks", hook.clone()).await;
    let session = at("/v1/dominion/solo-sessions", json!({})).await;
    let casual = json!({"mode": "counts", "seats": [{}, {}]});
    let game = at("/v1/matches", casual.clone()).await;
    user.post("/v1/dominion/playtests/import", json!(herald_domain::dominion::designer_games())).await.expect(200);
    for n in 0..ROWS {
        for table in user.post(&format!("{cup}/rounds"), json!({})).await.expect(201)["tables"].as_array().unwrap() {
            let result = json!({"cards": [30, 20, 15, 12, 11, 10]});
            user.put(&format!("/v1/matches/{}/result", text(&table["match_id"])), result).await.expect(200);
        }
        let helper = app.user(&format!("helper{n}")).await;
        user.put(&format!("{cup}/staff/helper{n}"), json!({"role": "scorekeeper"})).await.expect(200);
        let invitation = user.post(&format!("{study}/invitations"), json!({"uses": 2})).await.expect(201);
        helper.post("/v1/dominion/studies/join", json!({"code": invitation["code"]})).await.expect(200);
        let last_set = json!({"set": 2 + n % 2, "reason": "Time"});
        user.header("if-match", "*").put(&format!("{game}/last-set"), last_set).await.expect(200);
        for (path, body) in [
            (&*format!("{cup}/penalties"), json!({"entrant_id": first["id"], "points": 1, "reason": "Late"})),
            (&format!("{session}/moves"), json!({"type": "bonus", "points": 1})),
            ("/v1/tournaments", json!({"name": "Another", "entrants": ["P0"]})),
            ("/v1/matches", casual.clone()),
            ("/v1/bell/games", json!({"player_name": "Bo"})),
            ("/v1/keys", json!({"name": "Key", "scopes": ["read"]})),
            ("/v1/webhooks", hook.clone()),
            ("/v1/dominion/playtests/import", json!([{"score": 30 + n, "turns": 20}])),
            ("/v1/dominion/formulas", json!({})),
            ("/v1/dominion/rules", json!({"name": format!("mine{n}"), "based_on": "SR091122"})),
            ("/v1/dominion/solo-sessions", json!({})),
            ("/v1/dominion/games", json!({"seed": 1})),
            ("/v1/dominion/studies", json!({"name": "Another"})),
        ] {
            let reply = user.post(path, body).await;
            assert!(reply.status < 300, "{path}: {}", reply.text());
        }
    }
    let under = |path: &str, lists: &str| lists.split(' ').map(|list| format!("{path}/{list}")).collect::<Vec<_>>();
    [
        under("/v1", "tournaments matches bell/games keys webhooks players"),
        under("/v1/dominion", "games playtests imports formulas formulas/1/leaderboard rules solo-sessions studies"),
        under(&cup, "entrants rounds standings audit events penalties staff"),
        under(&format!("/v1/players/{}", text(&first["player_id"])), "history"),
        under(&study, "events invitations members"),
        under(&webhook, "deliveries"),
        under(&session, "moves"),
        under(&game, "history"),
    ]
    .concat()
}

#[tokio::test]
async fn a_list_takes_fewer_statements_than_it_has_rows() {
    let plain = TestApp::with(|settings| settings.allow_private_webhooks = true).await;
    let (user, receiver) = (plain.user("owner").await, Receiver::start().await);
    let lists = fill(&plain, &user, &receiver).await;
    eventually("the deliveries", async || (plain.database.count("jobs").await == 0).then_some(())).await;

    let (database, counter) = StatementCounter::before(&plain.database).await;
    let app = TestApp::on(database, Settings::default()).await;
    for path in lists {
        // A new connection's statements are counted too, so the quietest try stands.
        let mut fewest = usize::MAX;
        for _ in 0..3 {
            counter.reset();
            let page = user.at(&app.url).get(&path).await.expect(200);
            fewest = fewest.min(counter.count());
            assert!(page["items"].as_array().unwrap().len() >= ROWS, "{path}: {page}");
        }
        assert!((1..ROWS).contains(&fewest), "{path} took {fewest} statements");
    }
}
