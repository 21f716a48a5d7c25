//! Every route has a class, and no class or caller takes more than its share.

use std::{collections::BTreeSet, fs, path::Path};

use futures_util::{StreamExt, stream::FuturesUnordered};
use serde_json::{Value, json};
use tokio::task::JoinHandle;

use super::create;
use crate::support::{Client, Reply, TestApp, eventually, text};

/// The paths that the files under `folder` give to pages. `{name:a|b}` is two.
fn page_paths(folder: &Path) -> Vec<String> {
    let mut paths = Vec::new();
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if file.is_dir() {
            paths.extend(page_paths(&file));
            continue;
        }
        let source = fs::read_to_string(file).unwrap();
        let quoted =
            ["#[get(\"", "#[route(\"", "plain(routes, \""].iter().flat_map(|start| source.split(start).skip(1));
        for path in quoted.map(|rest| rest.split('"').next().unwrap()).filter(|path| !path.starts_with("/assets/")) {
            let Some((start, choices)) = path.split_once(':') else {
                paths.push(path.to_owned());
                continue;
            };
            let (start, (choices, end)) = (start.rsplit_once('{').unwrap().0, choices.split_once('}').unwrap());
            paths.extend(choices.split('|').map(|choice| format!("{start}{choice}{end}")));
        }
    }
    paths
}

#[test]
fn every_operation_and_page_has_a_class() {
    let pages = page_paths(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/pages"));
    let mut routes: BTreeSet<_> = pages.iter().map(|path| format!("GET {path}")).collect();
    let spec: Value = serde_json::from_str(include_str!("../../openapi/openapi.json")).unwrap();
    for (path, item) in spec["paths"].as_object().unwrap() {
        routes.extend(item.as_object().unwrap().keys().map(|method| format!("{} {path}", method.to_uppercase())));
    }
    let mut classed = BTreeSet::new();
    for line in include_str!("../../api/src/http/admission/classes.txt").lines().filter(|line| !line.starts_with('#')) {
        if let [methods, path, ..] = line.split_whitespace().collect::<Vec<_>>()[..] {
            classed.extend(methods.split(',').map(|method| format!("{method} {path}")));
        }
    }
    let differing: Vec<_> = routes.symmetric_difference(&classed).collect();
    assert!(differing.is_empty(), "add to, or take from, api/src/http/admission/classes.txt: {differing:#?}");
}

fn get_at_once(client: &Client, path: &str, count: usize) -> FuturesUnordered<JoinHandle<Reply>> {
    let get = |(client, path): (Client, String)| tokio::spawn(async move { client.get(&path).await });
    vec![(client.clone(), path.to_owned()); count].into_iter().map(get).collect()
}

async fn until_waiting(app: &TestApp, count: i64) {
    eventually("requests to reach the lock", async || (app.database.waiting_for_locks().await == count).then_some(()))
        .await;
}

/// Previews and seats a round, and gives the path of a table's result.
async fn seat(desk: &Client) -> String {
    let stages = json!([{"kind": "swiss", "rounds": 1, "table_size": 2}]);
    let cup = json!({"name": "Cup", "entrants": ["Bo", "Chi"], "mode": "counts", "stages": stages});
    let rounds = format!("/v1/tournaments/{}/rounds", create(desk, "/v1/tournaments", cup).await);
    desk.post(&format!("{rounds}/preview"), json!({})).await.expect(200);
    format!("/v1/matches/{}/result", text(&desk.post(&rounds, json!({})).await.expect(201)["tables"][0]["match_id"]))
}

#[tokio::test]
async fn slow_reads_wait_among_themselves_and_the_rest_are_refused() {
    let app = TestApp::with(|settings| (settings.threads, settings.behind_proxy) = (1, true)).await;
    let (designer, desk) = (app.user("designer").await, app.user("desk").await);
    let study = create(&designer, "/v1/dominion/studies", json!({"name": "Open", "visibility": "public"})).await;
    let export = format!("/v1/dominion/playtests/export?study_id={study}");
    let holder = app.database.connect().await;
    holder.batch_execute("BEGIN; LOCK TABLE playtests").await.unwrap();

    let guests = ["127.0.0.2", "127.0.0.3", "127.0.0.4"].map(|address| app.nobody().header("x-forwarded-for", address));
    let mut crowds = Vec::new();
    for caller in [&guests[0], &guests[1], &designer] {
        let mut crowd = get_at_once(caller, &export, 17);
        let refusal = crowd.next().await.unwrap().unwrap();
        assert!(text(&refusal.problem(429, "rate_limited")["detail"]).contains("your requests"));
        assert_eq!(refusal.header("retry-after"), "2");
        crowds.push(crowd);
    }
    let page = guests[2].header("accept", "text/html").get(&format!("/lab/formula?study_id={study}")).await;
    assert_eq!((page.status, page.header("content-type")), (429, "text/html; charset=utf-8"));
    // One for all the guests, and one for the account.
    until_waiting(&app, 2).await;

    desk.put(&seat(&desk).await, json!({"cards": [21, 14]})).await.expect(200);
    assert_eq!(desk.get("/v1/players").await.expect(200)["items"].as_array().unwrap().len(), 2);
    guests[0].post("/v1/dominion/fit", json!({"games": []})).await.expect(200);

    holder.batch_execute("COMMIT").await.unwrap();
    for crowd in crowds {
        assert_eq!(crowd.map(|reply| reply.unwrap().status).collect::<Vec<_>>().await, [200; 16]);
    }
    let counted = r#"herald_request_seconds_count{method="GET",route="/v1/dominion/playtests/export",status="200"} 48"#;
    assert!(desk.get("/metrics").await.text().contains(counted));
}

#[tokio::test]
async fn ordinary_requests_leave_connections_for_results() {
    let app = TestApp::with(|settings| settings.threads = 1).await;
    let (greedy, other, desk) = (app.user("greedy").await, app.user("other").await, app.user("desk").await);
    let (result, holder) = (seat(&desk).await, app.database.connect().await);
    holder.batch_execute("BEGIN; LOCK TABLE solo_sessions").await.unwrap();

    let mut crowd = get_at_once(&greedy, "/v1/dominion/solo-sessions", 12);
    until_waiting(&app, 3).await;
    desk.get("/v1/tournaments").await.expect(200);
    crowd.extend(get_at_once(&other, "/v1/dominion/solo-sessions", 12));
    until_waiting(&app, 4).await;
    desk.put(&result, json!({"cards": [21, 14]})).await.expect(200);

    let late = crowd.next().await.unwrap().unwrap();
    late.problem(503, "unavailable");
    assert_eq!(late.header("retry-after"), "2");
}
