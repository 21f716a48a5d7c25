//! What the player may know of a game. A record stores it, so a new field needs a default.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Setup,
    state::State,
    zone::{PerCard, Zone},
};
use crate::{
    dominion::{Card, Ending, Playtest},
    solo,
};

/// One pile of the supply.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionSupplyPile))]
#[non_exhaustive]
pub struct SupplyPile {
    pub card: Card,
    pub left: u32,
    /// What it costs now.
    pub cost: u32,
    pub embargo_tokens: u32,
}

/// A game as its player sees it, without the order of the deck or of the markers.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionGameState))]
#[non_exhaustive]
pub struct View {
    /// The turn being played, or the last one once the game is over.
    pub turn: u32,
    /// Whether it is an Outpost's turn.
    pub extra_turn: bool,
    /// Null while the game goes on, and if it stopped at turn 1,000.
    pub ending: Option<Ending>,
    /// As it would be if the game ended now.
    pub score: i32,
    pub actions: u32,
    pub buys: u32,
    /// Without the Treasures that are still in the hand.
    pub coins: u32,
    /// With those Treasures.
    pub money: u32,
    pub hand: Vec<Card>,
    pub in_play: Vec<Card>,
    /// Turned up by the card that is being resolved.
    pub revealed: Vec<Card>,
    /// Under Havens.
    pub set_aside: Vec<Card>,
    pub island: Vec<Card>,
    pub village_mat: Vec<Card>,
    pub cards_in_deck: usize,
    pub cards_in_discard: usize,
    /// The seven basic piles, then the kingdom by cost and name.
    pub supply: Vec<SupplyPile>,
    /// All the player's cards, wherever they are.
    pub owned: BTreeMap<Card, u32>,
    pub trash: BTreeMap<Card, u32>,
    /// What the opponent took out of the supply, in either step.
    pub cards_removed: BTreeMap<Card, u32>,
    /// The two markers turned up last, newest first.
    pub last_markers: Vec<Card>,
    pub attacks_suffered: u32,
    pub bonus_points: i32,
    pub coin_tokens: u32,
}

impl View {
    pub(super) fn of(setup: &Setup, state: &State, score: i32) -> Self {
        let State { counts, now, .. } = state;
        let cards = |zone: &Zone| zone.cards().iter().map(|&card| setup.card(card)).collect::<Vec<_>>();
        let counted = |copies: &PerCard| {
            setup.ids().filter(|&card| copies[card] > 0).map(|card| (setup.card(card), copies[card])).collect()
        };
        let pile = |pile| SupplyPile {
            card: setup.card(pile),
            left: counts.supply[pile],
            cost: setup.cost[pile].saturating_sub(now.discount),
            embargo_tokens: counts.embargo_tokens[pile],
        };
        let mut hand = cards(&state.hand);
        hand.sort_by_key(|card| (!card.is("Action"), !card.is("Treasure"), *card));
        Self {
            turn: counts.turn,
            extra_turn: counts.extra_turn,
            ending: counts.ending,
            score,
            actions: now.actions,
            buys: now.buys,
            coins: now.coins,
            money: now.coins + state.hand.cards().iter().map(|&card| now.worth(setup, card)).sum::<u32>(),
            hand,
            in_play: [cards(&state.staying), cards(&state.in_play)].concat(),
            revealed: cards(&state.revealed),
            set_aside: cards(&state.set_aside),
            island: cards(&state.island),
            village_mat: cards(&state.village_mat),
            cards_in_deck: state.deck.cards().len(),
            cards_in_discard: state.discard.len(),
            supply: setup.opponent.piles.map(pile).collect(),
            owned: counted(&counts.owned),
            trash: counted(&counts.trash),
            cards_removed: counted(&counts.removed),
            last_markers: counts.markers.latest().map(|pile| setup.card(pile)).collect(),
            attacks_suffered: counts.attacks_suffered,
            bonus_points: counts.bonus_points,
            coin_tokens: counts.coin_tokens,
        }
    }

    /// The game so far, with its deck and counters.
    pub fn playtest(&self) -> Playtest {
        self.clone().counters().playtest(None)
    }

    /// What the companion counts of the same game.
    fn counters(self) -> solo::State {
        let pile = |&SupplyPile { card, left, embargo_tokens, .. }| solo::Pile {
            card,
            left: left.try_into().unwrap_or(u8::MAX),
            embargo_tokens,
        };
        solo::State {
            turn: self.turn,
            ending: self.ending,
            supply: self.supply.iter().map(pile).collect(),
            deck: self.owned,
            cards_removed: self.cards_removed,
            attacks_suffered: self.attacks_suffered,
            bonus_points: self.bonus_points,
            coin_tokens: self.coin_tokens,
            ..solo::State::default()
        }
    }
}
