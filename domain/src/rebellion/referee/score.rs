//! Duels, and the points of a row.

use serde::Serialize;

use super::Hand;
use crate::{deck::Class, rebellion::ROUNDS};

/// How many Nobles in a row earn a steal.
pub const NOBLES_TO_STEAL: usize = 3;
/// Which Scholar of a row gives the insight.
pub const SCHOLARS_FOR_INSIGHT: usize = 3;
/// The lowest and the highest score of a set: a card addict without a win, and seven King wins.
pub const SCORES: std::ops::RangeInclusive<i16> = -5..=3279;

/// How a card did against the left neighbour's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Duel {
    Won,
    Lost,
    Drawn,
}

impl Duel {
    /// The better rank wins, except that a Jester beats a King.
    pub(crate) fn between(card: Class, left: Class) -> Self {
        use Duel::{Drawn as D, Lost as L, Won as W};
        const BY_RANK: [[Duel; 5]; 5] =
            [[D, W, W, W, L], [L, D, W, W, W], [L, L, D, W, W], [L, L, L, D, W], [W, L, L, L, D]];
        BY_RANK[card as usize][left as usize]
    }
}

/// A set's score, item by item. The items add up to the score.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SetScore))]
#[non_exhaustive]
pub struct Score {
    /// The points of every won round, with each King win at its place in a streak: 3, 9, 27 and so on.
    pub wins: i16,
    /// 4 for four or more Citizens.
    pub diligence: i16,
    /// 5 for winning rounds 1 and 7 with the same class.
    pub bookend: i16,
    /// 5 for all five classes.
    pub diversity: i16,
    /// −5 for five or more of one class.
    pub card_addict: i16,
}

impl Score {
    /// Scores a row, or as much of it as has been played, against the left neighbour's.
    pub(crate) fn of(row: &[Class], left: &[Class]) -> Self {
        let mut played = Hand::default();
        row.iter().for_each(|&class| played[class] += 1);
        let won = |round: usize| Duel::between(row[round], left[round]) == Duel::Won;
        let last = usize::from(ROUNDS) - 1;
        Self {
            wins: Self::by_round(row, left).sum(),
            diligence: 4 * i16::from(played.citizen >= 4),
            bookend: 5 * i16::from(row.len() > last && row[0] == row[last] && won(0) && won(last)),
            diversity: 5 * i16::from(played.classes().count() == Class::ALL.len()),
            card_addict: -5 * i16::from(Class::ALL.into_iter().any(|class| played[class] >= 5)),
        }
    }

    /// What each round adds to `wins`.
    pub(crate) fn by_round<'a>(row: &'a [Class], left: &'a [Class]) -> impl Iterator<Item = i16> + 'a {
        let mut streak = 1;
        row.iter().zip(left).map(move |(&card, &left)| {
            let won = Duel::between(card, left) == Duel::Won;
            streak = if won && card == Class::King { streak * 3 } else { 1 };
            if streak > 1 { streak } else { i16::from(won) * i16::from(card.points()) }
        })
    }

    pub(crate) fn total(self) -> i16 {
        self.wins + self.diligence + self.bookend + self.diversity + self.card_addict
    }
}
