//! The rules and mathematics behind Herald.
//!
//! Nothing here does I/O or reads a clock: time and chance come in as arguments.

pub mod bell;
pub mod deck;
pub mod dominion;
pub mod rebellion;
pub mod seating;
pub mod solo;
pub mod text;
pub mod tournament;
