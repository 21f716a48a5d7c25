//! The search for a kingdom's best buy list.
//!
//! Random lists are screened, and the best of them climb: each takes any small change that beats it on the same luck.
//! After each stage the worse half is dropped. Every step has luck of its own, so no list is fitted to one set of games.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::{
    ideas::{self, Ideas},
    trial::{Bar, Candidate, Trial},
};
use crate::{
    dominion::formula::{Interval, Sample},
    engine::{Setup, Strategy},
};

/// No step is given more plain turns.
const STEP: u64 = 2_000_000;
const SCREENING_GAMES: usize = 24;
/// About what those games take.
const KNOWN: u64 = 800;
const FINAL_GAMES: usize = 40_000;
/// The share of the score that an entry or a condition has to earn: while climbing, and to stay in the end.
const UPKEEP: [f64; 2] = [0.0003, 0.001];

/// A strategy, with what it made of games that had no part in choosing it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionParFound))]
#[non_exhaustive]
pub struct Found {
    /// The mean score divided by the mean turns.
    pub par: f64,
    /// How well these games fix this strategy's figure. A better strategy may exist. Null after one game.
    pub interval: Option<Interval>,
    pub score: f64,
    pub turns: f64,
    pub games: usize,
    pub strategy: Strategy,
}

/// A search under way.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Search {
    seed: u64,
    budget: u64,
    /// With this, it seeks the best score less so many points a turn.
    turn_cost: Option<f64>,
    steps: u64,
    spent: u64,
    /// The best first, as they were last ranked. Before the first step, what to try besides random lists.
    climbers: Vec<Strategy>,
    /// The steps that the climbers have made in this stage.
    climbed: u64,
    found: Option<Found>,
    done: bool,
}

impl Search {
    /// For the best mean score ÷ mean turns.
    pub fn new(seed: u64, budget: u64) -> Self {
        let climbers = vec![Strategy::big_money()];
        Self { seed, budget, turn_cost: None, steps: 0, spent: 0, climbers, climbed: 0, found: None, done: false }
    }

    pub(super) fn at_turn_cost(seed: u64, budget: u64, turn_cost: f64, known: Vec<Strategy>) -> Self {
        Self { turn_cost: Some(turn_cost), climbers: known, ..Self::new(seed, budget) }
    }

    pub fn is_done(&self) -> bool {
        self.done
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        if self.done { 1.0 } else { (self.spent as f64 / self.budget.max(1) as f64).min(0.99) }
    }

    /// The plain turns played so far.
    #[cfg(test)]
    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    /// The best so far, from the first step on.
    pub fn found(&self) -> Option<&Found> {
        self.found.as_ref()
    }

    /// Does about a second's work or less. Every step must be given the same setup.
    pub fn step(&mut self, setup: &Setup) {
        if self.done {
            return;
        }
        let climbers = self.climbers.len() as u64;
        let share = self.percent(78) / u64::from(self.width().ilog2() + 1) / climbers.max(1);
        let steps_each = share.div_ceil(STEP);
        if self.steps == 0 {
            self.screen(setup);
            self.narrow(setup, self.width());
            self.measure(setup, self.percent(1).min(STEP / 20));
        } else if self.climbed < climbers * steps_each && self.spent < self.percent(90) {
            self.climb(setup, share, share / steps_each);
            self.climbed += 1;
        } else if climbers > 1 {
            self.narrow(setup, self.climbers.len() / 2);
            self.measure(setup, self.budget / 400);
            self.climbed = 0;
        } else {
            self.prune(setup);
            self.measure(setup, self.percent(2));
            self.done = true;
        }
        self.steps += 1;
    }

    fn percent(&self, percent: u64) -> u64 {
        self.budget / 100 * percent
    }

    /// How many climbers start.
    fn width(&self) -> usize {
        match self.budget {
            0..1_500_000 => 1,
            1_500_000..6_000_000 => 2,
            6_000_000..12_000_000 => 4,
            12_000_000..40_000_000 => 8,
            _ => 16,
        }
    }

    /// Another for each step and for each `purpose` within it.
    fn seed(&self, purpose: u64) -> u64 {
        derived(self.seed, 4 * self.steps + purpose)
    }

    fn merit(&self, candidate: &Candidate) -> f64 {
        let net = |cost: f64| candidate.mean(|game| game.score - cost * game.turns);
        self.turn_cost.map_or_else(|| candidate.points_per_turn(), net)
    }

    fn keep_best(&mut self, candidates: Vec<Candidate>, count: usize) {
        let mut ranked: Vec<_> =
            candidates.into_iter().map(|candidate| (self.merit(&candidate), candidate.strategy)).collect();
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
        self.climbers = ranked.into_iter().take(count).map(|(_, strategy)| strategy).collect();
    }

