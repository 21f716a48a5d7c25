//! The record of one solo game.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::bounds;
use crate::text::{Name, Notes};

/// Copies by card name. A name need not be in the catalogue.
pub type CardCounts = BTreeMap<Name, i32>;

/// How a game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = PlaytestEnding))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// The Provinces ran out.
    Provinces,
    /// Three piles ran out.
    Piles,
}

/// One solo game. Only the score and the turns are required.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Playtest {
    /// Victory points at the end, bonus points included.
    #[serde(deserialize_with = "bounds::score")]
    #[cfg_attr(feature = "openapi", schema(minimum = -1000, maximum = 10_000, example = 41))]
    pub score: i32,
    /// How many turns the player took.
    #[serde(deserialize_with = "bounds::turns")]
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 1000, example = 18))]
    pub turns: i32,
    /// The rule version, such as `SR091121b`.
    pub rules: Option<Name>,
    /// The kingdom's piles, by name.
    #[serde(default, deserialize_with = "bounds::kingdom")]
    #[cfg_attr(feature = "openapi", schema(max_items = 30))]
    pub kingdom: Vec<Name>,
    /// The deck at the end: up to 100 names, each with 0 to 1,000 copies. Empty when it was not recorded.
    #[serde(default, deserialize_with = "bounds::card_counts")]
    #[cfg_attr(feature = "openapi", schema(value_type = BTreeMap<String, u32>))]
    pub deck: CardCounts,
    /// Points that are not on cards, such as those from Embargo tokens.
    #[serde(default, deserialize_with = "bounds::score")]
    #[cfg_attr(feature = "openapi", schema(minimum = -1000, maximum = 10_000))]
    pub bonus_points: i32,
    /// Who played.
    pub player: Option<Name>,
    /// When, to the second. A date alone is read as midnight in UTC.
    #[serde(default, deserialize_with = "bounds::moment")]
    pub played_at: Option<DateTime<Utc>>,
    /// A label to filter by, such as `Big money`.
    pub strategy: Option<Name>,
    pub ending: Option<Ending>,
    /// Coin tokens held at the end.
    #[serde(default, deserialize_with = "bounds::counter")]
    #[cfg_attr(feature = "openapi", schema(minimum = 0, maximum = 1000))]
    pub coin_tokens: Option<i32>,
    /// Attacks that hit the player.
    #[serde(default, deserialize_with = "bounds::counter")]
    #[cfg_attr(feature = "openapi", schema(minimum = 0, maximum = 1000))]
    pub attacks_suffered: Option<i32>,
    /// Provinces that the fake deck removed.
    #[serde(default, deserialize_with = "bounds::counter")]
    #[cfg_attr(feature = "openapi", schema(minimum = 0, maximum = 1000))]
    pub provinces_lost: Option<i32>,
    /// Everything that the fake deck removed, in the form of `deck`.
    #[serde(default, deserialize_with = "bounds::card_counts")]
    #[cfg_attr(feature = "openapi", schema(value_type = BTreeMap<String, u32>))]
    pub cards_removed: CardCounts,
    /// Keeps the game out of fits and leaderboards, unless they ask for it.
    #[serde(default)]
    pub misplayed: bool,
    pub notes: Option<Notes>,
}

impl Playtest {
    /// A game of which nothing else is known.
    pub fn new(score: i32, turns: i32) -> Self {
        Self {
            score,
            turns,
            rules: None,
            kingdom: Vec::new(),
            deck: CardCounts::new(),
            bonus_points: 0,
            player: None,
            played_at: None,
            strategy: None,
            ending: None,
            coin_tokens: None,
            attacks_suffered: None,
            provinces_lost: None,
            cards_removed: CardCounts::new(),
            misplayed: false,
            notes: None,
        }
    }
}

/// The eight games that the designer recorded in 2009, oldest first.
pub fn designer_games() -> Vec<Playtest> {
    serde_json::from_str(include_str!("../../data/dominion/designer-games.json")).expect("the games are well formed")
}
