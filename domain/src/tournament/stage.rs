//! The stages that a tournament chains.

use serde::{Deserialize, Serialize};

use super::{Refusal, clock::MAX_MINUTES, refusal::within};
use crate::{
    bell,
    rebellion::{MatchOptions, Mode},
    seating::{MAX_PLAYERS, MAX_ROUNDS},
    texts::english,
};

const DEFAULT_TABLE_SIZE: u8 = 4;

/// How a stage seats its rounds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StageKind {
    /// Everyone at one table, for one match.
    SingleTable,
    /// Planned ahead, to meet as many different people as possible.
    Mixer,
    /// Seated by standings, avoiding rematches.
    Swiss,
    /// Snake-seeded tables, round after round, down to a final table.
    Knockout,
}

impl StageKind {
    /// Whether the stage has a set number of rounds and ranks by the points from all of them.
    pub const fn is_league(self) -> bool {
        matches!(self, Self::Mixer | Self::Swiss)
    }
}

/// One stage. A `single_table` or a `knockout` can only be the last.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Stage {
    pub kind: StageKind,
    /// How many rounds a `mixer` or `swiss` stage plays. Required for those, refused for the others.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 30))]
    pub rounds: Option<u8>,
    /// The preferred number of seats at a table; 4 by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(minimum = 2, maximum = 6))]
    pub table_size: Option<u8>,
    /// For a `mixer` or `swiss`: how many go on to the next stage, everyone by default.
    /// For a `knockout`: how many of each table go on, half of `table_size` by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 2048))]
    pub advance: Option<u16>,
    /// How results come in; the tournament's `mode` by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mode: Option<Mode>,
    /// The options of every match of Rebellion in the stage, such as fewer sets.
    #[serde(default)]
    pub options: MatchOptions,
    /// The options of every Bell game in the stage. `mode` says who holds the cards, whatever `cards` is here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bell_options: Option<bell::Options>,
    /// Starts the round clock with this many minutes whenever a round is seated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 527_040))]
    pub round_minutes: Option<u32>,
}

impl Stage {
    /// A stage with every default. A league still needs its `rounds`.
    pub fn new(kind: StageKind) -> Self {
        let options = MatchOptions::default();
        Self {
            kind,
            rounds: None,
            table_size: None,
            advance: None,
            mode: None,
            options,
            bell_options: None,
            round_minutes: None,
        }
    }

    pub(super) fn preferred_size(&self) -> usize {
        self.table_size.unwrap_or(DEFAULT_TABLE_SIZE).into()
    }

    /// How many go on: from the whole of a league, or from each table of a knockout.
    pub(super) fn places(&self) -> usize {
        let default = if self.kind.is_league() { MAX_PLAYERS } else { self.preferred_size() / 2 };
        self.advance.map_or(default, usize::from)
    }

    pub(super) fn validate(&self, next: Option<&Self>, max_seats: usize) -> Result<(), Refusal> {
        within("/table_size", self.table_size, 2..=6)?;
        within("/round_minutes", self.round_minutes, 1..=MAX_MINUTES)?;
        if !self.kind.is_league() {
            if next.is_some() {
                return Err(Refusal::invalid("/kind", english!("refusal.stage.must_be_last")));
            }
            if self.rounds.is_some() {
                return Err(Refusal::invalid("/rounds", english!("refusal.stage.no_rounds")));
            }
        }
        match self.kind {
            StageKind::SingleTable if self.advance.is_some() => {
                Err(Refusal::invalid("/advance", english!("refusal.stage.no_advance")))
            }
            StageKind::SingleTable => Ok(()),
            StageKind::Knockout => within("/advance", self.places(), 1..=self.preferred_size() - 1),
            StageKind::Mixer | StageKind::Swiss => {
                let rounds =
                    self.rounds.ok_or_else(|| Refusal::invalid("/rounds", english!("refusal.stage.needs_rounds")))?;
                within("/rounds", usize::from(rounds), 1..=MAX_ROUNDS)?;
                if next.is_some_and(|next| next.kind == StageKind::SingleTable) && self.places() > max_seats {
                    let cause = english!("refusal.stage.advance", most = max_seats);
                    return Err(Refusal::invalid("/advance", cause));
                }
                within("/advance", self.places(), 2..=MAX_PLAYERS)
            }
        }
    }
}
