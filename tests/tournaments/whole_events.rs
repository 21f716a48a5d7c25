//! Tournaments from start to finish, in each mode.

use std::collections::HashSet;

use super::*;
use crate::support::{assert_includes, eventually};

/// The rulebook's example, which scores 34 to 7 and leaves 25 cards against 14.
pub(super) fn rulebook_set() -> Value {
    json!({
        "rounds": [["king", "citizen"], ["king", "noble"], ["noble", "jester"], ["citizen", "scholar"],
                   ["scholar", "citizen"], ["jester", "king"], ["king", "scholar"]],
        "discards": [{"seat": 1, "card": "noble"}],
    })
}

#[tokio::test]
async fn a_single_table_is_seated_in_entry_order_scored_and_ranked() {
    let app = TestApp::start().await;
    let owner = app.user("owner").await;
    let new = json!({"name": "Spring Cup", "entrants": ["하늘", "Bo"]});
    let cup = Cup::of(&owner, owner.post("/v1/tournaments", new).await.expect(201));
    let defaults = json!({"mode": "cards", "status": "registration", "stages": [{"kind": "single_table"}]});
    assert_includes(&cup.created, &defaults);
    let round = cup.post("/rounds", json!({"number": 1})).await.expect(201);
    let seats = json!([{"seat": 0, "entrant_id": cup.id(1)}, {"seat": 1, "entrant_id": cup.id(2)}]);
    assert_includes(&round, &json!({"number": 1, "tables": [{"seats": seats}]}));

    let set = |number: u8| format!("{}/sets/{number}", match_path(&round["tables"][0]));
    let first = owner.put(&set(1), rulebook_set()).await.expect(200);
    assert_eq!(column(&first["sets"][0]["seats"], "score"), json!([34, 7]));
    let unchanged = owner.get(&cup.at("/standings")).await;
    let polling = owner.header("if-none-match", unchanged.header("etag"));
    assert_eq!(polling.get(&cup.at("/standings")).await.status, 304);

    // Bo loses seven more cards and discards one, which leaves six.
    let rounds = json!([
        ["king", "scholar"],
        ["king", "scholar"],
        ["king", "citizen"],
        ["noble", "citizen"],
        ["noble", "jester"],
        ["scholar", "jester"],
        ["citizen", "jester"]
    ]);
    let second = json!({"rounds": rounds, "discards": [{"seat": 1, "card": "king"}]});
    assert_eq!(owner.put(&set(2), second).await.expect(200)["status"], "finished");
    let expected = json!({"status": "finished", "next_cursor": null, "items": [
        {"rank": 1, "entrant_id": cup.id(1), "name": "하늘", "points": 1, "table_wins": 1, "opponents_points": 0},
        {"rank": 2, "entrant_id": cup.id(2), "name": "Bo", "points": 0, "table_wins": 0, "opponents_points": 1},
    ]});
    assert_includes(&polling.get(&cup.at("/standings")).await.expect(200), &expected);
    cup.post("/rounds", json!({"number": 2})).await.problem(409, "no_rounds_left");
}

