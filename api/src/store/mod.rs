//! Queries and the schema. Only this layer imports diesel.

pub mod accounts;
pub mod backup;
pub mod bell;
pub mod check;
mod connect;
pub mod credentials;
mod database;
pub mod dominion;
mod event;
pub mod idempotency;
pub mod jobs;
pub mod keys;
pub mod log;
pub mod matches;
pub mod members;
pub mod migrations;
pub mod notices;
mod prelude;
mod raw;
mod schema;
pub mod settings;
pub mod solo;
mod sql;
pub mod streams;
mod suitability;
pub mod tournaments;
mod transaction;
mod turns;
mod watchdog;
pub mod webhooks;

pub use connect::{Connection, with_environment};
pub use database::{Database, Pooled};
pub use sql::pipelined;
pub use transaction::Tx;
pub use turns::{Queues, Turn};
