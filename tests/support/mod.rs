//! What makes each test a few lines.

mod app;
mod client;
mod database;
mod dominion_game;
mod events;
pub mod process;
mod receiver;
mod statements;
mod traffic;

pub use app::TestApp;
pub use client::{Client, PASSWORD, Reply};
pub use database::Database;
pub use dominion_game::DominionGame;
pub use events::Events;
pub use process::{Process, fails, herald, scratch_folder, succeeds};
pub use receiver::{Received, Receiver};
use serde_json::Value;
pub use statements::StatementCounter;

/// How long a test waits for something that should come at once. It only ends tests that have already failed.
pub const PATIENCE: std::time::Duration = std::time::Duration::from_secs(60);

/// Polls until `check` gives something.
pub async fn eventually<T>(what: &str, mut check: impl AsyncFnMut() -> Option<T>) -> T {
    let started = std::time::Instant::now();
    loop {
        if let Some(found) = check().await {
            return found;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
        tokio::time::sleep(std::time::Duration::from_millis(25)).await;
    }
}

/// Asserts that `actual` has all that `expected` has. Objects may have more fields; arrays may not be longer.
#[track_caller]
pub fn assert_includes(actual: &Value, expected: &Value) {
    if let Some(difference) = difference(actual, expected, "") {
        panic!("{difference}\nin {actual}");
    }
}

fn difference(actual: &Value, expected: &Value, at: &str) -> Option<String> {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => {
            expected.iter().find_map(|(key, expected)| match actual.get(key) {
                Some(actual) => difference(actual, expected, &format!("{at}/{key}")),
                None => Some(format!("{at}/{key} is missing")),
            })
        }
        (Value::Array(actual), Value::Array(expected)) if actual.len() == expected.len() => {
            (0..actual.len()).find_map(|index| difference(&actual[index], &expected[index], &format!("{at}/{index}")))
        }
        (Value::Number(a), Value::Number(b)) if a.as_f64() == b.as_f64() => None,
        _ => (actual != expected).then(|| format!("{at} is {actual}, expected {expected}")),
    }
}

/// The text of a JSON string, such as an id to put in a path.
#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a string"))
}
