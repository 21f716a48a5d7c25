//! What there is to say about one fitted model.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Coefficients, Fit, Game, Interval, Model, Wording, statistics::ROUNDING};

const INFLUENTIAL_GAMES: usize = 5;

/// The 95% interval of each coefficient.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = FitIntervals))]
#[non_exhaustive]
pub struct Intervals {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub a: Option<Interval>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub b: Option<Interval>,
}

/// How one game stands against a model.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = FitResidual))]
#[non_exhaustive]
pub struct Residual {
    /// Its place among the fitted games, from 0, in the order in which they were sent or logged.
    pub index: usize,
    /// The playtest, where stored ones were fitted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Uuid>,
    pub score: i32,
    pub turns: i32,
    pub expected: f64,
    /// The score less the expected score.
    pub residual: f64,
    pub rating: f64,
}

/// A game that sways a model.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = FitInfluence))]
#[non_exhaustive]
pub struct Influence {
    /// Its place among the fitted games, from 0.
    pub index: usize,
    /// The playtest, where stored ones were fitted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Uuid>,
    pub score: i32,
    pub turns: i32,
    /// Above 0.5, the game deserves a second look.
    pub cooks_distance: f64,
    /// The coefficients without this game.
    pub without: Coefficients,
}

/// The score to beat in a game of some length.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = FitPar))]
#[non_exhaustive]
pub struct Par {
    pub turns: i32,
    /// The expected score.
    pub par: f64,
    /// The lowest whole score above par.
    pub beaten_by: f64,
    /// Where 95% of games of this length should score.
    pub range: Interval,
}

/// One model, fitted.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = FittedModel))]
#[non_exhaustive]
pub struct ModelReport {
    pub model: Model,
    pub coefficients: Coefficients,
    pub intervals: Intervals,
    /// The root mean square error, in points, of predicting each game from all the others.
    pub loo_rmse: f64,
    /// True when b is negative. Such a model is never recommended.
    pub rewards_slow_play: bool,
    /// About how many more games like these would narrow b to ±5%. Null without a b, or if b is too near 0.
    pub games_to_narrow_b: Option<u32>,
    pub formula: Wording,
    /// The five games with the greatest Cook's distance.
    pub influential: Vec<Influence>,
    /// The last games, as many as were asked for.
    pub residuals: Vec<Residual>,
}

impl Fit {
    /// The leave-one-out error over the games that were fitted.
    pub fn loo_rmse(&self, games: &[Game]) -> f64 {
        (games.iter().map(|&game| self.held_out_error(game).powi(2)).sum::<f64>() / games.len() as f64).sqrt()
    }

    /// A row for each length from the shortest of the games to the longest.
    pub fn par_table(&self, games: &[Game]) -> Vec<Par> {
        let lengths = || games.iter().map(|game| game.turns);
        let row = |turns| {
            let par = self.formula().par(turns);
            Par { turns, par, beaten_by: (par + ROUNDING).floor() + 1.0, range: self.prediction_band(turns) }
        };
        (lengths().min().unwrap_or(1)..=lengths().max().unwrap_or(0)).map(row).collect()
    }

    pub(super) fn report(&self, games: &[Game], residuals: usize) -> ModelReport {
        let formula = self.formula();
        let residual = |(index, &Game { id, score, turns })| {
            let (expected, rating) = (formula.par(turns), formula.rating(score, turns));
            Residual { index, id, score, turns, expected, residual: f64::from(score) - expected, rating }
        };
        ModelReport {
            model: formula.model,
            coefficients: formula.coefficients,
            intervals: self.intervals(),
            loo_rmse: self.loo_rmse(games),
            rewards_slow_play: formula.rewards_slow_play(),
            games_to_narrow_b: self.games_to_narrow_b(),
            formula: formula.wording(),
            influential: self.influential(games),
            residuals: games.iter().enumerate().skip(games.len().saturating_sub(residuals)).map(residual).collect(),
        }
    }

    fn influential(&self, games: &[Game]) -> Vec<Influence> {
        let mut top: Vec<(f64, usize)> = Vec::new();
        for (index, &game) in games.iter().enumerate() {
            let distance = self.cooks_distance(game);
            let place = top.partition_point(|&(greater, _)| greater >= distance);
            if place < INFLUENTIAL_GAMES && distance > 0.0 {
                top.insert(place, (distance, index));
                top.truncate(INFLUENTIAL_GAMES);
            }
        }
        let influence = |(cooks_distance, index): (f64, usize)| {
            let game @ Game { id, score, turns } = games[index];
            Influence { index, id, score, turns, cooks_distance, without: self.without(game) }
        };
        top.into_iter().map(influence).collect()
    }
}