#[tokio::test]
async fn thirty_seven_players_go_from_sign_up_to_export() {
    let stages = json!([{"kind": "swiss", "rounds": 3, "table_size": 4, "advance": 16}, {"kind": "knockout"}]);
    let settings = json!({"stages": stages, "visibility": "public", "entry": {"cap": 37, "check_in": true}});
    let (app, cup) = Cup::start(0, settings).await;
    let link = cup.post("/sign-up-link", json!({})).await.expect(201);
    for name in names(38) {
        let entry = app.nobody().post(text(&link["path"]), json!({"name": name})).await.expect(201);
        assert_eq!(entry["entrant"]["status"], if name == "P38" { "waiting" } else { "active" });
        let check_in = cup.at(&format!("/entrants/{}/check-in", text(&entry["entrant"]["id"])));
        app.nobody().bearing(text(&entry["seat_token"])).post(&check_in, json!({})).await.expect(200);
    }

    let (mut attacks, mut everyone) = (HashSet::new(), names(37));
    everyone.sort();
    for _ in 0..3 {
        let round = cup.play().await;
        assert_eq!(seated(&round), everyone);
        assert!(sizes(&round).iter().all(|size| (4..=5).contains(size)));
        for table in list(&seating(&round)).iter().map(list) {
            let mut duels = table.iter().zip(table.iter().cycle().skip(1));
            assert!(duels.all(|(attacker, target)| attacks.insert((attacker.clone(), target.clone()))));
        }
    }
    let qualifying = cup.standings().await;
    let points: f64 = list(&qualifying).iter().map(|line| line["points"].as_f64().unwrap()).sum();
    assert!((points - 3.0 * 37.0 / 2.0).abs() < 1e-9, "each seat is worth half a point");

    assert_eq!(list(&cup.play().await["cut"]), &list(&column(&qualifying, "entrant_id"))[..16]);
    assert_eq!(sizes(&cup.play().await), [4, 4]);
    let last = cup.play().await;
    let standings = cup.by(&app.nobody()).get("/standings").await;
    let lines = list(&standings["items"]);
    assert_eq!((&standings["status"], &lines[0]["name"]), (&json!("finished"), &json!("P1")));
    assert_eq!(column(&standings["items"], "rank"), json!((1..=37).collect::<Vec<_>>()));
    assert!(lines[..4].iter().all(|line| seated(&last).contains(&text(&line["name"]).into())));
    assert!(lines[16..].iter().zip(&list(&qualifying)[16..]).all(|(a, b)| a["entrant_id"] == b["entrant_id"]));
    let page = cup.get("/standings?limit=30").await;
    let rest = cup.get(&format!("/standings?cursor={}", text(&page["next_cursor"]))).await;
    assert_eq!([list(&page["items"]), list(&rest["items"])].concat(), lines);

    let results = cup.owner.get(&cup.at("/export/results")).await.text();
    assert_eq!(results.lines().count(), 1 + 3 * 37 + 16 + 8 + 4);
    let archive = cup.owner.get(&cup.at("/export")).await;
    let elsewhere = TestApp::start().await;
    let heir = elsewhere.user("heir").await;
    let copy = Cup::of(&heir, heir.upload("/v1/tournaments/import", archive.bytes.clone()).await.expect(201));
    assert_eq!(copy.get("/standings").await, standings);
    assert_eq!(copy.get("/rounds").await, cup.get("/rounds").await);
    assert_eq!(heir.get(&copy.at("/export")).await.text(), archive.text());
}

#[tokio::test]
async fn stages_have_modes_of_their_own_and_change_until_they_are_over() {
    let opening = |rounds| json!({"kind": "mixer", "rounds": rounds, "table_size": 3, "advance": 2});
    let last = json!({"kind": "single_table", "mode": "online"});
    let scoring = json!({"points_by_place": [5, 2]});
    let (_app, cup) = Cup::start(6, json!({"stages": [opening(3), last], "scoring": scoring})).await;
    let stale = cup.owner.header("if-match", cup.owner.get(&cup.path).await.header("etag"));
    cup.play().await;
    assert_eq!(column(&cup.standings().await, "points"), json!([5.0, 5.0, 2.0, 2.0, 0.0, 0.0]));

    stale.patch(&cup.path, json!({"name": "Other"})).await.problem(412, "precondition_failed");
    cup.patch("", json!({"stages": [swiss(3, 3)]})).await.problem(409, "setting_frozen");
    cup.patch("", json!({"stages": [opening(1), last]})).await.expect(200);
    let round = cup.seat().await;
    assert_includes(&round, &json!({"number": 2, "stage": 2, "kind": "single_table"}));
    assert_eq!(cup.owner.get(&match_path(&round["tables"][0])).await.expect(200)["mode"], "online");
    cup.patch("", json!({"stages": [opening(2), last]})).await.problem(409, "setting_frozen");
}

