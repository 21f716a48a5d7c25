//! A match as its log: commands become events, events make the state, and the state gives each viewer a view.

mod attendance;
mod command;
mod entry;
mod event;
mod online;
mod outcome;
mod state;
mod turn;
mod update;
mod view;

pub use command::{Command, Decision, Refusal};
pub use entry::Entry;
pub use event::{MatchEvent, StandIn};
pub use state::Match;
pub use turn::{Move, StandInMove};
pub use update::MatchUpdate;
pub use view::{Action, Awaited, Glimpse, MatchView, PendingReport, PlayerView, SeatView, Viewer, ViewerKind};