    fn screen(&mut self, setup: &Setup) {
        let for_known = (KNOWN * self.climbers.len() as u64).min(self.percent(50));
        let mut trial = Trial::new(setup, self.seed(0), self.percent(6).min(STEP) + for_known);
        let (mut ideas, mut candidates) = (Ideas::new(setup, self.seed(1)), Vec::new());
        while candidates.is_empty() || !trial.is_over() {
            let mut candidate = Candidate::new(self.climbers.pop().unwrap_or_else(|| ideas.strategy()));
            if trial.play(&mut candidate, SCREENING_GAMES) || candidates.is_empty() {
                candidates.push(candidate);
            }
        }
        self.spent += trial.spent;
        self.keep_best(candidates, 4 * self.width() + 4);
    }

    fn narrow(&mut self, setup: &Setup, to: usize) {
        let (seed, count) = (self.seed(3), self.climbers.len());
        let mut candidates: Vec<_> = self.climbers.drain(..).map(Candidate::new).collect();
        for candidate in &mut candidates {
            let mut trial = Trial::new(setup, seed, self.percent(2).min(STEP / 2) / count as u64);
            trial.play(candidate, FINAL_GAMES);
            self.spent += trial.spent;
        }
        self.keep_best(candidates, to);
    }

    /// What `challenger` has to show against `holder`, which has played.
    fn bar(&self, challenger: &Candidate, holder: &Candidate, upkeep: f64, games: usize) -> Bar {
        let simpler_by = ideas::size(&holder.strategy) as f64 - ideas::size(&challenger.strategy) as f64;
        Bar {
            turn_cost: self.turn_cost.unwrap_or_else(|| holder.points_per_turn()),
            head_start: simpler_by * upkeep * holder.mean(|game| game.score).abs().max(1.0),
            games,
            drop_at: 2.0,
            lead: 0.0,
        }
    }

    /// `share` is what this climber has for the whole stage. With more, it can tell smaller gains from luck.
    fn climb(&mut self, setup: &Setup, share: u64, allowance: u64) {
        let games = usize::try_from((share / 4_000).clamp(48, 2_048)).unwrap_or(usize::MAX);
        let (mut trial, mut ideas) = (Trial::new(setup, self.seed(0), allowance), Ideas::new(setup, self.seed(1)));
        let place = usize::try_from(self.climbed).unwrap_or(0) % self.climbers.len();
        let mut holder = Candidate::new(self.climbers[place].clone());
        trial.play(&mut holder, games);
        for rival in self.climbers.iter().cycle() {
            if trial.is_over() {
                break;
            }
            ideas.turns = whole(holder.mean(|game| game.turns));
            let mut challenger = Candidate::new(ideas.change(&holder.strategy, rival));
            let bar = Bar { drop_at: 0.5, lead: 0.7, ..self.bar(&challenger, &holder, UPKEEP[0], games) };
            if trial.beats(&mut challenger, &mut holder, bar) {
                holder = challenger;
            }
        }
        self.climbers[place] = holder.strategy;
        self.spent += trial.spent;
    }

    /// Takes out each entry and condition that the list does as well without.
    fn prune(&mut self, setup: &Setup) {
        let mut trial = Trial::new(setup, self.seed(0), self.percent(5).min(STEP));
        let games = usize::try_from((self.percent(5) / 1_000).clamp(32, 2_048)).unwrap_or(usize::MAX);
        let mut holder = Candidate::new(self.climbers[0].clone());
        trial.play(&mut holder, games);
        let mut place = holder.strategy.buy.len();
        while place > 0 && !trial.is_over() {
            let (entries, choices) = (holder.strategy.buy.len(), ideas::simpler(&holder.strategy, place - 1));
            let choices: Vec<_> = choices.map(Candidate::new).collect();
            let taken = choices.into_iter().find_map(|mut challenger| {
                let bar = self.bar(&challenger, &holder, UPKEEP[1], games);
                trial.beats(&mut challenger, &mut holder, bar).then_some(challenger)
            });
            if taken.as_ref().is_none_or(|taken| taken.strategy.buy.len() < entries) {
                place -= 1;
            }
            holder = taken.unwrap_or(holder);
        }
        self.climbers[0] = holder.strategy;
        self.spent += trial.spent;
    }

    fn measure(&mut self, setup: &Setup, allowance: u64) {
        let (mut trial, mut best) =
            (Trial::new(setup, self.seed(2), allowance), Candidate::new(self.climbers[0].clone()));
        trial.play(&mut best, FINAL_GAMES);
        self.spent += trial.spent;
        self.found = Some(Found::of(best));
    }
}

impl Found {
    pub(super) fn of(candidate: Candidate) -> Self {
        let (par, turns) = (candidate.points_per_turn(), candidate.mean(|game| game.turns));
        // The delta method, for a ratio of two means.
        let around: Sample = candidate.games.iter().map(|game| par + (game.score - par * game.turns) / turns).collect();
        let (score, games) = (candidate.mean(|game| game.score), candidate.games.len());
        Self { par, interval: around.mean_interval(), score, turns, games, strategy: candidate.strategy }
    }
}

/// A seed of its own for each `number`.
pub(super) fn derived(seed: u64, number: u64) -> u64 {
    let mut chance = ChaCha8Rng::seed_from_u64(seed);
    chance.set_stream(number);
    chance.next_u64()
}

#[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "a game has 1 to 1,000 turns")]
fn whole(turns: f64) -> u32 {
    turns as u32
}
