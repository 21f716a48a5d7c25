//! Path parameters, conditional requests and bodies.

use serde_json::{Value, json};

use super::{json_body, members, operations};

/// What an id is of, by the segment of the path before it.
const COLLECTIONS: [(&str, &str); 14] = [
    ("challenges", "challenge"),
    ("deliveries", "delivery"),
    ("entrants", "entrant"),
    ("games", "game"),
    ("imports", "import"),
    ("invitations", "invitation"),
    ("keys", "key"),
    ("matches", "match"),
    ("players", "player"),
    ("playtests", "playtest"),
    ("solo-sessions", "session"),
    ("studies", "study"),
    ("tournaments", "tournament"),
    ("webhooks", "webhook"),
];

/// Other parameters, by the same segment: what each is, and its least and greatest value or length.
const OTHERS: [(&str, &str, u32, u32); 15] = [
    ("cards", "The card's name, as someone wrote it.", 1, 100),
    ("claims", "The id of the tournament.", 0, 0),
    ("export", "Which sheet.", 0, 0),
    ("formulas", "The formula's number.", 1, i32::MAX.unsigned_abs()),
    ("join", "The game's code.", 6, 100),
    ("members", "The id of the member's account.", 0, 0),
    ("penalties", "The penalty's number.", 1, i32::MAX.unsigned_abs()),
    ("records", "The account's username.", 1, 40),
    ("rounds", "The round's number, from 1.", 1, 300),
    ("rules", "The rule version's name.", 1, 100),
    ("seats", "The seat, from 0.", 0, 5),
    ("sets", "The set's number, from 1.", 1, 5),
    ("staff", "The account's username.", 1, 40),
    ("tables", "The table's number, from 1.", 1, 1024),
    ("verdicts", "The contest's number, from 1.", 1, 500),
];

pub fn complete(document: &mut Value) {
    let schemas = document["components"]["schemas"].clone();
    for (path, operation) in operations(&mut document["paths"]) {
        let parameters = operation.get_mut("parameters").and_then(Value::as_array_mut).into_iter().flatten();
        parameters.filter(|parameter| parameter["in"] == "path").for_each(|parameter| describe(path, parameter));

        // An empty body is read as `{}`.
        let body = json_body(operation, &schemas);
        if body["type"] == "object" && body["required"].is_null() {
            operation["requestBody"]["required"] = false.into();
        }
        if let Some(content) = operation.pointer_mut("/requestBody/content") {
            mark_binary(content);
        }
        if let Some(content) = operation.pointer_mut("/responses/200/content") {
            mark_binary(content);
        }
        if let Some(schema) = operation.pointer_mut("/responses/200/content/text~1event-stream/schema") {
            *schema = event_of(schema);
        }
        if let Some(tag) = operation.pointer_mut("/responses/200/headers/ETag") {
            tag["description"] = "Send it as `If-Match` with an edit, or as `If-None-Match` with a `GET`.".into();
        }
    }
    for get in members(&mut document["paths"]).filter_map(|(_, item)| item.get_mut("get")) {
        if get["responses"]["200"]["headers"]["ETag"].is_object() {
            make_conditional(get);
        }
    }
}

fn describe(path: &str, parameter: &mut Value) {
    let place = format!("/{{{}}}", parameter["name"].as_str().unwrap_or_default());
    let before = path.split(&place).next().and_then(|start| start.rsplit('/').next());
    if let Some((_, noun)) = COLLECTIONS.iter().find(|(segment, _)| Some(*segment) == before) {
        parameter["description"] = format!("The {noun}'s id.").into();
    } else if let Some(&(_, description, least, most)) = OTHERS.iter().find(|other| Some(other.0) == before) {
        parameter["description"] = description.into();
        let schema = &mut parameter["schema"];
        let (low, high) = if schema["type"] == "integer" { ("minimum", "maximum") } else { ("minLength", "maxLength") };
        if most > 0 {
            (schema[low], schema[high]) = (least.into(), most.into());
        }
    }
}

/// Generators take this to mean bytes, not text.
fn mark_binary(content: &mut Value) {
    for (_, media) in members(content).filter(|(kind, _)| kind.starts_with("application/") && !kind.ends_with("text")) {
        if media["schema"]["type"] == "string" {
            media["schema"]["format"] = "binary".into();
        }
    }
}

/// A route names what an event's `data` holds. Tools expect the schema of the whole event.
fn event_of(data: &Value) -> Value {
    json!({
        "type": "object",
        "description": "One event of the stream.",
        "required": ["id", "data"],
        "properties": {
            "id": {"type": "string", "description": "Send it as `Last-Event-ID` to resume after this event."},
            "data": {"type": "string", "contentMediaType": "application/json", "contentSchema": data},
        },
    })
}

fn make_conditional(get: &mut Value) {
    get["responses"]["304"] = json!({"description": "It is as it was when you got that `ETag`."});
    if let Some(parameters) = get["parameters"].as_array_mut() {
        parameters.push(json!({
            "name": "If-None-Match",
            "in": "header",
            "required": false,
            "description": "The `ETag` that you last read. If nothing has changed since, the answer is 304.",
            "schema": {"type": "string"},
        }));
    }
}
