//! Rounds planned ahead, so that everyone meets as many different people as possible.

use super::{
    MAX_ROUNDS, Repeats, Request, Round, SeatingError,
    board::Board,
    cyclic,
    dice::Dice,
    room::deal,
    setting::{Setting, Tally},
    transversal,
};

/// With more players than this there is so much room that a design gains nothing over the search.
const MOST_FOR_DESIGNS: usize = 600;

/// Plans the next `rounds` rounds.
pub fn plan_mixer(request: &Request, rounds: usize) -> Result<Vec<Round>, SeatingError> {
    if !(1..=MAX_ROUNDS).contains(&rounds) {
        return Err(SeatingError::BadRounds);
    }
    let setting = Setting::new(request)?;
    let bound = setting.layout.fewest_repeats(rounds);
    let dice = &mut Dice::new(request.seed, request.history.len());
    let mut board = Board::new(&setting, random_rounds(&setting, rounds, dice));
    board.descend(bound, dice);
    // A design is built for a fresh start with everyone seated.
    if request.history.is_empty() && setting.layout.byes == 0 && request.players <= MOST_FOR_DESIGNS {
        board = best_of_designs(board, bound, request.seed, dice);
    } else {
        board.separate_pairs(bound, dice);
    }
    Ok(board.polish(bound, dice))
}

/// Seats the next of `rounds_left` rounds. While the history is the start of the plan for all the rounds, that plan is
/// followed. After a drop, a late entry or a swap, the rest is planned anew.
pub fn mixer_round(request: &Request, rounds_left: usize) -> Result<Round, SeatingError> {
    let played = request.history.len();
    let rounds = played.saturating_add(rounds_left);
    let everyone = |round: &Round| {
        let mut present: Vec<usize> = round.tables.iter().flatten().chain(&round.byes).copied().collect();
        present.sort_unstable();
        present.into_iter().eq(0..request.players)
    };
    if played > 0 && rounds_left > 0 && rounds <= MAX_ROUNDS && request.history.iter().all(everyone) {
        let mut plan = plan_mixer(&Request { history: &[], ..*request }, rounds)?;
        if plan.iter().zip(request.history).all(|(planned, sat)| company(planned) == company(sat)) {
            let mut next = plan.swap_remove(played);
            if plan.iter().zip(request.history).any(|(planned, sat)| planned.tables != sat.tables) {
                next.tables = super::order_circles(next.tables, request.history, request.seed);
            }
            return Ok(next);
        }
    }
    Ok(plan_mixer(request, rounds_left.min(MAX_ROUNDS))?.swap_remove(0))
}

/// Who sat with whom, whatever the table's number and the seats.
fn company(round: &Round) -> Vec<Vec<usize>> {
    let mut tables = round.tables.clone();
    tables.iter_mut().for_each(|table| table.sort_unstable());
    tables.sort_unstable();
    tables
}

/// Tries one way after another until the bound is reached, and keeps the best.
fn best_of_designs<'a>(mut best: Board<'a>, bound: Repeats, seed: u64, dice: &mut Dice) -> Board<'a> {
    if best.reaches(bound) {
        return best;
    }
    let (setting, rounds) = (best.setting, best.rounds.len());
    let start = |design, dice: &mut Dice| Board::new(setting, cast(design, setting, dice));
    let mut designed = start(transversal::design(&setting.layout, rounds, dice), dice);
    designed.descend(bound, dice);
    // With tables of two sizes a design is unfair about the smaller ones, so the search gets its chance as well.
    if !designed.reaches(bound) || setting.layout.sizes.first() != setting.layout.sizes.last() {
        best.separate_pairs(bound, dice);
    }
    if designed.cost < best.cost {
        best = designed;
    }
    let mut cyclic = cyclic::designs(&setting.layout, rounds, seed);
    let mut best_cyclic: Option<Board> = None;
    while !best_cyclic.iter().chain([&best]).any(|board| board.reaches(bound))
        && let Some(design) = cyclic.next()
    {
        best_cyclic = best_cyclic.into_iter().chain([start(design, dice)]).min_by_key(|board| board.cost);
    }
    best_cyclic.iter_mut().for_each(|board| board.descend(bound, dice));
    best_cyclic.filter(|board| board.cost < best.cost).unwrap_or(best)
}

/// Byes go to those who have had the fewest.
fn random_rounds(setting: &Setting, rounds: usize, dice: &mut Dice) -> Vec<Round> {
    let mut byes_had = setting.byes.clone();
    let round = |_| {
        let mut order = dice.permutation(setting.players);
        order.sort_by_key(|&player| byes_had[player]);
        let (byes, seated) = order.split_at_mut(setting.layout.byes);
        byes.iter().for_each(|&player| byes_had[player] += 1);
        byes.sort_unstable();
        dice.shuffle(seated);
        Round { tables: deal(seated, &setting.layout.sizes), byes: byes.to_vec() }
    };
    (0..rounds).map(round).collect()
}

/// Gives each player a role in a design, such that those to keep apart get roles that seldom meet.
fn cast(mut design: Vec<Round>, setting: &Setting, dice: &mut Dice) -> Vec<Round> {
    let players = setting.players;
    let mut cast = dice.permutation(players);
    if let Some(apart) = &setting.apart {
        let met = Tally::of(players, &design).met;
        let faults = |cast: &[usize], role: usize| -> usize {
            let unwanted = apart.row(cast[role]);
            met.row(role).iter().zip(cast).map(|(&times, &other)| usize::from(times * unwanted[other])).sum()
        };
        for _ in 0..(players * 200).min(2_000_000 / players) {
            let (a, b) = (dice.below(players), dice.below(players));
            let before = faults(&cast, a) + faults(&cast, b);
            cast.swap(a, b);
            if faults(&cast, a) + faults(&cast, b) > before {
                cast.swap(a, b);
            }
        }
    }
    for round in &mut design {
        for table in &mut round.tables {
            table.iter_mut().for_each(|role| *role = cast[*role]);
            dice.shuffle(table);
        }
        dice.shuffle(&mut round.tables);
        round.tables.sort_by_key(|table| std::cmp::Reverse(table.len()));
    }
    design
}
