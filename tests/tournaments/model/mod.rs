//! Whole events with random mishaps in any order. After each step, the standings must equal a plain recount.
//!
//! `MODEL_EVENTS` says how many events to play, and `MODEL_SEED` the first one's seed.

mod day;
mod hall;
mod pad;
mod recount;
mod table;

use std::collections::BTreeSet;

use day::{Day, MISHAPS};

use crate::support::{TestApp, herald, succeeds};

const SEEDS: u64 = 12;

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|value| value.parse().expect("a number"))
}

#[tokio::test]
async fn standings_equal_a_recount_whatever_goes_wrong() {
    let (first, count) = (setting("MODEL_SEED").unwrap_or(0), setting("MODEL_EVENTS").unwrap_or(SEEDS));
    let app = TestApp::start().await;
    let (mut owner, mut helper) = (app.user("owner").await, app.user("helper").await);
    let (mut happened, mut steps) = (BTreeSet::new(), 0);
    for seed in first..first + count {
        // Access tokens run out in a long run.
        if (seed - first) % 25 == 24 {
            (owner, helper) = (app.nobody().sign_in("owner").await, app.nobody().sign_in("helper").await);
        }
        let mut day = Day::open(&owner, &helper, seed).await;
        day.run().await;
        steps += day.diary.len();
        happened.append(&mut day.happened);
    }
    succeeds(herald().arg("check").env("DATABASE_URL", &app.database.url));
    let missing: Vec<_> = MISHAPS.iter().filter(|(mishap, _)| !happened.contains(mishap)).collect();
    assert!(missing.is_empty() || count < SEEDS, "these never happened: {missing:?}");
    println!("{count} events, {steps} requests that change something");
}
