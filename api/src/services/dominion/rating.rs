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
        let par = formula.par(turns);
        Self { formula: number, rating: formula.rating(score, turns), par, above_par: f64::from(score) - par }
    }
}
