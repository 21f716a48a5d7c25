//! Solo Dominion, played by bots and by people: the first editions of Base, Intrigue and Seaside, against the opponent
//! of [`solo`](crate::solo) under any rule version.
//!
//! ```
//! use herald_domain::dominion::{Card, KingdomRequest};
//! use herald_domain::engine::{Bot, Game, Setup, Strategy};
//! use herald_domain::solo::Rules;
//!
//! let kingdom = KingdomRequest::default().draw(1).unwrap();
//! let setup = Setup::new(Rules::by_designer("SR091121").unwrap(), &kingdom).unwrap();
//!
//! let mut provinces = 0;
//! Bot::new(&setup, &Strategy::big_money()).unwrap().play(1, 0..100, |game| provinces += game.owned(Card::PROVINCE));
//! assert!(provinces > 0);
//!
//! let (mut game, _dealt) = Game::start(setup, 1);
//! game.choose("buy:Copper").unwrap();
//! assert_eq!(game.view().owned[&Card::COPPER], 8);
//! ```

mod advice;
mod bot;
mod cards;
mod choice;
mod event;
mod game;
mod luck;
mod moves;
mod person;
mod record;
mod report;
mod rulings;
mod run;
mod setup;
mod state;
mod strategy;
mod table;
#[cfg(test)]
mod tests;
mod view;
mod zone;

pub use bot::{Bot, Outcome, Until};
pub use cards::{Face, Plus, describe, face, kingdom_cards};
pub use choice::{Choice, Decision, Mode, Verb};
pub use event::Event;
pub use game::{Game, NotOffered, Progress, Saved};
pub use record::{Record, Step, Turn};
pub use report::{BotReport, Endings, Frequency, LoggedTurn, Spread};
pub use run::{BotRun, Budget, Opposition};
pub use setup::{Invalid, Setup, Warning, WarningCode};
pub use strategy::{Buy, Owning, Strategy};
pub use view::{SupplyPile, View};

/// Goes up whenever a change to a card, a bot's defaults or the source of chance changes the games of a seed.
pub const VERSION: u32 = 1;

/// A game that reaches this turn stops there, with no ending.
pub const LAST_TURN: u32 = 1000;
