//! A hall's work follows its changes, not its readers.

use futures_util::future::join_all;
use herald::testing::Settings;

use super::*;
use crate::support::{Database, Events, StatementCounter, assert_includes};

/// Reports the tables one by one, and gives the fewest statements that a result took until `heard` returned.
/// A first use prepares and loads, and Herald now and then looks for lost notices, so the quietest stands.
async fn statements_of_a_result(
    cup: &Cup,
    counter: &StatementCounter,
    tables: &[Value],
    mut heard: impl AsyncFnMut(),
) -> usize {
    let mut fewest = usize::MAX;
    for table in tables {
        counter.reset();
        cup.report_by_form(table).await;
        heard().await;
        fewest = fewest.min(counter.count());
    }
    fewest
}

async fn all_hear_a_result(readers: &mut [Events]) {
    for heard in join_all(readers.iter_mut().map(Events::next)).await {
        assert_eq!(heard.unwrap().1["event"]["type"], "table_finished");
    }
}

#[tokio::test]
async fn a_result_takes_as_many_statements_with_2000_readers_as_with_none() {
    herald::testing::raise_open_file_limit();
    let (database, settings) = (Database::new().await, Settings { rate_limit: 0, threads: 2, ..Settings::default() });
    let (counted, counter) = StatementCounter::before(&database).await;
    let app = TestApp::on(counted, settings).await;
    let settings = json!({"stages": [swiss(1, 4)], "visibility": "public"});
    let cup = Cup::create(&app.user("owner").await, 100, settings).await;
    let (tokens, round) = (cup.post("/seat-tokens", json!({})).await.expect(201), cup.seat().await);
    let tables = list(&round["tables"]);
    let alone = statements_of_a_result(&cup, &counter, &tables[..5], async || {}).await;

    // Half have a credential, as a hall's phones do.
    let (path, guest) = (cup.at(&format!("/stream?last_event_id={}", cup.get("").await["version"])), app.nobody());
    let phones: Vec<_> = list(&tokens["entrants"]).iter().map(|it| guest.bearing(text(&it["seat_token"]))).collect();
    let mut readers = Vec::new();
    for phone in phones.iter().cycle().take(1000) {
        readers.extend([phone.events(&path).await, guest.events(&path).await]);
    }
    let watched =
        statements_of_a_result(&cup, &counter, &tables[5..10], async || all_hear_a_result(&mut readers).await);
    assert_eq!(watched.await, alone);
    assert!(alone <= 12, "a result took {alone} statements");

    // Another instance's result is read once for all of them.
    let other = TestApp::on(database.clone(), Settings::default()).await;
    let elsewhere = cup.by(&cup.owner.at(&other.url));
    let relayed =
        statements_of_a_result(&elsewhere, &counter, &tables[10..15], async || all_hear_a_result(&mut readers).await);
    assert_eq!(relayed.await, 2);
}

#[tokio::test]
async fn a_pass_with_its_stream_open_loads_without_the_database_until_its_token_ends() {
    let database = Database::new().await;
    let (counted, counter) = StatementCounter::before(&database).await;
    let app = TestApp::on(counted, Settings::default()).await;
    let cup = Cup::create(&app.user("owner").await, 8, json!({"stages": [swiss(1, 4)]})).await;
    let holder = cup.post("/seat-tokens", json!({})).await.expect(201)["entrants"][0].take();
    let (phone, version) = (app.nobody().bearing(text(&holder["seat_token"])), cup.get("").await["version"].take());
    let mut news = phone.events(&cup.at(&format!("/stream?last_event_id={version}"))).await;
    let page = format!("{}/me", cup.at("").replace("/v1/tournaments", "/events"));
    cup.seat().await;
    news.next().await.unwrap();

    let mut fewest = usize::MAX;
    for _ in 0..3 {
        app.advance(chrono::TimeDelta::seconds(5));
        counter.reset();
        assert!(phone.get(&page).await.text().contains("<p>Round 1</p>"));
        fewest = fewest.min(counter.count());
    }
    assert_eq!(fewest, 0);

    cup.post(&format!("/entrants/{}/token", text(&holder["entrant_id"])), json!({})).await.expect(201);
    phone.get(&page).await.problem(401, "invalid_token");
}

#[tokio::test]
async fn a_sign_up_does_not_replay_the_log_even_after_one_was_refused() {
    let (app, cup) = Cup::start(50, json!({"stages": [swiss(1, 4)]})).await;
    let link = cup.post("/sign-up-link", json!({})).await.expect(201);
    let sign_up = async |name: &str| app.nobody().post(text(&link["path"]), json!({"name": name})).await;
    sign_up("Bo").await.expect(201);
    sign_up("Bo").await.problem(409, "name_taken");
    sign_up("Chi").await.expect(201);

    // With its old events unreadable, only what is in memory can serve.
    app.database.execute("UPDATE events SET body = '{}' WHERE sequence <= 2").await;
    sign_up("Chi").await.problem(409, "name_taken");
    assert_eq!(sign_up("Dee").await.expect(201)["entrant"]["number"], 53);
}

