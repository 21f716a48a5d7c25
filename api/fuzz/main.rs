//! Feeds Herald's readers of users' files whatever libFuzzer makes up. `scripts/fuzz` runs it.
//!
//! The readers are compiled into this crate, so that they alone are instrumented.

#![no_main]

#[allow(dead_code, unused_imports)]
#[path = "../src/files/mod.rs"]
mod files;
#[path = "../src/files/tests/properties.rs"]
mod properties;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| properties::hold_for(bytes));
