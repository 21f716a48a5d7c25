//! Tests of seatings.
