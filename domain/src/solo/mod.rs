//! The solo opponent.
