//! Joining and leaving a season, its defaults, and its end.

use serde_json::json;

use super::Season;
use crate::{
    support::{PASSWORD, assert_includes, fails, herald, succeeds},
    tournaments::{Cup, assert_sound, column, swiss},
};

#[tokio::test]
async fn a_new_tournament_has_the_defaults_wherever_it_does_not_say() {
    let stages = json!([{"kind": "swiss", "rounds": 3, "bell_options": {"show_sum": true}}]);
    let defaults =
        json!({"game": "bell", "mode": "online", "autopilot": {}, "venue": "Mapo", "rated": false, "stages": stages});
    let (_app, season) = Season::start(json!({"defaults": defaults})).await;
    let create = async |mut new: serde_json::Value| {
        (new["name"], new["season_id"]) = ("Cup".into(), season.id.as_str().into());
        season.owner.post("/v1/tournaments", new).await.expect(201)
    };
    let plain = create(json!({})).await;
    assert_includes(&plain, &defaults);
    assert_includes(&plain, &json!({"season_id": season.id, "visibility": "private", "entry": {"check_in": true}}));
    let own = create(json!({"game": "rebellion", "mode": "counts", "venue": "Sinchon"})).await;
    let stages = json!([{"kind": "single_table"}]);
    assert_includes(&own, &json!({"venue": "Sinchon", "rated": false, "autopilot": null, "stages": stages}));
    let bare = json!({"venue": null, "autopilot": null});
    assert_includes(&create(bare.clone()).await, &bare);
    let listed = season.owner.get(&season.at("/tournaments")).await.expect(200);
    assert_eq!(column(&listed["items"], "game"), json!(["bell", "rebellion", "bell"]));
}

#[tokio::test]
async fn a_tournament_joins_later_moves_to_another_season_and_leaves() {
    let (app, season) = Season::start(json!({})).await;
    let (next, cup) = (Season::create(&season.owner, json!({})).await, Cup::create(&season.owner, 2, json!({})).await);
    cup.play().await;
    for (id, tables) in [
        (json!(season.id), ["1 P1 10, 2 P2 7", ""]),
        (json!(season.id), ["1 P1 10, 2 P2 7", ""]),
        (json!(next.id), ["", "1 P1 10, 2 P2 7"]),
        (json!(null), ["", ""]),
    ] {
        assert_eq!(cup.patch("", json!({"season_id": id})).await.expect(200)["season_id"], id);
        assert_eq!([season.table().await, next.table().await], tables);
    }
    assert_sound(&app);
}

#[tokio::test]
async fn nobody_puts_a_tournament_into_anothers_season() {
    let (app, season) = Season::start(json!({"visibility": "public"})).await;
    let (hidden, stranger) = (Season::create(&season.owner, json!({})).await, app.user("stranger").await);
    let own = Cup::create(&stranger, 2, json!({})).await;
    for (id, status) in [(&season.id, 403), (&hidden.id, 404)] {
        stranger.post("/v1/tournaments", json!({"name": "Cup", "season_id": id})).await.expect(status);
        own.patch("", json!({"season_id": id})).await.expect(status);
    }
    stranger.put(&own.at("/staff/owner"), json!({"role": "organizer"})).await.expect(200);
    let refusal = own.by(&season.owner).patch("", json!({"season_id": season.id})).await;
    assert_eq!(refusal.problem(422, "invalid_field")["pointer"], "/season_id");

    let archive = season.play(&["A", "B"], &[21, 14]).await.0.get("/export").await;
    assert_eq!(stranger.post("/v1/tournaments/import", archive).await.expect(201)["season_id"], json!(null));
    assert_eq!(season.table().await, "1 A 10, 2 B 7");
    assert_sound(&app);
}

#[tokio::test]
async fn the_public_sees_the_table_but_not_a_private_tournament() {
    let (app, season) = Season::start(json!({"visibility": "public"})).await;
    Season::create(&season.owner, json!({"visibility": "unlisted"})).await;
    let (private, _) = season.play(&["A", "B"], &[21, 14]).await;
    let new = json!({"name": "Open", "season_id": season.id, "visibility": "unlisted", "stages": [swiss(1, 2)]});
    Cup::create(&season.owner, 0, new).await;
    let read = async |path: &str, field| column(&app.nobody().get(path).await.expect(200)["items"], field);
    assert_eq!(read("/v1/seasons", "id").await, json!([season.id]));
    assert_eq!(read(&season.at("/standings"), "name").await, json!(["A", "B"]));
    assert_eq!(read(&season.at("/tournaments"), "name").await, json!(["Open"]));
    app.nobody().get(&private.path).await.expect(404);
    season.owner.patch(&season.path, json!({"visibility": "private"})).await.expect(200);
    app.nobody().get(&season.at("/standings")).await.expect(404);
}