#[tokio::test]
async fn bots_play_an_online_knockout_by_themselves() {
    let bots: Vec<_> = names(4).iter().map(|name| json!({"name": name, "bot": "random"})).collect();
    let stages = json!([{"kind": "knockout", "table_size": 2}]);
    let (_app, cup) = Cup::start(0, json!({"entrants": bots, "mode": "online", "stages": stages})).await;
    for _ in 0..2 {
        cup.seat().await;
        let is_over = async || (cup.get("").await["current_round"]["tables_playing"] == 0).then_some(());
        eventually("the bots to finish", is_over).await;
    }
    assert_eq!(column(&cup.standings().await, "tables_played"), json!([2, 2, 1, 1]));
    assert_eq!(cup.patch("", json!({"mode": "cards"})).await.problem(422, "invalid_field")["pointer"], "/mode");
}

#[tokio::test]
async fn a_suggested_format_can_be_created_as_it_is() {
    let app = TestApp::start().await;
    let suggest = async |question| app.nobody().post("/v1/tournament-formats", question).await;
    let format = suggest(json!({"players": 37, "minutes": 240})).await.expect(200);
    let stages = json!([{"kind": "swiss", "rounds": 4, "advance": 8}, {"kind": "knockout", "options": {"sets": 5}}]);
    assert_includes(&format, &json!({"stages": stages, "rounds": 6, "minutes": 205, "tables": 9}));
    let cup = Cup::create(&app.user("owner").await, 37, json!({"stages": format["stages"]})).await;
    assert_eq!(cup.seat().await["clock"]["state"], "running");
    assert_eq!(suggest(json!({"players": 8, "minutes": 5})).await.problem(422, "invalid_field")["pointer"], "/minutes");
}

#[tokio::test]
async fn a_tournament_that_cannot_be_names_the_field_and_stores_nothing() {
    let app = TestApp::start().await;
    let owner = app.user("owner").await;
    for (field, value, pointer) in [
        ("entrants", json!(["A", " "]), "/entrants/1"),
        ("entrants", json!(["A", 7]), "/entrants/1"),
        ("entrants", json!([{"name": "A", "sede": 1}]), "/entrants/0/sede"),
        ("entrants", json!([{"name": "A", "fixed_table": 0}]), "/entrants/0/fixed_table"),
        ("entrants", json!([{"name": "A", "bot": "strong"}]), "/entrants/0/bot"),
        ("entrants", json!(names(7)), "/entrants"),
        ("entrants", json!(names(2049)), "/entrants"),
        ("stages", json!([{"kind": "swiss", "rounds": 0}]), "/stages/0/rounds"),
        ("stages", json!([{"kind": "knockout", "table_size": 0}]), "/stages/0/table_size"),
        ("stages", json!([{"kind": "single_table", "options": {"sets": 6}}]), "/stages/0/options/sets"),
        ("scoring", json!({"points_by_place": [1e300]}), "/scoring/points_by_place/0"),
        ("scoring", json!({"tie_breaks": ["lot", "lot"]}), "/scoring/tie_breaks/1"),
        ("room", json!({"tables": 0}), "/room/tables"),
    ] {
        let refused = owner.post("/v1/tournaments", json!({"name": "Cup", field: value})).await.expect(422);
        assert_eq!(refused["pointer"], pointer, "{refused}");
    }
    assert_eq!(app.database.count("streams").await, 0);

    let retrying = owner.header("idempotency-key", "one");
    let first = retrying.post("/v1/tournaments", json!({"name": "Cup"})).await.expect(201);
    assert_eq!(retrying.post("/v1/tournaments", json!({"name": "Cup"})).await.expect(201), first);
    assert_eq!(app.database.count("streams").await, 1);
}