#[tokio::test]
async fn a_phone_hears_only_what_concerns_it_live_and_when_it_resumes() {
    let (app, cup) = Cup::start(13, json!({"stages": [swiss(2, 4)], "visibility": "public"})).await;
    let me = cup.get("").await["entrants"][5]["id"].take();
    let path = cup.at(&format!("/stream?entrant_id={}", text(&me)));
    let mut phone = app.nobody().events(&path).await;
    let round = cup.seat().await;
    let is_mine = |table: &&Value| list(&table["seats"]).iter().any(|seat| seat["entrant_id"] == me);
    let (mine, others): (Vec<_>, Vec<_>) = list(&round["tables"]).iter().partition(is_mine);
    for table in others.iter().chain(&mine) {
        cup.report_by_form(table).await;
    }

    let mut heard = Vec::new();
    for _ in 0..4 {
        heard.push(phone.next().await.unwrap());
    }
    let events: Vec<_> = heard.iter().map(|(_, message)| &message["event"]).collect();
    let own_table = json!({"match_id": mine[0]["match_id"]});
    assert_eq!(events[0]["type"], "tournament_created");
    assert_eq!((list(&events[1]["entrants"]).len(), &events[1]["entrants"][0]["id"]), (1, &me));
    assert_eq!(list(&events[2]["seating"]["tables"]).len(), 1);
    assert_includes(&events[2]["seating"]["tables"][0], &own_table);
    assert_includes(events[3], &json!({"type": "table_finished", "table": own_table}));

    let resumed = app.another().await;
    let mut late = resumed.nobody().header("last-event-id", "2").events(&path).await;
    assert_eq!([late.next().await.unwrap(), late.next().await.unwrap()], heard[2..]);
    app.nobody().get(&cup.at("/stream?entrant_id=me")).await.problem(422, "invalid_parameter");
}

#[tokio::test]
async fn a_change_of_rights_on_another_instance_closes_the_streams_of_a_tournament_and_its_tables() {
    let (app, cup) = Cup::start(4, json!({})).await;
    let (helper, other) = (app.user("helper").await, app.another().await);
    cup.owner.put(&cup.at("/staff/helper"), json!({"role": "scorekeeper"})).await.expect(200);
    let table = format!("/v1/matches/{}/stream?last_event_id=1", text(&cup.seat().await["tables"][0]["match_id"]));
    let whole = cup.at(&format!("/stream?last_event_id={}", cup.get("").await["version"]));
    let mut streams = [helper.at(&other.url).events(&whole).await, helper.at(&other.url).events(&table).await];
    let mut owners = cup.owner.at(&other.url).events(&whole).await;

    cup.owner.delete(&cup.at("/staff/helper")).await.expect(204);
    assert_eq!(join_all(streams.iter_mut().map(Events::next)).await, [None, None]);
    assert_eq!(owners.next().await.unwrap().1["event"]["type"], "staff_changed");
}

#[tokio::test]
async fn a_shared_page_is_never_another_readers_nor_an_older_one() {
    let (app, cup) = Cup::start(4, json!({"visibility": "public"})).await;
    let (other, first) = (app.another().await, cup.get("").await["entrants"][0].take());
    let (page, guest) = (cup.at("").replace("/v1/tournaments", "/events"), other.nobody());
    cup.seat().await;
    let owners = cup.owner.at(&other.url).get(&page).await.text();
    let guests = guest.get(&page).await.text();
    assert!(owners.contains(">Settings<") && !guests.contains(">Settings<") && !guests.contains("owner"));
    assert!(guest.header("accept-language", "ko").get(&page).await.text().contains(r#"<html lang="ko">"#));

    cup.patch(&format!("/entrants/{}", text(&first["id"])), json!({"name": "<b>Bo"})).await.expect(200);
    assert!(guest.get(&page).await.text().contains("&lt;b&gt;Bo"));
    cup.patch("", json!({"visibility": "private"})).await.expect(200);
    assert_eq!(guest.get(&page).await.status, 404);
}

#[tokio::test]
async fn a_database_that_has_gone_back_is_believed_over_what_is_remembered() {
    let (app, cup) = Cup::start(4, json!({})).await;
    let before = cup.get("").await;
    cup.patch("", json!({"name": "Lost"})).await.expect(200);
    assert_eq!(cup.get("").await["name"], "Lost");
    app.database.execute("DELETE FROM events WHERE sequence = 3; UPDATE streams SET head = 2").await;
    assert_eq!(cup.get("").await, before);
    assert_eq!(cup.patch("", json!({"rated": false})).await.expect(200)["name"], before["name"]);
}

#[tokio::test]
async fn an_event_of_an_unknown_version_is_not_guessed_at() {
    let (app, cup) = Cup::start(4, json!({})).await;
    app.database.execute("UPDATE events SET version = 99 WHERE sequence = 2").await;
    let other = app.another().await;
    for path in ["", "/events"] {
        cup.owner.at(&other.url).get(&cup.at(path)).await.problem(500, "internal");
    }
}
