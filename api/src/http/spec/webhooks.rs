//! What Herald posts to a webhook.

use serde_json::{Value, json};

use super::reference;
use crate::services::feeds::{Kind, event_types};

pub fn add(document: &mut Value) {
    let id = json!({"type": "string", "format": "uuid"});
    let names = json!({
        "type": "object",
        "description": "If the webhook asks for them: the names of the entrants, tournament, season or study, by id.",
        "additionalProperties": {"type": "string"},
    });
    let of_event = |owner: &str, event: &str| {
        json!({
            "type": "object",
            "required": [owner, "sequence", "actor", "event"],
            "properties": {
                owner: id,
                "sequence": {
                    "type": "integer",
                    "minimum": 1,
                    "description": "Its place in the log. Deliveries may come out of order, or twice.",
                },
                "actor": reference("Actor"),
                "event": reference(event),
                "names": names,
            },
        })
    };
    let mut of_tournament = of_event("tournament_id", "TournamentEvent");
    of_tournament["properties"]["season_id"] = id.clone();
    let of_test = json!({"tournament_id": id, "study_id": id, "season_id": id, "names": names});
    let of_test = json!({"type": "object", "properties": of_test});
    for (source, summary, types, data) in [
        ("Tournament", "Something happened in a tournament", event_types(Kind::Tournament), of_tournament),
        ("Season", "Something happened in a season", event_types(Kind::Season), of_event("season_id", "SeasonEvent")),
        ("Study", "Something happened in a study", event_types(Kind::Study), of_event("study_id", "StudyEvent")),
        ("Test", "The webhook's owner asked for a test", vec!["webhook.test".into()], of_test),
    ] {
        let (schema, name) = (format!("{source}WebhookBody"), format!("{}_event", source.to_lowercase()));
        document["components"]["schemas"][&schema] = json!({
            "type": "object",
            "description": format!("{summary}."),
            "required": ["type", "timestamp", "data"],
            "properties": {
                "type": {"type": "string", "enum": types},
                "timestamp": {"type": "string", "format": "date-time", "description": "When it happened."},
                "data": data,
            },
        });
        document["webhooks"][&name]["post"] = operation(&name, summary, &schema);
    }
}

fn operation(name: &str, summary: &str, schema: &str) -> Value {
    let headers = [
        ("webhook-id", "The delivery's id, the same on every attempt."),
        ("webhook-timestamp", "When this attempt was made, in Unix seconds."),
        (
            "webhook-signature",
            "`v1,` and an HMAC-SHA256 in base64. After a rotation there are two, with a space between.",
        ),
    ];
    json!({
        "operationId": format!("receive_{name}"),
        "summary": summary,
        "description": "Signed as Standard Webhooks specifies. Verify the body as it came, before you parse it.",
        "tags": ["Webhooks"],
        "security": [],
        "parameters": headers.map(|(name, description)| json!({
            "name": name, "in": "header", "required": true, "description": description, "schema": {"type": "string"},
        })),
        "requestBody": {"required": true, "content": {"application/json": {"schema": reference(schema)}}},
        "responses": {
            "2XX": {"description": "It has arrived."},
            "410": {"description": "Send no more: the webhook becomes inactive."},
            "default": {"description": "It is tried again, as it is when no answer comes in 15 seconds."},
        },
    })
}
