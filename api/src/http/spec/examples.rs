//! Puts each operation's recorded request and answer in their places.

use serde_json::Value;

use super::{members, operations};

pub fn add(document: &mut Value, recorded: &Value) {
    for section in ["paths", "webhooks"] {
        for (_, operation) in operations(&mut document[section]) {
            let example = &recorded[operation["operationId"].as_str().unwrap_or_default()];
            for parameter in operation.get_mut("parameters").and_then(Value::as_array_mut).into_iter().flatten() {
                let value = &example["parameters"][parameter["name"].as_str().unwrap_or_default()];
                set(parameter, value);
            }
            for (_, media) in operation.pointer_mut("/requestBody/content").into_iter().flat_map(members) {
                set(media, &example["request"]);
            }
            let content = operation.pointer_mut(&format!("/responses/{}/content", example["status"]));
            let mut kinds = content.into_iter().flat_map(members);
            if let Some((_, media)) = kinds.find(|(kind, _)| example["content_type"] == *kind) {
                set(media, &example["response"]);
            }
        }
    }
}

fn set(holder: &mut Value, example: &Value) {
    if !example.is_null() {
        holder["example"] = example.clone();
    }
}
