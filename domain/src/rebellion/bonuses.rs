//! What a row can earn, and the versions of the rules.
//!
//! A stored match is refereed again on every read, so an entry of [`Bonus::ALL`] never changes once it is released. A
//! new one goes at the end, with a `since` one higher than the last release's, which makes a new [`Ruleset`].

use serde::{Deserialize, Serialize};

use super::{
    Duel, Hand, ROUNDS,
    referee::{NOBLES_TO_STEAL, SCHOLARS_FOR_INSIGHT},
};
use crate::deck::Class;

/// Something that a row can earn.
#[derive(Debug, Clone, Copy, Serialize)]
#[non_exhaustive]
pub struct Bonus {
    /// Its name on the wire.
    pub name: &'static str,
    /// What it adds to the score. 0 for an effect, which only the statistics count.
    pub points: i16,
    /// The first ruleset that has it.
    pub since: Ruleset,
    #[serde(skip)]
    is_earned: fn(&Row) -> bool,
}

impl Bonus {
    /// In the order in which a stored [`Tally`](super::Tally) counts them.
    pub const ALL: &[Self] = &[
        Self::new("kings_streak", 0, 1, |row| {
            (1..row.len()).any(|at| row.won_with(at - 1, Class::King) && row.won_with(at, Class::King))
        }),
        Self::new("diligence", 4, 1, |row| row.played.citizen >= 4),
        Self::new("bookend", 5, 1, |row| {
            row.len() == usize::from(ROUNDS) && [0, row.len() - 1].iter().all(|&at| row.won_with(at, row.cards[0]))
        }),
        Self::new("diversity", 5, 1, |row| row.played.classes().count() == Class::ALL.len()),
        Self::new("card_addict", -5, 1, |row| Class::ALL.into_iter().any(|class| row.played[class] >= 5)),
        Self::new("exploitation", 0, 1, |row| usize::from(row.played.noble) >= NOBLES_TO_STEAL),
        Self::new("insight", 0, 1, |row| usize::from(row.played.scholar) >= SCHOLARS_FOR_INSIGHT),
    ];

    const fn new(name: &'static str, points: i16, since: u8, is_earned: fn(&Row) -> bool) -> Self {
        Self { name, points, since: Ruleset(since), is_earned }
    }

    pub(super) fn is_earned(&self, row: &Row) -> bool {
        self.since <= row.ruleset && (self.is_earned)(row)
    }
}

/// A version of the rules, from 1. A match that names none has the first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Ruleset(u8);

impl Ruleset {
    pub const FIRST: Self = Self(1);
    pub const LATEST: Self = Bonus::ALL[Bonus::ALL.len() - 1].since;

    /// Its bonuses that give or cost points.
    pub fn scoring(self) -> impl Iterator<Item = &'static Bonus> {
        Bonus::ALL.iter().filter(move |bonus| bonus.points != 0 && bonus.since <= self)
    }

    pub(super) fn is_first(&self) -> bool {
        *self == Self::FIRST
    }

    #[cfg(feature = "openapi")]
    pub(super) fn schema() -> utoipa::openapi::Object {
        utoipa::openapi::ObjectBuilder::new()
            .schema_type(utoipa::openapi::Type::Integer)
            .description(Some("The version of the rules. The first, 1, if left out."))
            .minimum(Some(Self::FIRST.0))
            .maximum(Some(Self::LATEST.0))
            .build()
    }
}

impl Default for Ruleset {
    fn default() -> Self {
        Self::FIRST
    }
}

impl TryFrom<u8> for Ruleset {
    type Error = String;

    fn try_from(number: u8) -> Result<Self, String> {
        let known = (Self::FIRST..=Self::LATEST).contains(&Self(number));
        known
            .then_some(Self(number))
            .ok_or_else(|| format!("there is no ruleset {number}; the latest is {}", Self::LATEST.0))
    }
}

/// A bonus that a row has earned.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct EarnedBonus {
    /// Such as `bookend`. A later ruleset may have more.
    pub name: &'static str,
    pub points: i16,
}

/// One player's cards of a set, or as many as have been played, against the left neighbour's.
pub struct Row<'a> {
    pub cards: &'a [Class],
    pub left: &'a [Class],
    /// How many of each class.
    played: Hand,
    ruleset: Ruleset,
}

impl<'a> Row<'a> {
    pub fn new(cards: &'a [Class], left: &'a [Class], ruleset: Ruleset) -> Self {
        let mut played = Hand::default();
        cards.iter().for_each(|&class| played[class] += 1);
        Self { cards, left, played, ruleset }
    }

    /// Those that give or cost points.
    pub fn bonuses(&self) -> impl Iterator<Item = EarnedBonus> {
        let earned = Bonus::ALL.iter().filter(|bonus| bonus.points != 0 && bonus.is_earned(self));
        earned.map(|bonus| EarnedBonus { name: bonus.name, points: bonus.points })
    }

    fn len(&self) -> usize {
        self.cards.len()
    }

    /// Rounds are counted from 0.
    fn won_with(&self, round: usize, class: Class) -> bool {
        self.cards[round] == class && Duel::between(class, self.left[round]) == Duel::Won
    }
}
