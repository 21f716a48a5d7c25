//! Players that Herald brings along.

mod simulation;
mod strong;

use rand::Rng;
use serde::{Deserialize, Serialize};
pub use simulation::{Simulation, play_at_random};

use super::{Hand, MatchView};
use crate::deck::Class;

/// A player that Herald plays. It knows only what a person in its seat would.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Bot {
    /// Plays any card of its hand, each as likely as another.
    Random,
    /// Counts cards, samples the hidden hands, and plays the rest of the set out for each card that it could choose.
    Strong,
}

impl Bot {
    /// The name on the wire.
    pub const fn name(self) -> &'static str {
        ["random", "strong"][self as usize]
    }

    /// The card to seal or discard, given the bot's own hand and, if it cares to look, its own view.
    pub(super) fn choose(self, hand: Hand, view: impl FnOnce() -> MatchView, rng: &mut dyn Rng) -> Option<Class> {
        match self {
            Self::Random => hand.pick(rng),
            Self::Strong => strong::choose(&view(), rng),
        }
    }
}
