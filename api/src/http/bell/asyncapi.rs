//! The WebSocket's AsyncAPI document, generated from the types of its messages.

use std::sync::LazyLock;

use actix_web::get;
use serde_json::{Map, Value, json};
use utoipa::ToSchema;

use crate::{
    http::{
        Routes,
        answer::{Answer, ok},
    },
    services::bell::live::{ClientMessage, Goodbye, ServerMessage},
};

pub fn routes(routes: &mut Routes) {
    routes.service(get_bell_asyncapi);
}

/// Get the Bell's AsyncAPI document
///
/// Describes the messages on a Bell game's WebSocket, in AsyncAPI 3.0.
#[utoipa::path(tag = "Bell", responses((status = OK, description = "The document.", body = Object)))]
#[get("/bell/asyncapi.json")]
async fn get_bell_asyncapi() -> Answer<&'static Value> {
    static DOCUMENT: LazyLock<Value> = LazyLock::new(document);
    ok(&*DOCUMENT)
}

fn document() -> Value {
    let (mut messages, mut schemas) = (Map::new(), Map::new());
    let sent = describe::<ServerMessage>(&mut messages, &mut schemas);
    let received = describe::<ClientMessage>(&mut messages, &mut schemas);
    let close_codes = Goodbye::ALL.map(|goodbye| format!("| {} | {} |", goodbye.code, goodbye.reason)).join("\n");
    let channel = json!({"$ref": "#/channels/game"});
    json!({
        "asyncapi": "3.0.0",
        "info": {
            "title": "Herald: Palace Bell, live",
            "version": env!("CARGO_PKG_VERSION"),
            "description": "Each message is one JSON object in a text frame. Ignore types and fields that you do not know.",
            "license": {"name": "MIT OR Apache-2.0"},
        },
        "defaultContentType": "application/json",
        "servers": {"herald": {
            "host": "{host}",
            "protocol": "ws",
            "variables": {"host": {"default": "127.0.0.1:8080"}},
            "security": [{"type": "http", "scheme": "bearer"}, {"type": "httpApiKey", "in": "query", "name": "ticket"}],
        }},
        "channels": {"game": {
            "address": "/v1/bell/games/{id}/socket",
            "description": format!(
                "A seat token, or a ticket for one, plays. Anyone else who may read the game watches.\n\n\
                 | Close code | Reason |\n|---|---|\n{close_codes}"
            ),
            "parameters": {"id": {"description": "The game's id."}},
            "messages": messages,
        }},
        "operations": {
            "tell_client": {"action": "send", "summary": "What Herald sends", "channel": channel, "messages": sent},
            "hear_player": {"action": "receive", "summary": "What a player sends", "channel": channel, "messages": received},
        },
        "components": {"schemas": schemas},
    })
}

/// Adds a message for each variant of `T`, with the schemas that they use, and gives references to the messages.
fn describe<T: ToSchema>(messages: &mut Map<String, Value>, schemas: &mut Map<String, Value>) -> Vec<Value> {
    let mut used = Vec::new();
    T::schemas(&mut used);
    schemas.extend(used.into_iter().map(|(name, schema)| (name, json!(schema))));
    let schema = json!(T::schema());
    let variants = schema["oneOf"].as_array().into_iter().flatten();
    let add = |payload: &Value| {
        let name = payload["properties"]["type"]["enum"][0].as_str().unwrap_or_default();
        messages.insert(name.into(), json!({"name": name, "summary": payload["description"], "payload": payload}));
        json!({"$ref": format!("#/channels/game/messages/{name}")})
    };
    variants.map(add).collect()
}
