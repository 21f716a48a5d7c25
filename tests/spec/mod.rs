//! The OpenAPI document, and who may call each of its operations.
//!
//! With `HERALD_UPDATE=1` these tests rewrite the generated files instead of comparing them.

mod access;
mod document;
mod examples;
mod scenes;

use std::path::PathBuf;

use serde_json::Value;

/// A request and its answer for each operation.
const RECORDED: &str = "openapi/recorded.json";

fn updating() -> bool {
    std::env::var_os("HERALD_UPDATE").is_some()
}

fn in_repository(path: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "..", path].iter().collect()
}

fn read(path: &str) -> String {
    std::fs::read_to_string(in_repository(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

#[track_caller]
fn assert_fresh(path: &str, wanted: &str) {
    assert!(read(path) == wanted, "{path} is stale. Run: HERALD_UPDATE=1 cargo test --test e2e spec::");
}

fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

fn members(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

/// Each operation, with its path and its method.
fn operations(paths: &Value) -> impl Iterator<Item = (&str, &str, &Value)> {
    members(paths)
        .flat_map(|(path, item)| members(item).map(move |(method, one)| (path.as_str(), method.as_str(), one)))
}
