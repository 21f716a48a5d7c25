//! Bot runs and balance reports.

use serde_json::{Value, json};

use super::{DUKES, assert_near, each, finished};
use crate::support::{TestApp, eventually, text};

const RUNS: &str = "/v1/dominion/bot-runs";
const REPORTS: &str = "/v1/dominion/balance-reports";

fn with(mut request: Value, fields: Value) -> Value {
    request.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    request
}

#[tokio::test]
async fn a_guest_runs_each_reference_case_and_nothing_is_stored() {
    let app = TestApp::start().await;
    for line in include_str!("../cases/bots.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let request = with(case["request"].clone(), json!({"games": 500}));
        let (run, answer) = (app.nobody().post(RUNS, request).await.expect(200), &case["answer"]);
        for figure in ["turns", "score"] {
            let [mean, sd] = ["mean", "sd"].map(|part| answer[figure][part].as_f64().unwrap());
            let within = 4.5 * sd * (1.0 / 500.0 + 1.0 / answer["games"].as_f64().unwrap()).sqrt() + 0.001;
            assert_near(&run[figure]["mean"], mean, within);
        }
    }
    assert_eq!(app.database.count("playtests").await + app.database.count("jobs").await, 0);
}

#[tokio::test]
async fn a_run_past_its_budget_or_beyond_the_engine_is_refused_with_the_cause() {
    let app = TestApp::start().await;
    let owner = app.user("owner").await;
    owner.post("/v1/dominion/rules", json!({"name": "Mine", "based_on": "SR091122"})).await.expect(201);
    let request = json!({"rules": "Mine", "kingdom": DUKES, "games": 10, "strategy": {"buy": [{"card": "Estate"}]}});
    assert_eq!(owner.post(RUNS, request.clone()).await.expect(200)["games"], 10);
    assert_eq!(app.nobody().post(RUNS, request.clone()).await.problem(422, "invalid_field")["pointer"], "/rules");

    let mut later = DUKES;
    later[2] = "Goons";
    for (fields, pointer, cause) in [
        (json!({"games": 100_001}), "/games", "100000"),
        (json!({"games": 100_000, "strategy": {"buy": []}, "opponent": "none"}), "/games", "20000000"),
        (json!({"kingdom": later}), "/kingdom/2", "Goons"),
    ] {
        let problem = owner.post(RUNS, with(request.clone(), fields)).await.problem(422, "invalid_field");
        assert_eq!(problem["pointer"], pointer);
        assert!(
            text(&problem["detail"]).contains(cause) && text(&problem["korean_detail"]).contains(cause),
            "{problem}"
        );
    }
}

#[tokio::test]
async fn the_cards_that_the_engine_plays_are_described_in_both_languages() {
    let guest = TestApp::start().await;
    let card = async |name| guest.nobody().get(&format!("/v1/dominion/cards/{name}")).await.expect(200);
    assert!(card("Goons").await.get("description").is_none());
    let seaside = guest.nobody().get("/v1/dominion/cards?set=Seaside&edition=1").await.expect(200);
    for description in each(&seaside["items"], "description").as_array().unwrap() {
        assert!(text(&description["en"]).len() > 5 && !text(&description["ko"]).is_ascii(), "{description}");
    }
}

#[tokio::test]
async fn a_balance_report_sets_two_versions_side_by_side_and_is_its_owners_alone() {
    let app = TestApp::start().await;
    let (owner, stranger) = (app.user("owner").await, app.user("stranger").await);
    let request = json!({"rules": "SR091122", "beside": {"rules": "SR091122", "changes": {"pile_size": 4}}, "seed": 3});
    let request = with(request, json!({"cpu_minutes": 5}));
    let queued = owner.post(REPORTS, request.clone()).await.expect(202);
    assert_eq!((&queued["status"], &queued["budget"]), (&json!("queued"), &json!(500_000)));
    let path = format!("{REPORTS}/{}", text(&queued["id"]));
    let findings = finished(&owner, &path).await["findings"].take();
    assert!(findings["difference"]["turns"]["high"].as_f64().unwrap() < 0.0, "smaller piles end sooner");
    assert_eq!(each(&findings["versions"][1]["models"], "model"), json!(["constant", "ratio", "linear", "power"]));
    assert!(text(&findings["caveat"]["en"]).contains("hold for these bots"));

    let again = stranger.post(REPORTS, request).await.expect(202);
    assert_eq!(finished(&stranger, &format!("{REPORTS}/{}", text(&again["id"]))).await["findings"], findings);
    stranger.get(&path).await.problem(404, "not_found");
    assert_eq!(each(&owner.get(REPORTS).await.expect(200)["items"], "id"), json!([queued["id"]]));
    let export = owner.get("/v1/accounts/me/export").await.expect(200);
    assert_eq!(export["items"][0]["report"]["findings"], findings);
}

#[tokio::test]
async fn reports_are_bounded_and_deleting_one_stops_it() {
    let app = TestApp::with(|settings| settings.search_budget = 100_000_000).await;
    let owner = app.user("owner").await;
    let platinum =
        json!({"you_play": {"Moat": {"first": [{"type": "gain", "card": "Platinum", "outside_supply": true}]}}});
    for (fields, pointer) in [
        (json!({"cpu_minutes": 61}), "/cpu_minutes"),
        (json!({"beside": {"rules": "Nobody's"}}), "/beside/rules"),
        (json!({"beside": {"rules": "SR091122", "changes": {"pile_size": 0}}}), "/beside/changes/pile_size"),
        (json!({"changes": platinum}), "/rules"),
    ] {
        let refused = owner.post(REPORTS, with(json!({"rules": "SR091122"}), fields)).await;
        assert_eq!(refused.problem(422, "invalid_field")["pointer"], pointer);
    }
    let start = async || owner.post(REPORTS, json!({"rules": "SR091122", "cpu_minutes": 1})).await;
    let started = [start().await, start().await, start().await].map(|reply| reply.expect(202));
    start().await.problem(409, "limit_reached");
    for report in started {
        assert_eq!(owner.delete(&format!("{REPORTS}/{}", text(&report["id"]))).await.status, 204);
    }
    eventually("no job is left", async || (app.database.count("jobs").await == 0).then_some(())).await;
}
