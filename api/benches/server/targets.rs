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

/// `HERALD_BENCH_SHRINK=10` divides sizes by ten, to try a benchmark out. Its figures then mean nothing.
pub fn shrunk(size: usize) -> usize {
    size.div_ceil(std::env::var("HERALD_BENCH_SHRINK").map_or(1, |divisor| divisor.parse().unwrap()))
}

pub fn median<T: PartialOrd + Copy>(mut figures: Vec<T>) -> T {
    figures.sort_by(|a, b| a.partial_cmp(b).unwrap());
    figures[figures.len() / 2]
}
