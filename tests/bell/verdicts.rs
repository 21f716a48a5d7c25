//! Evidence, overruling and statistics.

use serde_json::json;

use super::table::{Table, close_race, flip, lone_ring, ring, verdict};
use crate::support::{TestApp, assert_includes};

#[tokio::test]
async fn the_host_reviews_a_close_call_and_overrules_it_on_the_record() {
    let app = TestApp::start().await;
    let table = Table::start(&app.nobody(), json!({})).await;
    let mut sockets = table.connect().await;
    let judged = close_race(&mut sockets).await;
    let contest = usize::try_from(judged["contest"].as_u64().unwrap()).unwrap();
    lone_ring(&mut sockets, contest + 1, 0).await;

    let close_calls = table.host().get(&table.at("/verdicts?close_call=true")).await.expect(200);
    assert_eq!(close_calls["items"].as_array().unwrap().last(), Some(&judged));
    let review = table.host().get(&table.at(&format!("/verdicts/{contest}"))).await;
    let (host, path) =
        (table.host().header("if-match", review.header("etag")), table.at(&format!("/verdicts/{contest}/overrulings")));
    let overrule = |first| json!({"first": first, "reason": "Bo's screen is faster"});

    table.players[1].client.post(&path, overrule(0)).await.problem(403, "forbidden");
    table.host().post(&path, overrule(0)).await.problem(428, "precondition_required");
    host.post(&path, overrule(4)).await.problem(409, "bell_cannot_overrule");
    let overruled = host.post(&path, overrule(0)).await.expect(200);
    let on_record =
        json!([{"first": 0, "reason": "Bo's screen is faster", "player_id": table.players[0].id, "account_id": null}]);
    assert_includes(&overruled, &json!({"first": 0, "evidence": judged["evidence"], "overrulings": on_record}));
    assert_eq!(host.post(&path, overrule(0)).await.expect(200), overruled);
    host.post(&path, overrule(1)).await.problem(412, "precondition_failed");

    assert_eq!(verdict(&mut sockets[0], contest).await, overruled, "the players are told");
    let record = host.get(&table.at("/record")).await.expect(200);
    assert_eq!(record["flips"][contest - 1]["rung_by"], 0);
    let replay = host.post("/v1/bell/replay", record).await.expect(200);
    assert_includes(&sockets[0].next("state").await["game"]["seats"], &replay["seats"]);
}

#[tokio::test]
async fn each_player_gets_their_reaction_times_and_false_alarms() {
    let app = TestApp::start().await;
    let table = Table::start(&app.nobody(), json!({})).await;
    // No single card is due.
    let time = lone_ring(&mut table.connect().await, 1, 1).await["evidence"]["rings"][0]["time_ms"].take();
    let bo = json!({"rings": 1, "false_alarms": 1, "median_ms": time, "reactions": [{"contest": 1, "time_ms": time}]});
    let stats = app.nobody().get(&table.at("/statistics")).await.expect(200);
    assert_includes(&stats["items"], &json!([{"rings": 0, "best_ms": null}, bo]));
    for missing in ["/verdicts/0", "/verdicts/2", "/verdicts/4294967295"] {
        app.nobody().get(&table.at(missing)).await.problem(404, "not_found");
    }
}

#[tokio::test]
async fn the_review_says_when_a_jester_lay_on_a_king() {
    let app = TestApp::start().await;
    // About one deal in seven has no such pair.
    for _ in 0..12 {
        let table = Table::start(&app.nobody(), json!({})).await;
        let (mut sockets, mut top) = (table.connect().await, json!(null));
        for contest in 1..49 {
            let card = flip(&mut sockets, contest).await["card"].take();
            // False starts close a card at once.
            sockets.iter().for_each(|socket| ring(socket, contest, 0.0));
            let is_won = verdict(&mut sockets[0], contest).await["outcome"] == "won";
            if top == "king" && card == "jester" {
                let review = app.nobody().get(&table.at("/review").replace("/v1/bell/games", "/bell")).await.text();
                let verdicts = review.split("<details id=\"verdict-").skip(1);
                let marked: Vec<_> = verdicts.filter(|verdict| verdict.contains("Jester on a King")).collect();
                assert!(marked.len() == 1 && marked[0].starts_with(&format!("{contest}\"")), "{review}");
                return;
            }
            top = if is_won { json!(null) } else { card };
        }
    }
    panic!("no Jester fell on a King");
}
