//! Tokens that were good a moment ago, so that a client that polls costs no lookup each time.
//!
//! Any revocation empties this: at once on the instance that made it, and by `NOTIFY` on the others. A request that
//! can change something is checked against the database all the same.

use std::{
    collections::HashMap,
    sync::Mutex,
    time::{Duration, Instant},
};

use super::Caller;
use crate::sync::lock;

/// Bounds the harm of a lost `NOTIFY`.
const REMEMBERED_FOR: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct RecentCallers(Mutex<State>);

#[derive(Default)]
struct State {
    revocations: u64,
    callers: HashMap<Vec<u8>, (Caller, Instant)>,
}

impl RecentCallers {
    /// Changes whenever some credential has been revoked.
    pub fn revocations(&self) -> u64 {
        lock(&self.0).revocations
    }

    /// A caller that `is_watched` says is checked in another way is remembered for as long as that lasts.
    pub fn get(&self, token_hash: &[u8], now: Instant, is_watched: impl Fn(&Caller) -> bool) -> Option<Caller> {
        let (caller, until) = lock(&self.0).callers.get(token_hash)?.clone();
        (until > now || is_watched(&caller)).then_some(caller)
    }

    /// `revocations` is from before the lookup, whose result one since then may have outdated.
    pub fn remember(&self, token_hash: Vec<u8>, caller: Caller, looked_up_at: Instant, revocations: u64) {
        let mut state = lock(&self.0);
        if state.revocations == revocations {
            state.callers.insert(token_hash, (caller, looked_up_at + REMEMBERED_FOR));
        }
    }

    pub fn revoked(&self) {
        let mut state = lock(&self.0);
        *state = State { revocations: state.revocations + 1, callers: HashMap::new() };
    }

    pub fn forget_expired(&self, now: Instant, is_watched: impl Fn(&Caller) -> bool) {
        lock(&self.0).callers.retain(|_, (caller, until)| *until > now || is_watched(caller));
    }
}
