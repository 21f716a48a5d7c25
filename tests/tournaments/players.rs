//! Who is who across an organizer's tournaments, and ratings that are kept between reads.

use herald::testing::Settings;
use herald_domain::tournament::Ratings;
use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use uuid::Uuid;

use super::*;
use crate::support::{PASSWORD, StatementCounter, assert_includes};

/// A finished tournament of one table, which its entrants finish in their order.
pub(super) async fn played(owner: &Client, entrants: &[&str], mut settings: Value) -> (Cup, Value) {
    settings["entrants"] = json!(entrants);
    let cup = Cup::create(owner, 0, settings).await;
    let table = cup.seat_as(&[&Vec::from_iter(1..=entrants.len())]).await["tables"][0].take();
    let result = json!({"places": Vec::from_iter(1..=entrants.len())});
    owner.put(&cup.at("/rounds/1/tables/1/result"), result).await.expect(200);
    (cup, table)
}

fn player_id(cup: &Cup, number: usize) -> &Value {
    &cup.created["entrants"][number - 1]["player_id"]
}

fn path(player: &Value, rest: &str) -> String {
    format!("/v1/players/{}{rest}", text(player))
}

#[tokio::test]
async fn a_link_by_name_is_shown_until_staff_say_that_it_is_someone_else() {
    let app = TestApp::start().await;
    let owner = app.user("owner").await;
    let (first, _) = played(&owner, &["김민준", "Bo"], json!({})).await;
    assert_eq!(column(&first.created["entrants"], "linked_by_name"), json!([false, false]));
    assert_eq!(column(&first.standings().await, "player_id"), column(&first.created["entrants"], "player_id"));

    let (second, _) = played(&owner, &["김 민준", "Chi"], json!({})).await;
    assert_eq!(column(&second.created["entrants"], "linked_by_name"), json!([true, false]));
    assert_eq!(&second.standings().await[0]["player_id"], player_id(&first, 1));
    let other = second.patch(&format!("/entrants/{}", second.id(1)), json!({"player_id": null})).await.expect(200);
    assert_eq!(other["linked_by_name"], false);
    assert_eq!(second.standings().await[0]["player_id"], other["player_id"]);

    let copy = json!({"name": "Copy", "copy_of": second.created["id"], "copy_entrants": true});
    let copy = owner.post("/v1/tournaments", copy).await.expect(201);
    assert_includes(&copy["entrants"][0], &json!({"player_id": other["player_id"], "linked_by_name": false}));

    // By name alone, the first would be taken for the older of the two.
    let entrants = json!(["김민준", {"name": "김민준", "player_id": player_id(&first, 1)}]);
    let third = Cup::create(&owner, 0, json!({"entrants": entrants})).await;
    assert_eq!(column(&third.created["entrants"], "player_id"), json!([other["player_id"], player_id(&first, 1)]));
    assert_eq!(column(&third.created["entrants"], "linked_by_name"), json!([true, false]));

    let foreign = Cup::create(&app.user("other").await, 1, json!({})).await;
    for refused in [player_id(&first, 1), player_id(&foreign, 1)] {
        let late = json!({"entrants": ["Eun", {"name": "Finn", "player_id": refused}]});
        assert_eq!(
            third.post("/entrants", late).await.problem(422, "invalid_field")["pointer"],
            "/entrants/1/player_id"
        );
    }
    assert_eq!(third.get("").await["active_entrants"], 2);
}

#[tokio::test]
async fn a_nickname_used_once_renames_nobody_and_finds_them() {
    let app = TestApp::start().await;
    let owner = app.user("owner").await;
    let (early, _) = played(&owner, &["Sky", "Bo"], json!({})).await;
    let (first, _) = played(&owner, &["김하늘", "Bo"], json!({})).await;
    let (second, _) = played(&owner, &["김하늘", "Bo"], json!({})).await;
    let (haneul, name) = (player_id(&first, 1), json!({"name": "The Jester"}));
    second.patch(&format!("/entrants/{}", second.id(1)), name).await.expect(200);
    owner.post(&path(haneul, "/merge"), json!({"player_id": player_id(&early, 1)})).await.expect(200);

    let found = json!([{"id": haneul, "name": "김하늘", "other_names": ["Sky", "The Jester"], "tournaments": 3}]);
    for part in ["ejes", "SKY", "하늘"] {
        assert_includes(&owner.get(&format!("/v1/players?name={part}")).await.expect(200)["items"], &found);
    }
    let history = owner.get(&path(haneul, "/history")).await.expect(200);
    assert_eq!(column(&history["items"], "entered_as"), json!(["The Jester", "김하늘", "Sky"]));
    assert_eq!(history["items"][0]["tables"][0]["opponents"], json!([{"name": "Bo", "place": 2}]));
}

