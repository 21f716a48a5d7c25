//! A strategy that plays games by itself.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{
    Event, Invalid, Setup, Strategy,
    advice::Advisor,
    choice::{Answer, Question},
    luck::Luck,
    person::Person,
    state::Counts,
    strategy::Plan,
    table::{Player, Table},
};
use crate::{
    dominion::{Card, Ending},
    solo::piles::PROVINCE,
};

/// Looking through this many cards takes about as long as a plain turn.
const HANDLED_IN_A_TURN: usize = 64;
/// A game stops once it has been as much work as this many plain turns. Only rulings that make huge decks come near it.
const MAX_EFFORT: usize = 1_000_000;
const LOGGED_EVENTS: usize = 5000;

/// Takes every advice and remembers nothing.
pub(super) struct Autopilot;

impl Player for Autopilot {
    #[inline(always)]
    fn decide(&mut self, _: &Advisor, _: impl FnOnce() -> Question, advice: impl FnOnce() -> Answer) -> Answer {
        advice()
    }

    #[inline(always)]
    fn record(&mut self, _: impl FnOnce() -> Event) {}
}

/// An earlier end, for comparing with other simulators.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionUntil))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Until {
    /// A game also ends with the turn in which the bot comes to own this many.
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 20))]
    pub provinces: u32,
}

impl Until {
    pub fn provinces(provinces: u32) -> Self {
        Self { provinces }
    }
}

/// A strategy, compiled for one setup.
#[derive(Debug, Clone)]
pub struct Bot<'a> {
    setup: &'a Setup,
    plan: Plan,
}

/// A game that a bot has played.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Outcome<'a> {
    pub score: i32,
    /// Outpost's turns are not counted.
    pub turns: u32,
    /// `None` if the game was stopped.
    pub ending: Option<Ending>,
    pub attacks_suffered: u32,
    /// Those that the opponent took from the supply.
    pub provinces_lost: u32,
    pub bonus_points: i32,
    /// The work that it took, in plain turns. A turn that handles many cards counts as several.
    pub effort: u64,
    setup: &'a Setup,
    pub(super) counts: &'a Counts,
}

impl Outcome<'_> {
    /// How many copies the bot had at the end.
    pub fn owned(&self, card: Card) -> u32 {
        self.setup.id(card).map_or(0, |card| self.counts.owned[card])
    }
}

impl<'a> Bot<'a> {
    /// An entry for a card that the game lacks is passed over.
    pub fn new(setup: &'a Setup, strategy: &Strategy) -> Result<Self, Invalid> {
        Ok(Self { setup, plan: Plan::new(setup, strategy)? })
    }

    /// Also ends each game with the turn in which it comes to own this many Provinces.
    #[must_use]
    pub fn until_provinces(mut self, provinces: u32) -> Self {
        self.plan.until_provinces = provinces;
        self
    }

    /// Plays the games with these numbers. Each depends only on the seed and its number, so they can be shared out among
    /// threads, and two strategies can be tried on the same luck.
    pub fn play(&self, seed: u64, games: Range<u64>, mut each: impl FnMut(&Outcome)) {
        self.play_each(seed, games, &mut each);
    }

    /// Not generic, so that the game is compiled once, here.
    fn play_each(&self, seed: u64, games: Range<u64>, each: &mut dyn FnMut(&Outcome)) {
        let mut table = Table::new(self.setup, &self.plan, Autopilot);
        for game in games {
            table.deal(Luck::new(seed, game));
            while !table.state.counts.over && table.handled < MAX_EFFORT * HANDLED_IN_A_TURN {
                table.take_turn();
            }
            let counts = &table.state.counts;
            each(&Outcome {
                score: table.score(),
                turns: counts.turn,
                ending: counts.ending,
                attacks_suffered: counts.attacks_suffered,
                provinces_lost: counts.removed[PROVINCE],
                bonus_points: counts.bonus_points,
                effort: u64::from(counts.turn) + (table.handled / HANDLED_IN_A_TURN) as u64,
                setup: self.setup,
                counts,
            });
        }
    }

    /// What happens in one of the games that [`play`](Self::play) plays, in at most its first `turns` turns.
    /// It also breaks off after the turn that brings it past 5,000 events.
    pub fn log(&self, seed: u64, game: u64, turns: u32) -> Vec<Event> {
        let mut table = Table::new(self.setup, &self.plan, Person::taking_advice());
        table.deal(Luck::new(seed, game));
        while !table.state.counts.over && table.state.counts.turn <= turns && table.player.events.len() <= LOGGED_EVENTS
        {
            table.take_turn();
        }
        table.player.events
    }
}
