//! Tries strategies on the same luck, within an allowance.

use crate::{
    dominion::formula::Sample,
    engine::{Bot, Outcome, Setup, Strategy},
};

/// About how many plain turns are played between two looks at the allowance.
const BATCH: u64 = 20_000;
/// The games after which a challenger is first judged. Their number then doubles.
const FIRST_LOOK: usize = 16;

#[derive(Debug, Clone, Copy)]
pub(super) struct Played {
    pub score: f64,
    pub turns: f64,
}

/// A strategy with the games that it has played in one trial.
pub(super) struct Candidate {
    pub strategy: Strategy,
    pub games: Vec<Played>,
}

impl Candidate {
    pub fn new(strategy: Strategy) -> Self {
        Self { strategy, games: Vec::new() }
    }

    pub fn mean(&self, of: impl Fn(&Played) -> f64) -> f64 {
        self.games.iter().map(of).sum::<f64>() / self.games.len() as f64
    }

    pub fn points_per_turn(&self) -> f64 {
        self.mean(|game| game.score) / self.mean(|game| game.turns)
    }
}

/// What a challenger has to show.
#[derive(Clone, Copy)]
pub(super) struct Bar {
    /// The points that a turn costs.
    pub turn_cost: f64,
    /// The points that it is given in each game, for being simpler.
    pub head_start: f64,
    pub games: usize,
    /// In standard errors: it is dropped when this far behind, and must end this far ahead.
    pub drop_at: f64,
    pub lead: f64,
}

pub(super) struct Trial<'a> {
    setup: &'a Setup,
    seed: u64,
    allowance: u64,
    pub spent: u64,
    /// In games. It starts at one, since some rule versions make a single game very long.
    batch: u64,
}

impl<'a> Trial<'a> {
    pub fn new(setup: &'a Setup, seed: u64, allowance: u64) -> Self {
        Self { setup, seed, allowance, spent: 0, batch: 1 }
    }

    pub fn is_over(&self) -> bool {
        self.spent >= self.allowance
    }

    /// Plays these games, or as many as the allowance leaves. Game 0 is played in any case.
    pub fn play_each(&mut self, strategy: &Strategy, from: usize, to: usize, mut each: impl FnMut(&Outcome)) {
        let bot = Bot::new(self.setup, strategy).expect("the search keeps a buy list short");
        let (mut next, to) = (from as u64, to as u64);
        while next < to && (next == 0 || !self.is_over()) {
            let (end, before) = (to.min(next + self.batch), self.spent);
            bot.play(self.seed, next..end, |outcome| {
                self.spent += outcome.effort;
                each(outcome);
            });
            self.batch = (BATCH * (end - next) / (self.spent - before).max(1)).clamp(1, 64);
            next = end;
        }
    }

    /// Whether the allowance let the candidate come to so many games.
    pub fn play(&mut self, candidate: &mut Candidate, games: usize) -> bool {
        let (from, played) = (candidate.games.len(), &mut candidate.games);
        if from < games {
            let note = |game: &Outcome| played.push(Played { score: game.score.into(), turns: game.turns.into() });
            self.play_each(&candidate.strategy, from, games, note);
        }
        candidate.games.len() >= games
    }

    /// Compares the two game by game. Most challengers are worse, and are dropped after a few games.
    pub fn beats(&mut self, challenger: &mut Candidate, holder: &mut Candidate, bar: Bar) -> bool {
        let (mut gaps, mut judged) = (Sample::default(), 0);
        let worth = |game: &Played| game.score - bar.turn_cost * game.turns;
        loop {
            let games = (2 * judged).max(FIRST_LOOK).min(bar.games);
            if !(self.play(holder, games) && self.play(challenger, games)) {
                return false;
            }
            for (new, old) in challenger.games[judged..games].iter().zip(&holder.games[judged..games]) {
                gaps.add(worth(new) - worth(old) + bar.head_start);
            }
            judged = games;
            let error = (gaps.variance().unwrap_or(0.0) / gaps.count).sqrt();
            if games == bar.games {
                return gaps.mean > bar.lead * error;
            } else if gaps.mean <= -bar.drop_at * error {
                return false;
            } else if 4 * games >= bar.games && gaps.mean > 3.0 * error {
                return true;
            }
        }
    }
}
