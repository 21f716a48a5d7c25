//! The formulas that are tried, and what counts as stalling or rushing.

use serde::{Deserialize, Serialize};

use crate::dominion::formula::{Coefficients, Formula, Model};

/// A strategy plays fair while it makes this share of par.
const FAIR: f64 = 0.9;

/// How a strategy stands to the one that makes par.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionManner))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Manner {
    /// It gives up over a tenth of par's points a turn, in a longer game.
    Stalling,
    Fair,
    /// It gives up as much, in a shorter one.
    Rushing,
}

/// A strategy's means.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Pace {
    pub score: f64,
    pub turns: f64,
}

impl Pace {
    pub fn points_per_turn(self) -> f64 {
        self.score / self.turns
    }

    pub fn manner(self, par: Self) -> Manner {
        if par.points_per_turn() - self.points_per_turn() <= (1.0 - FAIR) * par.points_per_turn().abs() {
            Manner::Fair
        } else if self.turns > par.turns {
            Manner::Stalling
        } else {
            Manner::Rushing
        }
    }
}

/// Model by model, and by rising b. A rating does not depend on a, nor on the b of `ratio`.
pub(super) fn formulas() -> impl Iterator<Item = Formula> {
    let with = |model, b| Formula { model, coefficients: Coefficients { a: None, b } };
    let linear = (0..=50).map(move |step| with(Model::Linear, Some(f64::from(step) / 5.0)));
    let power = (0..=30).map(move |step| with(Model::Power, Some(f64::from(step) / 10.0)));
    [with(Model::Constant, None), with(Model::Ratio, None)].into_iter().chain(linear).chain(power)
}
