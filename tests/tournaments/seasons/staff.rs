//! A season's staff, who are staff of its tournaments for as long as both last.

use serde_json::json;

use super::Season;
use crate::{
    support::{PASSWORD, Receiver},
    tournaments::{Cup, assert_sound, column},
};

impl Season {
    async fn appoint(&self, username: &str, role: &str) {
        self.owner.put(&self.at(&format!("/staff/{username}")), json!({"role": role})).await.expect(200);
    }
}

#[tokio::test]
async fn a_role_in_a_season_holds_in_its_tournaments_until_it_is_taken_away() {
    let (app, season) = Season::start(json!({})).await;
    let (helper, cup) = (app.user("helper").await, season.cup(&["A", "B"]).await);
    let outside = Cup::create(&season.owner, 2, json!({})).await;
    season.appoint("helper", "scorekeeper").await;
    helper.get(&outside.path).await.expect(404);
    let listed = helper.get("/v1/tournaments").await.expect(200);
    assert_eq!(column(&listed["items"], "id"), json!([cup.created["id"]]));
    cup.by(&helper).post("/rounds", json!({})).await.expect(403);
    let mut stream = helper.events(&cup.at("/stream")).await;
    let table = cup.seat().await["tables"][0].take();
    cup.by(&helper).report(&table, &[21, 14]).await;

    // The stronger of two roles holds, wherever it was given.
    for (in_season, in_cup, status) in
        [("door", "organizer", 200), ("organizer", "door", 200), ("door", "scorekeeper", 403)]
    {
        season.appoint("helper", in_season).await;
        season.owner.put(&cup.at("/staff/helper"), json!({"role": in_cup})).await.expect(200);
        cup.by(&helper).patch("", json!({"rated": false})).await.expect(status);
        cup.by(&helper).get("/audit").await;
    }
    season.owner.delete(&cup.at("/staff/helper")).await.expect(204);
    cup.by(&helper).get("").await;
    season.owner.delete(&season.at("/staff/helper")).await.expect(204);
    helper.get(&cup.path).await.expect(404);
    while stream.next().await.is_some() {}
    assert_sound(&app);
}

#[tokio::test]
async fn what_an_organizer_creates_in_a_season_is_its_owners_with_the_same_players() {
    let (app, season) = Season::start(json!({})).await;
    let (helper, receiver) = (app.user("helper").await, Receiver::start().await);
    season.appoint("helper", "organizer").await;
    season.play(&["A", "B"], &[21, 14]).await;
    let as_helper = Season { owner: helper.clone(), id: season.id.clone(), path: season.path.clone() };
    let (second, _) = as_helper.play(&["A", "B"], &[21, 14]).await;
    assert_eq!(season.table().await, "1 A 20, 2 B 14");
    helper.delete(&second.path).await.expect(403);

    for (field, id) in [("season_id", json!(season.id)), ("tournament_id", second.created["id"].clone())] {
        helper.post("/v1/webhooks", json!({field: id, "url": receiver.url})).await.expect(201);
    }
    second.patch("", json!({"season_id": null})).await.expect(200);
    helper.get(&second.path).await.expect(404);
    assert_eq!(app.database.count("webhooks").await, 1);
    season.appoint("helper", "scorekeeper").await;
    assert_eq!(app.database.count("webhooks").await, 0);
}

#[tokio::test]
async fn a_copy_stays_in_the_season_if_whoever_copies_may_add_to_it() {
    let (app, season) = Season::start(json!({"visibility": "public"})).await;
    let (helper, cup) = (app.user("helper").await, season.cup(&["A", "B"]).await);
    season.owner.put(&cup.at("/staff/helper"), json!({"role": "organizer"})).await.expect(200);
    let copy = json!({"name": "Again", "copy_of": cup.created["id"]});
    let outside = json!({"name": "Again", "copy_of": cup.created["id"], "season_id": null});
    for (client, new, season_id) in [
        (&season.owner, &copy, json!(season.id)),
        (&season.owner, &outside, json!(null)),
        (&helper, &copy, json!(null)),
    ] {
        assert_eq!(client.post("/v1/tournaments", new.clone()).await.expect(201)["season_id"], season_id);
    }
    assert_sound(&app);
}

#[tokio::test]
async fn a_deleted_owners_season_passes_to_its_organizer_with_every_tournament() {
    let (app, season) = Season::start(json!({})).await;
    let (_earlier, heir) = (app.user("earlier").await, app.user("heir").await);
    season.appoint("heir", "organizer").await;
    let (first, _) = season.play(&["A", "B"], &[21, 14]).await;
    season.owner.put(&first.at("/staff/earlier"), json!({"role": "organizer"})).await.expect(200);
    let running = season.cup(&["A", "B"]).await;
    season.owner.post("/v1/accounts/me/deletion", json!({"password": PASSWORD})).await.expect(204);

    let season = Season { owner: heir.clone(), ..season };
    assert_eq!(running.by(&heir).get("").await["status"], "registration");
    season.play(&["A", "B"], &[21, 14]).await;
    assert_eq!(season.table().await, "1 A 20, 2 B 14");
    heir.delete(&first.path).await.expect(204);
    assert_sound(&app);
}
