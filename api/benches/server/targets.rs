//! Keeps count of missed targets, so that every figure is printed before the run fails.

use std::sync::atomic::{AtomicBool, Ordering};

static MISSED: AtomicBool = AtomicBool::new(false);

/// What to print after a figure.
pub fn mark(met: bool) -> &'static str {
    MISSED.fetch_or(!met, Ordering::Relaxed);
    if met { "" } else { " MISSED" }
}

pub fn all_met() -> bool {
    !MISSED.load(Ordering::Relaxed)
}
