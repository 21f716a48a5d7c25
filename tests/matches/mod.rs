//! Tests of matches.
