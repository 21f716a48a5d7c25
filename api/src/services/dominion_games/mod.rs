//! Solo Dominion, played in Herald: games, their replays, and challenges.

pub mod challenges;
mod finish;
mod log;
mod play;
mod read;
mod setup;
mod start;
mod tries;
mod view;

pub use log::{Event, GameSummary, PlayedGame};
pub use play::{AtVersion, NewChoice, choose, give_up, hint, undo};
pub use read::{GameAndTurns, GameFilter, delete, get, get_with_turns, list, turns};
pub use start::{NewDominionGame, StartedGame, start};
pub use view::{DominionGame, ReplayedTurn};
