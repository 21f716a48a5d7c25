//! Least squares for one model. Everything about leaving a game out comes from its leverage, with no second fit.

use serde::Serialize;
use uuid::Uuid;

use super::{
    Coefficients, Formula, Interval, Intervals, Model,
    statistics::{ROUNDING, Z_95, t_95},
};
use crate::dominion::Playtest;

/// A steeper power law comes from games of nearly equal length, and its ratings overflow.
const MAX_EXPONENT: f64 = 20.0;
/// Bounds under `power` stop here, so that they and their squares stay finite.
const CEILING: f64 = 1e100;
/// The share of b that its interval should reach to either side.
const WANTED_PRECISION: f64 = 0.05;

/// What a fit needs of a playtest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Game {
    /// The stored playtest, if it is one.
    pub id: Option<Uuid>,
    pub score: i32,
    /// 1 or more.
    pub turns: i32,
}

impl From<&Playtest> for Game {
    fn from(playtest: &Playtest) -> Self {
        Self { id: None, score: playtest.score, turns: playtest.turns }
    }
}

/// Why the games cannot support a model.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, thiserror::Error)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = FitUnsupported))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Unsupported {
    #[error("There are too few games: a model needs one more than it has coefficients.")]
    TooFewGames,
    #[error("Every game has the same number of turns.")]
    OneTurnCount,
    #[error("All games but one have the same number of turns, so the slope would rest on that one game.")]
    RestsOnOneGame,
    #[error("A score of 0 or less has no logarithm.")]
    ScoreNotPositive,
    #[error("The exponent comes out beyond ±20, because the games are too alike in length.")]
    TooSteep,
}

/// A model fitted to some games. It is the line y = intercept + slope · x, in logarithms under `power`.
#[derive(Debug, Clone, Copy)]
pub struct Fit {
    model: Model,
    count: f64,
    /// The point that the line must pass through: the means, or the origin under `ratio`.
    pivot: (f64, f64),
    /// The sum of squared distances of x from the pivot.
    spread: f64,
    slope: f64,
    /// The standard deviation of games around the line.
    noise: f64,
    t: f64,
}

impl Fit {
    pub fn new(model: Model, games: &[Game]) -> Result<Self, Unsupported> {
        Self::in_units(model, games, std::iter::repeat(1.0))
    }

    /// Fits each game's score divided by its unit, which is above 0.
    pub(super) fn in_units(
        model: Model,
        games: &[Game],
        units: impl Iterator<Item = f64>,
    ) -> Result<Self, Unsupported> {
        check_support(model, games)?;
        let count = games.len() as f64;
        let freedom = count - f64::from(model.parameters());
        let mut fit = Self { model, count, pivot: (0.0, 0.0), spread: 0.0, slope: 0.0, noise: 0.0, t: t_95(freedom) };
        let point = |(game, unit): (&Game, f64)| (fit.scale(game.turns), fit.scale(f64::from(game.score) / unit));
        let points: Vec<_> = games.iter().zip(units).map(point).collect();
        let sum = |term: &dyn Fn(f64, f64) -> f64| points.iter().map(|&(x, y)| term(x, y)).sum::<f64>();
        if model.has_a() {
            fit.pivot = (sum(&|x, _| x) / count, sum(&|_, y| y) / count);
        }
        if model.has_b() {
            let (x0, y0) = fit.pivot;
            fit.spread = sum(&|x, _| (x - x0).powi(2));
            fit.slope = without_rounding(sum(&|x, y| (x - x0) * (y - y0)) / fit.spread);
        }
        if model == Model::Power && fit.slope.abs() > MAX_EXPONENT {
            return Err(Unsupported::TooSteep);
        }
        fit.noise = without_rounding((sum(&|x, y| (y - fit.line(x)).powi(2)) / freedom).sqrt());
        Ok(fit)
    }

    fn scale(&self, value: impl Into<f64>) -> f64 {
        if self.model == Model::Power { value.into().ln() } else { value.into() }
    }

    fn unscale(&self, y: f64) -> f64 {
        if self.model == Model::Power { y.exp().min(CEILING) } else { y }
    }

    fn line(&self, x: f64) -> f64 {
        self.pivot.1 + self.slope * (x - self.pivot.0)
    }

    fn leverage(&self, x: f64) -> f64 {
        let of_level = if self.model.has_a() { 1.0 / self.count } else { 0.0 };
        let of_slope = if self.model.has_b() { (x - self.pivot.0).powi(2) / self.spread } else { 0.0 };
        of_level + of_slope
    }

    /// How far a game lies from the line through all the other games.
    fn held_out_residual(&self, score: f64, turns: i32) -> f64 {
        let x = self.scale(turns);
        (self.scale(score) - self.line(x)) / (1.0 - self.leverage(x))
    }

