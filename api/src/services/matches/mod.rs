//! Use cases for matches of Jester's Rebellion, in a tournament or casual.

mod casual;
mod change;
mod check;
mod follow;
mod history;
mod play;
mod read;
mod refusal;
mod remembered;
mod scorekeeping;
mod staff;
mod statistics;
mod tables;
mod transfer;

use super::tournaments as host;

pub use casual::{CasualMatch, CreatedMatch, JoinLink, NewMatch, create, delete, issue_token, list};
pub use change::{Changed, deadline_due};
pub use check::{check, repair};
pub use follow::Follower;
pub use history::{HistoryItem, history};
pub use play::{Resignation, make_move, resign};
pub use read::{MatchDetail, get, record, replay};
pub use remembered::Remembered;
pub use scorekeeping::{
    Confirmation, CountsEntry, ResultEntry, RoundEntry, SetEntry, SettlementEntry, Undo, confirm, enter_counts,
    enter_result, enter_round, enter_set, enter_settlement, undo,
};
pub use staff::{HandsEntry, LastSet, ModeSwitch, RealSeating, set_hands, set_last_set, set_seating, switch_mode};
pub use statistics::{StatisticsFilter, statistics};
pub use tables::{
    NewTable, Outcome, call_time, lock_outcomes, open_tables, outcomes, reseat_table, resign_entrant, void_tables,
};
pub use transfer::{MatchLog, export_logs, import_logs};
