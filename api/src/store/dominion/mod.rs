//! Queries for dominion.
