//! Everything that changes in a game. A person's game stores it, so a new field needs a default.

use serde::{Deserialize, Serialize};

use super::{
    luck::Luck,
    setup::Setup,
    zone::{Deck, PerCard, Zone},
};
use crate::{
    dominion::Ending,
    solo::{
        opponent::Markers,
        piles::{COPPER, Id, Set},
    },
};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct State {
    pub counts: Counts,
    pub now: ThisTurn,
    pub luck: Luck,
    pub deck: Deck,
    pub hand: Zone,
    pub discard: Zone,
    pub in_play: Zone,
    /// In play, and not to be discarded in this turn's clean-up.
    pub staying: Zone,
    /// Turned up by the card that is being resolved.
    pub revealed: Zone,
    /// Under Havens.
    pub set_aside: Zone,
    pub island: Zone,
    pub village_mat: Zone,
    /// Not cards, but an entry for each play of a Duration that has something left to do.
    pub due: Zone,
}

/// What is counted through a whole game.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Counts {
    pub turn: u32,
    pub extra_turn: bool,
    pub over: bool,
    pub ending: Option<Ending>,
    /// Stays set through an extra turn, until the steps have come.
    pub interaction_skipped: bool,
    pub supply: PerCard,
    /// The piles of `supply` that are not empty.
    pub stocked: Set,
    pub owned: PerCard,
    pub trash: PerCard,
    /// By the opponent, in either step.
    pub removed: PerCard,
    pub embargo_tokens: PerCard,
    pub markers: Markers,
    pub from_outside: u32,
    pub coin_tokens: u32,
    pub bonus_points: i32,
    pub attacks_suffered: u32,
}

/// What lapses in the clean-up.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct ThisTurn {
    pub actions: u32,
    pub buys: u32,
    pub coins: u32,
    pub discount: u32,
    pub copper_bonus: u32,
    pub actions_played: u32,
    pub played: Set,
    pub bought: Set,
    pub outpost: bool,
}

impl ThisTurn {
    /// The coins that a card gives as a Treasure.
    #[inline]
    pub fn worth(&self, setup: &Setup, card: Id) -> u32 {
        setup.coins[card] + if card == COPPER { self.copper_bonus } else { 0 }
    }
}

impl State {
    /// Every place but the deck.
    pub fn zones(&mut self) -> [&mut Zone; 8] {
        let Self { hand, discard, in_play, staying, revealed, set_aside, island, village_mat, .. } = self;
        [hand, discard, in_play, staying, revealed, set_aside, island, village_mat]
    }
}
