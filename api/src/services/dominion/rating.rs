//! What a published formula makes of one game.

use herald_domain::dominion::formula::Formula;
use serde::Serialize;
use utoipa::ToSchema;

/// A game by a published formula.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[schema(as = PlaytestRating)]
pub struct Rating {
    /// The formula's number.
    pub formula: i32,
    pub rating: f64,
    /// The expected score for the game's turns.
    pub par: f64,
    /// The score less par.
    pub above_par: f64,
}

impl Rating {
    pub(super) fn new(number: i32, formula: Formula, score: i32, turns: i32) -> Self {
        Self::in_units(number, formula, score, turns, 1.0)
    }

    /// By a formula for the score divided by `unit`, which is the kingdom's par.
    pub(super) fn in_units(number: i32, formula: Formula, score: i32, turns: i32, unit: f64) -> Self {
        let (score, par) = (f64::from(score), unit * formula.par(turns));
        Self { formula: number, rating: formula.rate(score / unit, turns.into()), par, above_par: score - par }
    }
}
