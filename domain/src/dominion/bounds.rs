//! The bounds of a playtest's fields, checked as they are read.

use std::ops::RangeInclusive;

use chrono::{DateTime, Datelike, NaiveDate, NaiveTime, SubsecRound, Utc};
use serde::{Deserialize, Deserializer, de::Error};

use super::CardCounts;
use crate::{text::Name, texts::english};

/// What a score, or bonus points, may be.
pub const SCORES: RangeInclusive<i32> = -1_000..=10_000;
/// How many turns a game may have.
pub const TURNS: RangeInclusive<i32> = 1..=1_000;
/// What a counter, or the number of copies of a card, may be.
pub const COUNTS: RangeInclusive<i32> = 0..=1_000;
/// The most piles that a kingdom may list.
pub const MAX_KINGDOM: usize = 30;
/// The most different cards that a deck may list.
pub const MAX_DECK_NAMES: usize = 100;

fn within<E: Error>(value: i64, range: RangeInclusive<i32>) -> Result<i32, E> {
    let accepted = i32::try_from(value).ok().filter(|value| range.contains(value));
    accepted.ok_or_else(|| E::custom(english!("refusal.between", value, low = range.start(), high = range.end())))
}

pub(super) fn score<'de, D: Deserializer<'de>>(input: D) -> Result<i32, D::Error> {
    within(i64::deserialize(input)?, SCORES)
}

pub(super) fn turns<'de, D: Deserializer<'de>>(input: D) -> Result<i32, D::Error> {
    within(i64::deserialize(input)?, TURNS)
}

pub(super) fn counter<'de, D: Deserializer<'de>>(input: D) -> Result<Option<i32>, D::Error> {
    Option::<i64>::deserialize(input)?.map(|value| within(value, COUNTS)).transpose()
}

pub(super) fn kingdom<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Name>, D::Error> {
    let piles = Option::<Vec<Name>>::deserialize(input)?.unwrap_or_default();
    if piles.len() > MAX_KINGDOM {
        return Err(D::Error::custom(english!("refusal.kingdom.too_large", most = MAX_KINGDOM)));
    }
    Ok(piles)
}

pub(super) fn card_counts<'de, D: Deserializer<'de>>(input: D) -> Result<CardCounts, D::Error> {
    let counts = Option::<CardCounts>::deserialize(input)?.unwrap_or_default();
    if counts.len() > MAX_DECK_NAMES {
        return Err(D::Error::custom(english!("refusal.deck.too_large", most = MAX_DECK_NAMES)));
    }
    for (name, &copies) in &counts {
        within::<D::Error>(copies.into(), COUNTS).map_err(|error| D::Error::custom(format!("{name}: {error}")))?;
    }
    Ok(counts)
}

/// An RFC 3339 time, or a date alone, which is midnight in UTC. Kept to the second.
pub(super) fn moment<'de, D: Deserializer<'de>>(input: D) -> Result<Option<DateTime<Utc>>, D::Error> {
    let Some(text) = Option::<Name>::deserialize(input)? else { return Ok(None) };
    let moment = DateTime::parse_from_rfc3339(&text)
        .map(|time| time.to_utc().trunc_subsecs(0))
        .or_else(|_| text.parse::<NaiveDate>().map(|day| day.and_time(NaiveTime::MIN).and_utc()));
    match moment {
        Ok(moment) if (1900..=9999).contains(&moment.year()) => Ok(Some(moment)),
        _ => Err(D::Error::custom(english!("refusal.moment"))),
    }
}
