//! What a game's log holds.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{BotLevel, Options};
use crate::{
    bell::{Ranking, TimedRing},
    deck::{Class, Seat},
    text::Reason,
};

/// One fact about a game. No event holds a card that is still face down.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    Created {
        options: Options,
    },
    OptionsChanged {
        options: Options,
    },
    Joined {
        player: Uuid,
        bot: Option<BotLevel>,
    },
    Left {
        player: Uuid,
    },
    Started,
    Flipped {
        card: Class,
    },
    /// The open contest closed.
    Judged {
        ranking: Ranking,
    },
    /// The open contest was lost with the instance that timed it.
    Voided,
    RangLate {
        contest: u32,
        ring: TimedRing,
    },
    Called {
        contest: u32,
        call: Call,
    },
    Overruled {
        contest: u32,
        overruling: Overruling,
    },
    /// The host stopped the game. At a physical table, `cards` is what each seat had won.
    Ended {
        cards: Option<Vec<u8>>,
    },
}

/// What the players at a physical table say of a ring. An `accident` counts for nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellCall))]
#[serde(rename_all = "snake_case")]
pub enum Call {
    Due,
    NotDue,
    Accident,
}

/// A host's change to a verdict.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellOverruling))]
pub struct Overruling {
    /// The seat that is now first, if that changed.
    pub first: Option<Seat>,
    /// What the players' call is now, if that changed.
    pub call: Option<Call>,
    pub reason: Reason,
    /// The host's player id if they used their seat token, and otherwise their account id.
    pub by: Option<Uuid>,
    pub at: DateTime<Utc>,
}
