//! Someone in a tournament. Names are kept elsewhere, so that they can be erased.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{MAX_LISTED, Refusal, refusal::within, settings::MAX_TABLES};
use crate::{rebellion::Bot, text::Name, texts::english};

const MAX_LABELS: usize = 4;

/// An entrant, without a name.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = EntrantRecord))]
#[non_exhaustive]
pub struct Entrant {
    pub id: Uuid,
    /// The place in entry order, from 1. It never changes, and tells namesakes apart.
    pub number: u32,
    /// Drawn from the tournament's seed, as the last tie-break. The lower lot ranks higher.
    pub lot: u32,
    pub status: EntrantStatus,
    pub bot: Option<Bot>,
    pub details: EntrantDetails,
}

/// Whether an entrant takes part.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EntrantStatus {
    Active,
    /// On the waiting list.
    Waiting,
    Dropped,
    Disqualified,
}

/// What staff can change about an entrant at any time.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct EntrantDetails {
    pub checked_in: bool,
    /// 1 is the strongest. Entrants without one follow in entry order.
    pub seed: Option<u32>,
    /// The number of the table that this entrant stays at.
    pub fixed_table: Option<u16>,
    /// Entrants who share a label, such as a club, are seated apart where possible.
    pub keep_apart: Vec<Name>,
}

/// Someone about to be entered.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct NewEntrant {
    pub id: Uuid,
    pub bot: Option<Bot>,
    pub details: EntrantDetails,
}

impl NewEntrant {
    /// A person with no seed and no wishes.
    pub fn with_id(id: Uuid) -> Self {
        Self { id, bot: None, details: EntrantDetails::default() }
    }
}

impl Entrant {
    /// Sorts the strongest seed first.
    pub(super) fn seeding_key(&self) -> (u32, u32) {
        (self.details.seed.unwrap_or(u32::MAX), self.number)
    }
}

impl EntrantStatus {
    /// The name on the wire.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Active => "active",
            Self::Waiting => "waiting",
            Self::Dropped => "dropped",
            Self::Disqualified => "disqualified",
        }
    }
}

impl EntrantDetails {
    pub(super) fn validate(&self) -> Result<(), Refusal> {
        within("/seed", self.seed.map(|seed| seed as usize), 1..=MAX_LISTED)?;
        within("/fixed_table", self.fixed_table, 1..=MAX_TABLES)?;
        if self.keep_apart.len() > MAX_LABELS {
            return Err(Refusal::invalid("/keep_apart", english!("refusal.tournament.labels", most = MAX_LABELS)));
        }
        Ok(())
    }
}
