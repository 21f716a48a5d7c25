use super::*;
use crate::support::assert_includes;

fn with_reason(mut entry: Value) -> Value {
    entry["reason"] = json!("misheard");
    entry
}

#[tokio::test]
async fn a_correction_needs_the_latest_version_and_a_reason_and_shows_in_the_history() {
    let (_app, host) = host().await;
    let table = Table::of(&host, "cards", 2).await;
    let stale = table.up_to_date().await;
    let first = table.put("sets/1", example("noble")).await.expect(200);
    assert_eq!(stale.put(&table.at("sets/1"), example("noble")).await.expect(200), first);

    table.put("sets/1", with_reason(example("king"))).await.problem(428, "precondition_required");
    stale.put(&table.at("sets/1"), with_reason(example("king"))).await.problem(412, "precondition_failed");
    let fresh = table.up_to_date().await;
    assert_eq!(
        fresh.put(&table.at("sets/1"), example("king")).await.problem(422, "missing_field")["pointer"],
        "/reason"
    );
    let corrected = fresh.put(&table.at("sets/1"), with_reason(example("king"))).await.expect(200);
    assert_includes(&corrected["sets"][0]["seats"][1]["hand"], &json!({"king": 2, "noble": 3}));

    let history = host.get(&table.at("history")).await.expect(200);
    let correction = json!({
        "actor_name": "host",
        "event": {"type": "entered", "supersedes": 2, "reason": "misheard", "entry": {"discards": [{"card": "king"}]}},
        "before": {"discards": [{"card": "noble"}]},
    });
    assert_includes(&history["items"], &json!([{"event": {"type": "opened"}}, {"before": null}, correction]));
}

#[tokio::test]
async fn a_correction_that_breaks_a_later_set_says_which_and_changes_nothing() {
    let (_app, host) = host().await;
    let table = Table::of(&host, "cards", 2).await;
    table.put("sets/1", example("noble")).await.expect(200);
    let before = table.put("sets/2", json!({"rounds": rounds(&["S S S", "K K K"])})).await.expect(200);
    let refused = table.up_to_date().await.put(&table.at("sets/1"), with_reason(example("king"))).await;
    assert_includes(&refused.problem(422, "breaks_later_set"), &json!({"set": 2, "round": 3, "seat": 1}));
    assert_eq!(table.view(&host).await, before);
}

#[tokio::test]
async fn of_two_different_results_at_once_one_is_kept_and_the_other_is_told() {
    let (_app, host) = host().await;
    let table = Table::of(&host, "counts", 2).await;
    let (a, b) =
        tokio::join!(table.put("result", json!({"cards": [20, 9]})), table.put("result", json!({"cards": [9, 20]})));
    let (kept, told) = if a.status == 200 { (a, b) } else { (b, a) };
    told.problem(428, "precondition_required");
    assert_eq!(table.view(&host).await, kept.expect(200));
}

#[tokio::test]
async fn two_presses_of_undo_take_back_one_entry() {
    let (_app, host) = host().await;
    let table = Table::of(&host, "counts", 2).await;
    table.up_to_date().await.post(&table.at("undo"), json!({})).await.problem(409, "nothing_to_undo");
    table.put("sets/1/counts", json!({"cards": [22, 15]})).await.expect(200);
    table.put("result", json!({"cards": [20, 9]})).await.expect(200);

    let (scorekeeper, undo) = (table.up_to_date().await, table.at("undo"));
    scorekeeper.post(&undo, json!({})).await.problem(422, "missing_field");
    let retrying = scorekeeper.header("idempotency-key", "undo-1");
    let undone = retrying.post(&undo, with_reason(json!({}))).await;
    assert_includes(&undone.expect(200), &json!({"status": "in_progress", "placings": [], "sets": [{"number": 1}]}));
    let again = retrying.post(&undo, with_reason(json!({}))).await;
    assert_eq!((again.expect(200), again.header("etag")), (undone.json(), undone.header("etag")));
    scorekeeper.post(&undo, json!({})).await.problem(412, "precondition_failed");
}
