//! Queries for Palace Bell.

pub mod games;
pub mod leases;
pub mod players;