#[tokio::test]
async fn a_merge_moves_every_game_s_entries_and_a_split_undoes_it() {
    let app = TestApp::start().await;
    let (owner, other) = (app.user("owner").await, app.user("other").await);
    let (first, _) = played(&owner, &["Ann", "Bo"], json!({"name": "봄"})).await;
    let (second, _) = played(&owner, &["Anne", "Bo"], json!({})).await;
    let (bell, _) = played(&owner, &["Anne", "Bo"], json!({"game": "bell"})).await;
    second.post("/close", json!({})).await.expect(200);
    let (ann, anne, both) =
        (player_id(&first, 1), player_id(&second, 1), json!([second.created["id"], bell.created["id"]]));
    let before = owner.get("/v1/players").await.expect(200);

    let (foreign, _) = played(&other, &["Ann", "Bo"], json!({})).await;
    for (duplicate, cause) in [(ann, "themselves"), (player_id(&first, 2), "봄"), (player_id(&foreign, 1), "no such")]
    {
        let refusal = owner.post(&path(ann, "/merge"), json!({"player_id": duplicate})).await;
        assert!(text(&refusal.problem(422, "invalid_field")["detail"]).contains(cause), "{}", refusal.text());
    }
    other.post(&path(ann, "/merge"), json!({"player_id": anne})).await.problem(404, "not_found");
    other.post(&path(anne, "/split"), json!({"tournament_ids": [bell.created["id"]]})).await.problem(404, "not_found");
    for chosen in [json!([]), both.clone(), json!([bell.created["id"], first.created["id"]])] {
        owner.post(&path(anne, "/split"), json!({"tournament_ids": chosen})).await.problem(422, "invalid_field");
    }
    assert_eq!(owner.get("/v1/players").await.expect(200), before);

    let keyed = owner.header("idempotency-key", "merge");
    for _ in 0..2 {
        let moved = keyed.post(&path(ann, "/merge"), json!({"player_id": anne})).await.expect(200);
        assert_eq!(moved, json!({"player_id": ann, "tournament_ids": both}));
    }
    owner.get(&path(anne, "")).await.problem(404, "not_found");
    assert_includes(&owner.get(&path(ann, "")).await.expect(200), &json!({"name": "Ann", "rated_tables": 2}));
    assert_includes(&owner.get(&path(ann, "?game=bell")).await.expect(200), &json!({"name": "Ann", "rated_tables": 1}));
    assert_includes(&second.standings().await[0], &json!({"name": "Anne", "player_id": ann}));
    assert_eq!(second.audited("entrant_relinked").await.len(), 1);

    let new = owner.post(&path(ann, "/split"), json!({"tournament_ids": both})).await.expect(201)["player_id"].take();
    let after = owner.get("/v1/players").await.expect(200);
    assert_eq!(after.to_string(), before.to_string().replace(text(anne), text(&new)));
    assert_sound(&app);
}

#[tokio::test]
async fn of_two_opposite_merges_at_once_one_stands() {
    let app = TestApp::start().await;
    let (owner, second_instance) = (app.user("owner").await, app.another().await);
    let (first, second) =
        (played(&owner, &["Ann", "Bo"], json!({})).await.0, played(&owner, &["Anne", "Bo"], json!({})).await.0);
    let merge = async |client: Client, kept, other| {
        client.post(&path(kept, "/merge"), json!({"player_id": other})).await.status
    };
    let (ann, anne) = (player_id(&first, 1), player_id(&second, 1));
    let (one, two) = tokio::join!(merge(owner.clone(), ann, anne), merge(owner.at(&second_instance.url), anne, ann));
    assert_eq!([one.min(two), one.max(two)], [200, 404]);
    assert_eq!(column(&owner.get("/v1/players").await.expect(200)["items"], "tournaments"), json!([2, 2]));
}

/// From the tournaments' own answers, which share nothing with the ratings that are kept.
async fn recount(cups: &[(Cup, Value)]) -> Vec<(String, u64, f64)> {
    let (mut ratings, mut entries) = (Ratings::default(), Vec::new());
    for (cup, _) in cups {
        let lines = cup.standings().await;
        let place = |line: &Value| {
            (text(&line["player_id"]).parse().unwrap(), u8::try_from(line["last_place"].as_u64().unwrap()).unwrap())
        };
        let table: Vec<(Uuid, u8)> = list(&lines).iter().map(place).collect();
        if cup.get("").await["rated"] == true {
            ratings.record(&table);
        }
        entries.extend(table.into_iter().map(|(player, _)| player));
    }
    entries.sort();
    entries.chunk_by(Uuid::eq).map(|own| (own[0].to_string(), own.len() as u64, ratings.of(own[0]).mu)).collect()
}

