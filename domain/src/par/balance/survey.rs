//! The work behind a balance report: kingdom after kingdom, five searches under each version.

use serde::{Deserialize, Serialize};

use super::{
    BalanceReport,
    finding::{Example, Finding},
};
use crate::{
    dominion::Card,
    engine::{Buy, Invalid, Setup, Strategy, kingdom_cards},
    par::{
        ideas,
        search::{Found, Search, derived},
    },
    solo::Rules,
};

/// The plain turns for one kingdom under one version, unless the budget is too small for `FEWEST_KINGDOMS`.
const KINGDOM: u64 = 8_000_000;
const FEWEST_KINGDOMS: u64 = 12;
/// Of those, the percentage for par, for each other search, and for each strategy's last games.
const SHARES: [u64; 3] = [56, 9, 1];
/// What a turn costs in the other searches, as multiples of par: from stalling to rushing.
const TURN_COSTS: [f64; 4] = [0.0, 0.45, 1.7, 3.5];

/// A balance report under way.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Survey {
    seed: u64,
    kingdoms: u64,
    budget_each: u64,
    /// Kingdom by kingdom, and within that version by version.
    findings: Vec<Finding>,
    /// For each version, the strategies of its first kingdom.
    examples: Vec<Vec<Example>>,
    /// On the kingdom in hand.
    found: Vec<Found>,
    search: Option<Search>,
}

impl Survey {
    /// Every step must be given the same versions, of which there is at least one.
    pub fn new(versions: &[Rules], seed: u64, budget: u64) -> Self {
        let budget = budget / versions.len() as u64;
        let kingdoms = (budget / KINGDOM).max(FEWEST_KINGDOMS);
        let (findings, examples, found, search) = Default::default();
        Self { seed, kingdoms, budget_each: budget / kingdoms, findings, examples, found, search }
    }

    /// Finds at once what a later step would refuse.
    pub fn check(&self, versions: &[Rules]) -> Result<(), Invalid> {
        let mut all = (0..self.kingdoms).flat_map(|kingdom| versions.iter().map(move |rules| (kingdom, rules)));
        all.try_for_each(|(kingdom, rules)| self.setup(versions, rules, kingdom).map(drop))
    }

    /// Kingdoms are dealt from a shuffled pack of all cards, so that each card is met about as often as any other.
    fn setup(&self, versions: &[Rules], rules: &Rules, kingdom: u64) -> Result<Setup, Invalid> {
        let size = versions.iter().map(|rules| usize::from(rules.kingdom_piles)).max().unwrap_or(0).max(1);
        let mut pack: Vec<(u64, Card)> = (0..).zip(kingdom_cards()).collect();
        let in_a_pack = (pack.len() / size).max(1) as u64;
        let shuffle = derived(self.seed, 2 * (kingdom / in_a_pack));
        pack.sort_by_cached_key(|&(place, _)| derived(shuffle, place));
        let dealt = pack.into_iter().skip(usize::try_from(kingdom % in_a_pack).unwrap_or(0) * size);
        Setup::new(rules, &dealt.take(rules.kingdom_piles.into()).map(|(_, card)| card).collect::<Vec<_>>())
    }

    /// From 0 to 1, which it reaches only when it is done.
    pub fn progress(&self, versions: &[Rules]) -> f64 {
        let searches = self.found.len() as f64 + self.search.as_ref().map_or(0.0, Search::progress);
        let in_hand = searches / (TURN_COSTS.len() + 2) as f64;
        (self.findings.len() as f64 + in_hand) / (self.kingdoms as f64 * versions.len() as f64)
    }

    /// Does about a second's work or less, and gives the report if that was the last.
    pub fn step(&mut self, versions: &[Rules]) -> Result<Option<BalanceReport>, Invalid> {
        let (kingdom, version) = ((self.findings.len() / versions.len()) as u64, self.findings.len() % versions.len());
        if kingdom == self.kingdoms {
            return Ok(Some(BalanceReport::of(&self.findings, &self.examples)));
        }
        let (rules, setup) = (&versions[version], self.setup(versions, &versions[version], kingdom)?);
        let seed = derived(derived(self.seed, 2 * kingdom + 1), self.found.len() as u64);
        let [for_par, for_another, for_last_games] = SHARES.map(|percent| self.budget_each / 100 * percent);
        if let Some(search) = &mut self.search {
            search.step(&setup);
            if search.is_done() {
                self.found.extend(search.found().cloned());
                self.search = None;
            }
        } else if self.found.is_empty() {
            self.search = Some(Search::new(seed, for_par));
        } else if let Some(cost) = self.turn_cost(self.found.len()) {
            let known = [ideas::extremes(&setup, &self.found[0].strategy), self.strategies()].concat();
            self.search = Some(Search::at_turn_cost(seed, for_another, cost, known));
        } else {
            let finding = Finding::of(rules, &setup, &self.strategies(), seed, for_last_games);
            if kingdom == 0 {
                self.examples.push(self.examples_of(&finding));
            }
            self.findings.push(finding);
            self.found.clear();
        }
        Ok(None)
    }

    /// In the search of this number. The first is for par.
    fn turn_cost(&self, search: usize) -> Option<f64> {
        Some(TURN_COSTS.get(search.checked_sub(1)?)? * self.found[0].par.max(0.1))
    }

    fn strategies(&self) -> Vec<Strategy> {
        self.found.iter().map(|found| found.strategy.clone()).collect()
    }

    fn examples_of(&self, finding: &Finding) -> Vec<Example> {
        let example = |(place, strategy): (usize, Strategy)| {
            let (pace, words) = (finding.paces[place], strategy.buy.iter().map(Buy::message).collect());
            let (turn_cost, manner) = (self.turn_cost(place), pace.manner(finding.paces[0]));
            Example { turn_cost, manner, score: pace.score, turns: pace.turns, strategy, words }
        };
        self.strategies().into_iter().enumerate().map(example).collect()
    }
}
