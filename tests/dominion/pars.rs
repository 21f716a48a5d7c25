//! Kingdoms' pars: their search, and what playtests, fits and leaderboards make of them.

use chrono::TimeDelta;
use herald_domain::{dominion::Card, engine::Setup, par::Search, solo::Rules};
use serde_json::{Value, json};

use super::{DUKES, FORMULA, PLAYTESTS, assert_near, each, finished, log};
use crate::support::{Client, TestApp, eventually, text};

const PARS: &str = "/v1/dominion/pars";
const PLAIN: [&str; 8] = ["Smithy", "Festival", "Bazaar", "Woodcutter", "Village", "Market", "Laboratory", "Moat"];

fn path_of(par: &Value) -> String {
    format!("{PARS}/{}", text(&par["id"]))
}

async fn find(client: &Client, rules: &str, kingdom: [&str; 8]) -> Value {
    let asked = client.post(PARS, json!({"rules": rules, "kingdom": kingdom})).await.expect(202);
    finished(client, &path_of(&asked)).await
}

#[tokio::test]
async fn a_par_is_searched_once_and_then_shared_by_the_content_of_its_rules() {
    let app = TestApp::start().await;
    let (owner, other, guest) = (app.user("owner").await, app.user("other").await, app.nobody());
    let mut request = json!({"rules": "SR091121b", "kingdom": DUKES});
    guest.post(PARS, request.clone()).await.problem(401, "unauthenticated");
    let par = find(&owner, "SR091121b", DUKES).await;
    assert_near(&par["par"], par["score"].as_f64().unwrap() / par["turns"].as_f64().unwrap(), 1e-9);
    assert_eq!(par["words"].as_array().unwrap().len(), par["strategy"]["buy"].as_array().unwrap().len());
    request["kingdom"].as_array_mut().unwrap().reverse();
    assert_eq!(guest.post(PARS, request.clone()).await.expect(200), par);

    let run = json!({"rules": "SR091121b", "kingdom": DUKES, "strategy": par["strategy"], "games": 2000});
    let run = guest.post("/v1/dominion/bot-runs", run).await.expect(200);
    assert_near(&run["points_per_turn"], par["par"].as_f64().unwrap(), 0.4);

    for (client, name) in [(&owner, "Secret-plan"), (&other, "Six")] {
        let copy = json!({"name": name, "based_on": "SR091122", "changes": {"pile_size": 6}});
        client.post("/v1/dominion/rules", copy).await.expect(201);
    }
    let private = find(&owner, "Secret-plan", DUKES).await;
    request["rules"] = json!("Six");
    assert_eq!(other.post(PARS, request).await.expect(200), private);
    assert_ne!(private["id"], par["id"]);
    let account = owner.get("/v1/accounts/me").await.expect(200);
    assert!(!private.to_string().contains("Secret") && !private.to_string().contains(text(&account["id"])));

    app.database.execute("UPDATE pars SET engine = 0").await;
    assert_ne!(find(&other, "SR091121b", DUKES).await["id"], par["id"], "a newer engine searches again");
}

