//! Rounds under search, with their cost kept up to date swap by swap.

use super::{
    Round,
    pins::{self, Hold},
    repeats::{attacks, pairs},
    setting::{Setting, Tally},
};

/// The weight of a repeated pair, on the scale of the lesser faults below.
pub(super) const PAIR: i64 = 1_000_000;
/// For each earlier repeat of a pair that meets again: two pairs meeting twice are better than one meeting thrice.
const AGAIN: i64 = 2_000;
/// For each smaller table that a player at a smaller table has had before.
pub(super) const SMALL: i64 = 1_000;
const APART: i64 = 900;
/// Times the square of how many tables a Swiss player sits from their points. A swap between neighbouring tables
/// costs two of these, which is just worth it for either fault above.
const ASTRAY: i64 = 400;

/// What is wrong with a seating, worst first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost {
    pub attacks: i64,
    pub pairs: i64,
    pub lesser: i64,
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub table: usize,
    pub seat: usize,
}

pub(super) struct Board<'a> {
    pub setting: &'a Setting,
    pub rounds: Vec<Round>,
    /// `attacks` stays 0 until the seats are ordered.
    pub cost: Cost,
    pub tally: Tally,
    holds: Vec<Vec<Hold>>,
}

impl<'a> Board<'a> {
    pub fn new(setting: &'a Setting, mut rounds: Vec<Round>) -> Self {
        let holds = rounds.iter_mut().map(|round| setting.pins.gather(&mut round.tables, setting.players)).collect();
        let mut board = Self { setting, rounds: Vec::new(), cost: Cost::default(), tally: setting.past.clone(), holds };
        board.reset(rounds, false);
        board
    }

    /// Goes on from an earlier state of these rounds, counting its attacks if `seats_matter`.
    pub fn reset(&mut self, rounds: Vec<Round>, seats_matter: bool) {
        (self.tally, self.cost, self.rounds) = (self.setting.past.clone(), Cost::default(), rounds);
        for round in 0..self.rounds.len() {
            for index in 0..self.rounds[round].tables.len() {
                let table = &self.rounds[round].tables[index];
                for (a, b) in pairs(table) {
                    let met = i64::from(self.tally.met.row(a)[b]);
                    self.cost.pairs += met.min(1);
                    self.cost.lesser += AGAIN * (met - 1).max(0) + APART * self.unwanted(a, &[b], a);
                    *self.tally.met.at(a, b) += 1;
                    *self.tally.met.at(b, a) += 1;
                }
                for &player in table {
                    self.cost.lesser += self.astray(player, index);
                    if table.len() < self.setting.layout.sizes[0] {
                        self.cost.lesser += SMALL * self.tally.small[player];
                        self.tally.small[player] += 1;
                    }
                }
                if seats_matter {
                    self.count_attacks(round, index);
                }
            }
        }
    }

    pub fn finish(self) -> Vec<Round> {
        let number = |(round, holds): (Round, Vec<Hold>)| Round {
            tables: pins::number_tables(round.tables, &holds),
            byes: round.byes,
        };
        self.rounds.into_iter().zip(self.holds).map(number).collect()
    }

    /// What a swap would add to the cost, attacks aside. `None` if a fixed player forbids it.
    #[inline]
    pub fn price(&self, round: usize, one: Place, other: Place) -> Option<Cost> {
        let mut change = Cost::default();
        if one.table == other.table {
            return Some(change);
        }
        let (here, there) = (&self.rounds[round].tables[one.table], &self.rounds[round].tables[other.table]);
        let (a, b) = (here[one.seat], there[other.seat]);
        let holds = &self.holds[round];
        if !(holds.is_empty() || pins::may_join(holds, a, there, b) && pins::may_join(holds, b, here, a)) {
            return None;
        }
        self.price_relief(here, a, b, &mut change);
        self.price_relief(there, b, a, &mut change);
        if here.len() != there.len() {
            let (from_small, to_small) = if here.len() < there.len() { (a, b) } else { (b, a) };
            change.lesser += SMALL * (self.tally.small[to_small] - self.tally.small[from_small] + 1);
        }
        if !self.setting.bands.is_empty() {
            change.lesser += self.astray(a, other.table) - self.astray(a, one.table);
            change.lesser += self.astray(b, one.table) - self.astray(b, other.table);
        }
        Some(change)
    }

