//! Solo Dominion playtests: the cards, the record of a game, and the formula that weighs points against turns.
//!
//! ```
//! use herald_domain::dominion::{Checker, designer_games};
//!
//! let embargo_game = designer_games().pop().unwrap();
//! let checked = Checker::default().check(embargo_game, None);
//! assert_eq!((checked.playtest.score, checked.deck_points), (44, Some(45)));
//! ```

mod bounds;
mod card;
mod catalogue;
mod check;
pub mod formula;
mod kingdom;
mod names;
mod playtest;
mod recount;

pub use bounds::{COUNTS, MAX_DECK_NAMES, MAX_KINGDOM, SCORES, TURNS};
pub use card::{Card, CardFacts, CardRole};
pub use check::{Checked, Checker, PlaytestWarning, WarningCode, designer_rules};
pub use kingdom::{BadKingdom, KingdomRequest};
pub use names::{NameMatch, other_name_kind};
pub use playtest::{CardCounts, Ending, Playtest, designer_games};
