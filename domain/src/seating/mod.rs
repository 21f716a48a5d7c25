//! Who sits at which table, and in which seat.
//!
//! Players are numbers from 0. In order of weight, a seating avoids the same attacker and target twice, avoids the same
//! pair at a table twice, spreads the smaller tables fairly, and keeps apart those who should be. Every search is
//! bounded by steps and uses whole numbers only, so a seed gives the same seating on any machine.
//!
//! ```
//! use herald_domain::seating::{Request, Room, Wishes, count_repeats, plan_mixer};
//!
//! let request = Request { players: 16, room: Room::new(4), wishes: &Wishes::default(), history: &[], seed: 1 };
//! let rounds = plan_mixer(&request, 5).unwrap();
//! assert_eq!(count_repeats(&rounds).pairs, 0);
//! ```

mod board;
mod circles;
mod cyclic;
mod dice;
mod field;
mod mixer;
mod pins;
mod repeats;
mod room;
mod search;
mod setting;
mod swiss;
#[cfg(test)]
mod tests;
mod transversal;

pub(crate) use circles::order_circles;
pub(crate) use mixer::mixer_round;
pub use mixer::plan_mixer;
pub use repeats::{Repeats, count_repeats};
pub use room::{Layout, Room};
pub use swiss::swiss_round;

use crate::texts::english;

/// The most players that can be seated.
pub const MAX_PLAYERS: usize = 2048;
/// The most rounds in one plan.
pub const MAX_ROUNDS: usize = 30;

/// Players in seat order. Each attacks the next, and the last attacks the first.
pub type Table = Vec<usize>;

/// One round's tables, and who sits it out.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Round {
    pub tables: Vec<Table>,
    pub byes: Vec<usize>,
}

/// What the organizer asks for.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Wishes {
    /// Groups whose members should not share a table.
    pub apart: Vec<Vec<usize>>,
    /// Pairs of a player and the table, from 0, that the player stays at while it exists and has room.
    pub fixed: Vec<(usize, usize)>,
}

/// Who is to be seated, where, and after what.
#[derive(Debug, Clone, Copy)]
pub struct Request<'a> {
    pub players: usize,
    pub room: Room,
    pub wishes: &'a Wishes,
    /// Earlier rounds as people really sat. Any number from `players` up stands for someone who has left.
    pub history: &'a [Round],
    pub seed: u64,
}

/// Why nobody could be seated.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SeatingError {
    #[error("{}", english!("refusal.seating.too_few"))]
    TooFewPlayers,
    #[error("{}", english!("refusal.seating.too_many", most = MAX_PLAYERS))]
    TooManyPlayers,
    #[error("{}", english!("refusal.seating.room"))]
    BadRoom,
    #[error("a plan has 1 to {MAX_ROUNDS} rounds")]
    BadRounds,
    #[error("there is no player {0}")]
    UnknownPlayer(usize),
}
