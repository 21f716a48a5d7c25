//! Games that people play in Herald.

use std::collections::BTreeSet;

use futures_util::future::{join, join_all};
use herald::testing::Quota;
use herald_domain::{dominion::Card, engine};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::{DUKES, FORMULA, PLAYTESTS, assert_near, each, finished, log, study_with_tester};
use crate::support::{DominionGame, TestApp, assert_includes, eventually, text};

const GAMES: &str = "/v1/dominion/games";

fn happenings(turn: &Value) -> impl Iterator<Item = &Value> {
    ["you", "opponent"].into_iter().flat_map(|part| turn[part].as_array().unwrap())
}

#[tokio::test]
async fn a_whole_game_is_logged_as_a_playtest_and_stands_against_par() {
    let app = TestApp::start().await;
    let user = app.user("owner").await;
    let mut game = DominionGame::start(&user, json!({"rules": "SR091121b", "kingdom": DUKES})).await;
    let start = json!({"version": 1, "status": "in_progress", "undo": null, "par": null, "state": {"turn": 1}});
    assert_includes(&game.seen, &start);
    assert_includes(&game.seen["decision"]["choices"][0]["label"], &json!({"en": "Buy Copper", "ko": "동 구입"}));
    let coppers = game.seen["state"]["hand"].as_array().unwrap().iter().filter(|card| *card == "Copper").count();
    assert_includes(&game.seen["state"], &json!({"coins": 0, "money": coppers, "cards_in_deck": 5}));

    let mut shown = String::new();
    while game.seen["status"] == "in_progress" {
        shown += &game.seen.to_string();
        game.prefer(&["buy:Province", "buy:Gold", "buy:Silver"]).await;
    }
    let seed = game.seen["seed"].as_u64().unwrap();
    assert!(seed > u64::from(u32::MAX) && seed < 1 << 53, "{seed}");
    let turns = game.get("/turns?limit=200").await;
    for secret in [seed.to_string().as_str(), "\"seed\"", "luck", "\"deck\"", "turn_start"] {
        assert!(!shown.contains(secret) && !turns.to_string().contains(secret), "{secret}");
    }

    let (result, playtest) = (game.seen["result"].clone(), game.playtest().await);
    assert_includes(&game.seen, &json!({"decision": null, "undo": null, "misplayed": false, "score": result["score"]}));
    let logged = json!({
        "score": result["score"], "deck_points": result["score"], "turns": result["turns"], "rules": "SR091121b",
        "deck": game.seen["state"]["owned"], "cards_removed": game.seen["state"]["cards_removed"], "warnings": [],
        "ending": game.seen["state"]["ending"], "misplayed": false, "played_in_herald": true, "game_id": game.seen["id"],
    });
    assert_includes(&playtest, &logged);
    game.post("undo", json!({})).await.problem(409, "dominion_game_over");
    game.post("give-up", json!({})).await.problem(409, "dominion_game_over");

    let par = finished(&user, &format!("/v1/dominion/pars/{}", text(&game.seen["par"]["id"]))).await;
    let end = game.get("").await;
    assert_eq!((&end["par"], &end["result"]["share"]), (&par, &game.playtest().await["kingdom_par"]["share"]));
    assert_near(
        &end["result"]["share"],
        result["points_a_turn"].as_f64().unwrap() / par["par"].as_f64().unwrap(),
        1e-9,
    );

    let turns = turns["items"].as_array().unwrap();
    assert_eq!(json!(turns.len()), result["turns"]);
    assert_eq!(turns[5]["opponent"][0]["event"]["happening"]["type"], "turned");
    assert_eq!(turns[5]["you"].as_array().unwrap().last().unwrap()["event"]["verb"], "draw");
    assert_includes(turns.last().unwrap(), &end["this_turn"]);
    let mut again = DominionGame::start(&user, json!({"rules": "SR091121b", "kingdom": DUKES, "seed": seed})).await;
    for turn in turns {
        assert_eq!(again.seen["state"], turn["state"]);
        for choice in turn["choices"].as_array().unwrap() {
            again.choose(text(choice)).await;
        }
    }
    assert_includes(&again.seen, &json!({"state": end["state"], "misplayed_for": ["given_seed"]}));
    assert_eq!(again.playtest().await["misplayed"], true);
    assert_eq!(user.get(FORMULA).await.expect(200)["games"], 1);
    let listed = user.get(&format!("{GAMES}?status=finished")).await.expect(200);
    assert_eq!(each(&listed["items"], "id"), json!([again.seen["id"], end["id"]]));
}

