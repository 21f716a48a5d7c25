//! Use cases for solo.
