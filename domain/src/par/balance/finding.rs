//! What one kingdom shows under one rule version, once its strategies are found.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::scale::{Manner, Pace, formulas};
use crate::{
    dominion::{Card, Ending, formula::Formula},
    engine::{Setup, Strategy},
    par::trial::{Candidate, Trial},
    solo::{Effect, Rules},
};

const GAMES: usize = 4_000;

/// One of the strategies that were found for a kingdom.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionBalanceExample))]
#[non_exhaustive]
pub struct Example {
    /// It was sought for the best score less so many points a turn. Null for the one that makes par.
    pub turn_cost: Option<f64>,
    pub manner: Manner,
    pub score: f64,
    pub turns: f64,
    pub strategy: Strategy,
    /// Its buy list, an entry at a time.
    pub words: Vec<crate::solo::Message>,
}

/// All but `paces` and `winners` is about the strategy that makes par.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Finding {
    pub kingdom: Vec<Card>,
    /// Of each strategy, with par's first.
    pub paces: Vec<Pace>,
    /// For each of the formulas, the strategy with the best mean rating.
    pub winners: Vec<usize>,
    pub bought: Vec<Card>,
    pub provinces_lost: f64,
    pub ended_on_piles: f64,
    pub attacks_suffered: f64,
    /// The share of its points a turn that all Attacks take, and that each does. None without an Attack.
    pub attack_cost: Option<f64>,
    pub attack_costs: BTreeMap<Card, f64>,
}

/// A strategy's games, added up.
#[derive(Default)]
struct Sums {
    games: u32,
    /// By their turns: how many games, and their scores together.
    by_turns: BTreeMap<u32, (f64, f64)>,
    provinces_lost: f64,
    ended_on_piles: f64,
    attacks_suffered: f64,
}

impl Sums {
    fn of(strategy: &Strategy, mut trial: Trial) -> Self {
        let mut sums = Self::default();
        trial.play_each(strategy, 0, GAMES, |game| {
            let (games, scores) = sums.by_turns.entry(game.turns).or_default();
            (*games, *scores) = (*games + 1.0, *scores + f64::from(game.score));
            sums.games += 1;
            sums.provinces_lost += f64::from(game.provinces_lost);
            sums.ended_on_piles += f64::from(game.ending == Some(Ending::Piles));
            sums.attacks_suffered += f64::from(game.attacks_suffered);
        });
        sums
    }

    /// `of` is given the mean score of the games of one length, and that length.
    fn mean(&self, of: impl Fn(f64, f64) -> f64) -> f64 {
        let sum = self.by_turns.iter().map(|(&turns, &(games, scores))| games * of(scores / games, turns.into()));
        sum.sum::<f64>() / f64::from(self.games)
    }

    fn pace(&self) -> Pace {
        Pace { score: self.mean(|score, _| score), turns: self.mean(|_, turns| turns) }
    }
}

impl Finding {
    /// Plays the strategies on the same new luck, each for about `allowance`.
    pub fn of(rules: &Rules, setup: &Setup, strategies: &[Strategy], seed: u64, allowance: u64) -> Self {
        let all: Vec<_> = strategies.iter().map(|it| Sums::of(it, Trial::new(setup, seed, allowance))).collect();
        let winner = |formula: Formula| {
            let ratings = all.iter().map(|sums| sums.mean(|score, turns| formula.rate(score, turns))).enumerate();
            ratings.reduce(|best, next| if next.1 > best.1 { next } else { best }).map_or(0, |(place, _)| place)
        };
        let (par, games, kingdom) = (&all[0], f64::from(all[0].games), setup.kingdom());
        let cost_of = |attacks: &[Card]| {
            let harmless = Setup::new(&without(rules, kingdom, attacks), kingdom).ok()?;
            let mut spared = Candidate::new(strategies[0].clone());
            Trial::new(&harmless, seed, 2 * allowance).play(&mut spared, par.games as usize);
            let spared = spared.points_per_turn();
            (spared > 0.0).then(|| 1.0 - par.pace().points_per_turn() / spared)
        };
        let attacks: Vec<_> = kingdom.iter().copied().filter(|card| card.is("Attack")).collect();
        let attack_costs: BTreeMap<_, _> = attacks.iter().filter_map(|&card| Some((card, cost_of(&[card])?))).collect();
        let is_bought = |card: &Card| strategies[0].buy.iter().any(|buy| buy.card == *card);
        Self {
            kingdom: kingdom.to_vec(),
            paces: all.iter().map(Sums::pace).collect(),
            winners: formulas().map(winner).collect(),
            bought: kingdom.iter().copied().filter(is_bought).collect(),
            provinces_lost: par.provinces_lost / games,
            ended_on_piles: par.ended_on_piles / games,
            attacks_suffered: par.attacks_suffered / games,
            attack_cost: if attacks.len() > 1 { cost_of(&attacks) } else { attack_costs.values().next().copied() },
            attack_costs,
        }
    }

    pub fn par(&self) -> f64 {
        self.paces[0].points_per_turn()
    }
}

/// The rules in which the opponent plays these cards as often as before, to no effect.
fn without(rules: &Rules, kingdom: &[Card], attacks: &[Card]) -> Rules {
    let mut rules = rules.clone();
    rules.opponent_plays.retain(|card, _| kingdom.contains(card));
    rules.opponent_plays.extend(attacks.iter().map(|&card| (card, Effect::default())));
    rules
}
