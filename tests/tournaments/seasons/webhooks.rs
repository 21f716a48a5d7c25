//! Webhooks that cover many tournaments. Every delivery goes to a receiver that the test starts on loopback.

use serde_json::{Value, json};

use super::Season;
use crate::{
    support::{Client, Receiver, assert_includes, text},
    tournaments::{Cup, column, list, swiss},
};

struct Hook {
    owner: Client,
    receiver: Receiver,
    path: String,
}

impl Hook {
    async fn create(owner: &Client, mut new: Value) -> Self {
        let receiver = Receiver::start().await;
        new["url"] = receiver.url.as_str().into();
        let hook = owner.post("/v1/webhooks", new.clone()).await.expect(201);
        assert_includes(&hook, &new);
        Self { owner: owner.clone(), receiver, path: format!("/v1/webhooks/{}", text(&hook["id"])) }
    }

    /// The bodies of all that has been queued, in that order.
    async fn bodies(&self) -> Value {
        let log = self.owner.get(&format!("{}/deliveries?limit=200", self.path)).await.expect(200);
        let received = self.receiver.wait_for(list(&log["items"]).len()).await;
        let body = |delivery: &Value| received.iter().find(|one| delivery["id"] == one.headers["webhook-id"]);
        list(&log["items"]).iter().rev().map(|delivery| body(delivery).unwrap().json()).collect()
    }
}

#[tokio::test]
async fn one_webhook_on_a_season_hears_each_round_and_the_winner_by_name() {
    let (_app, season) = Season::start(json!({})).await;
    let types = ["tournament.round_seated", "tournament.round_ended", "tournament.tournament_decided"];
    let hook = Hook::create(&season.owner, json!({"season_id": season.id, "names": true, "event_types": types})).await;
    Cup::create(&season.owner, 2, json!({})).await.play().await;
    let cup = Cup::create(&season.owner, 2, json!({"season_id": season.id, "stages": [swiss(2, 2)]})).await;
    let rounds = [cup.play().await, cup.play().await];
    for round in &rounds {
        let table = &round["tables"][0];
        cup.correct(table, if table["seats"][0]["name"] == "P1" { &[7, 21] } else { &[21, 7] }).await;
    }
    let bodies = hook.bodies().await;
    assert_eq!(column(&bodies, "type"), json!([0, 1, 0, 1, 2, 2].map(|index| types[index])));
    let id = text(&cup.created["id"]);
    let names = json!({id: "Cup", &season.id: "2027", cup.id(1): "P1", cup.id(2): "P2"});
    assert_includes(&bodies[0]["data"], &json!({"tournament_id": id, "season_id": season.id, "names": names}));
    assert_eq!(bodies[3]["data"]["event"], json!({"type": "round_ended", "round": 2}));
    for (body, winner) in [(&bodies[4], 1), (&bodies[5], 2)] {
        let named = json!({"event": {"winners": [cup.id(winner)]}, "names": {cup.id(winner): format!("P{winner}")}});
        assert_includes(&body["data"], &named);
    }
}

#[tokio::test]
async fn a_seasons_webhook_hears_of_a_tournament_from_its_creation_until_it_leaves() {
    let (_app, season) = Season::start(json!({})).await;
    let hook = Hook::create(&season.owner, json!({"season_id": season.id})).await;
    let cup = season.cup(&["A", "B"]).await;
    cup.post("/close", json!({})).await.expect(200);
    cup.patch("", json!({"season_id": null})).await.expect(200);
    cup.post("/reopen", json!({})).await.expect(200);
    let bodies = hook.bodies().await;
    let expected = [
        "tournament.tournament_created",
        "tournament.entrants_added",
        "season.tournament_added",
        "tournament.tournament_closed",
        "tournament.tournament_finished",
        "season.results_changed",
        "season.tournament_removed",
    ];
    assert_eq!(column(&bodies, "type"), json!(expected));
    assert!(list(&bodies).iter().all(|body| body["data"].get("names").is_none()));
}

#[tokio::test]
async fn an_accounts_webhook_hears_of_what_it_owns_but_not_of_an_imported_past() {
    let (app, season) = Season::start(json!({})).await;
    let (owner, stranger) = (&season.owner, app.user("stranger").await);
    let foreign = Cup::create(&stranger, 2, json!({"name": "Secret"})).await;
    let hook = Hook::create(owner, json!({"account": true, "names": true})).await;
    foreign.play().await;
    owner.post("/v1/tournaments/import", foreign.get("/export").await).await.expect(201);
    owner.post("/v1/matches", json!({"seats": [{}, {}]})).await.expect(201);
    owner.post("/v1/dominion/studies", json!({"name": "Winter"})).await.expect(201);
    owner.patch(&season.path, json!({"best_of": 3})).await.expect(200);
    let cup = Cup::create(owner, 0, json!({"venue": foreign.created["id"], "description": foreign.id(1)})).await;
    owner.post(&format!("{}/test", hook.path), json!({})).await.expect(201);

    let bodies = hook.bodies().await;
    let expected = ["study.study_created", "season.settings_changed", "tournament.tournament_created", "webhook.test"];
    assert_eq!(column(&bodies, "type"), json!(expected));
    assert_eq!(bodies[2]["data"]["names"], json!({text(&cup.created["id"]): "Cup"}));
    for (source, pointer) in [
        (json!({"account": true, "season_id": season.id}), "/tournament_id"),
        (json!({"season_id": season.id, "event_types": ["study.study_created"]}), "/event_types/0"),
    ] {
        let mut new = source;
        new["url"] = hook.receiver.url.as_str().into();
        assert_eq!(owner.post("/v1/webhooks", new).await.problem(422, "invalid_field")["pointer"], pointer);
    }
}
