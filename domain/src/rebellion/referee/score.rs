//! Duels, and the points of a row.

use std::ops::RangeInclusive;

use serde::Serialize;

use crate::{
    deck::Class,
    rebellion::{Ruleset, bonuses::Row},
};

/// How many Nobles in a row earn a steal.
pub const NOBLES_TO_STEAL: usize = 3;
/// Which Scholar of a row gives the insight.
pub const SCHOLARS_FOR_INSIGHT: usize = 3;

/// No score of a set lies outside these.
pub fn possible_scores(ruleset: Ruleset) -> RangeInclusive<i16> {
    // The first rules allow a card addict without a win, and seven King wins.
    let later = ruleset.scoring().filter(|bonus| bonus.since > Ruleset::FIRST);
    later.fold(-5..=3279, |scores, bonus| scores.start() + bonus.points.min(0)..=scores.end() + bonus.points.max(0))
}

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
    /// The bonuses of later rulesets, together. The seat's `bonuses` names each.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub others: Option<i16>,
}

impl Score {
    pub(crate) fn of(row: &Row) -> Self {
        let mut score = Self { wins: Self::by_round(row.cards, row.left).sum(), ..Self::default() };
        for bonus in row.bonuses() {
            *match bonus.name {
                "diligence" => &mut score.diligence,
                "bookend" => &mut score.bookend,
                "diversity" => &mut score.diversity,
                "card_addict" => &mut score.card_addict,
                _ => score.others.get_or_insert(0),
            } += bonus.points;
        }
        score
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

    pub(crate) fn total(row: &Row) -> i16 {
        Self::by_round(row.cards, row.left).chain(row.bonuses().map(|bonus| bonus.points)).sum()
    }
}