/// Plays to the end, and gives the cards that were played or bought. An `eager` player picks among the choices that
/// try a card, if there are any.
async fn play_at_random(app: &TestApp, kingdom: &[Card], seed: u64, eager: bool) -> BTreeSet<Card> {
    let rules = ["SR091121b", "SR091122"][usize::from(seed.is_multiple_of(2))];
    let mut game = DominionGame::start(&app.nobody(), json!({"rules": rules, "kingdom": kingdom, "seed": seed})).await;
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    while game.seen["status"] == "in_progress" {
        let offered = game.offered();
        let is_new = |card: &Card| game.seen["state"]["owned"][card.name()].is_null();
        let new: Vec<_> = kingdom.iter().filter(|card| is_new(card)).map(|card| format!("buy:{card}")).collect();
        let those =
            |keep: &dyn Fn(&str) -> bool| Vec::from_iter(offered.iter().copied().filter(|id| eager && keep(id)));
        let pools = [
            those(&|id| id.starts_with("play:")),
            those(&|id| new.iter().any(|buy| buy == id)),
            those(&|id| ["buy:Silver", "buy:Gold"].contains(&id)),
            offered.clone(),
        ];
        let pool = pools.iter().find(|pool| !pool.is_empty()).unwrap();
        let choice = pool[rng.random_range(0..pool.len())].to_owned();
        game.choose(&choice).await;
    }
    assert_includes(&game.seen, &json!({"status": "finished", "playtest_id": null}));
    let mut used = BTreeSet::new();
    for happening in game.get("/turns?limit=200").await["items"].as_array().unwrap().iter().flat_map(happenings) {
        let (event, korean) = (&happening["event"], text(&happening["message"]["ko"]));
        assert!(korean.chars().any(|letter| ('가'..='힣').contains(&letter)), "{happening}");
        let cards: Vec<Card> = serde_json::from_value(event["cards"].clone()).unwrap_or_default();
        let is_used = |card: &Card| event["verb"] == if card.is("Action") { "play" } else { "buy" };
        used.extend(cards.into_iter().filter(is_used));
    }
    used
}

#[tokio::test]
async fn a_client_that_picks_at_random_finishes_games_with_every_card() {
    let app = TestApp::start().await;
    let mut unused: Vec<Card> = engine::kingdom_cards().collect();
    assert_eq!(unused.len(), 76);
    for round in 0..6 {
        let games =
            (round * 100..).zip(unused.chunks(8)).map(|(seed, cards)| play_at_random(&app, cards, seed, seed > 1));
        let used: BTreeSet<Card> = join_all(games).await.into_iter().flatten().collect();
        unused.retain(|card| !used.contains(card));
    }
    assert!(unused.is_empty(), "{unused:?}");
}

#[tokio::test]
async fn a_choice_is_made_once_and_only_on_the_version_that_offered_it() {
    let app = TestApp::start().await;
    let game = DominionGame::start(&app.user("owner").await, json!({})).await;
    let choose =
        async |version: u64, choice: &str| game.post("choices", json!({"version": version, "choice": choice})).await;
    assert_eq!(choose(1, "buy:Province").await.problem(422, "choice_not_offered")["pointer"], "/choice");
    for version in [0, 2] {
        choose(version, "buy:Copper").await.problem(409, "stale_game_version");
    }
    let (first, second) = join(choose(1, "buy:Copper"), choose(1, "buy:Copper")).await;
    assert_eq!(first.expect(200), second.expect(200));
    assert_includes(&first.json(), &json!({"version": 2, "state": {"owned": {"Copper": 8}}}));
    assert_eq!(choose(1, "buy:Curse").await.problem(409, "stale_game_version")["version"], 2);

    let undone = game.post("undo", json!({"version": 2})).await.expect(200);
    assert_eq!(game.post("undo", json!({"version": 2})).await.expect(200), undone);
    assert_eq!(choose(1, "buy:Copper").await.expect(200), undone, "a late copy does not buy again");
    let (one, other) = join(choose(3, "buy:Curse"), choose(3, "end_turn")).await;
    assert_eq!(BTreeSet::from([one.status, other.status]), [200, 409].into());
}

#[tokio::test]
async fn an_undo_is_free_until_something_hidden_was_seen() {
    let app = TestApp::start().await;
    let mut game = DominionGame::start(&app.user("owner").await, json!({"kingdom": DUKES})).await;
    let start = game.seen.clone();
    game.post("undo", json!({})).await.problem(409, "no_choice_to_undo");
    game.choose("play_treasures").await;
    assert_eq!(game.choose("buy:Copper").await["undo"], "free");
    game.ask("undo").await;
    let back = json!({"state": start["state"], "this_turn": start["this_turn"], "misplayed": false, "version": 5});
    assert_includes(game.ask("undo").await, &back);

    let next = game.choose("end_turn").await.clone();
    assert_includes(&next, &json!({"undo": "misplays", "misplayed": false, "last_turn": {"turn": 1}}));
    assert_includes(game.ask("undo").await, &json!({"state": start["state"], "misplayed_for": ["undo"]}));
    assert_eq!(game.choose("end_turn").await["state"], next["state"], "the luck is the same");
    game.play_big_money().await;
    assert_eq!(game.playtest().await["misplayed"], true);
}

