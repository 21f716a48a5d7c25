//! Each operation's errors. A route declares only the codes of its own; the rest follow from what it takes.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{items, json_body, operations, reference};
use crate::{
    error::{
        Error,
        codes::{self, Code},
    },
    texts::message,
};

/// What can go wrong, by a name for the document's shared responses.
type Cause = (&'static str, &'static [Code]);

pub fn complete(document: &mut Value) {
    let schemas = document["components"]["schemas"].clone();
    let mut shared = json!({});
    for (path, operation) in operations(&mut document["paths"]) {
        let mut by_status = BTreeMap::<u16, (Vec<&str>, Vec<&Code>)>::new();
        for (name, codes) in causes(path, operation, &schemas) {
            for code in codes {
                let (names, codes) = by_status.entry(code.status).or_default();
                names.push(name);
                codes.push(code);
            }
        }
        let own = own_codes(operation);
        for code in &own {
            let (_, codes) = by_status.entry(code.status).or_default();
            codes.retain(|known| known.name != code.name);
            codes.push(code);
        }
        for (status, (mut names, codes)) in by_status {
            let mut response = response(status, &codes);
            if !own.iter().any(|code| code.status == status) {
                names.dedup();
                let name = names.join("Or");
                shared[&name] = response;
                response = json!({"$ref": format!("#/components/responses/{name}")});
            }
            operation["responses"][status.to_string()] = response;
        }
    }
    document["components"]["responses"] = shared;
    describe_problem(&mut document["components"]["schemas"]["Problem"]);
}

fn causes(path: &str, operation: &Value, schemas: &Value) -> impl Iterator<Item = Cause> + use<> {
    let parameters = || items(&operation["parameters"]);
    let has = |key: &str, value: &str| parameters().any(|parameter| parameter[key] == value);
    let (has_body, body) = (operation["requestBody"].is_object(), json_body(operation, schemas));
    let fields = body["properties"].as_object().into_iter().flat_map(|fields| fields.values());
    let names_an_id = fields.chain(parameters().map(|parameter| &parameter["schema"])).any(|s| s["format"] == "uuid");
    let secured = items(&operation["security"]).next().is_some();
    let all: [(bool, Cause); 13] = [
        (has_body || has("in", "header"), ("BadRequest", &[codes::BAD_REQUEST])),
        (body.is_object(), ("MalformedJson", &[codes::MALFORMED_JSON])),
        (secured, ("BadCredential", &[codes::UNAUTHENTICATED, codes::INVALID_TOKEN])),
        (secured, ("Forbidden", &[codes::FORBIDDEN])),
        (has("in", "path") || names_an_id, ("NotFound", &[codes::NOT_FOUND])),
        (has_body, ("Timeout", &[codes::REQUEST_TIMEOUT])),
        (has("name", "If-Match"), ("Changed", &[codes::PRECONDITION_FAILED])),
        (has_body, ("TooLarge", &[codes::BODY_TOO_LARGE])),
        (body.is_object(), ("BadField", &[codes::INVALID_FIELD, codes::MISSING_FIELD, codes::UNKNOWN_FIELD])),
        (has("in", "query"), ("BadParameter", &[codes::INVALID_PARAMETER])),
        (has("name", "Idempotency-Key"), ("KeyReused", &[codes::IDEMPOTENCY_KEY_REUSED])),
        (!matches!(path, "/healthz" | "/readyz"), ("RateLimited", &[codes::RATE_LIMITED])),
        (path.starts_with("/v1/"), ("Failure", &[codes::INTERNAL])),
    ];
    let away: Cause = ("Unavailable", &[codes::UNAVAILABLE, codes::CONTENDED]);
    let all = all.into_iter().chain([(path.starts_with("/v1/") || path == "/readyz", away)]);
    all.filter_map(|(applies, cause)| applies.then_some(cause))
}

/// The codes that a route names, in backquotes, as the descriptions of its errors.
fn own_codes(operation: &Value) -> Vec<&'static Code> {
    let responses = operation["responses"].as_object().into_iter().flatten();
    let errors = responses.filter(|(status, _)| status.starts_with(['4', '5']));
    let names = errors.filter_map(|(_, response)| response["description"].as_str()).flat_map(|text| text.split('`'));
    names.filter_map(|name| codes::all().find(|code| code.name == name)).collect()
}

fn response(status: u16, codes: &[&Code]) -> Value {
    let lines: Vec<_> = codes.iter().map(|code| format!("- `{}`: {}.", code.name, code.title)).collect();
    let mut response = json!({
        "description": lines.join("\n"),
        "x-codes": codes.iter().map(|code| code.name).collect::<Vec<_>>(),
        "content": {"application/problem+json": {"schema": reference("Problem")}},
    });
    if matches!(status, 429 | 503) {
        let seconds = json!({"type": "integer", "minimum": 0});
        response["headers"] = json!({"Retry-After": {"description": "Seconds to wait.", "schema": seconds}});
    }
    response
}

/// Adds the members that only some codes have.
fn describe_problem(problem: &mut Value) {
    let one = |kind: &str| json!({"type": kind});
    let list = |items: Value| json!({"type": "array", "items": items});
    let id = || json!({"type": "string", "format": "uuid"});
    for (name, mut schema, description) in [
        ("parameter", one("string"), "The query parameter that is at fault."),
        ("set", one("integer"), "The set that breaks the rules."),
        ("round", one("integer"), "The round that breaks the rules, or that is in the way."),
        ("seat", one("integer"), "The seat that breaks the rules."),
        ("fault", one("object"), "The rule that is broken, as a `kind` and a `value` to word in another language."),
        ("tables", list(one("integer")), "The numbers of the tables that are in the way."),
        ("match_id", id(), "The match that is in the way."),
        ("tournament_id", id(), "The tournament through which this is done."),
        ("game_id", id(), "The game that is in the way."),
        ("version", one("integer"), "The game's version now."),
        ("reason", one("string"), "A word for why a file cannot be read or a model cannot be fitted."),
        ("row", one("integer"), "The row of a file that is at fault."),
        ("problems", list(reference("ImportProblem")), "The first of the rows that cannot be imported."),
        ("problem_count", one("integer"), "How many such problems there are in all."),
        ("imported", one("integer"), "0, for an import that was refused."),
        ("card", one("string"), "The card that is at fault."),
        ("suggestions", list(one("string")), "Names like one that was not found."),
    ] {
        schema["description"] = description.into();
        problem["properties"][name] = schema;
    }
    problem["examples"] = json!([Error::invalid("/seats", message!("detail.match.seats")).problem()]);
}
