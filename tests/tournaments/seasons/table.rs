//! A season's standings.

use serde_json::json;

use super::Season;
use crate::{
    support::{assert_includes, text},
    tournaments::{Cup, assert_sound, column, match_path},
};

#[tokio::test]
async fn the_best_results_count_and_a_late_correction_shows_on_every_instance() {
    let (app, season) = Season::start(json!({"best_of": 2, "points_by_place": [10, 7, 5]})).await;
    let other = app.another().await;
    let elsewhere = Season { owner: season.owner.at(&other.url), id: season.id.clone(), path: season.path.clone() };
    assert_eq!(elsewhere.table().await, "");

    let (first, table) = season.play(&["하늘", "Bo", "Chi"], &[21, 14, 7]).await;
    season.play(&["하 늘", "Bo", "Dee"], &[14, 21, 7]).await;
    season.play(&["하늘", "Bo", "Chi"], &[7, 14, 21]).await;
    season.cup(&["하늘", "Eun"]).await.seat().await;
    assert_eq!(elsewhere.table().await, "1 Bo 17, 2 하늘 17, 3 Chi 15, 4 Dee 5");
    let events = json!([
        {"tournament_id": first.created["id"], "place": 1, "points": 10, "counted": true},
        {"place": 2, "points": 7, "counted": true},
        {"place": 3, "points": 5, "counted": false},
    ]);
    let player_id = &first.created["entrants"][0]["player_id"];
    assert_includes(&season.standings().await[1], &json!({"player_id": player_id, "events": events}));

    let before = season.owner.get(&season.at("/standings")).await;
    let again = season.owner.header("if-none-match", before.header("etag"));
    assert_eq!(again.get(&season.at("/standings")).await.status, 304);
    first.correct(&table, &[7, 14, 21]).await;
    again.get(&season.at("/standings")).await.expect(200);
    assert_eq!(elsewhere.table().await, "1 Chi 20, 2 Bo 17, 3 하늘 12, 4 Dee 5");

    season.owner.patch(&season.path, json!({"best_of": null, "points_by_place": [1]})).await.expect(200);
    assert_eq!(elsewhere.table().await, "1 Chi 2, 2 Bo 1, 3 하늘 0, 4 Dee 0");
    let page = season.owner.get(&season.at("/standings?limit=3")).await.expect(200);
    let rest = season.owner.get(&season.at(&format!("/standings?cursor={}", text(&page["next_cursor"])))).await;
    assert_eq!(column(&rest.expect(200)["items"], "name"), json!(["Dee"]));
    assert_sound(&app);
}

#[tokio::test]
async fn a_shared_place_is_split_and_the_disqualified_get_nothing() {
    let (app, season) = Season::start(json!({})).await;
    let cup = season.cup(&["A", "B", "C", "D"]).await;
    cup.seat().await;
    season.owner.put(&cup.at("/rounds/1/tables/1/result"), json!({"places": [1, 2, 2, 4]})).await.expect(200);
    assert_eq!(season.table().await, "1 A 10, 2 B 6, 2 C 6, 4 D 3");
    cup.tell(1, "disqualify", json!({"reason": "Marked cards"})).await.expect(200);
    assert_eq!(season.table().await, "1 B 8.5, 1 C 8.5, 3 D 5, 4 A 0");
    assert_includes(&season.standings().await[3]["events"], &json!([{"place": null, "points": 0}]));
    assert_sound(&app);
}

#[tokio::test]
async fn a_tournament_counts_while_it_is_finished_and_someone_has_played() {
    let (app, season) = Season::start(json!({})).await;
    season.cup(&["Called", "Off"]).await.post("/close", json!({})).await.expect(200);
    let cup =
        Cup::create(&season.owner, 2, json!({"season_id": season.id, "stages": [{"kind": "swiss", "rounds": 2}]}))
            .await;
    cup.play().await;
    assert_eq!(season.table().await, "");
    cup.post("/close", json!({})).await.expect(200);
    assert_eq!(season.table().await, "1 P1 10, 2 P2 7");
    cup.post("/reopen", json!({})).await.expect(200);
    assert_eq!(season.table().await, "");
    cup.play().await;
    cup.patch(&format!("/entrants/{}", cup.id(2)), json!({"name": "Bo"})).await.expect(200);
    assert_eq!(season.table().await, "1 P1 10, 2 Bo 7");
    season.owner.delete(&cup.path).await.expect(204);
    assert_eq!(season.table().await, "");
    assert_sound(&app);
}