#[tokio::test]
async fn a_hint_is_the_par_bots_choice_and_misplays_the_game() {
    let app = TestApp::start().await;
    let mut guests = DominionGame::start(&app.nobody(), json!({"kingdom": DUKES})).await;
    assert_eq!(guests.ask("hint").await["hint"]["bot"], "big_money");
    assert_eq!(app.database.count("pars").await, 0, "a guest starts no search");

    let user = app.user("owner").await;
    let mut game = DominionGame::start(&user, json!({"kingdom": DUKES})).await;
    eventually("par", async || (app.database.count("pars WHERE status = 'done'").await == 1).then_some(())).await;
    while game.seen["status"] == "in_progress" {
        let state = game.seen["state"].clone();
        let hint = game.ask("hint").await["hint"].clone();
        assert_includes(&game.seen, &json!({"state": state, "hint": {"bot": "par"}, "misplayed_for": ["hint"]}));
        assert_eq!(game.choose(text(&hint["choice"])).await["hint"], Value::Null);
    }
    let run = json!({
        "rules": "SR091122", "kingdom": DUKES, "games": 1, "seed": game.seen["seed"], "strategy": game.seen["par"]["strategy"],
    });
    let run = user.post("/v1/dominion/bot-runs", run).await.expect(200);
    let bots = json!({"score": run["score"]["mean"], "turns": run["turns"]["mean"], "misplayed": true});
    assert_includes(&game.playtest().await, &bots);
}

#[tokio::test]
async fn a_guest_plays_by_a_token_that_opens_no_other_game() {
    let app = TestApp::start().await;
    let (nobody, user) = (app.nobody(), app.user("owner").await);
    let (mut game, other) =
        (DominionGame::start(&nobody, json!({})).await, DominionGame::start(&nobody, json!({})).await);
    for stranger in [&nobody, &user, &other.client] {
        stranger.get(&game.path).await.problem(404, "not_found");
    }
    other.client.post(&format!("{}/give-up", game.path), json!({})).await.problem(404, "not_found");
    assert_includes(game.play_big_money().await, &json!({"status": "finished", "playtest_id": null}));
    assert_eq!(app.database.count("playtests").await, 0);
    game.client.delete(&game.path).await.expect(204);

    let retrying = nobody.header("idempotency-key", "a key that nobody could guess");
    let (lost, retried) =
        (DominionGame::start(&retrying, json!({})).await, DominionGame::start(&retrying, json!({})).await);
    assert_eq!(retried.get("").await, lost.seen);
    nobody.post(GAMES, json!({"study_id": lost.seen["id"]})).await.problem(401, "unauthenticated");
    let closed = TestApp::with(|settings| settings.open_sign_up = false).await;
    closed.nobody().post(GAMES, json!({})).await.problem(401, "unauthenticated");
}

#[tokio::test]
async fn a_card_that_the_engine_does_not_play_is_named_and_nothing_is_stored() {
    let app = TestApp::start().await;
    let user = app.user("owner").await;
    user.post("/v1/dominion/rules", json!({"name": "Mine", "based_on": "SR091122"})).await.expect(201);
    for (new, pointer, named) in [
        (json!({"rules": "Mine", "kingdom": ["Goons", "Moat"]}), "/kingdom/0", "Goons"),
        (json!({"kingdom": ["Moat", "Poacher"]}), "/kingdom/1", "Poacher"),
        (json!({"sets": ["Prosperity"]}), "/sets", "first editions"),
        (json!({"rules": "Theirs"}), "/rules", "Theirs"),
    ] {
        let problem = user.post(GAMES, new).await.problem(422, "invalid_field");
        assert!(problem["pointer"] == pointer && text(&problem["detail"]).contains(named), "{problem}");
    }
    assert_eq!(app.database.count("streams").await + app.database.count("solo_rules WHERE played").await, 0);
}

