//! The use cases. Each authorizes, loads, decides and stores, and knows nothing of HTTP.

pub mod accounts;
pub mod bell;
pub mod bots;
pub mod check;
pub mod dominion;
pub mod dominion_games;
pub mod feeds;
mod findings;
mod games;
pub mod identify;
pub mod keys;
pub mod matches;
mod members;
pub mod namesakes;
mod paging;
mod patch;
pub mod players;
mod precondition;
mod prelude;
pub mod quotas;
mod rebellion;
pub mod retention;
pub mod roles;
pub mod seasons;
pub mod seatings;
pub mod solo;
pub mod table_results;
mod time_zones;
pub mod tournaments;
mod uploads;
pub mod webhooks;

pub use paging::{Page, Paging, all_pages};
pub use precondition::{IfMatch, Versioned};

pub use crate::{
    store::{members::Member, streams::Kind},
    streams::{Done, Once},
};