    fn coefficients(&self, intercept: f64, slope: f64) -> Coefficients {
        Coefficients { a: self.model.has_a().then(|| self.unscale(intercept)), b: self.model.has_b().then_some(slope) }
    }

    /// `extra` is 0 for the mean score, and 1 for a single game, which has noise of its own.
    fn interval_at(&self, x: f64, extra: f64) -> Interval {
        let margin = self.t * self.noise * (self.leverage(x) + extra).sqrt();
        Interval::around(self.line(x), margin).map(|y| self.unscale(y))
    }

    fn slope_error(&self) -> Option<f64> {
        self.model.has_b().then(|| self.noise / self.spread.sqrt())
    }

    pub fn formula(&self) -> Formula {
        Formula { model: self.model, coefficients: self.coefficients(self.line(0.0), self.slope) }
    }

    pub fn intervals(&self) -> Intervals {
        Intervals {
            a: self.model.has_a().then(|| self.interval_at(0.0, 0.0)),
            b: self.slope_error().map(|error| Interval::around(self.slope, self.t * error)),
        }
    }

    /// Where the expected score lies for games of this length.
    pub fn confidence_band(&self, turns: i32) -> Interval {
        self.interval_at(self.scale(turns), 0.0)
    }

    /// Where the next game of this length will score.
    pub fn prediction_band(&self, turns: i32) -> Interval {
        self.interval_at(self.scale(turns), 1.0)
    }

    /// The points by which one of the fitted games beats what the other games predict for it.
    pub(super) fn held_out_error(&self, game: Game) -> f64 {
        self.held_out_error_in(game, 1.0)
    }

    /// The same, for a game that was fitted in this unit.
    pub(super) fn held_out_error_in(&self, game: Game, unit: f64) -> f64 {
        let score = f64::from(game.score) / unit;
        unit * (score - self.unscale(self.scale(score) - self.held_out_residual(score, game.turns)))
    }

    pub(super) fn cooks_distance(&self, game: Game) -> f64 {
        if self.noise == 0.0 {
            return 0.0;
        }
        let leverage = self.leverage(self.scale(game.turns));
        (self.held_out_residual(game.score.into(), game.turns) / self.noise).powi(2) * leverage
            / f64::from(self.model.parameters())
    }

    /// The coefficients if one of the fitted games had not been played.
    pub(super) fn without(&self, game: Game) -> Coefficients {
        let pull = self.held_out_residual(game.score.into(), game.turns);
        let x0 = self.pivot.0;
        let tilt = if self.model.has_b() { pull * (self.scale(game.turns) - x0) / self.spread } else { 0.0 };
        self.coefficients(self.line(0.0) - pull / self.count + tilt * x0, self.slope - tilt)
    }

    /// How many more games like these would narrow b's interval to ±5%. None without a b, or past ten million.
    pub(super) fn games_to_narrow_b(&self) -> Option<u32> {
        let relative_error = self.slope_error()? / (WANTED_PRECISION * self.slope.abs());
        // The error falls with the root of the count. The normal quantile gives a floor, and t adds a few games.
        let total_for = |quantile: f64| self.count * (quantile * relative_error).powi(2);
        let is_enough = |more: u32| {
            let total = self.count + f64::from(more);
            total >= total_for(Z_95) && total >= total_for(t_95(total - f64::from(self.model.parameters())))
        };
        let (mut low, mut high) = (0, 10_000_000);
        while low < high {
            let middle = u32::midpoint(low, high);
            if is_enough(middle) { high = middle } else { low = middle + 1 }
        }
        is_enough(low).then_some(low)
    }
}

/// Keeps a flat line from looking as if it fell, and a perfect fit from having outliers.
fn without_rounding(value: f64) -> f64 {
    if value.abs() < ROUNDING { 0.0 } else { value }
}

fn check_support(model: Model, games: &[Game]) -> Result<(), Unsupported> {
    if games.len() <= model.parameters().into() {
        return Err(Unsupported::TooFewGames);
    }
    if model.parameters() == 2 {
        // If all games but one share a length, one of the first two has it.
        let unlike = |like: &Game| games.iter().filter(|game| game.turns != like.turns).count();
        match games.iter().take(2).map(unlike).min() {
            Some(0) => return Err(Unsupported::OneTurnCount),
            Some(1) => return Err(Unsupported::RestsOnOneGame),
            _ => {}
        }
    }
    if model == Model::Power && games.iter().any(|game| game.score <= 0) {
        return Err(Unsupported::ScoreNotPositive);
    }
    Ok(())
}
