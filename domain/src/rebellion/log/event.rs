//! What a match's log holds: inputs and random outcomes, never scores.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::Entry;
use crate::{
    deck::{Class, Seat},
    rebellion::{MatchOptions, Mode, Player},
    text::Reason,
};

/// One thing that happened in a match. The first event has version 1.
///
/// A `card` is null only where it is shown to someone from whom it is a secret.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum MatchEvent {
    /// The players, by seat, were dealt their cards.
    Opened { mode: Mode, options: MatchOptions, players: Vec<Player> },
    /// A card was sealed. The last of a round reveals them all.
    #[non_exhaustive]
    Sealed { set: u8, round: u8, seat: Seat, card: Option<Class>, stand_in: Option<StandIn> },
    /// Herald drew a card for the thief in `seat`.
    #[non_exhaustive]
    Stolen { set: u8, seat: Seat, card: Option<Class> },
    /// A player with the lowest score, or a rebellion's victim, gave up a card.
    #[non_exhaustive]
    Discarded { set: u8, seat: Seat, card: Option<Class>, stand_in: Option<StandIn> },
    /// A player resigned online, or was taken out of their tournament.
    #[non_exhaustive]
    Resigned { set: u8, seat: Seat },
    /// Something was written on the score sheet.
    #[non_exhaustive]
    Entered {
        entry: Entry,
        /// For a correction, the version of the latest event that it overrules.
        supersedes: Option<u32>,
        reason: Option<Reason>,
        /// The player who reported it, if it did not come from staff.
        reported_by: Option<Seat>,
        /// For a correction, those whose resignation it takes back.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        returned: Vec<Seat>,
    },
    /// The entry with the version `supersedes` was taken back.
    #[non_exhaustive]
    Undone { supersedes: u32, reason: Option<Reason> },
    /// A player's report was confirmed by the opponent in `seat`, or by staff.
    #[non_exhaustive]
    Confirmed { seat: Option<Seat> },
    /// The players, by seat, as they really sat. What was entered stays with the seats.
    #[non_exhaustive]
    Reseated { players: Vec<Player>, reason: Option<Reason> },
    /// The match ends with this set.
    #[non_exhaustive]
    TimeCalled { set: u8, reason: Option<Reason> },
    /// The rest of the match is kept in `counts` mode.
    #[non_exhaustive]
    SwitchedToCounts { reason: Reason },
    /// The match was called off.
    #[non_exhaustive]
    Voided { reason: Reason },
    /// A player was brought back into their tournament, and their resignation no longer stands.
    #[non_exhaustive]
    Returned { seat: Seat },
}

/// Why Herald made a player's move for them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StandIn {
    /// Their time ran out.
    Timeout,
    /// They have resigned.
    Resigned,
}

impl MatchEvent {
    /// Gives every entrant that the event names another id.
    pub fn map_entrants(&mut self, new_id: impl Fn(Uuid) -> Uuid) {
        if let Self::Opened { players, .. } | Self::Reseated { players, .. } = self {
            players.iter_mut().for_each(|player| player.entrant_id = new_id(player.entrant_id));
        }
    }

    /// The reason that was given for it.
    pub fn reason(&self) -> Option<&Reason> {
        match self {
            Self::Entered { reason, .. }
            | Self::Undone { reason, .. }
            | Self::Reseated { reason, .. }
            | Self::TimeCalled { reason, .. } => reason.as_ref(),
            Self::SwitchedToCounts { reason } | Self::Voided { reason } => Some(reason),
            _ => None,
        }
    }
}
