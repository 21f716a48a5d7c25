use super::*;
use crate::support::{assert_includes, herald};

#[tokio::test]
async fn statistics_cover_the_finished_matches_that_the_caller_chose() {
    let (app, host) = host().await;
    let one_set = json!({"mode": "cards", "seats": [{}, {}], "options": {"sets": 1}, "visibility": "public"});
    Table::open(&host, one_set).await.put("sets/1", example("noble")).await.expect(200);
    Table::of(&host, "cards", 2).await.put("sets/1", example("noble")).await.expect(200);
    Table::open(&host, json!({"seats": vec![json!({"bot": "random"}); 4]})).await;
    let counted = Table::of(&host, "counts", 2).await;
    counted.put("result", json!({"cards": [12, 12]})).await.expect(200);

    let statistics =
        async |who: &Client, query| who.get(&format!("/v1/rebellion/statistics?{query}")).await.expect(200);
    for (query, matches) in [("", 3), ("bots=true", 1), ("bots=false", 2), ("players=4", 1), ("mode=counts", 1)] {
        assert_eq!(statistics(&host, query).await["matches"], matches, "{query}");
    }
    let two = statistics(&host, "players=2").await;
    assert_includes(&two["classes"][0], &json!({"played": {"count": 4, "out_of": 14}, "won": {"rate": 0.75}}));
    assert_includes(&two["table_sizes"], &json!([{"wins_by_seat": [{"count": 1.5}, {"count": 0.5}]}]));
    assert_eq!(statistics(&app.nobody(), "public=true").await["matches"], 1);
    assert_includes(
        &statistics(&app.user("other").await, "").await,
        &json!({"matches": 0, "rebellions": {"rate": null}}),
    );

    counted.up_to_date().await.post(&counted.at("undo"), json!({"reason": "wrong table"})).await.expect(200);
    assert_eq!(statistics(&host, "").await["matches"], 2);
    host.get("/v1/rebellion/statistics?players=9").await.problem(422, "invalid_parameter");
}

#[test]
fn a_simulation_repeats_with_its_seed() {
    let simulate = |options: &str| {
        let output = herald().args(["simulate", "rebellion"]).args(options.split(' ')).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    let json = simulate("--matches 50 --json");
    assert_eq!(json, simulate("--matches 50 --json"));
    assert_ne!(json, simulate("--matches 50 --json --seed 2"));
    assert_includes(
        &serde_json::from_str(&json).unwrap(),
        &json!({"matches": 250, "table_sizes": [{}, {}, {}, {}, {}]}),
    );
    let text = simulate("--matches 4 --players 3 --sets 1 --bots strong,random");
    assert!(text.starts_with("4 matches.") && text.contains("Seat 2") && text.contains("Strong bots"), "{text}");
}
