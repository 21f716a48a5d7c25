//! The unseen opponent of solo Dominion: a fake deck of markers and a die.
//!
//! ```
//! use herald_domain::dominion::{Card, KingdomRequest};
//! use herald_domain::solo::{Command, Game, Rules};
//!
//! let rules = Rules::by_designer("SR091121").unwrap();
//! let mut game = Game::new(rules, &KingdomRequest::default().draw(1).unwrap(), 1).unwrap();
//! let end_turn = Command::EndTurn { buys: vec![Card::SILVER], defence: None };
//! for happening in game.play(&end_turn).unwrap() {
//!     println!("{}", happening.message().ko);
//! }
//! assert_eq!(game.state().turn, 2);
//! ```

mod changes;
mod command;
mod companion;
mod effect;
mod game;
mod happening;
mod messages;
pub(crate) mod opponent;
pub(crate) mod piles;
mod record;
mod rules;
mod simulate;
#[cfg(test)]
mod tests;

pub use changes::RuleChanges;
pub use command::{Command, Refusal};
pub use effect::{Act, DieRow, Effect};
pub use game::{Game, Pile, State};
pub use happening::Happening;
pub use messages::Message;
pub use record::{Event, Move, Record, Setup};
pub use rules::{BadRules, Candidate, FakeDeck, Forced, Rules};
pub use simulate::{Kingdoms, MAX_GAMES, Simulation, SupplyAfterTurn, TurnCounts, simulate};
