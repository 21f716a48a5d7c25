//! A match as its log: commands become events, events make the state, and the state gives each viewer a view.

mod command;
mod entry;
mod event;
mod online;
mod state;
mod update;
mod view;

pub use command::{Command, Decision, Refusal};
pub use entry::Entry;
pub use event::{MatchEvent, StandIn};
pub use online::{Move, StandInMove};
pub use state::Match;
pub use update::MatchUpdate;
pub use view::{Action, Awaited, Glimpse, MatchView, PendingReport, PlayerView, SeatView, Viewer, ViewerKind};
