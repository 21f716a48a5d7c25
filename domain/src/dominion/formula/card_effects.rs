//! What each kingdom card does to the rating, shrunk towards nothing by empirical Bayes.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{
    Coefficients, Formula, Game, Interval, Model,
    statistics::{Sample, t_95},
};
use crate::dominion::Card;

/// A card is ranked once this many games had it, and as many did not.
const GAMES_TO_RANK: usize = 5;
/// However much the cards seem to differ, each estimate is weighed against this many games that showed no effect.
const LEAST_PRIOR_GAMES: f64 = 5.0;

/// One card's effect.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct CardEffect {
    pub card: Card,
    /// 1 for the card that lifts the rating most. Null until five games had the card and five did not.
    pub rank: Option<usize>,
    /// Games whose kingdom had it.
    pub games: usize,
    /// The best guess at what it adds to the rating: `raw_effect`, shrunk the more the less is known.
    pub effect: f64,
    /// The mean rating with it, less the mean rating without it.
    pub raw_effect: f64,
    pub raw_interval: Interval,
}

/// The effects of the cards that were in some kingdoms and not in others.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct CardEffects {
    /// The model that rates the games. Null when there are too few games to fit one.
    pub model: Option<Model>,
    pub coefficients: Option<Coefficients>,
    /// Games with a recorded kingdom. The others say nothing about cards.
    pub games: usize,
    /// The ranked cards, best first, then the unranked ones.
    pub cards: Vec<CardEffect>,
}

impl CardEffects {
    /// Takes each game with the piles of its kingdom. Only the catalogue's cards are reported.
    pub fn of<'a>(formula: Option<Formula>, games: impl IntoIterator<Item = (Game, &'a [Card])>) -> Self {
        let games: Vec<_> = games.into_iter().filter(|(_, kingdom)| !kingdom.is_empty()).collect();
        let rated =
            games.iter().filter_map(|&(game, kingdom)| Some((formula?.rating(game.score, game.turns), kingdom)));
        Self {
            model: formula.map(|formula| formula.model),
            coefficients: formula.map(|formula| formula.coefficients),
            games: games.len(),
            cards: effects_on(rated),
        }
    }
}

/// The effects on any figure that goes with a kingdom.
pub(crate) fn effects_on<'a>(ratings: impl Iterator<Item = (f64, &'a [Card])>) -> Vec<CardEffect> {
    let (mut all, mut count) = (Sample::default(), 0);
    let mut by_card = BTreeMap::<_, (usize, f64)>::new();
    for (rating, kingdom) in ratings {
        count += 1;
        all.add(rating);
        for &card in kingdom {
            let (games, sum) = by_card.entry(card).or_default();
            (*games, *sum) = (*games + 1, *sum + rating);
        }
    }
    let noise = all.variance().unwrap_or(0.0);
    let t = t_95(all.count - 1.0);
    // Each raw effect with its precision, in games: its variance is `noise / weight`.
    let estimate = |(card, (games, sum)): (Card, (usize, f64))| {
        let (with, without) = (games as f64, all.count - games as f64);
        let raw_effect = (sum / with - all.mean) * all.count / without;
        let weight = with * without / all.count;
        let raw_interval = Interval::around(raw_effect, t * (noise / weight).sqrt());
        (CardEffect { card, rank: None, games, effect: 0.0, raw_effect, raw_interval }, weight)
    };
    let estimates = by_card.into_iter().filter(|&(_, (games, _))| games < count).map(estimate).collect();
    ranked(shrunk(estimates, noise), count)
}

/// The variance between cards is what their raw effects show beyond noise (the method of moments).
fn shrunk(mut estimates: Vec<(CardEffect, f64)>, noise: f64) -> Vec<(CardEffect, f64)> {
    let excess: f64 = estimates.iter().map(|(card, weight)| weight * card.raw_effect.powi(2) - noise).sum();
    let between = (excess / estimates.iter().map(|(_, weight)| weight).sum::<f64>()).min(noise / LEAST_PRIOR_GAMES);
    if between > 0.0 {
        for (card, weight) in &mut estimates {
            card.effect = card.raw_effect * between / (between + noise / *weight);
        }
    }
    estimates
}

fn ranked(mut estimates: Vec<(CardEffect, f64)>, games: usize) -> Vec<CardEffect> {
    let is_known = |card: &CardEffect| card.games.min(games - card.games) >= GAMES_TO_RANK;
    // Where every effect has shrunk to nothing, the order is the one they had just before.
    estimates.sort_by(|(one, u), (other, v)| {
        (is_known(other).cmp(&is_known(one)))
            .then(other.effect.total_cmp(&one.effect))
            .then((other.raw_effect * v).total_cmp(&(one.raw_effect * u)))
    });
    let rank = |(rank, (card, _))| CardEffect { rank: is_known(&card).then_some(rank), ..card };
    (1..).zip(estimates).map(rank).collect()
}
