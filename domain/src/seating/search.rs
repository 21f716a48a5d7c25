//! Simulated annealing over swaps of two players in one round.

use super::{
    Repeats, Round,
    board::{Board, Cost, PAIR, Place, SMALL},
    circles::best_circle,
    dice::Dice,
};

/// A stretch of annealing that cools evenly from one heat to another.
struct Phase {
    heat: (i64, i64),
    /// For each seat on the board, up to `most_steps`.
    steps_per_seat: usize,
    most_steps: usize,
    seats_matter: bool,
}

const DESCENT: Phase = Phase { heat: (0, 0), steps_per_seat: 600, most_steps: 1_500_000, seats_matter: false };
const PAIRS: Phase =
    Phase { heat: (PAIR / 4, PAIR / 14), steps_per_seat: 10_000, most_steps: 2_500_000, seats_matter: false };
const LESSER: Phase =
    Phase { heat: (SMALL / 2, SMALL / 25), steps_per_seat: 1_000, most_steps: 1_000_000, seats_matter: false };
const ATTACKS: Phase =
    Phase { heat: (PAIR / 2, PAIR / 10), steps_per_seat: 4_000, most_steps: 600_000, seats_matter: true };

/// A repeated attack outweighs any number of pairs in the result. On the way it weighs less, or nothing could move.
const ATTACK: i64 = 2 * PAIR;

fn signed(count: usize) -> i64 {
    i64::try_from(count).unwrap_or(i64::MAX)
}

impl Board<'_> {
    pub fn reaches(&self, bound: Repeats) -> bool {
        self.cost.pairs <= signed(bound.pairs)
    }

    /// Takes only swaps that do no harm: enough for a roomy hall, and safe for a start with a fine structure.
    pub fn descend(&mut self, bound: Repeats, dice: &mut Dice) {
        self.anneal(&DESCENT, dice, |cost| cost.pairs <= signed(bound.pairs));
    }

    pub fn separate_pairs(&mut self, bound: Repeats, dice: &mut Dice) {
        self.anneal(&PAIRS, dice, |cost| cost.pairs <= signed(bound.pairs));
    }

    /// Mends the lesser faults, then orders the seats, and regroups if no order avoids a repeated attack.
    pub fn polish(mut self, bound: Repeats, dice: &mut Dice) -> Vec<Round> {
        let fair = self.fairest_small_tables();
        self.anneal(&LESSER, dice, |cost| cost.lesser <= fair);
        let rounds = std::mem::take(&mut self.rounds);
        self.reset(rounds, true);
        let fewest = signed(bound.attacks);
        self.order_seats(fewest, dice);
        if self.cost.attacks > fewest {
            let pairs = self.cost.pairs;
            self.anneal(&ATTACKS, dice, |cost| cost.attacks <= fewest && cost.pairs <= pairs);
            self.order_seats(fewest, dice);
        }
        self.finish()
    }

    /// The cost of the smaller tables if each seat at one went to whoever had had the fewest.
    fn fairest_small_tables(&self) -> i64 {
        let sizes = &self.setting.layout.sizes;
        let seats: usize = sizes.iter().filter(|&&size| size < sizes[0]).sum();
        let mut counts = self.setting.past.small.clone();
        let mut cost = 0;
        for _ in &self.rounds {
            counts.sort_unstable();
            for count in &mut counts[..seats] {
                cost += SMALL * *count;
                *count += 1;
            }
        }
        cost
    }

    /// Gives one table after another its best order, given all the others.
    fn order_seats(&mut self, fewest: i64, dice: &mut Dice) {
        let tables = self.setting.layout.sizes.len();
        let all = tables * self.rounds.len();
        for visit in 0..(all * 40).min(all + 2_000) {
            if self.cost.attacks <= fewest {
                return;
            }
            let (round, table) = (visit % all / tables, visit % tables);
            let before = self.cost.attacks;
            self.forget_attacks(round, table);
            // A table without a fault is turned too after the first pass, as it may hold the attack that another needs.
            if visit >= all || self.cost.attacks < before {
                let attacked = &self.tally.attacked;
                best_circle(&mut self.rounds[round].tables[table], |a, b| attacked.row(a)[b].into(), dice);
            }
            self.count_attacks(round, table);
        }
    }

    /// Leaves the board in the best state that it passed through.
    fn anneal(&mut self, phase: &Phase, dice: &mut Dice, done: impl Fn(Cost) -> bool) {
        const STAGES: i64 = 50;
        let steps = (self.setting.players * self.rounds.len() * phase.steps_per_seat).min(phase.most_steps);
        let mut best = self.cost;
        // Undoing the swaps since the best state is cheaper than copying each best state.
        let mut since_best = Vec::new();
        'cooling: for stage in 0..STAGES {
            let heat = phase.heat.0 + (phase.heat.1 - phase.heat.0) * stage / (STAGES - 1);
            for _ in 0..signed(steps) / STAGES {
                if done(best) {
                    break 'cooling;
                }
                let (round, one, other) = self.propose(dice);
                if self.try_swap(round, one, other, phase.seats_matter, |rise| dice.accepts(rise, heat)) {
                    since_best.push((round, one, other));
                    if self.cost <= best {
                        best = self.cost;
                        since_best.clear();
                    }
                }
            }
        }
        for (round, one, other) in since_best.into_iter().rev() {
            self.try_swap(round, one, other, phase.seats_matter, |_| true);
        }
    }

    #[inline]
    fn propose(&self, dice: &mut Dice) -> (usize, Place, Place) {
        let round = dice.below(self.rounds.len());
        let tables = &self.rounds[round].tables;
        let one = dice.below(tables.len());
        let other = if self.setting.bands.is_empty() {
            dice.below(tables.len())
        } else {
            // Standings make a swap with a far table useless.
            let reach = 1 << dice.below(5);
            let first = one.saturating_sub(reach);
            first + dice.below((one + reach + 1).min(tables.len()) - first)
        };
        let mut place = |table: usize| Place { table, seat: dice.below(tables[table].len()) };
        (round, place(one), place(other))
    }

    #[inline]
    fn try_swap(
        &mut self,
        round: usize,
        one: Place,
        other: Place,
        seats_matter: bool,
        accepts: impl FnOnce(i64) -> bool,
    ) -> bool {
        if one.table == other.table && (!seats_matter || one.seat == other.seat) {
            return false;
        }
        let Some(price) = self.price(round, one, other) else { return false };
        let rise = price.pairs * PAIR + price.lesser;
        let (a, b) = if seats_matter {
            let before = self.cost.attacks;
            let swapped = self.exchange(round, one, other, true);
            if !accepts(rise + ATTACK * (self.cost.attacks - before)) {
                self.exchange(round, one, other, true);
                return false;
            }
            swapped
        } else if accepts(rise) {
            self.exchange(round, one, other, false)
        } else {
            return false;
        };
        self.book(round, (a, one), (b, other), price);
        true
    }
}