#[tokio::test]
async fn ratings_equal_a_recount_after_every_kind_of_change_on_another_instance() {
    let app = TestApp::start().await;
    let (owner, reader, mut rng) = (app.user("owner").await, app.another().await, ChaCha8Rng::seed_from_u64(16));
    let (mut cups, mut pool, mut moved) = (Vec::<(Cup, Value)>::new(), names(12), [0, 0]);
    for step in 0..45 {
        let chosen = rng.random_range(0..cups.len().max(1));
        match if step < 6 { 0 } else { step % 8 } {
            0 | 1 => {
                pool.shuffle(&mut rng);
                cups.push(played(&owner, &[&pool[0], &pool[1], &pool[2]], json!({})).await);
            }
            2 => cups[chosen].0.correct(&cups[chosen].1, &[8, 15, 20 + step / 8]).await,
            3 => {
                let (kept, other) = (cups[chosen].0.standings().await, cups[cups.len() - 1].0.standings().await);
                let reply = owner
                    .post(&path(&kept[0]["player_id"], "/merge"), json!({"player_id": other[1]["player_id"]}))
                    .await;
                moved[0] += usize::from(reply.status == 200);
            }
            4 => {
                let (cup, _) = &cups[chosen];
                let split = json!({"tournament_ids": [cup.created["id"]]});
                let reply = owner.post(&path(&cup.standings().await[0]["player_id"], "/split"), split).await;
                moved[1] += usize::from(reply.status == 201);
            }
            5 => _ = owner.header("if-match", "*").delete(&cups.remove(chosen).0.path).await.expect(204),
            6 => _ = cups[chosen].0.patch("", json!({"rated": step % 16 > 8})).await.expect(200),
            _ => {
                let (cup, _) = &cups[chosen];
                let archive = cup.get("/export").await;
                owner.header("if-match", "*").delete(&cup.path).await.expect(204);
                owner.post("/v1/tournaments/import", archive).await.expect(201);
            }
        }
        let (players, expected) = (owner.at(&reader.url).get("/v1/players").await.expect(200), recount(&cups).await);
        assert_eq!(list(&players["items"]).len(), expected.len(), "step {step}");
        for (id, tournaments, mu) in expected {
            let found = list(&players["items"]).iter().find(|player| player["id"] == id).unwrap();
            assert!(
                found["tournaments"] == tournaments && (found["mu"].as_f64().unwrap() - mu).abs() < 1e-9,
                "step {step}"
            );
        }
    }
    assert!(moved.iter().all(|&count| count > 0), "{moved:?}");
}

#[tokio::test]
async fn an_import_never_makes_one_player_of_two_namesakes() {
    let (_app, cup) = Cup::start(0, json!({"entrants": ["Kim", "Kim"]})).await;
    let archive = cup.get("/export").await;
    cup.owner.delete(&cup.at(&format!("/entrants/{}", cup.id(1)))).await.expect(204);
    let copy = cup.owner.post("/v1/tournaments/import", archive).await.expect(201);
    assert_eq!(column(&copy["entrants"], "player_id"), column(&cup.created["entrants"], "player_id"));
}

#[tokio::test]
async fn players_follow_their_tournament_to_its_heir() {
    let app = TestApp::start().await;
    let (owner, heir) = (app.user("owner").await, app.user("heir").await);
    let (cup, _) = played(&owner, &["Ann", "Bo"], json!({})).await;
    owner.put(&cup.at("/staff/heir"), json!({"role": "organizer"})).await.expect(200);
    assert_eq!(heir.get("/v1/players").await.expect(200)["items"], json!([]));
    let players = owner.get("/v1/players").await.expect(200);
    owner.post("/v1/accounts/me/deletion", json!({"password": PASSWORD})).await.expect(204);
    assert_eq!(heir.get("/v1/players").await.expect(200), players);
}

#[tokio::test]
async fn a_rating_takes_no_more_statements_than_standings_do() {
    let plain = TestApp::start().await;
    let owner = plain.user("owner").await;
    let (cup, _) = played(&owner, &["Ann", "Bo"], json!({})).await;
    played(&owner, &["Bo", "Ann"], json!({})).await;
    let (database, counter) = StatementCounter::before(&plain.database).await;
    let app = TestApp::on(database, Settings::default()).await;
    let mut fewest = [usize::MAX; 2];
    for (path, fewest) in [path(player_id(&cup, 1), ""), cup.at("/standings")].iter().zip(&mut fewest) {
        // Each thread's first request also connects.
        for _ in 0..6 {
            counter.reset();
            owner.at(&app.url).get(path).await.expect(200);
            *fewest = counter.count().min(*fewest);
        }
    }
    assert_eq!(fewest, [1, 1]);
}
