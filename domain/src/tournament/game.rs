//! The game at a tournament's tables.

use serde::{Deserialize, Serialize};

use super::{Refusal, Room, Settings, Stage, refusal::within};
use crate::{bell::Cards, texts::english};

/// The game that a tournament plays: Jester's Rebellion or Palace Bell.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = TournamentGame))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum GameKind {
    #[default]
    Rebellion,
    Bell,
}

impl GameKind {
    /// The name on the wire.
    pub const fn name(self) -> &'static str {
        ["rebellion", "bell"][self as usize]
    }

    /// Whether it is the game of a tournament that names none.
    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }

    /// The room as this game can use it. Any box seats five at the Bell.
    pub(super) fn in_room(self, room: Room) -> Room {
        Room { basic_boxes: room.basic_boxes || self == Self::Bell, ..room }
    }

    pub(super) fn validate(self, stage: &Stage) -> Result<(), Refusal> {
        match (self, stage.bell_options) {
            (Self::Rebellion, None) => Ok(()),
            (Self::Rebellion, Some(_)) => {
                Err(Refusal::invalid("/bell_options", english!("refusal.stage.bell_options")))
            }
            (Self::Bell, options) => {
                within("/table_size", stage.table_size, 2..=5)?;
                // The mode says who holds the cards.
                let mut options = options.unwrap_or_default();
                options.cards = Cards::Dealt;
                let checked = options.checked().map(drop);
                checked
                    .map_err(|cause| Refusal::invalid(format!("/bell_options{}", cause.pointer()), cause.to_string()))
            }
        }
    }
}

impl Settings {
    pub(super) fn usable_room(&self) -> Room {
        self.game.in_room(self.room)
    }
}
