//! Walks every operation of the spec as each kind of caller, against the table in `cases/access.txt`.

use std::collections::{BTreeSet, HashMap};

use herald::testing::document_with;
use serde_json::{Value, json};

use super::{
    examples::{self, Exchange},
    items, operations, read,
    scenes::{ROLES, Stage, Values},
    updating,
};
use crate::support::{Client, Receiver, TestApp, text};

struct Row<'a> {
    id: &'a str,
    scene: &'a str,
    statuses: [u16; 6],
    query: &'a str,
    body: &'a str,
}

fn row(line: &str) -> Row<'_> {
    let mut rest = line;
    let mut word = || {
        let (word, after) = rest.split_once(' ').unwrap_or((rest, ""));
        rest = after.trim_start();
        word
    };
    let (id, scene, statuses) = (word(), word(), ROLES.map(|_| word().parse().expect(line)));
    let (query, body) = if rest.starts_with('?') { rest.split_once(' ').unwrap_or((rest, "")) } else { ("", rest) };
    Row { id, scene, statuses, query, body }
}

#[tokio::test]
async fn every_operation_answers_each_caller_as_the_table_says() {
    let (document, table) = (document_with(&json!({})), read("tests/cases/access.txt"));
    let by_id: HashMap<_, _> = operations(&document["paths"]).map(|one| (text(&one.2["operationId"]), one)).collect();
    let rows: Vec<_> = table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(row).collect();
    let (listed, declared): (BTreeSet<_>, BTreeSet<_>) =
        (rows.iter().map(|row| row.id).collect(), by_id.keys().copied().collect());
    let odd: Vec<_> = listed.symmetric_difference(&declared).collect();
    assert!(odd.is_empty(), "{odd:?} must be in both the spec and tests/cases/access.txt");

    let app = TestApp::with(|settings| settings.allow_private_webhooks = true).await;
    let receiver = Receiver::start().await;
    let mut stage = Stage::new(&app, &receiver.url).await;
    let (mut faults, mut recorded, mut untouched) = (Vec::new(), json!({}), None);
    for row in &rows {
        let (path, method, operation) = by_id[row.id];
        for (role, expected) in ROLES.into_iter().zip(row.statuses) {
            let values = match untouched.take() {
                Some((scene, values)) if scene == row.scene => values,
                _ => stage.build(row.scene).await,
            };
            let client = stage.client(role, &values);
            let exchange = send(client, (path, method, operation), row, &values, expected).await;
            if exchange.status != expected {
                faults.push(format!(
                    "{} as {role}: {}, not {expected}: {:.200}",
                    row.id, exchange.status, exchange.answer
                ));
            }
            if exchange.status < 300 {
                recorded[row.id] = exchange.example(operation, &values);
            }
            if method == "get" || exchange.status >= 400 {
                untouched = Some((row.scene, values));
            }
        }
        faults.extend(untrue_security(row, operation));
        if row.id == "sign_out" {
            stage.sign_in_again().await;
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    if updating() {
        examples::store(recorded, &receiver.received());
    }
}

async fn send(
    mut client: Client,
    (path, method, operation): (&str, &str, &Value),
    row: &Row<'_>,
    values: &Values,
    expected: u16,
) -> Exchange {
    let (query, body) = (values.fill(row.query), values.fill(row.body).replace("\\n", "\n"));
    let url = format!("{}{query}", values.fill(path));
    assert!(!url.contains('{'), "the scene {} leaves a gap in {url}", row.scene);
    if expected == 200 && operation["responses"]["200"]["content"]["text/event-stream"].is_object() {
        let (id, data) = client.events(&url).await.next().await.unwrap();
        let answer = json!({"id": id.to_string(), "data": data.to_string()}).to_string();
        return Exchange { query, body, status: 200, content_type: "text/event-stream".into(), answer };
    }
    let takes = |header: &str| items(&operation["parameters"]).any(|parameter| parameter["name"] == header);
    if let Some(tag) = values.get("etag").filter(|_| takes("If-Match")) {
        client = client.header("if-match", tag);
    }
    if takes("X-Herald-Page") {
        client = client.header("x-herald-page", "1");
    }
    if operation["responses"]["101"].is_object() {
        client = (client.header("connection", "upgrade").header("upgrade", "websocket"))
            .header("sec-websocket-version", "13")
            .header("sec-websocket-key", "AAAAAAAAAAAAAAAAAAAAAA==");
    }
    let bytes = (!body.is_empty()).then(|| body.clone().into_bytes());
    let reply = client.send(method.to_uppercase().parse().unwrap(), &url, bytes).await;
    let kind = reply.headers.get("content-type").and_then(|kind| kind.to_str().unwrap().split(';').next());
    Exchange { query, body, status: reply.status, content_type: kind.unwrap_or_default().into(), answer: reply.text() }
}

fn untrue_security(row: &Row, operation: &Value) -> Option<String> {
    let [nobody, ..] = row.statuses;
    let choices: Vec<_> = items(&operation["security"]).collect();
    let fault = if row.statuses.iter().all(|&status| status >= 400) {
        "nobody succeeds, so its refusals show nothing"
    } else if choices.is_empty() && row.statuses != [nobody; 6] {
        "it declares no security, but callers differ"
    } else if !choices.is_empty() && !choices.contains(&&json!({})) && nobody < 400 {
        "it declares that it needs a credential, but does not"
    } else {
        return None;
    };
    Some(format!("{}: {fault}", row.id))
}
