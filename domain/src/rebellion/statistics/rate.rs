//! A share with its confidence interval.

use serde::Serialize;

/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959_963_984_540_054;

/// How often something happened, with a 95% interval that allows for the cards of one match not being independent.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Rate {
    /// How often it happened. A shared win counts in part.
    pub count: f64,
    /// How often it could have.
    pub out_of: f64,
    /// `count / out_of`, or null if there is nothing to go by.
    pub rate: Option<f64>,
    pub low: f64,
    pub high: f64,
}

impl Rate {
    /// The rate of something that happens, wholly or in part, at most once a match.
    pub fn per_match(shares: impl IntoIterator<Item = f64>) -> Self {
        let mut sums = Sums::default();
        shares.into_iter().for_each(|share| sums.add(share, 1));
        sums.rate()
    }
}

/// Sums over matches of x, the count in a match, and n, the chances in it.
#[derive(Debug, Clone, Copy, Default)]
pub struct Sums {
    matches: f64,
    x: f64,
    n: f64,
    xx: f64,
    xn: f64,
    nn: f64,
}

impl Sums {
    pub fn add(&mut self, count: impl Into<f64>, out_of: impl Into<f64>) {
        let (x, n) = (count.into(), out_of.into());
        if n > 0.0 {
            self.matches += 1.0;
            self.x += x;
            self.n += n;
            self.xx += x * x;
            self.xn += x * n;
            self.nn += n * n;
        }
    }

    /// Wilson's interval, at the number of independent trials that would vary as much as these matches do.
    pub fn rate(self) -> Rate {
        if self.n == 0.0 {
            return Rate { count: 0.0, out_of: 0.0, rate: None, low: 0.0, high: 1.0 };
        }
        let p = self.x / self.n;
        let residuals = self.xx - 2.0 * p * self.xn + p * p * self.nn;
        // Matches that do not vary, or just one, say nothing of the spread: each then counts as one trial.
        let trials = if self.matches > 1.0 && residuals > 1e-9 {
            let variance = residuals / (self.n * self.n) * self.matches / (self.matches - 1.0);
            (p * (1.0 - p) / variance).clamp(self.matches.min(self.n), self.n)
        } else {
            self.matches
        };
        let pull = Z * Z / trials;
        let centre = (p + pull / 2.0) / (1.0 + pull);
        let half = (pull * p * (1.0 - p) + pull * pull / 4.0).sqrt() / (1.0 + pull);
        let (low, high) = ((centre - half).max(0.0).min(p), (centre + half).min(1.0).max(p));
        Rate { count: self.x, out_of: self.n, rate: Some(p), low, high }
    }
}
