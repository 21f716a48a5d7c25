//! The state of a solo game.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Act, Happening, Refusal, Rules,
    opponent::{Markers, Opponent},
    piles,
};
use crate::dominion::{COUNTS, Card, CardCounts, Checker, Ending, Playtest, SCORES, TURNS};

/// One pile of the supply.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SoloPile))]
#[non_exhaustive]
pub struct Pile {
    pub card: Card,
    pub left: u8,
    pub embargo_tokens: u32,
}

/// Everything that is counted in a solo game.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SoloState))]
#[non_exhaustive]
pub struct State {
    /// The turn being played, or the last one once the game is over.
    pub turn: u32,
    /// How the game ended, or null while it goes on.
    pub ending: Option<Ending>,
    /// The seven basic piles, then the kingdom.
    pub supply: Vec<Pile>,
    /// The player's cards, as far as gains and trashing were reported.
    pub deck: BTreeMap<Card, u32>,
    /// What the opponent took out of the supply, in either step.
    pub cards_removed: BTreeMap<Card, u32>,
    /// Attack cards that hit.
    pub attacks_suffered: u32,
    pub bonus_points: i32,
    pub coin_tokens: u32,
    /// How many `swindled` moves Herald is waiting for. They lapse when the turn ends.
    pub swindles_open: u32,
    /// Whether step 2 is skipped after this turn.
    pub interaction_skipped: bool,
}

/// A solo game in progress.
#[derive(Debug, Clone)]
pub struct Game<'a> {
    pub(super) rules: &'a Rules,
    pub(super) seed: u64,
    pub(super) state: State,
    /// The supply's cards, by pile.
    pub(super) cards: Vec<Card>,
    pub(super) opponent: Arc<Opponent<&'a Act>>,
    pub(super) markers: Markers,
    /// The rolls and draws made during this turn.
    pub(super) chances: u32,
}

impl<'a> Game<'a> {
    /// Sets up the supply and the starting deck. The seed decides every marker and every roll.
    pub fn new(rules: &'a Rules, kingdom: &[Card], seed: u64) -> Result<Self, Refusal> {
        rules.check().map_err(|_| Refusal::UnsoundRules)?;
        Self::under_sound_rules(rules, kingdom, seed)
    }

