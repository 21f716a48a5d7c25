//! Turns the walk's traffic into the spec's examples.

use std::{collections::BTreeSet, fs};

use herald::testing::document_with;
use serde_json::{Map, Value, json};

use super::{RECORDED, in_repository, items, members, read, scenes::Values};
use crate::support::{Received, text};

const SECRETS: [&str; 6] = ["secret", "access_token", "refresh_token", "device_token", "seat_token", "ticket"];
const LONGEST_TEXT: usize = 600;

pub struct Exchange {
    pub query: String,
    pub body: String,
    pub status: u16,
    pub content_type: String,
    pub answer: String,
}

impl Exchange {
    pub fn example(&self, operation: &Value, values: &Values) -> Value {
        let query: Vec<_> = url::form_urlencoded::parse(self.query.trim_start_matches('?').as_bytes()).collect();
        let sent = |parameter: &Value| {
            let name = text(&parameter["name"]);
            let value = match text(&parameter["in"]) {
                "path" => values.get(name)?,
                _ => query.iter().find(|(key, _)| key == name)?.1.as_ref(),
            };
            let is_text = parameter["schema"]["type"] == "string";
            Some((name.to_owned(), if is_text { value.into() } else { content(value) }))
        };
        let mut response = content(&self.answer);
        // The two descriptions of the API would otherwise hold themselves.
        if let Some(document) = response.as_object_mut().filter(|answer| answer.contains_key("components")) {
            document.retain(|_, member| member.is_string());
        }
        let mut example = json!({
            "parameters": items(&operation["parameters"]).filter_map(sent).collect::<Map<_, _>>(),
            "request": content(&self.body),
            "status": self.status,
            "content_type": self.content_type,
            "response": response,
        });
        cut_secrets(&mut example);
        example
    }
}

fn content(body: &str) -> Value {
    serde_json::from_str(body).unwrap_or_else(|_| match body.char_indices().nth(LONGEST_TEXT) {
        Some((end, _)) => format!("{}…", &body[..end]).into(),
        None => Some(body).filter(|body| !body.is_empty()).into(),
    })
}

/// They open nothing, but a scanner for leaked secrets cannot know that.
fn cut_secrets(value: &mut Value) {
    let cut = |text: &str, keep: usize| format!("{}…", text.chars().take(keep).collect::<String>()).into();
    match value {
        Value::Object(object) => object.iter_mut().for_each(|(name, member)| match member.as_str() {
            Some(secret) if SECRETS.contains(&name.as_str()) => *member = cut(secret, 12),
            _ => cut_secrets(member),
        }),
        Value::Array(array) => array.iter_mut().for_each(cut_secrets),
        Value::String(link) => {
            if let Some(start) = link.find("token=").or(link.find("ticket=")) {
                *value = cut(link, start + 18);
            }
        }
        _ => {}
    }
}

/// Each place that has a value, with the kind of value.
fn shape(value: &Value, at: &str) -> BTreeSet<String> {
    match value {
        Value::Object(_) => members(value).flat_map(|(name, member)| shape(member, &format!("{at}/{name}"))).collect(),
        Value::Array(array) => array.iter().flat_map(|item| shape(item, &format!("{at}/-"))).collect(),
        other => [format!("{at}: {:?}", std::mem::discriminant(other))].into(),
    }
}

/// Rewrites the examples and the spec. An example that differs only in its ids and times stays, to keep diffs short.
pub fn store(mut recorded: Value, deliveries: &[Received]) {
    for (source, prefix) in
        [("tournament", "tournament."), ("season", "season."), ("study", "study."), ("test", "webhook.")]
    {
        let delivery = deliveries.iter().find(|one| text(&one.json()["type"]).starts_with(prefix)).expect(prefix);
        let headers = delivery.headers.iter().filter(|(name, _)| name.starts_with("webhook-"));
        let headers: Map<_, _> = headers.map(|(name, value)| (name.clone(), json!(value))).collect();
        recorded[format!("receive_{source}_event")] = json!({"parameters": headers, "request": delivery.json()});
    }
    let before: Value = serde_json::from_str(&read(RECORDED)).unwrap();
    for (id, example) in recorded.as_object_mut().unwrap() {
        if shape(example, "") == shape(&before[id], "") && example["status"] == before[id]["status"] {
            *example = before[id].clone();
        }
    }
    let lines: Vec<_> = members(&recorded).map(|(id, example)| format!("\"{id}\": {example}")).collect();
    fs::write(in_repository(RECORDED), format!("{{\n{}\n}}\n", lines.join(",\n"))).unwrap();
    fs::write(in_repository("openapi/openapi.json"), format!("{:#}\n", document_with(&recorded))).unwrap();
}
