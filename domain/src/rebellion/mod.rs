//! Jester's Rebellion.