#[tokio::test]
async fn a_deleted_season_leaves_its_tournaments() {
    let (app, season) = Season::start(json!({})).await;
    let cups = [season.play(&["A", "B"], &[21, 14]).await.0, season.cup(&[]).await];
    season.owner.delete(&season.path).await.expect(204);
    season.owner.get(&season.at("/standings")).await.expect(404);
    for cup in cups {
        assert_eq!(cup.get("").await["season_id"], json!(null));
    }
    assert_sound(&app);
}

#[tokio::test]
async fn an_account_takes_along_only_the_seasons_that_nobody_else_sees() {
    let (app, open) = Season::start(json!({"visibility": "unlisted"})).await;
    open.play(&["A", "B"], &[21, 14]).await;
    let hidden = Season::create(&open.owner, json!({})).await;
    hidden.cup(&[]).await;
    let public = Cup::create(&open.owner, 2, json!({"season_id": hidden.id, "visibility": "public"})).await;
    let export = open.owner.get("/v1/accounts/me/export").await.expect(200);
    let seasons = export["items"].as_array().unwrap().iter().filter(|item| item["type"] == "season");
    assert_eq!(seasons.map(|item| item["standings"].as_array().unwrap().len()).collect::<Vec<_>>(), [0, 2]);

    open.owner.post("/v1/accounts/me/deletion", json!({"password": PASSWORD})).await.expect(204);
    assert_eq!(Season { owner: app.nobody(), ..open }.table().await, "1 A 10, 2 B 7");
    assert_eq!(public.by(&app.nobody()).get("").await["season_id"], json!(null));
    assert_eq!((app.database.count("seasons").await, app.database.count("tournaments").await), (1, 2));
    assert_sound(&app);
}

#[tokio::test]
async fn a_check_finds_and_mends_a_seasons_rows() {
    let (app, season) = Season::start(json!({})).await;
    season.play(&["A", "B"], &[21, 14]).await;
    let damage =
        "DELETE FROM seasons; UPDATE streams SET season_id = NULL; UPDATE tournaments SET disqualified = ranking";
    app.database.execute(damage).await;
    assert_eq!(season.table().await, "1 A 0, 1 B 0");
    fails(herald().arg("check").env("DATABASE_URL", &app.database.url));
    succeeds(herald().args(["check", "--repair"]).env("DATABASE_URL", &app.database.url));
    assert_sound(&app);
    assert_eq!(season.table().await, "1 A 10, 2 B 7");
}

#[tokio::test]
async fn the_migration_finds_who_was_disqualified_in_stored_tournaments() {
    let (app, cup) = Cup::start(4, json!({})).await;
    cup.play().await;
    for entrant in [3, 1, 2] {
        cup.tell(entrant, "disqualify", json!({"reason": "Marked cards"})).await.expect(200);
    }
    cup.tell(2, "admit", json!({})).await.expect(200);
    app.database.execute(include_str!("../../../migrations/0020_seasons/down.sql")).await;
    app.database.execute(include_str!("../../../migrations/0020_seasons/up.sql")).await;
    assert_eq!(app.database.count("tournaments WHERE cardinality(disqualified) = 2").await, 1);
    assert_sound(&app);
}

#[tokio::test]
async fn an_organizer_neither_takes_an_event_out_of_anothers_season_nor_copies_staff_into_it() {
    let (app, season) = Season::start(json!({"visibility": "public"})).await;
    let (helper, _friend) = (app.user("helper").await, app.user("friend").await);
    let cup = Cup::create(&season.owner, 2, json!({"season_id": season.id})).await;
    season.owner.put(&cup.at("/staff/helper"), json!({"role": "organizer"})).await.expect(200);
    cup.by(&helper).patch("", json!({"season_id": null})).await.problem(403, "forbidden");

    let staff = format!("/v1/seasons/{}/staff/helper", season.id);
    season.owner.put(&staff, json!({"role": "organizer"})).await.expect(200);
    let own = Cup::create(&helper, 2, json!({})).await;
    helper.put(&own.at("/staff/friend"), json!({"role": "organizer"})).await.expect(200);
    let copy = json!({"name": "Copy", "copy_of": own.created["id"], "season_id": season.id});
    let copy = Cup::of(&season.owner, helper.post("/v1/tournaments", copy).await.expect(201));
    assert_eq!(copy.get("/staff").await["items"], json!([]));
}
