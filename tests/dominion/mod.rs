//! Tests of dominion.