    #[inline]
    fn price_relief(&self, table: &[usize], leaving: usize, joining: usize, change: &mut Cost) {
        let (old, new) = (self.tally.met.row(leaving), self.tally.met.row(joining));
        for &player in table {
            if player != leaving {
                let (ended, begun) = (i64::from(old[player]) - 1, i64::from(new[player]));
                let repeats = i64::from(begun > 0) - i64::from(ended > 0);
                change.pairs += repeats;
                change.lesser += AGAIN * (begun - ended - repeats);
            }
        }
        if self.setting.apart.is_some() {
            change.lesser += APART * (self.unwanted(joining, table, leaving) - self.unwanted(leaving, table, leaving));
        }
    }

    /// How many at the table, `except` one, should be kept from `player`.
    fn unwanted(&self, player: usize, table: &[usize], except: usize) -> i64 {
        let Some(apart) = &self.setting.apart else { return 0 };
        table.iter().filter(|&&other| other != except).map(|&other| i64::from(apart.row(player)[other])).sum()
    }

    fn astray(&self, player: usize, table: usize) -> i64 {
        let Some(band) = self.setting.bands.get(player) else { return 0 };
        let distance = band.start().saturating_sub(table) + table.saturating_sub(*band.end());
        ASTRAY * i64::try_from(distance * distance).unwrap_or(0)
    }

    /// Books a swap at its `price`. The players are moved by `exchange`, before or after.
    pub fn book(&mut self, round: usize, (a, one): (usize, Place), (b, other): (usize, Place), price: Cost) {
        if one.table == other.table {
            return;
        }
        let tables = &self.rounds[round].tables;
        for (table, leaving, joining) in [(&tables[one.table], a, b), (&tables[other.table], b, a)] {
            for &player in table.iter().filter(|&&player| player != a && player != b) {
                *self.tally.met.at(leaving, player) -= 1;
                *self.tally.met.at(player, leaving) -= 1;
                *self.tally.met.at(joining, player) += 1;
                *self.tally.met.at(player, joining) += 1;
            }
            if table.len() < self.setting.layout.sizes[0] {
                self.tally.small[leaving] -= 1;
                self.tally.small[joining] += 1;
            }
        }
        self.cost.pairs += price.pairs;
        self.cost.lesser += price.lesser;
    }

    /// Swaps two players and returns them as they sat, recounting the attacks if `seats_matter`.
    pub fn exchange(&mut self, round: usize, one: Place, other: Place, seats_matter: bool) -> (usize, usize) {
        let both = [one.table, other.table];
        let recounted = &both[..if seats_matter { 1 + usize::from(one.table != other.table) } else { 0 }];
        for &table in recounted {
            self.forget_attacks(round, table);
        }
        let tables = &mut self.rounds[round].tables;
        let (a, b) = (tables[one.table][one.seat], tables[other.table][other.seat]);
        tables[one.table][one.seat] = b;
        tables[other.table][other.seat] = a;
        for &table in recounted {
            self.count_attacks(round, table);
        }
        (a, b)
    }

    pub fn count_attacks(&mut self, round: usize, table: usize) {
        attacks(&self.rounds[round].tables[table]).for_each(|(attacker, target)| {
            let count = self.tally.attacked.at(attacker, target);
            self.cost.attacks += i64::from(*count > 0);
            *count += 1;
        });
    }

    pub fn forget_attacks(&mut self, round: usize, table: usize) {
        attacks(&self.rounds[round].tables[table]).for_each(|(attacker, target)| {
            let count = self.tally.attacked.at(attacker, target);
            *count -= 1;
            self.cost.attacks -= i64::from(*count > 0);
        });
    }
}
