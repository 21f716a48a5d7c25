//! Transversal designs: the players stand in columns, one from each at every table, and each round shifts each column.
//!
//! Two players meet twice only if their columns' shifts differ by the same amount in two rounds. In a finite field the
//! shift "column times round" never does. For other numbers of tables the shifts are searched for.

use super::{
    Layout, Round,
    dice::Dice,
    field::{Field, Group},
    room::deal,
};

const SHIFT_STEPS: i64 = 400_000;

/// A start for `rounds` rounds of a layout without byes.
pub(super) fn design(layout: &Layout, rounds: usize, dice: &mut Dice) -> Vec<Round> {
    let (tables, columns) = (layout.sizes.len(), layout.sizes[0]);
    let players: usize = layout.sizes.iter().sum();
    let shifted = rounds.min(tables);
    let (group, shifts) = match Field::new(tables) {
        Some(field) => {
            let row = |round| (0..columns).map(|column| field.product(column % tables, round)).collect();
            (field.group, (0..shifted).map(row).collect())
        }
        None => (Group::cyclic(tables), search_shifts(tables, columns, shifted, dice)),
    };
    let seat = |round: usize| {
        let Some(shifts) = shifts.get(round) else {
            // Those in one column have not met yet, which is worth one more round.
            let order = if round == shifted { (0..players).collect() } else { dice.permutation(players) };
            return deal(&order, &layout.sizes);
        };
        let mut seated = vec![Vec::new(); tables];
        for player in 0..players {
            seated[group.add(player % tables, shifts[player / tables])].push(player);
        }
        seated
    };
    (0..rounds).map(seat).map(|tables| Round { tables, byes: Vec::new() }).collect()
}

/// Each round's shift of each column, with as few equal differences as annealing finds.
fn search_shifts(tables: usize, columns: usize, rounds: usize, dice: &mut Dice) -> Vec<Vec<usize>> {
    let mut shifts = vec![vec![0; columns]; rounds];
    let slot = |(a, shift_a): (usize, usize), (b, shift_b): (usize, usize)| {
        let difference = if a < b { shift_a + tables - shift_b } else { shift_b + tables - shift_a };
        (a.min(b) * columns + a.max(b)) * tables + if difference < tables { difference } else { difference - tables }
    };
    let mut uses = vec![0_usize; columns * columns * tables];
    let mut clashes = 0;
    for (a, b) in (0..columns).flat_map(|b| (0..b).map(move |a| (a, b))) {
        uses[slot((a, 0), (b, 0))] = rounds;
        clashes += (1..rounds).map(|_| 1).sum::<i64>();
    }
    let mut best = (clashes, shifts.clone());
    for step in 0..SHIFT_STEPS {
        if clashes == 0 {
            break;
        }
        let (row, column, new) = (&mut shifts[dice.below(rounds)], dice.below(columns), dice.below(tables));
        let old = row[column];
        let others = (0..columns).filter(|&other| other != column).map(|other| (other, row[other]));
        let moves = others.map(|other| (slot((column, old), other), slot((column, new), other)));
        let rise: i64 = moves.clone().map(|(from, to)| i64::from(uses[to] > 0) - i64::from(uses[from] > 1)).sum();
        if new != old && dice.accepts(rise * 1000, 250 - 130 * step / SHIFT_STEPS) {
            for (from, to) in moves {
                uses[from] -= 1;
                uses[to] += 1;
            }
            row[column] = new;
            clashes += rise;
            if clashes < best.0 {
                best = (clashes, shifts.clone());
            }
        }
    }
    best.1
}
