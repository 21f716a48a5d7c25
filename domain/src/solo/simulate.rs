//! What a rule version does to a player who buys nothing and never defends.

use std::collections::BTreeMap;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use super::{Command, Game, Happening, Refusal, Rules, companion::Play};
use crate::dominion::{Card, Ending, KingdomRequest};

/// The most games in one simulation.
pub const MAX_GAMES: u32 = 10_000;
/// No further game starts after this many happenings, which bounds the work under rules that make long games.
const MAX_HAPPENINGS: usize = 5_000_000;

/// Where the simulated games are played.
#[derive(Debug, Clone, Copy)]
pub enum Kingdoms<'a> {
    Always(&'a [Card]),
    /// A new one for each game, from the first editions of Base, Intrigue and Seaside.
    Random,
}

/// What the opponent does alone, to a player who buys nothing and never defends.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SoloSimulation))]
#[non_exhaustive]
pub struct Simulation {
    /// How many games were played: fewer than asked for, if the rules make them very long.
    pub games: u32,
    pub seed: u64,
    /// The turns that had a step 2. The rates are shares of these, and 0 if there were none.
    pub interaction_turns: u32,
    /// The share of turns with at least one Attack.
    pub attack_rate: f64,
    /// The standard error of `attack_rate`, taken between games.
    pub attack_rate_error: f64,
    pub attacks_per_turn: f64,
    /// The share of turns in which at least one interactive card hit.
    pub interaction_rate: f64,
    /// How often each card hit in a game, on average.
    pub hits_per_game: BTreeMap<Card, f64>,
    pub turns: TurnCounts,
    /// The share of games that ended because the Provinces were gone.
    pub ended_by_provinces: f64,
    pub supply: Vec<SupplyAfterTurn>,
}

/// How many turns the games lasted.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SoloTurnCounts))]
#[non_exhaustive]
pub struct TurnCounts {
    pub mean: f64,
    pub shortest: u32,
    pub median: u32,
    pub longest: u32,
}

/// The supply after a turn, averaged over all games. One that is over counts as it ended.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SoloSupplyAfterTurn))]
#[non_exhaustive]
pub struct SupplyAfterTurn {
    pub turn: u32,
    pub provinces_left: f64,
    pub empty_piles: f64,
    /// The share of games that are over.
    pub ended: f64,
}

/// The counts of one game.
#[derive(Default)]
struct Run {
    /// The Provinces left and the empty piles after each turn.
    supply: Vec<(u8, u8)>,
    turns: u32,
    by_provinces: bool,
    rolled: u32,
    attacked: u32,
    attacks: u32,
    hit: u32,
    happenings: usize,
}

/// Plays 1 to [`MAX_GAMES`] games to their end.
pub fn simulate(rules: &Rules, kingdoms: Kingdoms, games: u32, seed: u64) -> Result<Simulation, Refusal> {
    rules.check().map_err(|_| Refusal::UnsoundRules)?;
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let request = KingdomRequest { size: rules.kingdom_piles.into(), ..KingdomRequest::default() };
    let (mut runs, mut hits, mut work) = (Vec::new(), BTreeMap::new(), 0);
    for _ in 0..games.clamp(1, MAX_GAMES) {
        let kingdom = match kingdoms {
            Kingdoms::Always(kingdom) => kingdom.to_vec(),
            Kingdoms::Random => request.draw(rng.next_u64()).unwrap_or_default(),
        };
        let run = Run::play(Game::under_sound_rules(rules, &kingdom, rng.next_u64())?, &mut hits)?;
        work += run.happenings;
        runs.push(run);
        if work > MAX_HAPPENINGS {
            break;
        }
    }
    Ok(summarize(runs, hits, seed))
}

impl Run {
    fn play(mut game: Game, hits: &mut BTreeMap<Card, u32>) -> Result<Self, Refusal> {
        let mut run = Self::default();
        while game.state.ending.is_none() {
            let happenings = Play::run(&mut game, &Command::EndTurn { buys: Vec::new(), defence: None })?;
            let mut any_hit = false;
            for happening in &happenings {
                if let Happening::Hit { card } = happening {
                    *hits.entry(*card).or_default() += 1;
                    any_hit = true;
                }
            }
            run.rolled += u32::from(happenings.iter().any(|happening| matches!(happening, Happening::Rolled { .. })));
            run.hit += u32::from(any_hit);
            run.attacked += u32::from(game.state.attacks_suffered > run.attacks);
            run.attacks = game.state.attacks_suffered;
            run.happenings += happenings.len();
            let provinces = game.pile(Card::PROVINCE).map_or(0, |pile| pile.left);
            run.supply.push((provinces, game.empty_piles().try_into().unwrap_or(u8::MAX)));
        }
        (run.turns, run.by_provinces) = (game.state.turn, game.state.ending == Some(Ending::Provinces));
        Ok(run)
    }
}

fn summarize(mut runs: Vec<Run>, hits: BTreeMap<Card, u32>, seed: u64) -> Simulation {
    runs.sort_by_key(|run| run.turns);
    let sum = |count: &dyn Fn(&Run) -> u32| runs.iter().map(count).sum::<u32>();
    let (games, rolled) = (sum(&|_| 1), sum(&|run| run.rolled));
    let per_game = |count: &dyn Fn(&Run) -> u32| f64::from(sum(count)) / f64::from(games);
    let per_turn = |count: &dyn Fn(&Run) -> u32| f64::from(sum(count)) / f64::from(rolled.max(1));
    let attack_rate = per_turn(&|run| run.attacked);
    // The turns of one game share a kingdom and a fake deck, so only whole games are independent.
    let surprises = runs.iter().map(|run| (f64::from(run.attacked) - attack_rate * f64::from(run.rolled)).powi(2));
    let turns = TurnCounts {
        mean: per_game(&|run| run.turns),
        shortest: runs[0].turns,
        median: runs[runs.len() / 2].turns,
        longest: runs[runs.len() - 1].turns,
    };
    let after = |(index, turn): (usize, u32)| {
        let supply = |run: &Run| run.supply[index.min(run.supply.len() - 1)];
        SupplyAfterTurn {
            turn,
            provinces_left: per_game(&|run| supply(run).0.into()),
            empty_piles: per_game(&|run| supply(run).1.into()),
            ended: per_game(&|run| (run.turns <= turn).into()),
        }
    };
    Simulation {
        games,
        seed,
        interaction_turns: rolled,
        attack_rate,
        attack_rate_error: surprises.sum::<f64>().sqrt() / f64::from(rolled.max(1)),
        attacks_per_turn: per_turn(&|run| run.attacks),
        interaction_rate: per_turn(&|run| run.hit),
        hits_per_game: hits.into_iter().map(|(card, hits)| (card, f64::from(hits) / f64::from(games))).collect(),
        turns,
        ended_by_provinces: per_game(&|run| run.by_provinces.into()),
        supply: (1..=turns.longest).enumerate().map(after).collect(),
    }
}
