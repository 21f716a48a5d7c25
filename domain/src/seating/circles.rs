//! The order of the seats at a table whose players are given.

use std::collections::HashMap;

use super::{Round, Table, dice::Dice, repeats::attacks};

const MOST_SEATS: usize = 6;

/// Orders each table so that as few as possible attack a target that they had in `history`.
/// Everyone stays at their table, and its first player keeps the first seat.
pub fn order_circles(mut tables: Vec<Table>, history: &[Round], seed: u64) -> Vec<Table> {
    let mut attacked = HashMap::<_, u32>::new();
    for attack in history.iter().flat_map(|round| &round.tables).flat_map(|table| attacks(table)) {
        *attacked.entry(attack).or_default() += 1;
    }
    let mut dice = Dice::new(seed, history.len());
    for table in &mut tables {
        best_circle(table, |a, b| attacked.get(&(a, b)).copied().unwrap_or(0), &mut dice);
    }
    tables
}

/// Tries every circle, of which there are at most 120. Chance decides between equals.
pub(super) fn best_circle(table: &mut [usize], attacked: impl Fn(usize, usize) -> u32, dice: &mut Dice) {
    if !(3..=MOST_SEATS).contains(&table.len()) {
        return;
    }
    dice.shuffle(&mut table[1..]);
    // Fewest repeats first, and of those the ones that were made least often.
    let cost = |a, b| Some(u64::from(attacked(a, b))).filter(|&times| times > 0).map_or(0, |times| (1 << 32) + times);
    let mut best = (u64::MAX, table.to_vec());
    extend(table, 1, 0, &cost, &mut best);
    table.copy_from_slice(&best.1);
}

fn extend(table: &mut [usize], seat: usize, spent: u64, cost: &impl Fn(usize, usize) -> u64, best: &mut (u64, Table)) {
    if seat == table.len() {
        let total = spent + cost(table[seat - 1], table[0]);
        if total < best.0 {
            best.0 = total;
            best.1.copy_from_slice(table);
        }
        return;
    }
    for next in seat..table.len() {
        table.swap(seat, next);
        let spent = spent + cost(table[seat - 1], table[seat]);
        if spent < best.0 {
            extend(table, seat + 1, spent, cost, best);
        }
        table.swap(seat, next);
    }
}
