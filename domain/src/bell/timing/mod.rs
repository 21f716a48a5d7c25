//! Who rang first. Every time is in milliseconds.

mod bounds;
mod contest;
mod judge;
mod link;
mod ranking;
#[cfg(test)]
mod tests;

pub(super) use bounds::{DEFAULT_CAP_MS, MAX_CAP_MS};
pub use bounds::{Flag, Press, Ringer, Terms, TimedRing, Timing};
pub use contest::Contest;
pub use judge::{ClockSample, JudgeOutcome, JudgeRequest, JudgedRing, Judgement, judge};
pub use link::Millis;
pub use ranking::Ranking;

/// Rounds to a microsecond, which hides the noise of subtracting large clock readings.
pub(super) fn rounded(ms: f64) -> f64 {
    // Adding zero turns -0.0 into 0.0.
    (ms * 1000.0).round() / 1000.0 + 0.0
}

pub(super) fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    let upper = *values.get(values.len() / 2)?;
    Some(upper.midpoint(values[(values.len() - 1) / 2]))
}
