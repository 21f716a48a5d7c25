//! Use cases for dominion.
