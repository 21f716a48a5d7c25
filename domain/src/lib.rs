//! The rules and mathematics behind Herald.
//!
//! Nothing here does I/O or reads a clock: time and chance come in as arguments.
//!
//! A type that is `#[non_exhaustive]` may grow. Make one with its constructor, `Default` or serde, and set its fields.
//! The versions of `chrono`, `rand`, `rand_chacha`, `serde`, `utoipa` and `uuid` are part of this crate's interface.

pub mod bell;
pub mod deck;
pub mod dominion;
pub mod engine;
pub mod par;
pub mod rebellion;
pub mod season;
pub mod seating;
pub mod solo;
pub mod text;
pub mod texts;
pub mod tournament;
