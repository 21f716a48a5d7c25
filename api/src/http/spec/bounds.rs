//! Bounds that an attribute cannot state: those on what a list or a map holds.

use serde_json::{Value, json};

const CARDS: (i64, i64) = (0, 200);
const SCORE: (i64, i64) = (i16::MIN as i64, i16::MAX as i64);
const FACE: (i64, i64) = (1, 6);
const COPIES: (i64, i64) = (0, 1000);
const SEATS: (i64, i64) = (0, 6);

/// A field, and the range of each of its elements: a number's value, or a list's length.
const ELEMENTS: [(&str, &str, (i64, i64)); 27] = [
    ("BellEnding", "cards", (0, 255)),
    ("CountsEntry", "cards", CARDS),
    ("CountsEntry", "scores", SCORE),
    ("FinalResult", "cards", CARDS),
    ("FinalResult", "eliminated_after", (1, 5)),
    ("FinalResult", "places", (1, 6)),
    ("FinalResult", "scores", SCORE),
    ("NewRound", "swaps", (2, 2)),
    ("NewRound", "tables", (2, 6)),
    ("Playtest", "cards_removed", COPIES),
    ("Playtest", "deck", COPIES),
    ("ResultEntry", "cards", CARDS),
    ("ResultEntry", "eliminated_after", (1, 5)),
    ("ResultEntry", "places", (1, 6)),
    ("ResultEntry", "scores", SCORE),
    ("SeatingRequest", "apart", (0, 4096)),
    ("SeatingRequest", "apart/items", (0, 2047)),
    ("SetCounts", "cards", CARDS),
    ("SetCounts", "scores", SCORE),
    ("SetEntry", "rounds", SEATS),
    ("SetRecord", "rounds", SEATS),
    ("SoloDieRow", "on", FACE),
    ("SoloFinish", "deck", COPIES),
    ("SoloRuleChanges", "candidate_on", FACE),
    ("SoloRuleChanges", "forced_on", FACE),
    ("SoloRuleChanges", "pile_sizes", (1, 99)),
    ("SoloRuleChanges", "roll_again_on", FACE),
];

/// The maps that requests have. Each has up to 100 names of up to 100 characters.
const MAPS: [(&str, &[&str]); 3] = [
    ("Playtest", &["cards_removed", "deck"]),
    ("SoloFinish", &["deck"]),
    ("SoloRuleChanges", &["interactive", "opponent_plays", "pile_sizes", "you_play"]),
];

pub fn add(schemas: &mut Value) {
    for (schema, field, (least, most)) in ELEMENTS {
        let Some(field) = schemas.pointer_mut(&format!("/{schema}/properties/{field}")) else { continue };
        let holds = if field["items"].is_object() { "items" } else { "additionalProperties" };
        let element = &mut field[holds];
        let (low, high) = if element["type"] == "array" { ("minItems", "maxItems") } else { ("minimum", "maximum") };
        (element[low], element[high]) = (least.into(), most.into());
    }
    for (schema, field) in MAPS.iter().flat_map(|(schema, fields)| fields.iter().map(move |field| (schema, field))) {
        if let Some(map) = schemas.pointer_mut(&format!("/{schema}/properties/{field}")) {
            map["maxProperties"] = 100.into();
            map["propertyNames"] = json!({"type": "string", "minLength": 1, "maxLength": 100});
        }
    }
    // A request may send null for these, though no answer does.
    for field in ["kingdom", "deck", "cards_removed"] {
        let kind = &mut schemas["Playtest"]["properties"][field]["type"];
        *kind = json!([kind.take(), "null"]);
    }
    // Newtypes take no bounds as attributes.
    schemas["Seat"]["maximum"] = 5.into();
    schemas["DominionCardName"]["maxLength"] = 100.into();
}
