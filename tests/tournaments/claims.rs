//! Claimed entries, the record that they make, and who may learn of it.

use herald::testing::Quota;

use super::{players::played, *};
use crate::support::{PASSWORD, assert_includes};

async fn pass(cup: &Cup, entrant: usize) -> Value {
    json!({"seat_token": cup.player(entrant).await.token})
}

async fn claim(person: &Client, cup: &Cup, entrant: usize) {
    let claim = person.post("/v1/claims", pass(cup, entrant).await).await.expect(201);
    assert_eq!(claim, json!({"tournament_id": cup.created["id"], "entrant_id": cup.id(entrant)}));
}

async fn record(person: &Client) -> Value {
    person.get("/v1/record").await.expect(200)
}

async fn set_public(person: &Client, public: bool) {
    assert_eq!(person.patch("/v1/record", json!({"public": public})).await.expect(200)["public"], public);
}

#[tokio::test]
async fn one_record_holds_the_events_of_several_organizers_with_a_rating_for_each_game() {
    let app = TestApp::start().await;
    let (mapo, busan, sky) = (app.user("mapo").await, app.user("busan").await, app.user("sky").await);
    let (first, table) = played(&mapo, &["하늘", "Bo", "Chi"], json!({"name": "March"})).await;
    let (second, _) = played(&mapo, &["Bo", "하늘"], json!({"name": "April"})).await;
    claim(&sky, &first, 1).await;
    assert_eq!(column(&record(&sky).await["items"], "name"), json!(["March"]), "a link by name claims nothing");
    claim(&sky, &second, 2).await;
    let at_mapo = mapo.get("/v1/players?name=하늘").await.expect(200)["items"][0].take();
    assert_eq!(record(&sky).await["ratings"][0]["rating"], at_mapo["rating"]);

    let (third, _) = played(&busan, &["Sky", "Dee"], json!({"name": "Away"})).await;
    let (bell, _) = played(&busan, &["Dee", "Sky"], json!({"name": "Bell", "game": "bell"})).await;
    claim(&sky, &third, 1).await;
    claim(&sky, &bell, 2).await;
    let whole = record(&sky).await;
    let expected = json!({
        "username": "sky",
        "public": false,
        "ratings": [{"game": "rebellion", "tournaments": 3, "rated_tables": 3}, {"game": "bell", "rated_tables": 1}],
        "opponents": [
            {"name": "Bo", "tables": 2, "ahead": 1, "behind": 1},
            {"name": "Dee", "tables": 2, "ahead": 1, "behind": 1},
            {"name": "Chi", "tables": 1, "ahead": 1, "behind": 0},
        ],
        "items": [
            {"name": "Bell", "game": "bell", "rank": 2},
            {"name": "Away", "entered_as": "Sky", "rank": 1},
            {"name": "April", "rank": 2, "out_of": 2},
            {"name": "March", "rank": 1, "tables": [{"opponents": [{"name": "Bo", "place": 2}, {"name": "Chi"}]}]},
        ],
    });
    assert_includes(&whole, &expected);
    assert!(whole["ratings"][0]["mu"].as_f64() > at_mapo["mu"].as_f64());
    let cursor = sky.get("/v1/record?limit=3").await.expect(200)["next_cursor"].take();
    let rest = sky.get(&format!("/v1/record?cursor={}", text(&cursor))).await.expect(200);
    assert_eq!(rest["items"], json!([whole["items"][3]]));

    first.correct(&table, &[8, 15, 20]).await;
    let corrected = record(&sky).await;
    assert!(
        corrected["items"][3]["rank"] == 3
            && corrected["ratings"][0]["mu"].as_f64() < whole["ratings"][0]["mu"].as_f64()
    );
    let export = sky.get("/v1/accounts/me/export").await.expect(200)["items"].take();
    assert_eq!(export[0]["record"]["ratings"], corrected["ratings"]);
    assert_eq!(column(&json!(list(&export)[1..]), "tournament"), corrected["items"]);

    let withdraw = format!("/v1/claims/{}", text(&bell.created["id"]));
    mapo.delete(&withdraw).await.problem(404, "not_found");
    sky.delete(&withdraw).await.expect(204);
    mapo.header("if-match", "*").delete(&second.path).await.expect(204);
    let left = record(&sky).await;
    assert_eq!(
        (column(&left["items"], "name"), column(&left["ratings"], "game")),
        (json!(["Away", "March"]), json!(["rebellion"]))
    );

    set_public(&sky, true).await;
    sky.post("/v1/accounts/me/deletion", json!({"password": PASSWORD})).await.expect(204);
    assert_eq!((app.database.count("claims").await, app.database.count("public_records").await), (0, 0));
    assert_eq!(first.line("하늘").await["rank"], 3);
    assert_sound(&app);
}

