//! A game's piles as small numbers, and sets of them as bits.

use std::ops::{BitAnd, BitOr, Sub};

use serde::{Deserialize, Serialize};

use super::{Refusal, Rules};
use crate::dominion::Card;

/// A card's place in one game's list of cards, which begins with the supply.
pub type Id = u8;
pub const MAX_IDS: usize = 64;

pub const BASIC: [Card; 7] =
    [Card::COPPER, Card::SILVER, Card::GOLD, Card::ESTATE, Card::DUCHY, Card::PROVINCE, Card::CURSE];
pub const COPPER: Id = 0;
pub const SILVER: Id = 1;
pub const GOLD: Id = 2;
pub const ESTATE: Id = 3;
pub const DUCHY: Id = 4;
pub const PROVINCE: Id = 5;
pub const CURSE: Id = 6;

/// The seven basic piles, then the kingdom.
pub fn supply(rules: &Rules, kingdom: &[Card]) -> Result<Vec<Card>, Refusal> {
    if kingdom.len() != usize::from(rules.kingdom_piles) {
        return Err(Refusal::KingdomSize { wanted: rules.kingdom_piles, given: kingdom.len() });
    }
    for (index, &card) in kingdom.iter().enumerate() {
        if !card.is_kingdom() || kingdom[..index].contains(&card) {
            return Err(Refusal::BadPile(card));
        }
    }
    Ok([&BASIC, kingdom].concat())
}

pub fn id_of(cards: &[Card], card: Card) -> Option<Id> {
    (0..).zip(cards).find(|&(_, &listed)| listed == card).map(|(id, _)| id)
}

/// Some ids. It iterates from the lowest.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Set(u64);

impl Set {
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn only(id: Id) -> Self {
        Self(1_u64.wrapping_shl(id.into()))
    }

    pub fn of(cards: &[Card], wanted: impl Fn(Card) -> bool) -> Self {
        (0..).zip(cards).filter(|&(_, &card)| wanted(card)).map(|(id, _)| id).collect()
    }

    #[inline]
    pub fn has(self, id: Id) -> bool {
        !(self & Self::only(id)).is_empty()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub fn first(mut self) -> Option<Id> {
        self.next()
    }

    #[inline]
    pub fn add(&mut self, id: Id) {
        *self = *self | Self::only(id);
    }

    #[inline]
    pub fn remove(&mut self, id: Id) {
        *self = *self - Self::only(id);
    }
}

impl Iterator for Set {
    type Item = Id;

    #[inline]
    fn next(&mut self) -> Option<Id> {
        let lowest = std::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Id::try_from(lowest).ok()
    }
}

impl FromIterator<Id> for Set {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Id>>(ids: I) -> Self {
        ids.into_iter().fold(Self::NONE, |set, id| set | Self::only(id))
    }
}

impl BitAnd for Set {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Set {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Set {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
