//! Cyclic designs: the players stand in rings, and each round is the one before with every ring turned by one.
//!
//! Only the first round of each cycle is searched for. That space is small enough to find plans without a repeat where
//! a search of all the rounds gets stuck.

use super::{Layout, Round, Table, dice::Dice, repeats::pairs, room::deal};

/// Shared by all the symmetries tried.
const STEPS: usize = 1_600_000;
const MOST_SYMMETRIES: usize = 4;

/// The first `turning` players stand in rings of `period`. The rest stand still.
#[derive(Clone, Copy)]
pub(super) struct Symmetry {
    period: usize,
    turning: usize,
}

/// One start for each of the most promising symmetries of a layout without byes, made when asked for.
pub(super) fn designs(layout: &Layout, rounds: usize, seed: u64) -> impl Iterator<Item = Vec<Round>> {
    let players: usize = layout.sizes.iter().sum();
    let mut symmetries = Vec::new();
    for period in (3..=rounds + 1).filter(|&period| rounds.next_multiple_of(period) <= rounds + 1) {
        // Two who stand still can never share a table.
        for still in (players % period..=layout.sizes.len()).step_by(period).take(2) {
            symmetries.push(Symmetry { period, turning: players - still });
        }
    }
    // A spare round uses up pairs, and an even ring loses those who stand opposite each other.
    symmetries.sort_by_key(|&Symmetry { period, turning }| {
        (rounds.div_ceil(period) > 2, !rounds.is_multiple_of(period), period.is_multiple_of(2), players - turning)
    });
    symmetries.truncate(MOST_SYMMETRIES);
    let steps = STEPS.min(players * 70_000) / symmetries.len().max(1);
    let mut dice = Dice::new(seed, usize::from(u16::MAX));
    symmetries.into_iter().map(move |symmetry| {
        let firsts = symmetry.search(layout, rounds.div_ceil(symmetry.period), steps, &mut dice);
        let round = |number: usize| {
            let turn = |table: &Table| table.iter().map(|&player| symmetry.turn(player, number)).collect();
            Round { tables: firsts[number / symmetry.period].iter().map(turn).collect(), byes: Vec::new() }
        };
        (0..rounds).map(round).collect()
    })
}

impl Symmetry {
    fn turn(self, player: usize, by: usize) -> usize {
        if player < self.turning { player - player % self.period + (player + by) % self.period } else { player }
    }

    /// Anneals the first rounds of `cycles` cycles.
    fn search(self, layout: &Layout, cycles: usize, steps: usize, dice: &mut Dice) -> Vec<Vec<Table>> {
        let mut orbits = Orbits::new(self, layout.sizes.iter().sum());
        let mut firsts: Vec<_> = (0..cycles).map(|_| deal(&dice.permutation(orbits.players), &layout.sizes)).collect();
        for (a, b) in firsts.iter().flatten().flat_map(|table| pairs(table)) {
            orbits.join(a, b);
        }
        let mut best = (orbits.clashes, firsts.clone());
        for heat in (17..37).rev() {
            for _ in 0..steps / 20 {
                let tables = &mut firsts[dice.below(cycles)];
                let chosen = [dice.below(tables.len()), dice.below(tables.len())];
                let Ok([here, there]) = tables.get_disjoint_mut(chosen) else { continue };
                let (one, other) = (dice.below(here.len()), dice.below(there.len()));
                let before = orbits.clashes;
                orbits.swap((here, one), (there, other));
                if !dice.accepts((orbits.clashes - before) * 100, heat) {
                    orbits.swap((here, one), (there, other));
                } else if orbits.clashes < best.0 {
                    best = (orbits.clashes, firsts.clone());
                    if best.0 == 0 {
                        return best.1;
                    }
                }
            }
        }
        best.1
    }
}

/// Pairs that turn into each other form an orbit. A plan has no repeat if its first rounds use no orbit twice.
struct Orbits {
    players: usize,
    of_pair: Vec<usize>,
    uses: Vec<u32>,
    clashes: i64,
}

impl Orbits {
    fn new(symmetry: Symmetry, players: usize) -> Self {
        let mut of_pair = vec![usize::MAX; players * players];
        let mut uses = Vec::new();
        for (a, b) in (0..players).flat_map(|a| (0..a).map(move |b| (a, b))) {
            if of_pair[a * players + b] == usize::MAX {
                let mut short = false;
                for by in 0..symmetry.period {
                    let (a, b) = (symmetry.turn(a, by), symmetry.turn(b, by));
                    short |= of_pair[a * players + b] != usize::MAX;
                    (of_pair[a * players + b], of_pair[b * players + a]) = (uses.len(), uses.len());
                }
                // An orbit shorter than the cycle repeats itself, so its first use is a clash already.
                uses.push(u32::from(short));
            }
        }
        Self { players, of_pair, uses, clashes: 0 }
    }

    #[inline]
    fn join(&mut self, a: usize, b: usize) {
        let uses = &mut self.uses[self.of_pair[a * self.players + b]];
        self.clashes += i64::from(*uses > 0);
        *uses += 1;
    }

    #[inline]
    fn replace(&mut self, table: &mut [usize], seat: usize, joining: usize) {
        for &player in table.iter() {
            if player != table[seat] {
                let uses = &mut self.uses[self.of_pair[table[seat] * self.players + player]];
                *uses -= 1;
                self.clashes -= i64::from(*uses > 0);
                self.join(joining, player);
            }
        }
        table[seat] = joining;
    }

    fn swap(&mut self, (here, one): (&mut [usize], usize), (there, other): (&mut [usize], usize)) {
        let leaving = here[one];
        self.replace(here, one, there[other]);
        self.replace(there, other, leaving);
    }
}
