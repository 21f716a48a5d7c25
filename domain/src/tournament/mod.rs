//! Tournaments: entrants, stages, rounds of tables, standings and ratings.
//!
//! A [`Tournament`] is the fold of its [`TournamentEvent`]s. A command checks what it is asked, applies the events
//! that follow from it, and keeps them until [`Tournament::take_events`] collects them for storing.
//!
//! ```
//! use herald_domain::tournament::{Finish, NewEntrant, SeatingChoice, Settings, Tournament};
//! use uuid::Uuid;
//!
//! let mut cup = Tournament::create(Settings::named("Spring Cup".parse()?), 7)?;
//! let (sky, bo, table) = (Uuid::from_u128(1), Uuid::from_u128(2), Uuid::from_u128(3));
//! cup.add_entrants(vec![NewEntrant::with_id(sky), NewEntrant::with_id(bo)])?;
//! cup.seat_round(1, &SeatingChoice::default(), || table)?;
//! let finishes = vec![Finish { place: 2, cards: 14 }, Finish { place: 1, cards: 25 }];
//! cup.record_table(table, vec![sky, bo], Some(finishes), None)?;
//! assert_eq!(cup.standings()[0].entrant_id, bo);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod apply;
mod audit;
mod autopilot;
mod clock;
mod concerns;
mod entrant;
mod event;
mod field;
mod game;
mod knockout;
mod latecomers;
mod milestones;
mod notices;
mod play;
mod points;
mod ratings;
mod refusal;
mod reports;
mod roster;
mod round;
mod rounds;
mod seat;
mod settings;
mod stage;
mod standings;
mod state;
mod suggest;
mod tally;
#[cfg(test)]
mod tests;
mod warnings;

pub use autopilot::{Autopilot, AutopilotAction, AutopilotStep};
pub use clock::{ClockAction, ClockCommand, RoundClock};
pub use entrant::{Entrant, EntrantDetails, EntrantStatus, NewEntrant};
pub use event::{StaffRole, TournamentEvent};
pub use game::GameKind;
pub use notices::{Announcement, Description, Venue};
pub use points::Points;
pub use ratings::{Rating, Ratings};
pub use refusal::Refusal;
pub(crate) use refusal::within;
pub use reports::TableReport;
pub use round::{Finish, Penalty, Round, Seating, Table, TableResult, TableSeating};
pub use seat::SeatingChoice;
pub use settings::{EntryRules, Room, Scoring, Settings, TieBreak, Visibility};
pub use stage::{Stage, StageKind};
pub use standings::{Criterion, Standing};
pub use state::{Tournament, TournamentStatus};
pub use suggest::{FormatQuestion, FormatSuggestion, suggest_format};
pub use warnings::TournamentWarning;

/// The most entrants that a tournament admits.
pub const MAX_ENTRANTS: usize = crate::seating::MAX_PLAYERS;
/// The most entrants that a tournament lists, with those who wait or have left.
pub const MAX_LISTED: usize = 2 * MAX_ENTRANTS;
