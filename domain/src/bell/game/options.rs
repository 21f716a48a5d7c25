//! What a host chooses when making a game.

use serde::{Deserialize, Serialize};

use crate::{
    bell::{
        Invalid, Terms, Timing,
        timing::{DEFAULT_CAP_MS, MAX_CAP_MS},
    },
    texts::english,
};

/// Who holds the cards. `dealt`: Herald. `physical`: the players, whose phones are only bells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellCards))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cards {
    Dealt,
    Physical,
}

/// Who flips. `turns`: each player, within a time limit. `paced`: Herald.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellFlips))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Flips {
    Turns,
    Paced,
}

/// How quick and how careful a bot is. Mean reaction: `easy` 1,050 ms, `normal` 800 ms, `hard` 570 ms.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellBotLevel))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BotLevel {
    Easy,
    Normal,
    Hard,
}

/// How a game is played. Every field has a default.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellOptions))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    pub cards: Cards,
    /// Unless given, `reaction` for dealt cards and `shared_clock` for physical ones.
    pub timing: Option<Timing>,
    pub flips: Flips,
    /// Under `turns`: how long a player has before Herald flips for them.
    #[cfg_attr(feature = "openapi", schema(minimum = 200, maximum = 60_000))]
    pub turn_limit_ms: u16,
    /// Under `paced`: the time from one flip to the next. An open contest holds the next card back.
    #[cfg_attr(feature = "openapi", schema(minimum = 200, maximum = 60_000))]
    pub pace_ms: u16,
    /// How long players have to ring a card. The time that a ring may be on its way is added.
    #[cfg_attr(feature = "openapi", schema(minimum = 200, maximum = 60_000))]
    pub ring_window_ms: u16,
    /// The pause after a ring is judged, before the next card.
    #[cfg_attr(feature = "openapi", schema(maximum = 60_000))]
    pub verdict_pause_ms: u16,
    /// The pause before the first card, and before the next one when the players come back to a game.
    #[cfg_attr(feature = "openapi", schema(maximum = 60_000))]
    pub countdown_ms: u16,
    /// The longest round trip that is allowed for in full. Raise it for players on other continents.
    #[cfg_attr(feature = "openapi", schema(maximum = 320))]
    pub cap_ms: u16,
    /// Whether views show the table's sum during play.
    pub show_sum: bool,
    /// Whether the card that empties a pile can still be rung.
    pub last_card_rings: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            cards: Cards::Dealt,
            timing: None,
            flips: Flips::Turns,
            turn_limit_ms: 5000,
            pace_ms: 2500,
            ring_window_ms: 1500,
            verdict_pause_ms: 1200,
            countdown_ms: 3000,
            cap_ms: DEFAULT_CAP_MS,
            show_sum: false,
            last_card_rings: false,
        }
    }
}

impl Options {
    /// Checks the limits and fills in the timing.
    pub fn checked(self) -> Result<Self, Invalid> {
        for (field, value, range) in [
            ("turn_limit_ms", self.turn_limit_ms, 200..=60_000),
            ("pace_ms", self.pace_ms, 200..=60_000),
            ("ring_window_ms", self.ring_window_ms, 200..=60_000),
            ("verdict_pause_ms", self.verdict_pause_ms, 0..=60_000),
            ("countdown_ms", self.countdown_ms, 0..=60_000),
            ("cap_ms", self.cap_ms, 0..=MAX_CAP_MS),
        ] {
            Invalid::unless_within(field, value, range)?;
        }
        if self.cards == Cards::Physical && self.timing == Some(Timing::Reaction) {
            return Err(Invalid::at("/timing", english!("refusal.bell.timing")));
        }
        Ok(Self { timing: Some(self.terms().timing), ..self })
    }

    pub(in crate::bell) fn terms(self) -> Terms {
        let usual = match self.cards {
            Cards::Dealt => Timing::Reaction,
            Cards::Physical => Timing::SharedClock,
        };
        Terms { timing: self.timing.unwrap_or(usual), cap_ms: self.cap_ms }
    }
}
