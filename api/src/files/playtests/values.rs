//! A text or a number that is held to its bounds.

use std::{ops::RangeInclusive, str::FromStr};

use herald_domain::text::BadText;

use super::{Fault, excerpt};

pub(super) fn text<T: FromStr<Err = BadText>>(written: &str) -> Result<T, Fault> {
    written.parse().map_err(|error| Fault::invalid(format!("In \"{}\", {error}.", excerpt(written))))
}

pub(super) fn within(value: i64, range: RangeInclusive<i32>) -> Result<i32, Fault> {
    let accepted = i32::try_from(value).ok().filter(|value| range.contains(value));
    accepted.ok_or_else(|| Fault::invalid(format!("{value} is not between {} and {}.", range.start(), range.end())))
}
