//! Benchmarks of a running Herald, on loopback and with `fsync` on. The run fails if a target is missed.
//!
//! `cargo bench --bench server` runs them all, and `cargo bench --bench server -- bell` those that it names.
//! `HERALD_BASELINE` names another `herald` binary for `event-day` to run beside this one.

#![allow(clippy::unwrap_used, reason = "a benchmark that cannot go on should stop")]

mod bell;
mod cpu;
mod disk;
mod dominion;
mod event_day;
mod hall;
mod overload;
mod script;
mod season;
mod site;
mod speed;
#[path = "../../../tests/support/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the tests use more of it")]
mod support;
mod swiss;
mod targets;
mod tournaments;
mod wire;

use std::{process::ExitCode, time::Duration};

use tokio::{task::LocalSet, time::timeout};

/// `speed` has `rates` and `hall` in it, and fills the databases first.
const ALL: [&str; 7] = ["speed", "event-day", "tournaments", "season", "bell", "dominion", "overload"];
const LONGEST: Duration = Duration::from_secs(20 * 60);

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    herald::testing::raise_open_file_limit();
    let named: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with("--")).collect();
    for name in if named.is_empty() { ALL.map(String::from).into() } else { named } {
        let benchmark = async {
            match name.as_str() {
                "speed" => speed::run().await,
                "rates" => speed::rates(&site::Site::start(), None).await,
                "hall" => hall::run(&site::Site::start()).await,
                "event-day" => event_day::run().await,
                "tournaments" => tournaments::run().await,
                "season" => season::run().await,
                "bell" => bell::run().await,
                "dominion" => dominion::run().await,
                "overload" => overload::run().await,
                _ => panic!("{name} is not one of {ALL:?}, rates and hall"),
            }
        };
        timeout(LONGEST, LocalSet::new().run_until(benchmark)).await.unwrap();
    }
    if targets::all_met() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
