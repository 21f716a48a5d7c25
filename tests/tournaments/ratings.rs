//! Ratings and histories across one organizer's tournaments.

use super::*;
use crate::support::assert_includes;

async fn one_table(owner: &Client, settings: Value, cards: &[u8]) -> (Cup, Value) {
    let cup = Cup::create(owner, 0, settings).await;
    let table = cup.seat().await["tables"][0].take();
    cup.report(&table, cards).await;
    (cup, table)
}

async fn players(owner: &Client) -> Value {
    owner.get("/v1/players").await.expect(200)["items"].take()
}

/// The expected figures are those of openskill 6.2.0, `BradleyTerryFull(tau=0, kappa=1e-6)`.
#[tokio::test]
async fn ratings_carry_across_tournaments_and_follow_a_correction() {
    let app = TestApp::start().await;
    let owner = app.user("owner").await;
    let (first, table) = one_table(&owner, json!({"entrants": ["Ann", "Bo", "Chi", "Dee"]}), &[10, 15, 20, 25]).await;
    one_table(&owner, json!({"entrants": ["Eun", "ann", "Dee"]}), &[25, 20, 10]).await;
    one_table(&owner, json!({"entrants": ["Dee", "ann"], "rated": false}), &[25, 10]).await;
    assert_eq!(column(&players(&owner).await, "name"), json!(["Eun", "Chi", "Dee", "Bo", "ann"]));

    first.correct(&table, &[25, 20, 15, 10]).await;
    let rated = players(&owner).await;
    assert_eq!(column(&rated, "name"), json!(["ann", "Eun", "Bo", "Chi", "Dee"]));
    let (mu, sigma) = (31.00374088132117, 7.168024015246171);
    assert!((rated[0]["rating"].as_f64().unwrap() - (mu - 3.0 * sigma)).abs() < 1e-9, "{rated}");
    assert_includes(&rated[0], &json!({"rank": 1, "tournaments": 3, "rated_tables": 2}));

    let ann = format!("/v1/players/{}", text(&first.created["entrants"][0]["player_id"]));
    assert_eq!(owner.get(&ann).await.expect(200), rated[0]);
    let history = json!([
        {"rank": 2, "out_of": 2, "tables": [{"place": 2, "rating_after": null}]},
        {"rank": 2, "out_of": 3, "tables": [{"round": 1, "place": 2, "rating_after": {"mu": rated[0]["mu"]}}]},
        {"rank": 1, "out_of": 4, "status": "finished", "tables": [{"match_id": table["match_id"]}]},
    ]);
    assert_includes(&owner.get(&format!("{ann}/history")).await.expect(200)["items"], &history);
    app.user("other").await.get(&format!("{ann}/history")).await.problem(404, "not_found");

    let next = Cup::create(&owner, 0, json!({"entrants": ["Dee", "New", "Bo", "Ann"]})).await;
    let seeded = owner.put(&next.at("/seeding"), json!({"by": "rating"})).await.expect(200);
    assert_eq!(column(&seeded["entrants"], "seed"), json!([4, 3, 2, 1]));
}

#[tokio::test]
async fn namesakes_are_different_players_and_staff_can_say_who_is_who() {
    let (app, first) = Cup::start(0, json!({"entrants": ["Kim", "Kim", "Bo"]})).await;
    let known = column(&first.created["entrants"], "player_id");
    assert_ne!(known[0], known[1]);
    let second = Cup::create(&first.owner, 0, json!({"entrants": ["Kim", "Bbo"]})).await;
    assert_eq!(second.created["entrants"][0]["player_id"], known[0]);

    let change = async |entrant, body| second.patch(&format!("/entrants/{}", second.id(entrant)), body).await;
    assert_eq!(change(1, json!({"player_id": known[1]})).await.expect(200)["player_id"], known[1]);
    assert_eq!(change(2, json!({"name": "Bo"})).await.expect(200)["player_id"], known[2]);
    change(2, json!({"player_id": known[1]})).await.problem(422, "invalid_field");
    assert!(!list(&known).contains(&change(2, json!({"player_id": null})).await.expect(200)["player_id"]));

    let foreign = Cup::create(&app.user("other").await, 0, json!({"entrants": ["Kim"]})).await;
    change(1, json!({"player_id": foreign.created["entrants"][0]["player_id"]})).await.problem(422, "invalid_field");
}
