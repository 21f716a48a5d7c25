//! Queries for matches.