#[tokio::test]
async fn a_merge_and_a_split_show_at_once() {
    let (app, season) = Season::start(json!({})).await;
    let (first, _) = season.play(&["하눌", "민지"], &[21, 14]).await;
    let (second, _) = season.play(&["하늘", "민지"], &[21, 14]).await;
    assert_eq!(season.table().await, "1 민지 14, 2 하눌 10, 2 하늘 10");
    let player = |cup: &Cup, at: usize| text(&cup.created["entrants"][at]["player_id"]).to_owned();
    let merge = format!("/v1/players/{}/merge", player(&second, 0));
    season.owner.post(&merge, json!({"player_id": player(&first, 0)})).await.expect(200);
    assert_eq!(season.table().await, "1 하늘 20, 2 민지 14");
    let split = format!("/v1/players/{}/split", player(&first, 1));
    assert!(season.owner.post(&split, json!({"tournament_ids": [second.created["id"]]})).await.status < 300);
    assert_eq!(season.table().await, "1 하늘 20, 2 민지 7, 2 민지 7");
    assert_sound(&app);
}

#[tokio::test]
async fn a_bot_takes_its_place_but_is_not_in_the_table() {
    let (_app, season) = Season::start(json!({})).await;
    let entrants = json!(["A", {"name": "Bot", "bot": "random"}]);
    let cup =
        Cup::create(&season.owner, 0, json!({"season_id": season.id, "mode": "online", "entrants": entrants})).await;
    let table = match_path(&cup.seat().await["tables"][0]);
    cup.player(1).await.post(&format!("{table}/resignations"), json!({"seat": 0})).await.expect(200);
    assert_eq!(season.table().await, "1 A 7");
}

#[tokio::test]
async fn tournaments_that_finish_at_once_all_count() {
    let (app, season) = Season::start(json!({})).await;
    season.play(&["A", "B"], &[21, 14]).await;
    futures_util::future::join_all((0..6).map(async |_| {
        season.play(&["A", "B"], &[21, 14]).await;
        season.table().await
    }))
    .await;
    assert_eq!(season.table().await, "1 A 70, 2 B 49");
    assert_sound(&app);
}

#[tokio::test]
async fn a_rule_that_cannot_be_is_refused_at_its_field() {
    let (app, season) = Season::start(json!({})).await;
    for (change, pointer) in [
        (json!({"points_by_place": []}), "/points_by_place"),
        (json!({"points_by_place": [5, 7]}), "/points_by_place"),
        (json!({"points_by_place": [5, -1]}), "/points_by_place/1"),
        (json!({"best_of": 0}), "/best_of"),
        (json!({"defaults": {"time_zone": "Mars/Olympus"}}), "/defaults/time_zone"),
        (json!({"defaults": {"stages": [{"kind": "swiss"}]}}), "/defaults/stages/0/rounds"),
        (json!({"defaults": {"autopilot": {}}}), "/defaults/autopilot"),
    ] {
        let mut new = change.clone();
        new["name"] = "2028".into();
        for reply in [season.owner.patch(&season.path, change).await, season.owner.post("/v1/seasons", new).await] {
            assert_eq!(reply.problem(422, "invalid_field")["pointer"], pointer);
        }
    }
    season.owner.header("if-match", "\"7\"").patch(&season.path, json!({"best_of": 2})).await.expect(412);
    assert_eq!((app.database.count("seasons").await, app.database.count("events").await), (1, 1));
}
