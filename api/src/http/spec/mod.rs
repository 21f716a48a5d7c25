//! The OpenAPI document: what the routes declare, completed with what follows from it.

mod bounds;
mod errors;
mod examples;
mod overview;
mod parameters;
mod schemas;
mod webhooks;

use serde_json::{Value, json};
use utoipa::OpenApi;

use super::Routes;
use crate::error::Problem;

#[derive(OpenApi)]
#[openapi(
    info(title = "Herald", license(name = "MIT OR Apache-2.0", identifier = "MIT OR Apache-2.0")),
    components(schemas(Problem))
)]
struct Root;

/// What `document_with` gives, as it is committed and served. Building it takes more memory than all else together.
pub const COMMITTED: &str = include_str!("../../../../openapi/openapi.json");

/// Just what the routes' attributes say.
fn declared() -> Value {
    let mut document = Root::openapi();
    super::routes(&mut Routes::Described(&mut document, ""));
    json!(document)
}

/// `recorded` has a request and its answer for each operation id, as `tests/spec` records them.
pub fn document_with(recorded: &Value) -> Value {
    let mut document = declared();
    schemas::inline_ids(&mut document);
    overview::add(&mut document);
    bounds::add(&mut document["components"]["schemas"]);
    parameters::complete(&mut document);
    errors::complete(&mut document);
    webhooks::add(&mut document);
    schemas::tidy(&mut document);
    examples::add(&mut document, recorded);
    document
}

/// Each operation of `paths` or `webhooks`, with its path.
fn operations(paths: &mut Value) -> impl Iterator<Item = (&str, &mut Value)> {
    members(paths).flat_map(|(path, item)| members(item).map(move |(_, operation)| (path, operation)))
}

fn members(object: &mut Value) -> impl Iterator<Item = (&str, &mut Value)> {
    object.as_object_mut().into_iter().flatten().map(|(name, value)| (name.as_str(), value))
}

fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

fn reference(schema: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{schema}")})
}

/// The schema of an operation's JSON body, or null.
fn json_body<'a>(operation: &Value, schemas: &'a Value) -> &'a Value {
    let target = operation["requestBody"]["content"]["application/json"]["schema"]["$ref"].as_str();
    &schemas[target.and_then(|target| target.rsplit('/').next()).unwrap_or_default()]
}
