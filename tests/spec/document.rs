//! The generated files are fresh, and the spec leaves nothing out.

use std::collections::BTreeSet;

use herald::testing::document_with;
use serde_json::{Value, json};

use super::{RECORDED, assert_fresh, in_repository, items, members, operations, read, updating};
use crate::support::{TestApp, text};

#[tokio::test]
async fn the_spec_that_is_committed_and_served_is_the_one_that_the_routes_give() {
    // The walk rewrites it, since that has the examples.
    if updating() {
        return;
    }
    let served = TestApp::start().await.nobody().get("/openapi.json").await.expect(200);
    let generated = document_with(&serde_json::from_str(&read(RECORDED)).unwrap());
    assert_fresh("openapi/openapi.json", &format!("{generated:#}\n"));
    assert!(served == generated);
    for (_, _, operation) in operations(&served["paths"]).chain(operations(&served["webhooks"])) {
        let successes = members(&operation["responses"]).filter(|(status, _)| status.starts_with('2'));
        let bodies = [successes.map(|(_, response)| response).collect(), vec![&operation["requestBody"]]];
        for bodies in bodies {
            let kinds: Vec<_> = bodies.iter().flat_map(|body| members(&body["content"])).collect();
            let has_example = kinds.is_empty() || kinds.iter().any(|(_, media)| !media["example"].is_null());
            assert!(has_example, "{} lacks an example", operation["operationId"]);
        }
    }
}

#[tokio::test]
async fn the_page_of_errors_lists_the_catalogue() {
    const PAGE: &str = "docs/errors.md";
    const HEAD: &str = "| Code | Status | Meaning |\n|---|---|---|\n";
    let mut page = TestApp::start().await.nobody().get("/v1/errors?limit=200").await.expect(200);
    assert_eq!(page["next_cursor"], Value::Null);
    let codes = page["items"].as_array_mut().unwrap();
    codes.sort_by_key(|code| (code["status"].as_u64(), code["code"].to_string()));
    assert_eq!(codes.iter().map(|code| text(&code["code"])).collect::<BTreeSet<_>>().len(), codes.len());

    let row = |code: &Value| format!("| `{}` | {} | {} |\n", text(&code["code"]), code["status"], text(&code["title"]));
    let wanted = [read(PAGE).split(HEAD).next().unwrap(), HEAD, &codes.iter().map(row).collect::<String>()].concat();
    if updating() {
        std::fs::write(in_repository(PAGE), &wanted).unwrap();
    }
    assert_fresh(PAGE, &wanted);
}

#[test]
fn every_operation_is_described_and_names_its_errors() {
    let document = document_with(&json!({}));
    for (_, _, operation) in operations(&document["paths"]) {
        let id = &operation["operationId"];
        assert!(operation["summary"].is_string() && operation["description"].is_string(), "{id} is not described");
        for (status, response) in members(&operation["responses"]).filter(|(status, _)| status.as_str() >= "400") {
            let is_known = response["$ref"].is_string() || response["x-codes"].is_array();
            assert!(is_known, "{id} names no code of the catalogue that has the status {status}");
        }
    }
}

/// Only the size of the body bounds these.
const OPEN_ENDED: [&str; 3] = [
    "FitRequest/games",
    "SeatingRequest/apart",
    // Also the schema of answers, whose sums are larger than what can be sent.
    "TournamentPoints",
];

#[test]
fn every_field_of_a_request_has_bounds() {
    let document = document_with(&json!({}));
    // An archive is whatever an export wrote.
    let mut survey = Survey { document: &document, seen: ["TournamentArchive"].into(), unbounded: BTreeSet::new() };
    for (_, _, operation) in operations(&document["paths"]) {
        let id = text(&operation["operationId"]);
        survey.look(&operation["requestBody"]["content"]["application/json"]["schema"], id);
        for parameter in items(&operation["parameters"]).filter(|parameter| parameter["in"] != "header") {
            survey.look(&parameter["schema"], &format!("{id}?{}", text(&parameter["name"])));
        }
    }
    survey.unbounded.retain(|place| !OPEN_ENDED.contains(&place.as_str()));
    assert!(survey.unbounded.is_empty(), "these need bounds: {:?}", survey.unbounded);
}

struct Survey<'a> {
    document: &'a Value,
    seen: BTreeSet<&'a str>,
    unbounded: BTreeSet<String>,
}

impl<'a> Survey<'a> {
    fn look(&mut self, schema: &'a Value, at: &str) {
        if let Some(name) = schema["$ref"].as_str().and_then(|target| target.rsplit('/').next()) {
            if self.seen.insert(name) {
                self.look(&self.document["components"]["schemas"][name], name);
            }
            return;
        }
        let has = |key: &str| !schema[key].is_null();
        let is_bounded = match items(&schema["type"]).next().unwrap_or(&schema["type"]).as_str() {
            Some("string") => has("maxLength") || has("enum") || has("format"),
            Some("integer" | "number") => has("minimum") && has("maximum"),
            Some("array") => has("maxItems") || schema["items"] == false,
            Some("object") => has("maxProperties") || !schema["additionalProperties"].is_object(),
            _ => true,
        };
        if !is_bounded {
            self.unbounded.insert(at.to_owned());
        }
        for (name, field) in members(&schema["properties"]) {
            self.look(field, &format!("{at}/{name}"));
        }
        for inner in [&schema["items"], &schema["additionalProperties"]].into_iter().filter(|inner| inner.is_object()) {
            self.look(inner, &format!("{at}/-"));
        }
        items(&schema["oneOf"]).chain(items(&schema["allOf"])).for_each(|branch| self.look(branch, at));
    }
}
