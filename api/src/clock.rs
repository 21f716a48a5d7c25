//! The time of day and the time that has passed, both of which a test can move forward.

use std::{
    sync::{
        Arc,
        atomic::{AtomicI64, Ordering},
    },
    time::{Duration, Instant},
};

use chrono::{DateTime, SubsecRound, TimeDelta, Utc};

pub type Time = DateTime<Utc>;

#[derive(Debug, Clone, Default)]
pub struct Clock {
    ahead_ms: Arc<AtomicI64>,
}

impl Clock {
    /// For what is stored or shown. It may step either way, so no wait is measured by it.
    ///
    /// Cut to microseconds, as PostgreSQL keeps them, so that a time reads back as it was answered.
    pub fn now(&self) -> Time {
        Utc::now().trunc_subsecs(6) + TimeDelta::milliseconds(self.ahead_ms.load(Ordering::Relaxed))
    }

    /// For rates and waits. Setting the system's clock does not move it.
    pub fn steady(&self) -> Instant {
        Instant::now() + Duration::from_millis(self.ahead_ms.load(Ordering::Relaxed).try_into().unwrap_or(0))
    }

    pub fn advance(&self, by: TimeDelta) {
        self.ahead_ms.fetch_add(by.num_milliseconds(), Ordering::Relaxed);
    }
}
