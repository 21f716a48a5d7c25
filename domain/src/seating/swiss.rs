//! One round by standings.

use super::{Repeats, Request, Round, SeatingError, board::Board, dice::Dice, room::deal, setting::Setting};

/// Seats players with others on about the same points, as far as that makes no rematch.
///
/// The players are numbered by rank, best first, and `points` holds theirs in that order. Those on equal points are
/// mixed freely. A bye goes to the lowest ranked of those who have had the fewest.
pub fn swiss_round(request: &Request, points: &[f64]) -> Result<Round, SeatingError> {
    let mut setting = Setting::new(request)?;
    if points.len() != request.players {
        return Err(SeatingError::UnknownPlayer(points.len().min(request.players)));
    }
    let dice = &mut Dice::new(request.seed, request.history.len());
    let mut byes: Vec<usize> = (0..request.players).rev().collect();
    byes.sort_by_key(|&player| setting.byes[player]);
    let mut seated = byes.split_off(setting.layout.byes);
    byes.sort_unstable();
    seated.sort_unstable();

    // Points are sums of fractions, so equal ones can differ in their last bits.
    let level = |&a: &usize, &b: &usize| (points[a] - points[b]).abs() < 1e-9;
    seated.chunk_by_mut(level).for_each(|equals| dice.shuffle(equals));
    let sizes = place_small_tables(&setting, &seated);
    let table_at: Vec<usize> = sizes.iter().enumerate().flat_map(|(table, &size)| vec![table; size]).collect();
    setting.bands = vec![0..=0; request.players];
    let mut position = 0;
    for equals in seated.chunk_by(level) {
        for &player in equals {
            setting.bands[player] = table_at[position]..=table_at[position + equals.len() - 1];
        }
        position += equals.len();
    }

    let mut tables = deal(&seated, &sizes);
    tables.iter_mut().for_each(|table| dice.shuffle(table));
    let mut board = Board::new(&setting, vec![Round { tables, byes }]);
    board.descend(Repeats::default(), dice);
    board.separate_pairs(Repeats::default(), dice);
    Ok(board.polish(Repeats::default(), dice).swap_remove(0))
}

/// The tables' sizes from the top down, with the smaller ones where people have had the fewest, else at the bottom.
fn place_small_tables(setting: &Setting, seated: &[usize]) -> Vec<usize> {
    let sizes = &setting.layout.sizes;
    let large = sizes[0];
    let larges = sizes.iter().filter(|&&size| size == large).count();
    let smalls = sizes.len() - larges;
    // The least cost of the first `l` large and `s` small tables, and whether a small one comes last in it.
    let mut least = vec![vec![(0, false); smalls + 1]; larges + 1];
    for l in 0..=larges {
        for s in 1..=smalls {
            let end = l * large + s * (large - 1);
            let had: i64 = seated[end + 1 - large..end].iter().map(|&player| setting.past.small[player]).sum();
            let small_last = least[l][s - 1].0 + had;
            let large_last = if l > 0 { least[l - 1][s].0 } else { i64::MAX };
            least[l][s] = (small_last.min(large_last), small_last <= large_last);
        }
    }
    let (mut l, mut s) = (larges, smalls);
    let mut placed = Vec::new();
    while l + s > 0 {
        let small = least[l][s].1;
        placed.push(large - usize::from(small));
        *(if small { &mut s } else { &mut l }) -= 1;
    }
    placed.reverse();
    placed
}
