//! Jester's Rebellion as a kind of log, and as a game for tournaments. Its use cases are in `matches`.

mod log;
pub mod refusal;
mod tables;
mod transfer;

pub use self::{
    log::{MatchLog, NewRow, insert},
    tables::Rebellion,
    transfer::ArchivedMatch,
};
