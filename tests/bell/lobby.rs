//! Making, joining and leaving games.

use serde_json::json;

use super::table::{Player, Table};
use crate::support::{TestApp, assert_includes, text};

const GAMES: &str = "/v1/bell/games";

#[tokio::test]
async fn players_join_by_code_until_the_table_is_full_or_the_game_starts() {
    let app = TestApp::start().await;
    let (host, bo, nobody) = (app.user("host").await, app.user("bo").await, app.nobody());
    let game = host.post(GAMES, json!({})).await.expect(201);
    assert_includes(&game, &json!({"status": "lobby", "seats": [], "you": null, "options": {"timing": "reaction"}}));
    let (path, link) = (format!("{GAMES}/{}", text(&game["id"])), text(&game["join_path"]));
    let (start, bots) = (format!("{path}/start"), format!("{path}/bots"));
    assert_eq!(nobody.get(&path).await.expect(200)["code"], json!(null));

    let typed = format!("/v1/bell/join/{}-{}", &text(&game["code"])[..3], text(&game["code"])[3..].to_lowercase());
    assert_eq!(nobody.get(&typed).await.expect(200)["id"], game["id"]);
    let first = Player::admitted(&nobody, &nobody.post(&typed, json!({"name": "하늘"})).await.expect(201)["you"]);
    host.post(&start, json!({})).await.problem(409, "bell_too_few_players");
    let second = Player::admitted(&nobody, &bo.post(link, json!({"name": "Bo"})).await.expect(201)["you"]);
    for _ in 0..3 {
        host.post(&bots, json!({"level": "easy"})).await.expect(201);
    }
    nobody.post(link, json!({"name": "Late"})).await.problem(409, "bell_game_full");

    let mut socket = first.connect().await;
    second.client.delete(&format!("{path}/players/{}", first.id)).await.problem(403, "forbidden");
    first.client.delete(&format!("{path}/players/{}", first.id)).await.expect(204);
    assert_eq!(socket.next("closed").await["code"], 4003);
    first.client.get(&path).await.problem(401, "invalid_token");

    second.client.post(&start, json!({})).await.problem(403, "forbidden");
    let seats = ["Bo", "Bot 1", "Bot 2", "Bot 3"].map(|name| json!({"name": name, "pile": 25}));
    assert_includes(&host.post(&start, json!({})).await.expect(200), &json!({"status": "in_progress", "seats": seats}));
    nobody.post(link, json!({"name": "Late"})).await.problem(409, "bell_game_started");
    for account in [&host, &bo] {
        let listed = json!({"items": [{"id": game["id"], "status": "in_progress"}]});
        assert_includes(&account.get(GAMES).await.expect(200), &listed);
    }

    assert_eq!(host.post(&format!("{path}/end"), json!({})).await.expect(200)["status"], "abandoned");
    nobody.get(link).await.problem(404, "not_found");
    host.delete(&path).await.expect(204);
    host.get(&path).await.problem(404, "not_found");
}

#[tokio::test]
async fn the_host_sees_round_trips_in_the_lobby_and_can_raise_the_cap() {
    let app = TestApp::start().await;
    let game = app.nobody().post(GAMES, json!({"player_name": "하늘", "bots": ["easy"]})).await.expect(201);
    let (host, path) = (Player::admitted(&app.nobody(), &game["you"]), format!("{GAMES}/{}", text(&game["id"])));
    let mut socket = host.connect().await;
    socket.next_where("state", |state| state["game"]["seats"][0]["rtt_ms"].is_number()).await;

    let set = async |options| host.client.put(&format!("{path}/options"), options).await;
    set(json!({"cap_ms": 321})).await.problem(422, "invalid_field");
    set(json!({"cards": "physical"})).await.problem(409, "bell_wrong_mode");
    assert_eq!(set(json!({"cap_ms": 320})).await.expect(200)["options"]["cap_ms"], 320);
    socket.next_where("state", |state| state["game"]["options"]["cap_ms"] == 320).await;
    host.client.post(&format!("{path}/start"), json!({})).await.expect(200);
    set(json!({})).await.problem(409, "bell_game_started");
}

#[tokio::test]
async fn when_a_guest_host_leaves_the_next_person_hosts() {
    let app = TestApp::start().await;
    let nobody = app.nobody();
    let game = nobody.post(GAMES, json!({"player_name": "하늘", "bots": ["easy"]})).await.expect(201);
    let joined = nobody.post(text(&game["join_path"]), json!({"name": "Bo"})).await.expect(201);
    let [host, bo] = [&game, &joined].map(|admission| Player::admitted(&nobody, &admission["you"]));
    let path = format!("{GAMES}/{}", text(&game["id"]));
    host.client.delete(&format!("{path}/players/{}", host.id)).await.expect(204);
    assert_eq!(bo.client.post(&format!("{path}/start"), json!({})).await.expect(200)["host_player_id"], bo.id);
}

