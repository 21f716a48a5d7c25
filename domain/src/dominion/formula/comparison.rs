//! Compares the ratings of two groups of games, such as those of two rule versions.

use serde::Serialize;

use super::{
    Coefficients, Fit, Formula, Game, Interval, Model,
    statistics::{Sample, t_95},
};

/// One of the two groups.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = ComparisonSide))]
#[non_exhaustive]
pub struct Side {
    pub games: usize,
    pub mean_score: Option<f64>,
    pub mean_turns: Option<f64>,
    pub mean_rating: Option<f64>,
    pub rating_interval: Option<Interval>,
    /// The same model fitted to this group alone, where it has the games for that.
    pub coefficients: Option<Coefficients>,
}

/// What a comparison shows, at the 5% level.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = ComparisonVerdict))]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    FirstRatesHigher,
    SecondRatesHigher,
    NoClearDifference,
    /// A group has fewer than two games.
    TooFewGames,
}

/// Two groups of games, rated by one formula.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = RulesComparison))]
#[non_exhaustive]
pub struct Comparison {
    /// The model that rates both groups. Null when there are too few games to fit one.
    pub model: Option<Model>,
    /// Its coefficients, fitted to both groups together.
    pub coefficients: Option<Coefficients>,
    pub first: Side,
    pub second: Side,
    /// The second group's mean rating less the first's.
    pub difference: Option<f64>,
    /// Welch's interval of the difference.
    pub interval: Option<Interval>,
    pub verdict: Verdict,
}

impl Comparison {
    pub fn of(formula: Option<Formula>, first: &[Game], second: &[Game]) -> Self {
        let (first, one) = side(formula, first);
        let (second, other) = side(formula, second);
        let interval = welch(one, other);
        let verdict = match interval {
            None => Verdict::TooFewGames,
            Some(interval) if interval.contains(0.0) => Verdict::NoClearDifference,
            Some(interval) if interval.low > 0.0 => Verdict::SecondRatesHigher,
            Some(_) => Verdict::FirstRatesHigher,
        };
        Self {
            model: formula.map(|formula| formula.model),
            coefficients: formula.map(|formula| formula.coefficients),
            difference: first.mean_rating.zip(second.mean_rating).map(|(first, second)| second - first),
            first,
            second,
            interval,
            verdict,
        }
    }
}

fn side(formula: Option<Formula>, games: &[Game]) -> (Side, Sample) {
    let mean = |sample: Sample| (sample.count > 0.0).then_some(sample.mean);
    let ratings: Sample = games.iter().filter_map(|game| Some(formula?.rating(game.score, game.turns))).collect();
    let own_fit = formula.and_then(|formula| Fit::new(formula.model, games).ok());
    let side = Side {
        games: games.len(),
        mean_score: mean(games.iter().map(|game| f64::from(game.score)).collect()),
        mean_turns: mean(games.iter().map(|game| f64::from(game.turns)).collect()),
        mean_rating: mean(ratings),
        rating_interval: ratings.mean_interval(),
        coefficients: own_fit.map(|fit| fit.formula().coefficients),
    };
    (side, ratings)
}

fn welch(one: Sample, other: Sample) -> Option<Interval> {
    let (u, v) = (one.variance()? / one.count, other.variance()? / other.count);
    let share = if u + v > 0.0 { u / (u + v) } else { 0.5 };
    let freedom = 1.0 / (share.powi(2) / (one.count - 1.0) + (1.0 - share).powi(2) / (other.count - 1.0));
    Some(Interval::around(other.mean - one.mean, t_95(freedom) * (u + v).sqrt()))
}
