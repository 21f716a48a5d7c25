//! The places where cards lie. Each has room for every card of a game, so that a turn allocates nothing.

use std::{
    fmt,
    ops::{Index, IndexMut},
};

use serde::{Deserialize, Serialize};

use super::luck::Stream;
use crate::solo::piles::{Id, MAX_IDS, Set};

/// More than the largest supply, the starting deck and the cards from outside the supply together.
const ROOM: usize = 2048;
/// A move of so few cards copies this many, which needs no loop.
const FEW: usize = 32;

/// Some cards, the last on top.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Vec<Id>", into = "Vec<Id>")]
pub(super) struct Zone {
    len: usize,
    cards: [Id; ROOM + FEW],
}

impl Zone {
    #[inline]
    pub fn cards(&self) -> &[Id] {
        &self.cards[..self.len()]
    }

    /// The remainder changes nothing, and spares every use a check of bounds.
    #[inline]
    pub fn len(&self) -> usize {
        self.len % ROOM
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn kinds(&self) -> Set {
        self.cards().iter().copied().collect()
    }

    pub fn count(&self, among: Set) -> u32 {
        self.cards().iter().map(|&card| u32::from(among.has(card))).sum()
    }

    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub fn push(&mut self, card: Id) {
        self.cards[self.len()] = card;
        self.len += 1;
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Id> {
        self.len = self.len.checked_sub(1)?;
        Some(self.cards[self.len()])
    }

    #[inline]
    fn take_at(&mut self, place: usize) -> Id {
        self.len -= 1;
        let last = self.cards[self.len()];
        std::mem::replace(&mut self.cards[place % ROOM], last)
    }

    /// Takes out a copy, if there is one. The order is not kept.
    #[inline]
    pub fn remove(&mut self, card: Id) -> bool {
        self.cards().iter().rposition(|&held| held == card).map(|place| self.take_at(place)).is_some()
    }

    #[inline]
    pub fn move_all(&mut self, to: &mut Self) {
        let end = to.len();
        if self.len <= FEW {
            to.cards[end..end + FEW].copy_from_slice(&self.cards[..FEW]);
        } else {
            to.cards[end..end + self.len()].copy_from_slice(self.cards());
        }
        to.len += std::mem::take(&mut self.len);
    }

    /// Writes each card to both zones and keeps it in one, since a branch on a shuffled card is often guessed wrong.
    #[inline]
    pub fn move_those(&mut self, mut goes: impl FnMut(Id) -> bool, to: &mut Self) {
        let (mut kept, mut end) = (0, to.len);
        for place in 0..self.len() {
            let card = self.cards[place];
            (self.cards[kept % ROOM], to.cards[end % ROOM]) = (card, card);
            let gone = usize::from(goes(card));
            (kept, end) = (kept + 1 - gone, end + gone);
        }
        (self.len, to.len) = (kept, end);
    }
}

impl Default for Zone {
    fn default() -> Self {
        Self { len: 0, cards: [0; ROOM + FEW] }
    }
}

impl From<Vec<Id>> for Zone {
    fn from(cards: Vec<Id>) -> Self {
        let mut zone = Self::default();
        cards.into_iter().for_each(|card| zone.push(card));
        zone
    }
}

impl From<Zone> for Vec<Id> {
    fn from(zone: Zone) -> Self {
        zone.cards().to_vec()
    }
}

impl fmt::Debug for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cards().fmt(f)
    }
}

/// The draw pile, shuffled lazily: only the cards that were seen have a place, and any other is as likely to be next.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Deck {
    cards: Zone,
    known_on_top: usize,
    known_at_bottom: bool,
}

impl Deck {
    #[inline]
    pub fn cards(&self) -> &Zone {
        &self.cards
    }

    pub fn known_top(&self) -> Option<Id> {
        self.cards.cards().last().copied().filter(|_| self.known_on_top > 0)
    }

    #[inline]
    pub fn clear(&mut self) {
        (self.cards.len, self.known_on_top, self.known_at_bottom) = (0, 0, false);
    }

    /// Only for an empty deck.
    #[inline]
    pub fn shuffle_in(&mut self, discard: &mut Zone) {
        discard.move_all(&mut self.cards);
    }

    pub fn move_all(&mut self, to: &mut Zone) {
        self.cards.move_all(to);
        self.clear();
    }

    #[inline]
    pub fn put_on_top(&mut self, card: Id) {
        self.cards.push(card);
        self.known_on_top += 1;
    }

    #[inline]
    pub fn take_top(&mut self, luck: &mut Stream) -> Option<Id> {
        let bottom = usize::from(self.known_at_bottom);
        if self.known_on_top == 0 && self.cards.len > bottom {
            return Some(self.cards.take_at(bottom + luck.below(self.cards.len - bottom)));
        }
        match self.known_on_top.checked_sub(1) {
            Some(left) => self.known_on_top = left,
            None => self.known_at_bottom = false,
        }
        self.cards.pop()
    }

    pub fn look_at_bottom(&mut self, luck: &mut Stream) -> Option<Id> {
        let unseen = self.cards.len() - self.known_on_top;
        if !self.known_at_bottom && unseen > 0 {
            self.cards.cards.swap(0, luck.below(unseen));
            self.known_at_bottom = true;
        }
        self.cards.cards().first().copied()
    }

    /// Only after looking at it.
    pub fn bottom_to_top(&mut self) {
        let len = self.cards.len();
        self.cards.cards[..len].rotate_left(1);
        self.known_on_top += usize::from(std::mem::take(&mut self.known_at_bottom));
    }
}

/// A number for each card of a game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<u32>", into = "Vec<u32>")]
pub(super) struct PerCard([u32; MAX_IDS]);

impl PerCard {
    pub fn all(&self) -> &[u32; MAX_IDS] {
        &self.0
    }
}

impl Default for PerCard {
    fn default() -> Self {
        Self([0; MAX_IDS])
    }
}

impl Index<Id> for PerCard {
    type Output = u32;

    #[inline]
    fn index(&self, card: Id) -> &u32 {
        &self.0[usize::from(card) % MAX_IDS]
    }
}

impl IndexMut<Id> for PerCard {
    #[inline]
    fn index_mut(&mut self, card: Id) -> &mut u32 {
        &mut self.0[usize::from(card) % MAX_IDS]
    }
}

impl From<Vec<u32>> for PerCard {
    fn from(numbers: Vec<u32>) -> Self {
        Self(std::array::from_fn(|card| numbers.get(card).copied().unwrap_or(0)))
    }
}

impl From<PerCard> for Vec<u32> {
    fn from(PerCard(numbers): PerCard) -> Self {
        numbers[..numbers.iter().rposition(|&number| number > 0).map_or(0, |last| last + 1)].to_vec()
    }
}
