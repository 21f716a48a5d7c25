//! Gives the schemas the shape from which generators make good types.

use std::collections::{BTreeSet, HashMap};

use serde_json::{Value, json};

use super::{items, members, reference};
use crate::ids::ID_TYPES;

pub fn tidy(document: &mut Value) {
    share_copies(document);
    name_variants(&mut document["components"]["schemas"]);
    visit(document, &mut |schema| {
        lift_description(schema);
        widen_seed(schema);
        if let Some(name) = target(schema) {
            schema["$ref"] = reference(&plain_name(name))["$ref"].take();
        }
    });
    let schemas = members(&mut document["components"]["schemas"]);
    document["components"]["schemas"] = schemas.map(|(name, schema)| (plain_name(name), schema.take())).collect();
    drop_unused(document);
}

/// Calls `change` on each object, outermost first.
fn visit(value: &mut Value, change: &mut impl FnMut(&mut Value)) {
    if value.is_object() {
        change(value);
    }
    match value {
        Value::Object(object) => object.values_mut().for_each(|member| visit(member, change)),
        Value::Array(array) => array.iter_mut().for_each(|item| visit(item, change)),
        _ => {}
    }
}

fn target(schema: &Value) -> Option<&str> {
    schema["$ref"].as_str()?.strip_prefix("#/components/schemas/")
}

/// To a client, every id is a plain UUID.
pub fn inline_ids(document: &mut Value) {
    visit(document, &mut inline_id);
}

fn inline_id(schema: &mut Value) {
    let is_id = |schema: &Value| target(schema).is_some_and(|name| ID_TYPES.contains(&name));
    let (key, types) = match items(&schema["oneOf"]).any(is_id) {
        true => ("oneOf", json!(["string", "null"])),
        false if is_id(schema) => ("$ref", json!("string")),
        false => return,
    };
    lift_description(schema);
    if let Some(schema) = schema.as_object_mut() {
        schema.remove(key);
        schema.extend([("type".into(), types), ("format".into(), "uuid".into())]);
    }
}

/// utoipa copies a generic type's argument into it. This refers to the original instead.
fn share_copies(document: &mut Value) {
    let is_compound = |schema: &Value| ["properties", "oneOf", "allOf"].iter().any(|key| !schema[key].is_null());
    let schemas = &mut document["components"]["schemas"];
    let originals: HashMap<_, _> = members(schemas).map(|(name, schema)| (schema.clone(), name.to_owned())).collect();
    for (_, part) in members(schemas).flat_map(|(_, schema)| members(schema)) {
        visit(part, &mut |schema| {
            if let Some(name) = is_compound(schema).then(|| originals.get(&*schema)).flatten() {
                *schema = reference(name);
            }
        });
    }
}

/// Makes each variant of a tagged enum a schema of its own, such as `TournamentEventRoundSeated`.
fn name_variants(schemas: &mut Value) {
    let mut named = Vec::new();
    for (name, schema) in members(schemas) {
        let words = |tag: &str| -> Option<Vec<String>> {
            let word = |variant: &Value| Some(variant["properties"][tag]["enum"][0].as_str()?.to_owned());
            schema["oneOf"].as_array()?.iter().map(word).collect()
        };
        let tagged = ["type", "kind", "state", "status"].into_iter().find_map(|tag| Some((tag, words(tag)?)));
        let Some((tag, words)) = tagged else { continue };
        schema["type"] = "object".into();
        schema["discriminator"] = json!({"propertyName": tag});
        for (index, word) in words.iter().enumerate() {
            let own_name = format!("{name}{}", word.split('_').map(capitalized).collect::<String>());
            schema["discriminator"]["mapping"][word] = reference(&own_name)["$ref"].take();
            let variant = std::mem::replace(&mut schema["oneOf"][index], reference(&own_name));
            named.push((own_name, variant));
        }
    }
    for (name, variant) in named {
        debug_assert!(schemas[&name].is_null(), "two schemas are called {name}");
        schemas[&name] = variant;
    }
}

fn capitalized(word: &str) -> String {
    word.chars().enumerate().map(|(index, c)| if index == 0 { c.to_ascii_uppercase() } else { c }).collect()
}

/// `Page_Logged_StudyEvent` becomes `LoggedStudyEventPage`.
fn plain_name(name: &str) -> String {
    name.strip_prefix("Page_").map_or_else(|| name.to_owned(), |item| format!("{item}Page")).replace('_', "")
}

/// An optional field's description belongs to the field, not to the branch in which it is not null.
fn lift_description(schema: &mut Value) {
    if !items(&schema["oneOf"]).any(|branch| branch["type"] == "null") {
        return;
    }
    let mut branches = schema["oneOf"].as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut);
    if let Some(description) = branches.find_map(|branch| branch.remove("description")) {
        schema["description"] = description;
    }
}

/// utoipa gives unsigned integers the signed format of their size, which half of all seeds overflow.
fn widen_seed(schema: &mut Value) {
    let Some(seed) = schema.pointer_mut("/properties/seed").and_then(Value::as_object_mut) else { return };
    let most = match seed.get("format").and_then(Value::as_str) {
        Some("int32") => u32::MAX.into(),
        Some("int64") => u64::MAX,
        _ => return,
    };
    match seed.entry("maximum").or_insert(most.into()).as_u64() {
        Some(u64::MAX) => seed.remove("format"),
        Some(0x8000_0000..) => seed.insert("format".into(), "int64".into()),
        _ => None,
    };
}

fn drop_unused(document: &mut Value) {
    let mut used = BTreeSet::new();
    visit(document, &mut |schema| used.extend(target(schema).map(str::to_owned)));
    if let Some(schemas) = document["components"]["schemas"].as_object_mut() {
        schemas.retain(|name, _| used.contains(name));
    }
}
