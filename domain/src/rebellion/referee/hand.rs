//! A hand, and what is known of one.

use std::ops::{Index, IndexMut};

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use crate::deck::Class;

/// How many cards there are of each class.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Hand {
    #[cfg_attr(feature = "openapi", schema(maximum = 255))]
    pub king: u8,
    #[cfg_attr(feature = "openapi", schema(maximum = 255))]
    pub noble: u8,
    #[cfg_attr(feature = "openapi", schema(maximum = 255))]
    pub scholar: u8,
    #[cfg_attr(feature = "openapi", schema(maximum = 255))]
    pub citizen: u8,
    #[cfg_attr(feature = "openapi", schema(maximum = 255))]
    pub jester: u8,
}

impl Hand {
    /// What each player starts with.
    pub const DEALT: Self = Self { king: 4, noble: 4, scholar: 4, citizen: 4, jester: 4 };

    /// How many cards there are in all.
    pub(crate) fn size(self) -> u16 {
        self.counts().into_iter().map(u16::from).sum()
    }

    /// The classes of which there is at least one card, best rank first.
    pub(crate) fn classes(self) -> impl Iterator<Item = Class> {
        Class::ALL.into_iter().filter(move |&class| self[class] > 0)
    }

    /// One of the cards, each as likely as any other.
    pub(crate) fn pick(self, rng: &mut (impl Rng + ?Sized)) -> Option<Class> {
        let size = self.size();
        if size == 0 {
            return None;
        }
        let (card, mut passed) = (rng.random_range(0..size), 0);
        let classes_passed = self.counts().into_iter().filter(|&count| {
            passed += u16::from(count);
            passed <= card
        });
        Class::ALL.get(classes_passed.count()).copied()
    }

    fn counts(self) -> [u8; 5] {
        [self.king, self.noble, self.scholar, self.citizen, self.jester]
    }

    fn from_fn(count: impl FnMut(Class) -> u8) -> Self {
        let [king, noble, scholar, citizen, jester] = Class::ALL.map(count);
        Self { king, noble, scholar, citizen, jester }
    }
}

impl Index<Class> for Hand {
    type Output = u8;

    fn index(&self, class: Class) -> &u8 {
        [&self.king, &self.noble, &self.scholar, &self.citizen, &self.jester][class as usize]
    }
}

impl IndexMut<Class> for Hand {
    fn index_mut(&mut self, class: Class) -> &mut u8 {
        match class {
            Class::King => &mut self.king,
            Class::Noble => &mut self.noble,
            Class::Scholar => &mut self.scholar,
            Class::Citizen => &mut self.citizen,
            Class::Jester => &mut self.jester,
        }
    }
}

/// What the referee knows of a hand when steals and discards may come without their class.
///
/// The hand is some `size` cards out of `named` and `unnamed` together. With every class entered, that is `named`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Holding {
    named: Hand,
    /// Cards gained without a class.
    unnamed: u8,
    /// The classes that those could be, a bit each.
    unnamed_classes: u8,
    size: u8,
}

impl Holding {
    /// A hand that is known in full. It must fit in the deck.
    pub fn exactly(hand: Hand) -> Self {
        Self { named: hand, size: u8::try_from(hand.size()).unwrap_or(u8::MAX), ..Self::default() }
    }

    /// A hand of which only the size is known.
    pub fn counted(size: u8) -> Self {
        Self { named: Hand::default(), unnamed: size, unnamed_classes: 0b11111, size }
    }

    pub(crate) fn size(&self) -> u8 {
        self.size
    }

    /// The cards whose class is on record: the hand itself, if it is known in full.
    pub fn named(&self) -> Hand {
        self.named
    }

    pub fn exact(&self) -> Option<Hand> {
        Some(self.at_most()).filter(|most| most.size() == u16::from(self.size))
    }

    /// The most cards of each class that the hand can have.
    pub fn at_most(&self) -> Hand {
        Hand::from_fn(|class| (self.named[class] + self.unnamed_of(class)).min(self.size))
    }

    pub fn may_hold(&self, class: Class) -> bool {
        self.named[class] > 0 || self.unnamed_of(class) > 0
    }

    pub fn add(&mut self, class: Class) {
        self.named[class] += 1;
        self.size += 1;
    }

    pub fn merge(&mut self, other: Self) {
        self.named = Hand::from_fn(|class| self.named[class] + other.named[class]);
        self.unnamed += other.unnamed;
        self.unnamed_classes |= other.unnamed_classes;
        self.size += other.size;
    }

    /// Removes a card that the hand [may hold](Self::may_hold).
    pub fn remove(&mut self, class: Class) {
        // Spending a named card first keeps every possibility open: an unnamed one can still be that class later.
        if self.named[class] > 0 {
            self.named[class] -= 1;
        } else {
            self.unnamed -= 1;
        }
        self.shrink();
    }

    /// Takes one card out of a hand that is not empty, and returns what is known of it.
    pub fn take(&mut self, class: Option<Class>) -> Option<Self> {
        let mut card = Self::default();
        let most = self.at_most();
        let only_class = most.classes().next().filter(|_| most.classes().count() == 1);
        match class.or(only_class) {
            Some(class) if !self.may_hold(class) => return None,
            Some(class) => {
                self.remove(class);
                card.add(class);
            }
            None => {
                card = Self { unnamed_classes: most.classes().map(|class| 1 << class as u8).sum(), ..Self::counted(1) };
                self.shrink();
            }
        }
        Some(card)
    }

    /// One of the hands that this could be.
    pub fn sample(&self, rng: &mut impl Rng) -> Hand {
        let mut hand = self.named;
        let candidates = Hand::from_fn(|class| self.unnamed_classes >> class as u8 & 1);
        for class in (0..self.unnamed).filter_map(|_| candidates.pick(rng)) {
            hand[class] += 1;
        }
        while hand.size() > u16::from(self.size)
            && let Some(class) = hand.pick(rng)
        {
            hand[class] -= 1;
        }
        hand
    }

    fn unnamed_of(&self, class: Class) -> u8 {
        self.unnamed * (self.unnamed_classes >> class as u8 & 1)
    }

    fn shrink(&mut self) {
        self.size -= 1;
        self.named = Hand::from_fn(|class| self.named[class].min(self.size));
        self.unnamed = self.unnamed.min(self.size);
        if self.unnamed == 0 {
            self.unnamed_classes = 0;
        }
    }
}
