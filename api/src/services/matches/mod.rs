//! Use cases for matches of Jester's Rebellion, in a tournament or casual.

mod casual;
mod change;
mod follow;
mod history;
mod play;
mod read;
mod scorekeeping;
mod staff;
mod statistics;

pub use casual::{CasualMatch, CreatedMatch, JoinLink, MatchFilter, NewMatch, create, delete, issue_token, list};
pub use change::{Changed, deadline_due};
pub use follow::follow;
pub use history::{HistoryItem, history};
pub use play::{Resignation, make_move, resign};
pub use read::{MatchDetail, get, get_labelled, is_online, record, replay, rights};
pub use scorekeeping::{
    Confirmation, CountsEntry, NoShows, ResultEntry, RoundEntry, SetEntry, SettlementEntry, Undo, confirm,
    counts_by_seat, enter_counts, enter_result, enter_round, enter_set, enter_settlement, set_no_shows, undo,
};
pub use staff::{HandsEntry, LastSet, ModeSwitch, RealSeating, set_hands, set_last_set, set_seating, switch_mode};
pub use statistics::{StatisticsFilter, statistics};
