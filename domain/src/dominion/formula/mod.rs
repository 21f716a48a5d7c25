//! Weighs points against turns: four least-squares models, each judged by how it predicts a game that it has not seen.
//!
//! ```
//! use herald_domain::dominion::{designer_games, formula::{Analysis, Game, Model}};
//!
//! let games: Vec<Game> = designer_games().iter().map(Game::from).collect();
//! let analysis = Analysis::of(&games, 3, 0);
//! assert_eq!(analysis.recommended, Some(Model::Ratio));
//! ```

mod analysis;
mod card_effects;
mod caveats;
mod comparison;
mod fit;
mod kingdoms;
mod model;
mod report;
mod statistics;
#[cfg(test)]
mod tests;

pub use analysis::{Analysis, LeftOut};
pub use card_effects::{CardEffect, CardEffects};
pub use caveats::{Caveat, CaveatCode};
pub use comparison::{Comparison, Side, Verdict};
pub use fit::{Fit, Game, Unsupported};
pub use kingdoms::{KingdomFit, KingdomModel};
pub use model::{Coefficients, Formula, Model, Wording};
pub use report::{Influence, Intervals, ModelReport, Par, Residual};
pub use statistics::Interval;
pub(crate) use {card_effects::effects_on, statistics::Sample};
