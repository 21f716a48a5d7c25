//! Use cases for Palace Bell.
//!
//! What people decide (joining, starting, calls, overrulings) is an ordinary command on any instance. What the clock
//! decides (flips and verdicts) happens in `live`, on the one instance that holds the game's lease.

mod create;
mod follow;
mod game;
mod invitations;
pub mod live;
mod log;
mod players;
mod progress;
mod read;
mod refusal;
mod results;
mod stateless;
mod tables;
mod verdicts;

pub use self::{
    create::{NewBellGame, create},
    follow::{BellChange, follow},
    game::BellGame,
    invitations::{BellJoin, join, preview},
    live::run,
    players::{BellAdmission, BellSeatAccess, NewBellBot, add_bot, issue_token, remove_player},
    progress::{BellEnding, change_options, delete, end, start},
    read::{BellGameFilter, dossier, get, list, record, stats},
    results::{closing_due, confirm, enter_result},
    stateless::{ServerTime, judge, replay, time},
    tables::PalaceBell,
    verdicts::{BellCallRequest, BellOverrule, VerdictFilter, call, overrule, verdict, verdict_version, verdicts},
};
pub use crate::store::bell::games::BellGameSummary;
