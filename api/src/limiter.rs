//! Rate limits, counted by each instance for itself.

use std::{
    collections::HashMap,
    hash::{BuildHasher, Hash, RandomState},
    sync::Mutex,
    time::Instant,
};

use chrono::TimeDelta;

use crate::{
    clock::Clock,
    error::{Error, Result, codes},
    sync::lock,
};

/// Allows `burst` at once, and then one for each `interval`.
#[derive(Debug, Clone, Copy)]
pub struct Rate {
    pub burst: i32,
    pub interval: TimeDelta,
}

/// For games that are made without an account, by address.
pub const GUEST_GAMES: Rate = Rate { burst: 60, interval: TimeDelta::seconds(5) };

/// The generic cell rate algorithm: a bucket is only the time at which it will be full again.
pub struct Limiter {
    clock: Clock,
    started: Instant,
    hasher: RandomState,
    /// Counted from `started`.
    full_at: Mutex<HashMap<u64, TimeDelta>>,
}

impl Limiter {
    pub fn new(clock: Clock) -> Self {
        Self { started: clock.steady(), clock, hasher: RandomState::new(), full_at: Mutex::default() }
    }

    /// Spends one from `bucket`, or answers 429. `what` names the things counted, such as "requests".
    pub fn take(&self, what: &'static str, bucket: impl Hash, rate: Rate) -> Result<()> {
        let (now, mut buckets) = (self.now(), lock(&self.full_at));
        let full_at = buckets.entry(self.hasher.hash_one((what, bucket))).or_insert(now);
        let next = (*full_at).max(now) + rate.interval;
        let wait = next - now - rate.interval * rate.burst;
        if wait > TimeDelta::zero() {
            let seconds = wait.num_seconds().unsigned_abs() + 1;
            let detail = format!("Too many {what}. Try again in {seconds} s.");
            return Err(Error::new(&codes::RATE_LIMITED, detail).retry_after(seconds));
        }
        *full_at = next;
        Ok(())
    }

    /// Undoes one `take`, for a limit that counts only failures.
    pub fn give_back(&self, what: &'static str, bucket: impl Hash, rate: Rate) {
        if let Some(full_at) = lock(&self.full_at).get_mut(&self.hasher.hash_one((what, bucket))) {
            *full_at -= rate.interval;
        }
    }

    pub fn forget_full_buckets(&self) {
        let now = self.now();
        lock(&self.full_at).retain(|_, full_at| *full_at > now);
    }

    fn now(&self) -> TimeDelta {
        TimeDelta::from_std(self.clock.steady() - self.started).unwrap_or_default()
    }
}
