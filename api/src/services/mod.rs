//! The use cases. Each authorizes, loads, decides and stores, and knows nothing of HTTP.

pub mod accounts;
pub mod bell;
pub mod check;
pub mod dominion;
pub mod feeds;
pub mod follow;
pub mod keys;
pub mod matches;
mod once;
mod paging;
mod patch;
mod precondition;
pub mod seatings;
pub mod solo;
pub mod tournaments;
mod uploads;
pub mod webhooks;

pub use once::{Done, Once};
pub use paging::{Page, Paging};
pub use precondition::IfMatch;

pub use crate::store::{members::Member, streams::Kind};
