//! Queries for bell.
