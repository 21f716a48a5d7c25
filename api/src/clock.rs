//! The wall clock, which a test can move forward.

use std::sync::{
    Arc,
    atomic::{AtomicI64, Ordering},
};

use chrono::{DateTime, SubsecRound, TimeDelta, Utc};

pub type Time = DateTime<Utc>;

#[derive(Debug, Clone, Default)]
pub struct Clock {
    ahead_ms: Arc<AtomicI64>,
}

impl Clock {
    /// Cut to microseconds, as PostgreSQL keeps them, so that a time reads back as it was answered.
    pub fn now(&self) -> Time {
        Utc::now().trunc_subsecs(6) + TimeDelta::milliseconds(self.ahead_ms.load(Ordering::Relaxed))
    }

    pub fn advance(&self, by: TimeDelta) {
        self.ahead_ms.fetch_add(by.num_milliseconds(), Ordering::Relaxed);
    }
}
