//! What a game's log holds.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{BotLevel, Options, TableEvent};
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
    #[non_exhaustive]
    OptionsChanged {
        options: Options,
    },
    #[non_exhaustive]
    Joined {
        player: Uuid,
        bot: Option<BotLevel>,
    },
    #[non_exhaustive]
    Left {
        player: Uuid,
    },
    Started,
    #[non_exhaustive]
    Flipped {
        card: Class,
    },
    /// The open contest closed.
    #[non_exhaustive]
    Judged {
        ranking: Ranking,
    },
    /// The open contest was lost with the instance that timed it.
    Voided,
    #[non_exhaustive]
    RangLate {
        contest: u32,
        ring: TimedRing,
    },
    #[non_exhaustive]
    Called {
        contest: u32,
        call: Call,
    },
    #[non_exhaustive]
    Overruled {
        contest: u32,
        overruling: Overruling,
    },
    /// The host stopped the game. At a physical table, `cards` is what each seat had won, and a later one corrects it.
    #[non_exhaustive]
    Ended {
        cards: Option<Vec<u8>>,
    },
    /// Only in a game that is a table of a tournament.
    Table(TableEvent),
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
    /// The host, if they used their seat token.
    pub player_id: Option<Uuid>,
    /// The host, if they used their account.
    pub account_id: Option<Uuid>,
    pub at: DateTime<Utc>,
}
