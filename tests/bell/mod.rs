//! Tests of bell.
