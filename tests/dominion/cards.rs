use serde_json::json;

use super::each;
use crate::support::{TestApp, assert_includes};

#[tokio::test]
async fn the_catalogue_is_searched_and_matches_names_forgivingly() {
    let app = TestApp::start().await;
    let anyone = app.nobody();
    let attacks = anyone.get("/v1/dominion/cards?set=base&edition=1&type=attack&cost=4").await.expect(200);
    assert_eq!(each(&attacks["items"], "name"), json!(["Bureaucrat", "Militia", "Spy", "Thief"]));
    let witches = anyone.get("/v1/dominion/cards?q=마녀").await.expect(200);
    assert_eq!(each(&witches["items"], "name"), json!(["Witch", "Sea Hag"]));

    for (written, name, corrected) in
        [("farms", "Harem", false), ("Savager", "Salvager", true), ("Catapult%2FRocks", "Catapult/Rocks", false)]
    {
        let card = anyone.get(&format!("/v1/dominion/cards/{written}")).await.expect(200);
        assert_includes(&card, &json!({"name": name, "corrected": corrected}));
    }
    let unclear = anyone.get("/v1/dominion/cards/Minx").await.problem(404, "not_found");
    assert_eq!(unclear["suggestions"], json!(["Mine", "Mint"]));
}

#[tokio::test]
async fn a_seed_gives_its_kingdom_again() {
    let app = TestApp::start().await;
    let draw = async |request| app.nobody().post("/v1/dominion/kingdoms", request).await;
    let drawn = draw(json!({"size": 8, "include": ["마녀"]})).await.expect(200);
    let piles = drawn["kingdom"].as_array().unwrap();
    assert!(piles.len() == 8 && piles.contains(&json!("Witch")));
    assert_eq!(draw(json!({"size": 8, "include": ["Witch"], "seed": drawn["seed"]})).await.expect(200), drawn);
    assert_ne!(draw(json!({"size": 8, "include": ["Witch"]})).await.expect(200)["kingdom"], drawn["kingdom"]);

    assert_eq!(draw(json!({"sets": ["Seasid"]})).await.problem(422, "impossible_kingdom")["pointer"], "/sets");
    assert_eq!(draw(json!({"exclude": ["Warf"]})).await.problem(422, "invalid_field")["pointer"], "/exclude/0");
}
