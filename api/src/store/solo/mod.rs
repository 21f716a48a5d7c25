//! Queries for solo.
