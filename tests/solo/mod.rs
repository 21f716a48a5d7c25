//! Tests of solo.
