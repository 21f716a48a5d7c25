//! Means, variances and 95% intervals.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

/// The 97.5th percentile of the normal distribution.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;
/// Differences below this are rounding, not evidence.
pub(super) const ROUNDING: f64 = 1e-9;

/// A 95% interval.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = FitInterval))]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub(super) fn around(centre: f64, margin: f64) -> Self {
        Self { low: centre - margin, high: centre + margin }
    }

    pub(super) fn map(self, increasing: impl Fn(f64) -> f64) -> Self {
        Self { low: increasing(self.low), high: increasing(self.high) }
    }

    pub(crate) fn contains(self, value: f64) -> bool {
        (self.low - ROUNDING..=self.high + ROUNDING).contains(&value)
    }
}

/// How many standard errors a 95% interval reaches, with `freedom` degrees of freedom (1 or more).
pub(super) fn t_95(freedom: f64) -> f64 {
    // Inverting the beta function loses digits out here, where the Cornish-Fisher series is good to 1e-8.
    if freedom > 1_000.0 {
        let z = Z_95;
        let second = (5.0 * z.powi(5) + 16.0 * z.powi(3) + 3.0 * z) / (96.0 * freedom * freedom);
        return z + (z.powi(3) + z) / (4.0 * freedom) + second;
    }
    StudentsT::new(0.0, 1.0, freedom.max(1.0)).map_or(Z_95, |t| t.inverse_cdf(0.975))
}

/// A running mean and variance, by Welford's method.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Sample {
    pub count: f64,
    pub mean: f64,
    squares: f64,
}

impl Sample {
    pub fn add(&mut self, value: f64) {
        self.count += 1.0;
        let step = value - self.mean;
        self.mean += step / self.count;
        self.squares += step * (value - self.mean);
    }

    pub fn variance(self) -> Option<f64> {
        (self.count > 1.0).then(|| self.squares.max(0.0) / (self.count - 1.0))
    }

    pub fn mean_interval(self) -> Option<Interval> {
        let error = (self.variance()? / self.count).sqrt();
        Some(Interval::around(self.mean, t_95(self.count - 1.0) * error))
    }
}

impl FromIterator<f64> for Sample {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut sample = Self::default();
        values.into_iter().for_each(|value| sample.add(value));
        sample
    }
}
