//! Jester's Rebellion (광대의 반란).
//!
//! One referee decides everything. A written [`Record`] drives it at once, and a [`Match`] drives it from a log of
//! [`MatchEvent`]s, whether they come from online players or from a scorekeeper.
//!
//! ```
//! use herald_domain::rebellion::Record;
//!
//! let record: Record = serde_json::from_str(r#"{"players": 2, "sets": [{
//!     "rounds": [["king", "citizen"], ["king", "noble"], ["noble", "jester"], ["citizen", "scholar"],
//!                ["scholar", "citizen"], ["jester", "king"], ["king", "scholar"]],
//!     "discards": [{"seat": 1, "card": "noble"}]}]}"#)?;
//! let replay = record.replay()?;
//! assert_eq!(replay.sets[0].seats[0].score, Some(34));
//! assert_eq!(replay.sets[0].seats[1].score, Some(7));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bonuses;
mod bots;
mod log;
mod options;
mod record;
mod referee;
mod report;
mod statistics;
#[cfg(test)]
mod tests;

pub use bonuses::{Bonus, EarnedBonus, Ruleset};
pub use bots::{Bot, Simulation, play_at_random};
pub use log::{
    Action, Awaited, Command, Decision, Entry, Glimpse, Match, MatchEvent, MatchUpdate, MatchView, Move, PendingReport,
    PlayerView, Refusal, SeatView, StandIn, StandInMove, Viewer, ViewerKind,
};
pub use options::{Insight, MatchOptions, MatchStatus, Mode, Player};
pub use record::{Record, Replay, SeatCard, SetRecord};
pub use referee::{Duel, Fate, Fault, FinalResult, Hand, Impossible, NoShow, Phase, Placing, Score, SetCounts};
pub use report::{Rebellion, SeatReport, SetReport, Steal};
pub use statistics::{BonusRate, BonusRates, ClassRates, Rate, Statistics, TableSizeRates, Tally, Totals};

/// The fewest players at a table.
pub const MIN_PLAYERS: u8 = 2;
/// The most players at a table.
pub const MAX_PLAYERS: u8 = 6;
/// The sets of a full match.
pub const SETS: u8 = 5;
/// The rounds of a set, and so the fewest cards with which a player can start one.
pub const ROUNDS: u8 = 7;

/// One value for each seat that a table can have.
type BySeat<T> = [T; MAX_PLAYERS as usize];
