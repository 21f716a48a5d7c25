//! Many games of one bot, within a budget and on any number of threads.

use std::{
    num::NonZero,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    thread,
};

use serde::{Deserialize, Serialize};

use super::{Bot, BotReport, Invalid, Setup, Strategy, Until, report::Tally};
use crate::{
    dominion::Card,
    solo::{RuleChanges, Rules},
    text::Name,
    texts::english,
};

/// The games that are played first, to foresee the work of all.
const TRIAL_GAMES: u64 = 32;
/// The games that a thread takes at a time.
const BATCH: u64 = 256;

/// Who the bot plays against.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionOpposition))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Opposition {
    /// The fake deck and the die.
    #[default]
    Solo,
    /// Nobody: both steps are left out.
    None,
}

/// The games that a bot is to play.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionBotRun))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct BotRun {
    /// A rule version: one of the designer's, or one of yours.
    pub rules: Name,
    /// Changes to try on top of it. They are not stored.
    #[serde(default)]
    pub changes: RuleChanges,
    /// As many piles as the rules call for, from the first editions of Base, Intrigue and Seaside.
    #[cfg_attr(feature = "openapi", schema(min_items = 1, max_items = 30))]
    pub kingdom: Vec<Card>,
    pub strategy: Strategy,
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 100_000, default = 10_000))]
    pub games: Option<u32>,
    /// The same request with the same seed gives the same answer. Without one, a seed is drawn.
    pub seed: Option<u64>,
    #[serde(default)]
    pub opponent: Opposition,
    pub until: Option<Until>,
}

/// What a run may use.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    pub games: u32,
    /// In plain turns, as [`Outcome::effort`](super::Outcome::effort) counts them.
    pub turns: u64,
    /// With one, the run stays on the calling thread.
    pub threads: NonZero<usize>,
}

/// For a request to a server.
impl Default for Budget {
    fn default() -> Self {
        Self { games: 100_000, turns: 20_000_000, threads: NonZero::<usize>::MIN }
    }
}

impl BotRun {
    pub const DEFAULT_GAMES: u32 = 10_000;

    pub fn new(rules: Name, kingdom: Vec<Card>, strategy: Strategy) -> Self {
        let (changes, opponent) = Default::default();
        Self { rules, changes, kingdom, strategy, games: None, seed: None, opponent, until: None }
    }

    /// Plays under `version`, which is what `self.rules` names. `drawn_seed` stands in for a missing `self.seed`.
    /// `progress` is told how many more games are done.
    pub fn play(
        &self,
        version: &Rules,
        drawn_seed: u64,
        budget: Budget,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<BotReport, Invalid> {
        let (games, seed) = (self.games.unwrap_or(Self::DEFAULT_GAMES), self.seed.unwrap_or(drawn_seed));
        within(games, budget.games, "/games")?;
        let rules = version.clone().changed(self.changes.clone()).map_err(|bad| Invalid::under("/changes", bad))?;
        let mut setup = Setup::new(&rules, &self.kingdom)?;
        setup.alone = self.opponent == Opposition::None;
        let mut bot = Bot::new(&setup, &self.strategy)?;
        if let Some(Until { provinces }) = self.until {
            within(provinces, 20, "/until/provinces")?;
            bot = bot.until_provinces(provinces);
        }
        foresee(&bot, seed, games.into(), budget)?;
        let tally = share_out(&bot, seed, games.into(), budget, progress)?;
        let warnings = [setup.warnings(), &self.strategy.warnings(&setup)].concat();
        Ok(tally.report(&setup, &bot, seed, warnings))
    }
}

fn within(value: u32, high: u32, pointer: &str) -> Result<(), Invalid> {
    let cause = || Invalid::at(pointer, english!("refusal.range", value, low = 1, high));
    (1..=high).contains(&value).then_some(()).ok_or_else(cause)
}

fn too_long(budget: Budget, games: u64) -> Invalid {
    Invalid::at("/games", english!("refusal.engine.too_many_turns", most = budget.turns, games))
}

/// Refuses a run whose first games show that it would pass the budget.
fn foresee(bot: &Bot, seed: u64, games: u64, budget: Budget) -> Result<(), Invalid> {
    let (trials, mut effort) = (games.min(TRIAL_GAMES), 0);
    for game in 0..trials {
        bot.play(seed, game..game + 1, |outcome| effort += outcome.effort);
        if effort * games / trials > budget.turns {
            return Err(too_long(budget, budget.turns * (game + 1) / effort));
        }
    }
    Ok(())
}

/// Only whole numbers are added up, so it makes no difference which thread plays which game.
fn share_out(
    bot: &Bot,
    seed: u64,
    games: u64,
    budget: Budget,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Tally, Invalid> {
    let (next, effort) = (AtomicU64::new(0), AtomicU64::new(0));
    // The first games can mislead, where a few games are far longer than the rest.
    let overrun = || effort.load(Relaxed) / 2 > budget.turns;
    let work = || {
        let mut tally = Tally::default();
        while let (first, false) = (next.fetch_add(BATCH, Relaxed), overrun())
            && first < games
        {
            let (end, mut spent) = (games.min(first + BATCH), 0);
            bot.play(seed, first..end, |outcome| {
                tally.add(outcome);
                spent += outcome.effort;
            });
            effort.fetch_add(spent, Relaxed);
            progress(end - first);
        }
        tally
    };
    let tally = thread::scope(|scope| {
        let others: Vec<_> = (1..budget.threads.get()).map(|_| scope.spawn(work)).collect();
        let own = work();
        let joined =
            others.into_iter().map(|other| other.join().unwrap_or_else(|cause| std::panic::resume_unwind(cause)));
        joined.fold(own, Tally::join)
    });
    if overrun() { Err(too_long(budget, games / 4)) } else { Ok(tally) }
}