#[tokio::test]
async fn a_repeated_join_takes_one_seat_and_replaces_its_token() {
    let app = TestApp::start().await;
    let game = app.nobody().post(GAMES, json!({"player_name": "하늘"})).await.expect(201);
    let bo = app.nobody().header("idempotency-key", "5d0c9e417ab2f638");
    let join = async || bo.post(text(&game["join_path"]), json!({"name": "Bo"})).await.expect(201);
    let (first, again) = (join().await, join().await);
    assert_eq!((&again["you"]["player_id"], again["seats"].as_array().unwrap().len()), (&first["you"]["player_id"], 2));
    let path = format!("{GAMES}/{}", text(&game["id"]));
    Player::admitted(&bo, &first["you"]).client.get(&path).await.problem(401, "invalid_token");
    assert_eq!(Player::admitted(&bo, &again["you"]).client.get(&path).await.expect(200)["code"], game["code"]);
}

#[tokio::test]
async fn the_host_replaces_a_lost_token_and_its_socket_closes() {
    let app = TestApp::start().await;
    let table = Table::start(&app.nobody(), json!({})).await;
    let [host, bo] = &table.players;
    let mut lost = bo.connect().await;
    bo.client.post(&table.at(&format!("/players/{}/token", host.id)), json!({})).await.problem(403, "forbidden");
    let access = host.client.post(&table.at(&format!("/players/{}/token", bo.id)), json!({})).await.expect(201);
    assert_eq!(lost.next("closed").await["code"], 4003);
    Player::admitted(&app.nobody(), &access).connect().await.next("state").await;
}

#[tokio::test]
async fn a_private_game_is_hidden_from_all_but_its_host_and_players() {
    let app = TestApp::start().await;
    let game = app.nobody().post(GAMES, json!({"player_name": "하늘", "visibility": "private"})).await.expect(201);
    let path = format!("{GAMES}/{}", text(&game["id"]));
    let elsewhere = Table::start(&app.nobody(), json!({})).await;
    for stranger in [&app.nobody(), &app.user("stranger").await, elsewhere.host()] {
        for suffix in ["", "/live", "/socket", "/verdicts", "/verdicts/1", "/statistics", "/record"] {
            stranger.get(&format!("{path}{suffix}")).await.problem(404, "not_found");
        }
    }
    elsewhere.host().delete(&path).await.problem(404, "not_found");
    Player::admitted(&app.nobody(), &game["you"]).client.get(&path).await.expect(200);

    let joiner = app.user("joiner").await;
    joiner.post(text(&game["join_path"]), json!({"name": "Bo"})).await.expect(201);
    for suffix in ["", "/live", "/verdicts", "/statistics"] {
        joiner.get(&format!("{path}{suffix}")).await.expect(200);
    }
    assert_eq!(joiner.get("/v1/accounts/me/export").await.expect(200)["items"][0]["game"]["id"], game["id"]);
    joiner.delete(&path).await.problem(404, "not_found");
}

#[tokio::test]
async fn a_game_that_cannot_be_played_is_refused_and_nothing_is_stored() {
    let app = TestApp::start().await;
    let host = app.user("host").await;
    for (new, pointer) in [
        (json!({"options": {"cap_ms": 321}}), "/options/cap_ms"),
        (json!({"options": {"pace_ms": 0}}), "/options/pace_ms"),
        (json!({"options": {"cards": "physical", "timing": "reaction"}}), "/options/timing"),
        (json!({"bots": vec!["easy"; 5]}), "/bots"),
    ] {
        assert_eq!(host.post(GAMES, new).await.problem(422, "invalid_field")["pointer"], pointer);
    }
    host.post(GAMES, json!({"bots": ["easy", "easy"], "start": true})).await.problem(409, "bell_too_few_players");
    host.post(GAMES, json!({"bots": ["easy"], "options": {"cards": "physical"}})).await.problem(409, "bell_wrong_mode");
    app.nobody().post(GAMES, json!({})).await.problem(422, "invalid_field");
    assert_eq!(host.get(GAMES).await.expect(200)["items"], json!([]));
}

#[tokio::test]
async fn guests_make_no_games_where_sign_up_is_closed() {
    let app = TestApp::with(|settings| settings.open_sign_up = false).await;
    app.nobody().post(GAMES, json!({"player_name": "하늘"})).await.problem(401, "unauthenticated");
}

#[tokio::test]
async fn wrong_codes_are_limited() {
    let app = TestApp::start().await;
    let (nobody, mut wrong) = (app.nobody(), 0);
    while nobody.get("/v1/bell/join/%00nope").await.status == 404 {
        wrong += 1;
        assert!(wrong < 500, "the limit never came");
    }
    assert!(wrong >= 30, "refused after {wrong}");
}

#[tokio::test]
async fn bots_are_named_in_english_unless_korean_is_asked_for() {
    let app = TestApp::start().await;
    let host = app.user("host").await;
    let game = host.post("/v1/bell/games", json!({"bots": ["easy"], "lang": "ko"})).await.expect(201);
    let bots = format!("/v1/bell/games/{}/bots", text(&game["id"]));
    host.post(&bots, json!({"lang": "ko"})).await.expect(201);
    let names = json!({"seats": [{"name": "봇 1"}, {"name": "봇 2"}, {"name": "Bot 1"}]});
    assert_includes(&host.post(&bots, json!({})).await.expect(201), &names);
}