    pub(super) fn under_sound_rules(rules: &'a Rules, kingdom: &[Card], seed: u64) -> Result<Self, Refusal> {
        let cards = piles::supply(rules, kingdom)?;
        let supply = cards.iter().map(|&card| Pile { card, left: rules.size_of(card), embargo_tokens: 0 }).collect();
        let deck = [(Card::COPPER, 7), (Card::ESTATE, 3)].into();
        let state = State { turn: 1, supply, deck, ..State::default() };
        let opponent = Arc::new(Opponent::new(rules, &cards, |_, _, act| act));
        Ok(Self { rules, seed, state, cards, markers: Markers::new(opponent.piles), opponent, chances: 0 })
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub(super) fn pile(&self, card: Card) -> Option<Pile> {
        self.state.supply.iter().copied().find(|pile| pile.card == card)
    }

    pub(super) fn in_stock(&self, card: Card) -> bool {
        self.pile(card).is_some_and(|pile| pile.left > 0)
    }

    pub(super) fn empty_piles(&self) -> usize {
        self.state.supply.iter().filter(|pile| pile.left == 0).count()
    }

    fn change_pile(&mut self, card: Card, change: impl FnMut(&mut Pile)) {
        self.state.supply.iter_mut().filter(|pile| pile.card == card).for_each(change);
    }

    fn lose(&mut self, card: Card) {
        self.state.deck.entry(card).and_modify(|copies| *copies -= 1);
        self.state.deck.retain(|_, copies| *copies > 0);
    }

    /// Changes the state, in play and in replay alike.
    pub(super) fn apply(&mut self, happening: &Happening) {
        match *happening {
            Happening::Turned { ref markers } => {
                self.markers.begin_draw(&self.opponent);
                for marker in markers.iter().filter_map(|&marker| piles::id_of(&self.cards, marker)) {
                    self.markers.turn_up(&self.opponent, marker);
                    self.chances += 1;
                }
            }
            Happening::Rolled { .. } => self.chances += 1,
            Happening::Removed { card } | Happening::Taken { card } => {
                self.change_pile(card, |pile| pile.left = pile.left.saturating_sub(1));
                *self.state.cards_removed.entry(card).or_default() += 1;
            }
            Happening::Hit { card } => self.state.attacks_suffered += u32::from(card.is("Attack")),
            Happening::Gained { card, outside_supply } => {
                self.change_pile(card, |pile| pile.left = pile.left.saturating_sub(u8::from(!outside_supply)));
                *self.state.deck.entry(card).or_default() += 1;
            }
            Happening::Trashed { card } => self.lose(card),
            Happening::Returned { card } => {
                self.change_pile(card, |pile| pile.left = pile.left.saturating_add(1));
                self.lose(card);
            }
            Happening::Embargoed { pile } => self.change_pile(pile, |pile| pile.embargo_tokens += 1),
            Happening::SwindleAsked => self.state.swindles_open += 1,
            Happening::Swindled { card } => {
                self.state.swindles_open = self.state.swindles_open.saturating_sub(1);
                self.lose(card);
            }
            Happening::InteractionSkipped => self.state.interaction_skipped = true,
            Happening::CoinToken => self.state.coin_tokens += 1,
            Happening::Bonus { points } => {
                let total = self.state.bonus_points.saturating_add(points);
                self.state.bonus_points = total.clamp(*SCORES.start(), *SCORES.end());
            }
            Happening::TurnEnded { .. } => self.state.swindles_open = 0,
            Happening::TurnBegan { turn } => {
                (self.state.turn, self.state.interaction_skipped, self.chances) = (turn, false, 0);
            }
            Happening::Ended { ending, turns } => (self.state.ending, self.state.turn) = (Some(ending), turns),
            Happening::Nothing
            | Happening::Blocked { .. }
            | Happening::Played { .. }
            | Happening::Ordinary { .. }
            | Happening::Said { .. }
            | Happening::SoldOut { .. }
            | Happening::Offered { .. } => {}
        }
    }

    /// The game so far as a playtest, scored from `deck`, or else from the deck as it was reported.
    pub fn playtest(&self, deck: Option<CardCounts>) -> Playtest {
        self.state.playtest(deck)
    }
}

impl State {
    pub(crate) fn playtest(&self, deck: Option<CardCounts>) -> Playtest {
        let count = |count: u32| i32::try_from(count).unwrap_or(i32::MAX).min(*COUNTS.end());
        let counts = |cards: &BTreeMap<Card, u32>| cards.iter().map(|(&card, &n)| (card.into(), count(n))).collect();
        let mut playtest = Playtest::new(0, count(self.turn).min(*TURNS.end()));
        let kingdom = self.supply.iter().map(|pile| pile.card).filter(|card| card.is_kingdom());
        playtest.kingdom = kingdom.map(Into::into).collect();
        playtest.deck = deck.unwrap_or_else(|| counts(&self.deck));
        playtest.bonus_points = self.bonus_points;
        playtest.ending = self.ending;
        playtest.coin_tokens = (self.coin_tokens > 0).then(|| count(self.coin_tokens));
        playtest.attacks_suffered = Some(count(self.attacks_suffered));
        playtest.provinces_lost = Some(count(self.cards_removed.get(&Card::PROVINCE).copied().unwrap_or(0)));
        playtest.cards_removed = counts(&self.cards_removed);
        let points = Checker::default().check(playtest.clone(), None).deck_points.unwrap_or(self.bonus_points.into());
        playtest.score = i32::try_from(points).unwrap_or(i32::MAX).clamp(*SCORES.start(), *SCORES.end());
        playtest
    }
}
