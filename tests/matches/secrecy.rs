//! Pairs of matches that differ only in a secret must look the same to everyone who is not in on it.

use super::*;

/// After these rows seat 0 steals from seat 1, and seat 2 has to discard.
const STEAL: [&str; 3] = ["N N N K K S C", "S S C C J N K", "J J J C C S S"];
/// After these, seat 2 has to discard and nobody steals.
const NO_STEAL: [&str; 3] = ["N N C K K S C", "S S C C J N K", "J J J C C S S"];

async fn open(host: &Client, rows: &[&str]) -> Table {
    let table = Table::open(host, json!({"seats": [{}, {}, {}], "visibility": "unlisted"})).await;
    table.play_rows(rows).await;
    table
}

/// Leaves out what differs between any two matches: ids and times.
fn anonymous(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(anonymous).collect(),
        Value::Object(fields) => {
            let is_kept = |key: &str| !["id", "entrant_id", "holder_id", "at", "created_at"].contains(&key);
            fields.into_iter().filter(|(key, _)| is_kept(key)).map(|(key, value)| (key, anonymous(value))).collect()
        }
        other => other,
    }
}

/// Every answer, error and stream message that a viewer can get without changing the match.
async fn everything(table: &Table, viewer: &Client) -> Value {
    let view = table.view(viewer).await;
    let mut seen = Vec::new();
    for path in [table.at("history"), table.at("record"), "/v1/rebellion/statistics".into()] {
        seen.push(viewer.get(&path).await.json());
    }
    for card in ["king", "noble", "scholar", "citizen", "jester"] {
        for choice in [json!({"set": 1, "round": 1, "card": card}), json!({"set": 3, "discard": card})] {
            seen.push(viewer.post(&table.at("moves"), choice).await.json());
        }
        seen.push(viewer.put(&table.at("sets/1"), json!({"rounds": [[card, card, card]]})).await.json());
    }
    let mut events = viewer.events(&table.at("stream")).await;
    for _ in 0..view["version"].as_u64().unwrap() {
        seen.push(events.next().await.unwrap().1);
    }
    anonymous(json!([view, seen]))
}

async fn who_can_tell(app: &TestApp, a: &Table, b: &Table) -> Vec<&'static str> {
    let viewers = |table: &Table| [table.players.clone(), vec![table.owner.clone(), app.nobody()]].concat();
    let mut can_tell = Vec::new();
    for ((in_a, in_b), name) in viewers(a).iter().zip(viewers(b)).zip(["0", "1", "2", "organizer", "spectator"]) {
        if everything(a, in_a).await != everything(b, &in_b).await {
            can_tell.push(name);
        }
    }
    can_tell
}

#[tokio::test]
async fn a_sealed_card_shows_only_to_its_player() {
    let (app, host) = host().await;
    let (a, b) = (open(&host, &["K", "N", "S"]).await, open(&host, &["K", "N", "S"]).await);
    a.play(1, json!({"set": 1, "round": 2, "card": "king"})).await.expect(200);
    b.play(1, json!({"set": 1, "round": 2, "card": "jester"})).await.expect(200);
    assert_eq!(who_can_tell(&app, &a, &b).await, ["1"]);
}

#[tokio::test]
async fn a_discard_shows_only_to_its_owner() {
    let (app, host) = host().await;
    let (a, b) = (open(&host, &NO_STEAL).await, open(&host, &NO_STEAL).await);
    a.play(2, json!({"set": 1, "discard": "king"})).await.expect(200);
    b.play(2, json!({"set": 1, "discard": "noble"})).await.expect(200);
    assert_eq!(who_can_tell(&app, &a, &b).await, ["2"]);
}

#[tokio::test]
async fn a_stolen_card_shows_only_to_thief_and_victim_until_the_match_is_over() {
    let (app, host) = host().await;
    let stolen = async |table: &Table| table.view(&table.players[0]).await["current"]["steals"][0]["card"].clone();
    let (a, mut b) = (open(&host, &STEAL).await, open(&host, &STEAL).await);
    assert!(stolen(&a).await.is_string());
    while stolen(&a).await == stolen(&b).await {
        b = open(&host, &STEAL).await;
    }
    assert_eq!(who_can_tell(&app, &a, &b).await, ["0", "1"]);

    let card = stolen(&a).await;
    a.put("last-set", json!({"set": 1})).await.expect(200);
    a.play(2, json!({"set": 1, "discard": "king"})).await.expect(200);
    assert_eq!(a.view(&app.nobody()).await["sets"][0]["steals"][0]["card"], card);
}
