//! Queries for tournaments.
