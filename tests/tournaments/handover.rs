//! Handing things to another account.

use herald::testing::Quota;

use super::*;
use crate::support::{PASSWORD, Receiver, assert_includes};

async fn names_in(client: &Client, path: &str) -> Value {
    column(&client.get(path).await.expect(200)["items"], "name")
}

async fn invite(owner: &Client, path: &str, terms: Value, guests: &[&Client]) {
    for guest in guests {
        let code = owner.post(&format!("{path}/invitations"), terms.clone()).await.expect(201)["code"].take();
        guest.post("/v1/invitations/acceptance", json!({"code": code})).await.expect(200);
    }
}

#[tokio::test]
async fn players_go_with_a_tournament_and_keys_and_webhooks_with_the_role_that_is_left() {
    let (app, receiver) =
        (TestApp::with(|settings| settings.allow_private_webhooks = true).await, Receiver::start().await);
    let cup = Cup::create(&app.user("owner").await, 2, json!({})).await;
    let heir = cup.by(&app.user("heir").await);
    cup.owner.put(&cup.at("/staff/heir"), json!({"role": "organizer"})).await.expect(200);
    for client in [&cup.owner, &heir.owner] {
        client.post("/v1/webhooks", json!({"tournament_id": cup.created["id"], "url": receiver.url})).await.expect(201);
    }
    let key = heir.owner.post("/v1/keys", json!({"name": "Bot", "scopes": ["manage"]})).await.expect(201);
    let (key, phone) = (heir.owner.bearing(text(&key["secret"])), cup.player(1).await);
    cup.play().await;
    assert_eq!(names_in(&cup.owner, "/v1/players").await, json!(["P1", "P2"]));
    for username in ["unknown", "Owner", "heir"] {
        let problem = cup.post("/handover", json!({"username": username})).await.problem(422, "invalid_field");
        assert_eq!(problem["pointer"], "/username");
    }

    invite(&cup.owner, &cup.path, json!({"role": "organizer"}), &[&heir.owner]).await;
    let twice = cup.by(&cup.owner.header("idempotency-key", "once"));
    for _ in 0..2 {
        assert_eq!(twice.post("/handover", json!({"username": "Heir"})).await.expect(200)["username"], "heir");
    }
    assert_includes(&heir.get("/staff").await["items"], &json!([{"username": "owner", "role": "organizer"}]));
    assert_eq!(names_in(&cup.owner, "/v1/players").await, json!([]));
    assert_eq!(names_in(&heir.owner, "/v1/players").await, json!(["P1", "P2"]));
    cup.owner.delete(&cup.path).await.problem(403, "forbidden");
    assert_eq!((app.database.count("webhooks").await, app.database.count("invitations").await), (2, 0));
    assert_sound(&app);

    heir.post("/handover", json!({"username": "owner", "leave": true})).await.expect(200);
    for (client, status) in [(&heir.owner, 404), (&key, 404), (&phone, 200)] {
        client.get(&cup.path).await.expect(status);
    }
    assert_eq!(app.database.count("webhooks").await, 1);
    assert_eq!(cup.audited("owner_changed").await.len(), 2);
    assert_sound(&app);
}

#[tokio::test]
async fn a_study_changes_hands_and_a_deleted_account_leaves_all_to_an_heir_who_has_room() {
    let app = TestApp::with(|settings| _ = settings.quotas.insert(Quota::Tournaments, 1)).await;
    let (owner, heir, full) = (app.user("owner").await, app.user("heir").await, app.user("full").await);
    let cup = Cup::create(&owner, 2, json!({})).await;
    Cup::create(&full, 2, json!({})).await;
    invite(&owner, &cup.path, json!({"role": "door"}), &[&heir, &full]).await;
    cup.post("/handover", json!({"username": "full"})).await.problem(409, "limit_reached");
    let study = heir.post("/v1/dominion/studies", json!({"name": "Study"})).await.expect(201);
    let study = format!("/v1/dominion/studies/{}", text(&study["id"]));
    invite(&heir, &study, json!({}), &[&owner]).await;
    heir.post(&format!("{study}/handover"), json!({"username": "owner"})).await.expect(200);
    assert_eq!(heir.get(&study).await.expect(200)["role"], "organizer");
    assert_sound(&app);

    let delete = async |to: &str| {
        owner.post("/v1/accounts/me/deletion", json!({"password": PASSWORD, "hand_over_to": to})).await
    };
    assert_eq!(delete("unknown").await.problem(422, "invalid_field")["pointer"], "/hand_over_to");
    delete("full").await.problem(409, "limit_reached");
    assert_eq!(names_in(&owner, "/v1/accounts/me/belongings").await, json!(["Study", "Cup"]));
    delete("heir").await.expect(204);
    assert_eq!(names_in(&heir, "/v1/accounts/me/belongings").await, json!(["Study", "Cup"]));
    cup.by(&heir).play().await;
    assert_sound(&app);
}

#[tokio::test]
async fn a_season_takes_its_events_and_helpers_along_and_no_event_goes_alone() {
    let app = TestApp::start().await;
    let (owner, heir, door) = (app.user("owner").await, app.user("heir").await, app.user("door").await);
    let id = owner.post("/v1/seasons", json!({"name": "2027"})).await.expect(201)["id"].take();
    let (season, cup) = (format!("/v1/seasons/{}", text(&id)), Cup::create(&owner, 2, json!({"season_id": id})).await);
    invite(&owner, &cup.path, json!({"role": "scorekeeper"}), &[&heir]).await;
    cup.play().await;
    let invitation = owner.post(&format!("{season}/invitations"), json!({"role": "door"})).await.expect(201);
    let joined = door.post("/v1/invitations/acceptance", json!({"code": invitation["code"]})).await.expect(200);
    assert_eq!(joined, json!({"kind": "season", "id": id, "name": "2027", "role": "door"}));
    let table = owner.get(&format!("{season}/standings")).await.expect(200)["items"].take();

    cup.post("/handover", json!({"username": "heir"})).await.problem(409, "tournament_in_season");
    owner.post(&format!("{season}/handover"), json!({"username": "heir"})).await.expect(200);
    assert_eq!(heir.get(&format!("{season}/standings")).await.expect(200)["items"], table);
    assert_eq!(names_in(&heir, "/v1/accounts/me/belongings").await, json!(["2027"]));
    assert_sound(&app);

    // The former owner is an organizer of the season, so their copy is the heir's, with the same players.
    let copy = json!({"name": "Next", "copy_of": cup.created["id"], "copy_entrants": true});
    let next = Cup::of(&door, owner.post("/v1/tournaments", copy).await.expect(201));
    assert_eq!(next.created["season_id"], id);
    assert_eq!(column(&next.created["entrants"], "player_id"), column(&cup.created["entrants"], "player_id"));
    next.tell(1, "check-in", json!({})).await.expect(200);

    heir.post("/v1/accounts/me/deletion", json!({"password": PASSWORD, "hand_over_to": "door"})).await.expect(204);
    door.post(&format!("{season}/handover"), json!({"username": "owner", "leave": true})).await.expect(200);
    door.get(&next.path).await.problem(404, "not_found");
    assert_sound(&app);
    owner.delete(&next.path).await.expect(204);
}
