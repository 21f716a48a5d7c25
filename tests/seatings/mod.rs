//! Planning seatings without an account.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::support::{TestApp, assert_includes};

fn rounds(plan: &Value) -> Vec<Vec<Vec<usize>>> {
    serde_json::from_value(plan["rounds"].clone()).unwrap()
}

#[tokio::test]
async fn sixteen_players_meet_each_other_exactly_once() {
    let app = TestApp::start().await;
    let request = json!({"players": 16, "table_size": 4, "rounds": 5, "seed": 1});
    let plan = app.nobody().post("/v1/seatings", request.clone()).await.expect(200);
    assert_includes(&plan, &json!({"repeats": {"pairs": 0, "attacks": 0}, "byes": [[], [], [], [], []], "seed": 1}));
    let tables = rounds(&plan).concat();
    let met: HashSet<_> =
        tables.iter().flat_map(|t| t.iter().flat_map(move |a| t.iter().map(move |b| (a, b)))).collect();
    assert_eq!((tables.len(), met.len()), (20, 16 * 16));
    assert_eq!(app.nobody().post("/v1/seatings", request).await.expect(200), plan);
}

#[tokio::test]
async fn a_small_room_gives_byes_in_turn_and_keeps_a_player_at_one_table() {
    let app = TestApp::start().await;
    let mut request = json!({
        "players": 17, "table_size": 4, "rounds": 3, "max_table_size": 5, "max_tables": 3,
        "apart": [[0, 1]], "fixed": [{"player": 2, "table": 1}], "seed": 4,
    });
    let plan = app.nobody().post("/v1/seatings", request.clone()).await.expect(200);
    let byes: Vec<Vec<usize>> = serde_json::from_value(plan["byes"].clone()).unwrap();
    assert_eq!(byes.concat().iter().collect::<HashSet<_>>().len(), 6);
    for (tables, byes) in rounds(&plan).iter().zip(&byes) {
        assert_eq!(tables.iter().map(Vec::len).collect::<Vec<_>>(), [5, 5, 5]);
        assert!(tables[1].contains(&2) || byes.contains(&2));
        assert!(!tables.iter().any(|table| table.contains(&0) && table.contains(&1)));
    }

    request["seed"] = Value::Null;
    let drawn = app.nobody().post("/v1/seatings", request.clone()).await.expect(200);
    request["seed"] = drawn["seed"].clone();
    assert_eq!(app.nobody().post("/v1/seatings", request).await.expect(200), drawn);
}

#[tokio::test]
async fn a_request_past_a_limit_names_its_field() {
    let app = TestApp::start().await;
    let crowd: Vec<_> = (0..5).map(|player| json!({"player": player, "table": 0})).collect();
    for (field, value, pointer) in [
        ("players", json!(1), "/players"),
        ("players", json!(2049), "/players"),
        ("table_size", json!(7), "/table_size"),
        ("rounds", json!(31), "/rounds"),
        ("max_table_size", json!(1), "/max_table_size"),
        ("max_tables", json!(0), "/max_tables"),
        ("apart", json!([[0, 8]]), "/apart/0/1"),
        ("apart", json!([vec![0; 4097]]), "/apart"),
        ("fixed", json!([{"player": 0, "table": 2}]), "/fixed/0/table"),
        ("fixed", json!([{"player": 0, "table": 0}, {"player": 0, "table": 1}]), "/fixed/1/player"),
        ("fixed", json!(crowd), "/fixed"),
    ] {
        let mut request = json!({"players": 8, "table_size": 4, "rounds": 2});
        request[field] = value;
        assert_eq!(app.nobody().post("/v1/seatings", request).await.problem(422, "invalid_field")["pointer"], pointer);
    }
}