#[tokio::test]
async fn an_entry_has_one_claimant_until_a_new_pass_is_issued() {
    let app = TestApp::with(|settings| settings.quotas = [(Quota::Claims, 1)].into()).await;
    let (owner, sky, finder) = (app.user("owner").await, app.user("sky").await, app.user("finder").await);
    let cup = Cup::create(&owner, 3, json!({})).await;
    let lost = pass(&cup, 1).await;
    for _ in 0..2 {
        finder.post("/v1/claims", lost.clone()).await.expect(201);
    }
    let refusal = sky.post("/v1/claims", lost.clone()).await.problem(409, "already_claimed");
    assert!(!refusal.to_string().contains("finder"));
    claim(&sky, &cup, 1).await;
    assert_eq!(record(&finder).await["items"], json!([]));

    let casual = owner.post("/v1/bell/games", json!({"player_name": "Bo"})).await.expect(201);
    for token in [&lost["seat_token"], &json!(""), &json!(text(&casual["you"]["seat_token"])), &json!(owner.token)] {
        let refusal = finder.post("/v1/claims", json!({"seat_token": token})).await;
        assert_eq!(refusal.problem(422, "invalid_field")["pointer"], "/seat_token");
    }
    assert_eq!(
        sky.post("/v1/claims", pass(&cup, 2).await).await.problem(409, "already_claimed")["reason"],
        "other_entry"
    );
    let next = Cup::create(&owner, 2, json!({})).await;
    sky.post("/v1/claims", pass(&next, 1).await).await.problem(409, "limit_reached");

    let wanted = pass(&cup, 3).await;
    let (one, two) = tokio::join!(owner.post("/v1/claims", wanted.clone()), finder.post("/v1/claims", wanted));
    assert_eq!([one.status.min(two.status), one.status.max(two.status)], [201, 409]);

    owner.delete(&cup.at(&format!("/entrants/{}", cup.id(1)))).await.expect(204);
    assert_eq!(record(&sky).await["items"], json!([]));
}

#[tokio::test]
async fn a_claim_changes_nothing_that_anyone_else_can_read() {
    let app = TestApp::start().await;
    let (owner, rival, sky) = (app.user("owner").await, app.user("rival").await, app.user("sky").await);
    let (cup, _) = played(&owner, &["하늘", "Bo"], json!({"visibility": "public"})).await;
    let (away, _) = played(&rival, &["하늘", "Bo"], json!({"visibility": "public"})).await;
    let (opponent, passes) = (app.user("bo").await, [pass(&cup, 1).await, pass(&away, 1).await]);
    claim(&opponent, &cup, 2).await;
    let key = sky.post("/v1/keys", json!({"name": "Bot", "scopes": ["manage"]})).await.expect(201);
    let (key, bearer) = (sky.bearing(text(&key["secret"])), sky.bearing(text(&passes[0]["seat_token"])));

    let player = text(&cup.created["entrants"][0]["player_id"]);
    let mut paths =
        ["", "/entrants", "/standings", "/audit", "/events", "/export", "/staff"].map(|rest| cup.at(rest)).to_vec();
    paths.extend(["/v1/players", "/v1/record", "/v1/records/sky", "/v1/accounts/me/export"].map(String::from));
    paths.extend([format!("/v1/players/{player}/history"), "/records/sky".into()]);
    let readers = [&owner, &rival, &opponent, &key, &bearer, &app.nobody()];
    let read_all = async || {
        let mut answers = Vec::new();
        for (reader, path) in readers.iter().flat_map(|reader| paths.iter().map(move |path| (reader, path))) {
            let reply = reader.get(path).await;
            answers.push((path, reply.status, if reply.status == 200 { reply.text() } else { String::new() }));
        }
        answers
    };
    let before = read_all().await;
    for pass in passes {
        sky.post("/v1/claims", pass).await.expect(201);
    }
    assert_eq!(list(&record(&sky).await["items"]).len(), 2);
    assert_eq!(read_all().await, before);

    key.get("/v1/record").await.problem(403, "forbidden");
    let missing =
        async |name| owner.get(&format!("/v1/records/{name}")).await.problem(404, "not_found")["detail"].take();
    assert_eq!(missing("sky").await, missing("nobody").await);
}

#[tokio::test]
async fn a_public_record_tells_nothing_of_an_event_that_is_not_public() {
    let app = TestApp::start().await;
    let (owner, sky) = (app.user("owner").await, app.user("Sky").await);
    let shown = async || app.nobody().get("/v1/records/sky").await.expect(200);
    let (secret, table) = played(&owner, &["Agent Bo", "Agent Sky"], json!({"name": "Secret"})).await;
    let (open, _) = played(&owner, &["하늘", "Bo"], json!({"name": "Open", "visibility": "public"})).await;
    claim(&sky, &open, 1).await;
    set_public(&sky, true).await;
    let before = shown().await;
    assert_eq!(before, record(&sky).await);

    // The opponent's rating and usual name with the organizer now rest on the private event.
    let entrant = format!("/entrants/{}", secret.id(1));
    secret.patch(&entrant, json!({"player_id": open.created["entrants"][1]["player_id"]})).await.expect(200);
    secret.correct(&table, &[30, 5]).await;
    assert_eq!(record(&sky).await, before);
    let (unlisted, _) = played(&owner, &["Bo", "하늘"], json!({"name": "Quiet", "visibility": "unlisted"})).await;
    claim(&sky, &secret, 2).await;
    claim(&sky, &unlisted, 2).await;
    assert_eq!(record(&sky).await["ratings"][0]["rated_tables"], 3);
    assert_eq!(shown().await, before);
    assert_eq!(owner.get("/v1/records/sky").await.expect(200), before);
    let page = app.nobody().get("/records/sky").await.text();
    assert!(page.contains("Open") && !["Secret", "Quiet", "Agent"].iter().any(|word| page.contains(word)), "{page}");

    open.patch("", json!({"visibility": "private"})).await.expect(200);
    let empty =
        json!({"username": "Sky", "public": true, "ratings": [], "opponents": [], "items": [], "next_cursor": null});
    assert_eq!(shown().await, empty);
    set_public(&sky, false).await;
    app.nobody().get("/v1/records/sky").await.problem(404, "not_found");
}
