//! Benchmarks of a running Herald, on loopback and with `fsync` on.
//!
//! `cargo bench --bench server` runs them all, and `cargo bench --bench server -- bell` those that it names.

#![allow(clippy::unwrap_used, reason = "a benchmark that cannot go on should stop")]

mod bell;
mod dominion;
#[path = "../../../tests/support/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the tests use more of it")]
mod support;
mod tournaments;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let names: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with("--")).collect();
    let wanted = |name: &str| names.is_empty() || names.iter().any(|wanted| wanted == name);
    if wanted("tournaments") {
        tournaments::run().await;
    }
    if wanted("bell") {
        bell::run().await;
    }
    if wanted("dominion") {
        dominion::run().await;
    }
}
