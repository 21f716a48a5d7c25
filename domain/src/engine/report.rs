//! What came of a bot's games.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Bot, Event, LAST_TURN, Outcome, Setup, Warning};
use crate::{
    dominion::{Card, Ending, SCORES},
    solo::{
        Message,
        piles::{Id, MAX_IDS},
    },
};

const LOGGED_TURNS: u32 = 100;

/// The games of one bot. Its numbers are means over all of them, unless they say otherwise.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionBotReport))]
#[non_exhaustive]
pub struct BotReport {
    pub games: u32,
    pub seed: u64,
    /// Outpost's turns are not counted.
    pub turns: Spread,
    pub score: Spread,
    /// The mean score divided by the mean turns.
    pub points_per_turn: f64,
    pub endings: Endings,
    pub attacks_suffered: f64,
    /// The Provinces that the opponent took from the supply.
    pub provinces_lost: f64,
    pub bonus_points: f64,
    /// The copies of each card that the bot had at the end.
    pub deck: BTreeMap<Card, f64>,
    /// The first game, up to its hundredth turn or about 5,000 messages.
    pub log: Vec<LoggedTurn>,
    pub warnings: Vec<Warning>,
}

/// How a number varied between games.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionSpread))]
#[non_exhaustive]
pub struct Spread {
    pub mean: f64,
    /// The standard deviation, which is 0 for one game.
    pub sd: f64,
    pub min: i32,
    pub median: i32,
    pub max: i32,
    /// Every value that came up, from the lowest.
    pub histogram: Vec<Frequency>,
}

/// How many games had a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionFrequency))]
#[non_exhaustive]
pub struct Frequency {
    pub value: i32,
    pub games: u32,
}

/// How many games ended in each way.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionEndings))]
#[non_exhaustive]
pub struct Endings {
    pub provinces: u32,
    pub piles: u32,
    /// By `until`, and by nothing else.
    pub until: u32,
    /// At turn 1,000, or after as much work as a million plain turns.
    pub stopped: u32,
}

/// One turn, with the opponent's steps after it. Turn 0 is the deal.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionLoggedTurn))]
#[non_exhaustive]
pub struct LoggedTurn {
    pub turn: u32,
    pub messages: Vec<Message>,
}

/// Sums over games.
pub(super) struct Tally {
    /// Games by their turns, and by their score above the lowest there is.
    turns: Vec<u32>,
    scores: Vec<u32>,
    by_provinces: u32,
    by_piles: u32,
    at_last_turn: u32,
    attacks: i64,
    provinces_lost: i64,
    bonus_points: i64,
    deck: [i64; MAX_IDS],
}

impl Default for Tally {
    fn default() -> Self {
        Self {
            turns: vec![0; LAST_TURN as usize + 1],
            scores: vec![0; SCORES.count()],
            by_provinces: 0,
            by_piles: 0,
            at_last_turn: 0,
            attacks: 0,
            provinces_lost: 0,
            bonus_points: 0,
            deck: [0; MAX_IDS],
        }
    }
}

impl Tally {
    pub fn add(&mut self, game: &Outcome) {
        self.turns[game.turns as usize] += 1;
        self.scores[game.score.abs_diff(*SCORES.start()) as usize] += 1;
        self.by_provinces += u32::from(game.ending == Some(Ending::Provinces));
        self.by_piles += u32::from(game.ending == Some(Ending::Piles));
        self.at_last_turn += u32::from(game.ending.is_none() && (game.turns == LAST_TURN || !game.counts.over));
        self.attacks += i64::from(game.attacks_suffered);
        self.provinces_lost += i64::from(game.provinces_lost);
        self.bonus_points += i64::from(game.bonus_points);
        self.deck.iter_mut().zip(game.counts.owned.all()).for_each(|(sum, &copies)| *sum += i64::from(copies));
    }

    pub fn join(mut self, other: Self) -> Self {
        self.turns.iter_mut().zip(other.turns).for_each(|(sum, more)| *sum += more);
        self.scores.iter_mut().zip(other.scores).for_each(|(sum, more)| *sum += more);
        self.deck.iter_mut().zip(other.deck).for_each(|(sum, more)| *sum += more);
        self.by_provinces += other.by_provinces;
        self.by_piles += other.by_piles;
        self.at_last_turn += other.at_last_turn;
        self.attacks += other.attacks;
        self.provinces_lost += other.provinces_lost;
        self.bonus_points += other.bonus_points;
        self
    }

    pub fn report(&self, setup: &Setup, bot: &Bot, seed: u64, warnings: Vec<Warning>) -> BotReport {
        let games: u32 = self.turns.iter().sum();
        let mean = |sum: i64| sum as f64 / f64::from(games);
        let (turns, score) = (Spread::of(&self.turns, 0), Spread::of(&self.scores, *SCORES.start()));
        let (provinces, piles, stopped) = (self.by_provinces, self.by_piles, self.at_last_turn);
        let copies = |card: Id| (setup.card(card), mean(self.deck[usize::from(card)]));
        BotReport {
            games,
            seed,
            points_per_turn: score.mean / turns.mean,
            turns,
            score,
            endings: Endings { provinces, piles, stopped, until: games - provinces - piles - stopped },
            attacks_suffered: mean(self.attacks),
            provinces_lost: mean(self.provinces_lost),
            bonus_points: mean(self.bonus_points),
            deck: setup.ids().map(copies).filter(|&(_, copies)| copies > 0.0).collect(),
            log: by_turn(&bot.log(seed, 0, LOGGED_TURNS)),
            warnings,
        }
    }
}

impl Spread {
    /// Of at least one game. `counts` begins with the games of the value `lowest`.
    fn of(counts: &[u32], lowest: i32) -> Self {
        let all = (lowest..).zip(counts).map(|(value, &games)| Frequency { value, games });
        let histogram: Vec<_> = all.filter(|it| it.games > 0).collect();
        let games: u32 = counts.iter().sum();
        let sum = |of: &dyn Fn(f64) -> f64| -> f64 {
            histogram.iter().map(|it| f64::from(it.games) * of(it.value.into())).sum()
        };
        let mean = sum(&|value| value) / f64::from(games);
        let sd = (sum(&|value| (value - mean).powi(2)) / f64::from(games.max(2) - 1)).sqrt();
        let at = |place: u32| {
            let mut passed = 0;
            let reaches = |it: &&Frequency| {
                passed += it.games;
                passed > place
            };
            histogram.iter().find(reaches).map_or(0, |it| it.value)
        };
        Self { mean, sd, min: at(0), median: at(games / 2), max: at(games - 1), histogram }
    }
}

fn by_turn(events: &[Event]) -> Vec<LoggedTurn> {
    let turns = events.chunk_by(|_, next| !matches!(next, Event::TurnBegan { extra: false, .. }));
    (0..)
        .zip(turns)
        .map(|(turn, events)| LoggedTurn { turn, messages: events.iter().map(Event::message).collect() })
        .collect()
}
