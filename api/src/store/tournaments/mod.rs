//! What tournaments keep beside their logs.

pub mod claims;
pub mod entrants;
pub mod players;
pub mod rows;
pub mod seats;