#[tokio::test]
async fn a_search_shows_an_estimate_and_goes_on_from_its_checkpoint_after_a_restart() {
    const BUDGET: u64 = 8_000_000;
    let app = TestApp::with(|settings| settings.search_budget = BUDGET).await;
    let asked = app.user("owner").await.post(PARS, json!({"rules": "SR091122", "kingdom": DUKES})).await.expect(202);
    let (path, guest) = (path_of(&asked), app.nobody());
    let early =
        eventually("an estimate", async || Some(guest.get(&path).await.json()).filter(|it| it["par"].is_f64())).await;
    assert_eq!(early["status"], "running");
    app.advance(TimeDelta::seconds(11));
    let is_stored = async || (app.database.count("jobs WHERE progress IS NOT NULL").await == 1).then_some(());
    eventually("a checkpoint", is_stored).await;

    let app = app.restart().await;
    assert_eq!(app.nobody().get(&path).await.expect(200)["status"], "running");
    // A search that began again would now take this seed.
    app.database.execute(r#"UPDATE jobs SET payload = (payload::jsonb || '{"seed": 0}')::json"#).await;
    app.advance(TimeDelta::seconds(31));
    let setup =
        Setup::new(Rules::by_designer("SR091122").unwrap(), &DUKES.map(|name| Card::named(name).unwrap())).unwrap();
    let mut unbroken = Search::new(asked["seed"].as_u64().unwrap(), BUDGET);
    while !unbroken.is_done() {
        unbroken.step(&setup);
    }
    let (par, found) = (finished(&app.nobody(), &path).await, unbroken.found().unwrap());
    assert_eq!((&par["par"], &par["strategy"]), (&json!(found.par), &json!(found.strategy)));
}

#[tokio::test]
async fn searches_have_a_quota_take_turns_by_account_and_can_be_asked_for_again_after_a_failure() {
    let app = TestApp::with(|settings| settings.search_budget = 1_000_000_000).await;
    let (greedy, other) = (app.user("greedy").await, app.user("other").await);
    let ask = async |client: &Client, seed: u32| {
        let drawn = client.post("/v1/dominion/kingdoms", json!({"size": 8, "seed": seed})).await.expect(200);
        client.post(PARS, json!({"rules": "SR091122", "kingdom": drawn["kingdom"]})).await
    };
    for seed in 0..20 {
        ask(&greedy, seed).await.expect(202);
    }
    ask(&greedy, 20).await.problem(409, "limit_reached");
    ask(&greedy, 19).await.expect(202);
    let first = ask(&other, 20).await.expect(202);
    let is_running = async || Some(other.get(&path_of(&first)).await.json()).filter(|it| it["status"] == "running");
    eventually("the other's turn", is_running).await;
    assert_eq!(app.database.count("pars WHERE status = 'queued'").await, 19);

    app.database.execute("UPDATE pars SET status = 'failed'").await;
    eventually("no job is left", async || (app.database.count("jobs").await == 0).then_some(())).await;
    assert_ne!(ask(&other, 20).await.expect(202)["id"], first["id"]);
}

#[tokio::test]
async fn playtests_fits_and_leaderboards_allow_for_the_kingdom_only_when_asked() {
    let app = TestApp::start().await;
    let owner = app.user("owner").await;
    let mut games = Vec::new();
    for (score, turns, kingdom) in [(40, 20, PLAIN), (45, 22, PLAIN), (39, 18, PLAIN), (79, 20, DUKES), (96, 24, DUKES)]
    {
        games.push(json!({"score": score, "turns": turns, "rules": "sr091122", "kingdom": kingdom}));
    }
    games.push(json!({"score": 60, "turns": 20}));
    for game in &games {
        log(&owner, game.clone()).await;
    }
    let before = owner.get(FORMULA).await.expect(200);
    let formulas = "/v1/dominion/formulas";
    owner.post(formulas, json!({"allow_for_kingdom": true})).await.problem(422, "model_unsupported");
    for (kingdom, par) in [(PLAIN, 2), (DUKES, 4)] {
        let id = find(&owner, "SR091121b", kingdom).await["id"].take();
        app.database.execute(&format!("UPDATE pars SET par = {par} WHERE id = '{}'", text(&id))).await;
    }
    let listed = each(&owner.get(PLAYTESTS).await.expect(200)["items"], "kingdom_par");
    assert_eq!((&listed[0], &listed[1]["share"], &listed[1]["par"]), (&json!(null), &json!(1.0), &json!(4.0)));

    assert_eq!(owner.get(FORMULA).await.expect(200), before);
    let mut allowing = owner.get(&format!("{FORMULA}?allow_for_kingdom=true")).await.expect(200);
    let fit = allowing.as_object_mut().unwrap().remove("by_kingdom").unwrap();
    assert_eq!(allowing, before);
    assert_eq!((&fit["games"], &fit["games_without_par"], &fit["helps"]), (&json!(5), &json!(1), &json!(true)));
    let sent = app.nobody().post("/v1/dominion/fit", json!({"games": games, "allow_for_kingdom": true})).await;
    assert_eq!(sent.expect(200)["by_kingdom"], fit);

    let published = owner.post(formulas, json!({"model": "ratio", "allow_for_kingdom": true})).await.expect(201);
    assert_eq!(each(&published["by_kingdom"]["pars"], "par"), json!([2.0, 4.0]));
    app.database.execute("UPDATE pars SET engine = 0").await;
    let board = async |query: &str| owner.get(&format!("{formulas}/{query}")).await;
    let ranked = board("1/leaderboard?allow_for_kingdom=true").await.expect(200)["items"].take();
    assert_eq!((each(&ranked, "score"), each(&ranked, "rank")), (json!([39, 45, 40, 96, 79]), json!([1, 2, 3, 3, 5])));
    assert_near(&ranked[0]["rating"], 39.0 / 18.0 / 2.0, 1e-9);
    assert_eq!(each(&board("1/leaderboard").await.expect(200)["items"], "score"), json!([96, 79, 60, 39, 45, 40]));
    assert!(owner.post(formulas, json!({})).await.expect(201).get("by_kingdom").is_none());
    board("2/leaderboard?allow_for_kingdom=true").await.problem(422, "invalid_parameter");
}

#[tokio::test]
async fn a_playtest_under_an_own_version_gets_the_par_of_its_authors_version() {
    let app = TestApp::start().await;
    let (owner, other) = (app.user("owner").await, app.user("other").await);
    for (client, pile_size) in [(&owner, 6), (&other, 7)] {
        let copy = json!({"name": "Small", "based_on": "SR091122", "changes": {"pile_size": pile_size}});
        client.post("/v1/dominion/rules", copy).await.expect(201);
    }
    let par = find(&owner, "Small", DUKES).await;
    for (client, id) in [(&owner, &par["id"]), (&other, &json!(null))] {
        let game = log(client, json!({"score": 40, "turns": 20, "rules": "small", "kingdom": DUKES})).await;
        assert_eq!(
            client.get(&format!("{PLAYTESTS}/{}", text(&game["id"]))).await.expect(200)["kingdom_par"]["id"],
            *id
        );
    }
}
