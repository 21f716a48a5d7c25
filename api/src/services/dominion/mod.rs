//! Use cases for Dominion: playtests, their import and export, the formula, and studies.

mod access;
pub mod cards;
pub mod check;
mod events;
pub mod export;
mod filter;
mod fingerprint;
pub mod import;
mod kingdoms;
pub mod lab;
mod labels;
pub mod leaderboard;
mod log;
pub mod playtests;
pub mod plots;
pub mod publications;
pub mod rating;
pub mod studies;

pub use self::{
    events::StudyEvent,
    filter::{InStudy, PlaytestFilter},
    lab::formula,
    labels::labels,
    log::{log_playtest, log_within},
    playtests::PlaytestView,
};
