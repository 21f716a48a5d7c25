//! What is fixed when a match opens.

use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer, Serialize, de};
use uuid::Uuid;

use super::{Bot, Ruleset, SETS};
use crate::texts::english;

/// How a table's result comes in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = MatchMode))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mode {
    /// Each player seals their own cards, and Herald keeps the secrets.
    Online,
    /// A scorekeeper enters every round of a physical game.
    #[default]
    Cards,
    /// A scorekeeper enters card counts after each set, or only the final result.
    Counts,
}

impl Mode {
    /// The name on the wire.
    pub const fn name(self) -> &'static str {
        ["online", "cards", "counts"][self as usize]
    }
}

/// What a player's third Scholar of a set shows them of their left neighbour.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Insight {
    /// The card that the neighbour seals in the next round.
    #[default]
    NextCard,
    /// The neighbour's hand at that moment.
    Hand,
}

/// The choices that the rules leave to the organizer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MatchOptions {
    /// How many sets are played.
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 5))]
    #[serde(deserialize_with = "set_number")]
    pub sets: u8,
    pub insight: Insight,
    /// Online, how long a player has for each move before Herald makes one for them. No limit if left out.
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 86400))]
    #[serde(deserialize_with = "move_seconds")]
    pub move_seconds: Option<u32>,
    /// The first round has no time limit while someone has yet to play, so that it waits for everyone to arrive.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub untimed_first_round: bool,
    /// A player whose time has run out this many times in a row resigns at the next. Never, if left out.
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 40))]
    #[serde(deserialize_with = "timeouts", skip_serializing_if = "Option::is_none")]
    pub resign_after_timeouts: Option<u8>,
    #[serde(skip_serializing_if = "Ruleset::is_first")]
    #[cfg_attr(feature = "openapi", schema(schema_with = Ruleset::schema))]
    pub ruleset: Ruleset,
}

impl Default for MatchOptions {
    fn default() -> Self {
        Self {
            sets: SETS,
            insight: Insight::default(),
            move_seconds: None,
            untimed_first_round: false,
            resign_after_timeouts: None,
            ruleset: Ruleset::FIRST,
        }
    }
}

/// Whoever has a seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = MatchPlayer))]
#[serde(deny_unknown_fields)]
pub struct Player {
    pub entrant_id: Uuid,
    /// The bot that makes this seat's moves online.
    pub bot: Option<Bot>,
}

/// How far a match has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum MatchStatus {
    InProgress,
    Finished,
    /// Called off: it has no placings and takes no more entries.
    Void,
}

impl MatchStatus {
    /// The name on the wire.
    pub const fn name(self) -> &'static str {
        ["in_progress", "finished", "void"][self as usize]
    }
}

pub(super) fn set_number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    within(u8::deserialize(deserializer)?, 1..=SETS)
}

fn move_seconds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u32>, D::Error> {
    Option::deserialize(deserializer)?.map(|seconds| within(seconds, 1..=86_400)).transpose()
}

fn timeouts<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u8>, D::Error> {
    Option::deserialize(deserializer)?.map(|count| within(count, 1..=40)).transpose()
}

fn within<T: PartialOrd + std::fmt::Display, E: de::Error>(value: T, range: RangeInclusive<T>) -> Result<T, E> {
    if range.contains(&value) {
        Ok(value)
    } else {
        Err(E::custom(english!("refusal.out_of_range", value, low = range.start(), high = range.end())))
    }
}
