//! What a season's standings do for a later tournament.

use serde_json::json;

use super::Season;
use crate::tournaments::{Cup, assert_sound, column};

#[tokio::test]
async fn the_best_are_entered_once_as_the_same_players_and_seeded() {
    let (app, season) = Season::start(json!({})).await;
    let cup = season.cup(&["민지", "Bo", "민지", "Chi", "Dee"]).await;
    cup.seat().await;
    season.owner.put(&cup.at("/rounds/1/tables/1/result"), json!({"places": [4, 2, 1, 2, 5]})).await.expect(200);
    let last =
        Cup::create(&season.owner, 0, json!({"entrants": ["Guest", "Chi"], "stages": [{"kind": "knockout"}]})).await;
    let best = json!({"best": 2, "season_id": season.id});
    let added = last.post("/qualifiers", best.clone()).await.expect(201);
    let players = [2, 1].map(|at| &cup.created["entrants"][at]["player_id"]);
    assert_eq!(column(&added["entrants"], "player_id"), json!(players));
    assert_eq!(last.post("/qualifiers", best).await.expect(201)["entrants"], json!([]));

    let entrants = last.get("").await["entrants"].take();
    assert_eq!(column(&entrants, "name"), json!(["Guest", "Chi", "민지", "Bo"]));
    assert_eq!(column(&entrants, "seed"), json!([null, 3, 1, 2]));
    assert_sound(&app);
}

#[tokio::test]
async fn a_tournament_is_seeded_by_its_own_season_or_told_why_not() {
    let (app, season) = Season::start(json!({})).await;
    let (cup, outside) = (season.cup(&["New", "A", "B"]).await, Cup::create(&season.owner, 2, json!({})).await);
    let foreign = Season::create(&app.user("other").await, json!({"visibility": "public"})).await;
    foreign.play(&["A", "B"], &[21, 14]).await;
    for (cup, seeding, cause) in [
        (&cup, json!({"by": "season"}), "no results"),
        (&outside, json!({"by": "season"}), "in no season"),
        (&cup, json!({"by": "season", "season_id": foreign.id}), "different owners"),
        (&cup, json!({"by": "random", "season_id": season.id}), "only with"),
    ] {
        let refusal = season.owner.put(&cup.at("/seeding"), seeding).await.problem(422, "invalid_field");
        assert!(refusal["detail"].to_string().contains(cause), "{refusal}");
    }
    season.play(&["A", "B"], &[14, 21]).await;
    cup.post("/qualifiers", json!({"best": 0})).await.problem(422, "invalid_field");
    let seeded = season.owner.put(&cup.at("/seeding"), json!({"by": "season"})).await.expect(200);
    assert_eq!(column(&seeded["entrants"], "seed"), json!([null, 2, 1]));
}
