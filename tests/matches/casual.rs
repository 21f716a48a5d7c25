use super::*;
use crate::support::assert_includes;

fn against_a_bot() -> Value {
    json!({"seats": [{"name": "하늘"}, {"bot": "random"}]})
}

#[tokio::test]
async fn a_guest_may_play_bots_while_sign_up_is_open_and_nothing_else() {
    let app = TestApp::start().await;
    let created = app.nobody().post("/v1/matches", against_a_bot()).await.expect(201);
    let (id, token) = (text(&created["id"]), text(&created["join_links"][0]["seat_token"]));
    assert_includes(&created["join_links"], &json!([{"seat": 0, "path": format!("/matches/{id}#token={token}")}]));
    let view = app.nobody().bearing(token).get(&format!("/v1/matches/{id}")).await.expect(200);
    let seats = json!([{"name": "하늘", "sealed": false}, {"name": "Bot 2", "sealed": true}]);
    assert_includes(
        &view,
        &json!({"viewer": "player", "seats": seats, "waiting_for": [{"seat": 0, "action": "seal"}]}),
    );
    app.nobody().post("/v1/matches", json!({"seats": [{}, {}]})).await.problem(401, "unauthenticated");

    let closed = TestApp::with(|settings| settings.open_sign_up = false).await;
    closed.nobody().post("/v1/matches", against_a_bot()).await.problem(401, "unauthenticated");
}

#[tokio::test]
async fn a_table_that_cannot_be_is_refused() {
    let (_app, host) = host().await;
    for (new, pointer) in [
        (json!({"seats": [{}]}), "/seats"),
        (json!({"seats": vec![json!({}); 7]}), "/seats"),
        (json!({"mode": "cards", "seats": [{}, {"bot": "strong"}]}), "/seats/1/bot"),
        (json!({"seats": [{}, {}], "options": {"sets": 0}}), "/options/sets"),
        (json!({"seats": [{}, {}], "options": {"move_seconds": 86_401}}), "/options/move_seconds"),
    ] {
        assert_eq!(host.post("/v1/matches", new).await.problem(422, "invalid_field")["pointer"], pointer);
    }
}

#[tokio::test]
async fn only_its_owner_and_its_players_reach_a_private_match() {
    let (app, host) = host().await;
    let (table, other) = (Table::of(&host, "online", 2).await, Table::of(&host, "online", 2).await);
    let choice = json!({"set": 1, "round": 1, "card": "king"});
    for outsider in [app.nobody(), app.user("stranger").await, other.players[0].clone()] {
        for path in [table.path.clone(), table.at("history"), table.at("record"), table.at("stream")] {
            outsider.get(&path).await.problem(404, "not_found");
        }
    }
    other.players[0].post(&table.at("moves"), choice.clone()).await.problem(404, "not_found");
    host.post(&table.at("moves"), choice).await.problem(403, "forbidden");
    let player = &table.players[0];
    player.post(&table.at("resignations"), json!({"seat": 1})).await.problem(403, "forbidden");
    player.put(&table.at("last-set"), json!({"set": 1})).await.problem(403, "forbidden");
    player.post(&table.at("seats/1/token"), json!({})).await.problem(403, "forbidden");
    player.delete(&table.path).await.problem(403, "forbidden");
}

#[tokio::test]
async fn a_new_token_ends_the_old_and_keeps_the_seat() {
    let (_app, host) = host().await;
    let table = Table::open(&host, against_a_bot()).await;
    let before = table.view(&table.players[0]).await;
    let link = host.post(&table.at("seats/0/token"), json!({})).await.expect(201);
    table.players[0].get(&table.path).await.problem(401, "invalid_token");
    assert_eq!(table.view(&host.bearing(text(&link["seat_token"]))).await, before);
    host.post(&table.at("seats/1/token"), json!({})).await.problem(404, "not_found");
}

#[tokio::test]
async fn matches_are_opened_once_listed_and_deleted() {
    let (app, host) = host().await;
    let retrying = host.header("idempotency-key", "open-1");
    let (first, again) = (Table::open(&retrying, against_a_bot()).await, Table::open(&retrying, against_a_bot()).await);
    assert_eq!(first.path, again.path);
    first.players[0].get(&first.path).await.problem(401, "invalid_token");
    let newer = Table::of(&host, "counts", 2).await;

    let page = host.get("/v1/matches?limit=1").await.expect(200);
    assert_includes(&page["items"], &json!([{"mode": "counts"}]));
    let page = host.get(&format!("/v1/matches?cursor={}", text(&page["next_cursor"]))).await.expect(200);
    assert_includes(&page, &json!({"items": [{"names": ["하늘", "Bot 2"]}], "next_cursor": null}));

    for table in [first, newer] {
        host.delete(&table.path).await.expect(204);
    }
    for rows in ["matches", "events", "seat_tokens"] {
        assert_eq!(app.database.count(rows).await, 0, "{rows}");
    }
}
