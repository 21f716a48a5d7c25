//! End-to-end tests: real HTTP on a real port, and a PostgreSQL database for each test.

#![allow(clippy::unwrap_used, reason = "a helper that cannot go on should fail its test")]

mod accounts;
mod architecture;
mod bell;
mod clients;
mod command;
mod dominion;
mod faults;
mod files;
mod limits;
mod matches;
mod operating;
mod recovery;
mod requests;
mod seatings;
mod solo;
mod spec;
mod support;
mod texts;
mod tournaments;
