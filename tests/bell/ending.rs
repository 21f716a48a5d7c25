//! How a game ends, and how its end is mended and heard of.

use serde_json::json;

use super::table::Table;
use crate::support::{TestApp, assert_includes, text};

#[tokio::test]
async fn a_physical_tables_counts_are_corrected_twenty_times_and_a_follower_hears_of_each() {
    let app = TestApp::start().await;
    let table = Table::start(&app.nobody(), json!({"cards": "physical"})).await;
    let end = async |cards: [u8; 2]| table.host().post(&table.at("/end"), json!({"cards": cards})).await;
    let wrong = end([30, 12]).await.expect(200);
    assert_includes(&wrong, &json!({"status": "finished", "ended_early": false, "winners": [0]}));
    let mut stream = app.nobody().events(&table.at(&format!("/stream?last_event_id={}", wrong["version"]))).await;

    table.players[1].client.post(&table.at("/end"), json!({"cards": [0, 50]})).await.problem(403, "forbidden");
    for count in 31..=50 {
        let right = end([12, count]).await.expect(200);
        assert_includes(&right, &json!({"status": "finished", "winners": [1], "seats": [{"won": 12}, {"won": count}]}));
        assert_eq!(stream.next().await.unwrap().1, json!({"version": right["version"]}));
    }
    end([12, 51]).await.problem(409, "limit_reached");
    let last = end([12, 50]).await.expect(200);
    assert_eq!(table.host().post(&table.at("/end"), json!({})).await.expect(200), last, "counts are not lost");
}

#[tokio::test]
async fn a_game_has_ended_early_until_it_has_counts() {
    let app = TestApp::start().await;
    let host = app.user("host").await;
    for (cards, status) in [("dealt", "abandoned"), ("physical", "finished")] {
        let game = host.post("/v1/bell/games", json!({"player_name": "하늘", "options": {"cards": cards}})).await;
        let game = game.expect(201);
        let path = format!("/v1/bell/games/{}", text(&game["id"]));
        app.nobody().post(text(&game["join_path"]), json!({"name": "Bo"})).await.expect(201);
        assert_eq!(host.post(&format!("{path}/start"), json!({})).await.expect(200)["ended_early"], false);
        let ends = [(json!({}), true), (json!({"cards": [3, 4]}), false)];
        for (body, is_early) in ends.into_iter().filter(|&(_, is_early)| is_early || cards == "physical") {
            let expected = json!({"status": status, "ended_early": is_early});
            assert_includes(&host.post(&format!("{path}/end"), body).await.expect(200), &expected);
            assert_includes(&host.get("/v1/bell/games").await.expect(200)["items"][0], &expected);
        }
    }
}
