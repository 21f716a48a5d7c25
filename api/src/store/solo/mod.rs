//! Queries for solo Dominion.

pub mod rules;
pub mod sessions;