#[tokio::test]
async fn a_game_goes_on_after_a_restart_and_opens_when_its_choices_no_longer_replay() {
    let app = TestApp::start().await;
    let mut game = DominionGame::start(&app.user("owner").await, json!({"kingdom": DUKES})).await;
    for choice in ["buy:Copper", "end_turn", "play_treasures", "buy:Copper"] {
        game.choose(choice).await;
    }
    let app = app.restart().await;
    game.client = game.client.at(&app.url);
    assert_eq!(game.get("").await, game.seen);

    // As if a correction had taken this choice away.
    let before = game.get("/turns").await["items"][0].take();
    app.database.execute("UPDATE events SET body = replace(body::text, 'buy:Copper', 'buy:Forge')::json").await;
    let app = app.restart().await;
    game.client = game.client.at(&app.url);
    let after = game.get("/turns").await["items"][0].take();
    assert!(["state", "you", "opponent"].iter().all(|part| before[part] == after[part]), "{after}");
    game.seen = game.get("").await;
    assert_includes(&game.seen["state"], &json!({"turn": 2, "buys": 1, "owned": {"Copper": 8}}));
    assert_eq!(game.choose("buy:Curse").await["state"]["owned"]["Curse"], 1);
    assert_eq!(game.get("").await, game.seen);
    assert_eq!(game.play_big_money().await["status"], "finished");
}

#[tokio::test]
async fn a_studys_fit_has_its_finished_games_and_counts_those_given_up() {
    let app = TestApp::with(|settings| settings.quotas = [(Quota::Playtests, 2)].into()).await;
    let (owner, tester) = (app.user("owner").await, app.user("tester").await);
    let study = study_with_tester(&owner, &tester).await;
    let new = json!({"study_id": study, "kingdom": DUKES});
    app.user("stranger").await.post(GAMES, new.clone()).await.problem(404, "not_found");
    let mut games = Vec::new();
    for _ in 0..4 {
        games.push(DominionGame::start(&tester, new.clone()).await);
    }
    games[0].play_big_money().await;
    assert_eq!(games[0].playtest().await["study_id"], study);
    owner.get(&games[0].path).await.problem(404, "not_found");
    let given_up = json!({"status": "given_up", "decision": null, "result": null, "playtest_id": null});
    assert_includes(games[1].ask("give-up").await, &given_up);
    games[1].post("choices", json!({"version": 2, "choice": "end_turn"})).await.problem(409, "dominion_game_over");
    for (filter, count) in
        [("", 1), ("&rules=sr091122&card=Duke", 1), ("&rules=SR091121", 0), ("&card=Witch", 0), ("&to=2009-11-21", 0)]
    {
        assert_eq!(
            owner.get(&format!("{FORMULA}?study_id={study}{filter}")).await.expect(200)["given_up"],
            count,
            "{filter}"
        );
    }
    assert_eq!(tester.get(FORMULA).await.expect(200)["given_up"], 0);

    owner.delete(&format!("/v1/dominion/studies/{study}")).await.expect(204);
    assert_eq!(games[2].play_big_money().await["study_id"], Value::Null);
    assert_eq!(games[2].playtest().await["study_id"], Value::Null);
    log(&tester, json!({"score": 41, "turns": 18})).await;
    assert_includes(games[3].play_big_money().await, &json!({"status": "finished", "playtest_id": null}));
}

#[tokio::test]
async fn a_playtest_keeps_its_mark_only_while_it_tells_the_game_that_was_played() {
    let app = TestApp::start().await;
    let user = app.user("owner").await;
    assert_eq!(log(&user, json!({"score": 41, "turns": 18})).await["played_in_herald"], false);
    for (dishonest, value) in [("score", json!(99)), ("misplayed", json!(false))] {
        let mut game = DominionGame::start(&user, json!({"seed": 1})).await;
        let path = format!("{PLAYTESTS}/{}", text(&game.play_big_money().await["playtest_id"]));
        let mut playtest = game.playtest().await;
        let fields = json!(herald_domain::dominion::Playtest::new(0, 1));
        playtest.as_object_mut().unwrap().retain(|field, _| fields.get(field).is_some());
        user.delete(&game.path).await.expect(204);

        let marked = async || user.get(&format!("{PLAYTESTS}?played_in_herald=true")).await.expect(200)["items"].take();
        playtest["strategy"] = json!("Big money");
        user.header("if-match", "*").put(&path, playtest.clone()).await.expect(200);
        assert_includes(&marked().await, &json!([{"strategy": "Big money", "played_in_herald": true}]));
        playtest[dishonest] = value;
        assert_eq!(user.header("if-match", "*").put(&path, playtest).await.expect(200)["played_in_herald"], false);
        assert_eq!(marked().await, json!([]));
    }
}

#[tokio::test]
async fn games_leave_room_for_the_searches_that_their_player_asks_for() {
    let app = TestApp::with(|settings| settings.search_budget = 1_000_000_000).await;
    let user = app.user("owner").await;
    for seed in 0..4 {
        DominionGame::start(&user, json!({"seed": seed})).await;
    }
    assert_eq!(app.database.count("pars").await, 2);
}
