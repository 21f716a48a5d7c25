//! What a search starts from and cannot change: the past and the organizer's wishes.

use std::ops::RangeInclusive;

use super::{
    Layout, Request, Round, SeatingError,
    pins::Pins,
    repeats::{attacks, pairs},
};

/// Counts stop here, which leaves room in a byte for a whole plan on top.
const MOST_REMEMBERED: u8 = 200;

/// A count for each ordered pair of players.
#[derive(Clone)]
pub(super) struct Grid {
    players: usize,
    counts: Vec<u8>,
}

impl Grid {
    pub fn new(players: usize) -> Self {
        Self { players, counts: vec![0; players * players] }
    }

    #[inline]
    pub fn row(&self, player: usize) -> &[u8] {
        &self.counts[player * self.players..(player + 1) * self.players]
    }

    #[inline]
    pub fn at(&mut self, a: usize, b: usize) -> &mut u8 {
        &mut self.counts[a * self.players + b]
    }

    fn remember(&mut self, a: usize, b: usize) {
        if a < self.players && b < self.players {
            *self.at(a, b) = (*self.at(a, b) + 1).min(MOST_REMEMBERED);
        }
    }
}

/// Who has met and attacked whom, and how often each has sat at one of a round's smaller tables.
#[derive(Clone)]
pub(super) struct Tally {
    pub met: Grid,
    pub attacked: Grid,
    pub small: Vec<i64>,
}

pub(super) struct Setting {
    pub players: usize,
    pub layout: Layout,
    pub past: Tally,
    pub byes: Vec<usize>,
    /// 1 for two players to keep apart.
    pub apart: Option<Grid>,
    pub pins: Pins,
    /// In a Swiss round, the tables at which each player's points belong. Otherwise empty.
    pub bands: Vec<RangeInclusive<usize>>,
}

impl Setting {
    pub fn new(request: &Request) -> Result<Self, SeatingError> {
        let Request { players, wishes, history, .. } = *request;
        let layout = request.room.layout(players)?;
        let mut named = wishes.apart.iter().flatten().chain(wishes.fixed.iter().map(|(player, _)| player));
        if let Some(&stranger) = named.find(|&&player| player >= players) {
            return Err(SeatingError::UnknownPlayer(stranger));
        }
        let mut byes = vec![0; players];
        for &player in history.iter().flat_map(|round| &round.byes).filter(|&&player| player < players) {
            byes[player] += 1;
        }
        let apart = wishes.apart.iter().any(|group| group.len() > 1).then(|| {
            let mut apart = Grid::new(players);
            for (a, b) in wishes.apart.iter().flat_map(|group| pairs(group)).filter(|(a, b)| a != b) {
                (*apart.at(a, b), *apart.at(b, a)) = (1, 1);
            }
            apart
        });
        let pins = Pins::new(&wishes.fixed, layout.sizes.len());
        Ok(Self { players, layout, past: Tally::of(players, history), byes, apart, pins, bands: Vec::new() })
    }
}

impl Tally {
    pub fn of(players: usize, rounds: &[Round]) -> Self {
        let mut tally = Self { met: Grid::new(players), attacked: Grid::new(players), small: vec![0; players] };
        for round in rounds {
            let largest = round.tables.iter().map(Vec::len).max().unwrap_or(0);
            for table in &round.tables {
                for (a, b) in pairs(table) {
                    tally.met.remember(a, b);
                    tally.met.remember(b, a);
                }
                for (attacker, target) in attacks(table) {
                    tally.attacked.remember(attacker, target);
                }
                for &player in table.iter().filter(|&&player| player < players && table.len() < largest) {
                    tally.small[player] += 1;
                }
            }
        }
        tally
    }
}
