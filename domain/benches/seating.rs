//! The quality and speed of seatings: `cargo bench -p herald-domain --bench seating [-- SIZE ROUNDS]`.
//!
//! It fails if a yardstick is missed. With a table size and a number of rounds, it only sweeps the head counts for those.

use std::{
    error::Error,
    time::{Duration, Instant},
};

use herald_domain::seating::{Repeats, Request, Room, Round, Wishes, count_repeats, plan_mixer, swiss_round};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Players, table size, rounds, and the most repeated pairs allowed.
const YARDSTICKS: [(usize, usize, usize, usize); 8] = [
    (16, 4, 5, 0),
    (20, 4, 5, 0),
    (24, 4, 6, 2),
    (25, 5, 6, 0),
    (30, 5, 5, 3),
    (32, 4, 7, 0),
    (36, 6, 3, 0),
    (64, 4, 8, 0),
];

fn main() -> Outcome {
    let numbers: Vec<usize> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    if let [size, rounds] = numbers[..] {
        return sweep(size, rounds);
    }
    let missed = yardsticks()?;
    for (size, rounds) in [(4, 3), (4, 5), (5, 5), (6, 4)] {
        sweep(size, rounds)?;
    }
    println!("\nThe largest plans");
    for (players, size) in [(2048, 6), (601, 6), (200, 6), (13, 6)] {
        let (repeats, time) = plan(players, size, 30, 1)?;
        println!("  {players} x {size} x 30: {} pairs, {} attacks, {time:.0?}", repeats.pairs, repeats.attacks);
    }
    swiss(2048, 8)?;
    if missed > 0 { Err(format!("{missed} yardsticks missed").into()) } else { Ok(()) }
}

fn plan(players: usize, size: usize, rounds: usize, seed: u64) -> Outcome<(Repeats, Duration)> {
    let start = Instant::now();
    let request = Request { players, room: Room::new(size), wishes: &Wishes::default(), history: &[], seed };
    let plan = plan_mixer(&request, rounds)?;
    let time = start.elapsed();
    Ok((count_repeats(&plan), time))
}

fn yardsticks() -> Outcome<usize> {
    println!("Yardsticks, seeds 1 to 10");
    let mut missed = 0;
    for (players, size, rounds, allowed) in YARDSTICKS {
        let runs = (1..=10).map(|seed| plan(players, size, rounds, seed)).collect::<Outcome<Vec<_>>>()?;
        let pairs: Vec<usize> = runs.iter().map(|(repeats, _)| repeats.pairs).collect();
        let attacks: usize = runs.iter().map(|(repeats, _)| repeats.attacks).sum();
        let slowest = runs.iter().map(|&(_, time)| time).max().unwrap_or_default();
        println!(
            "  {players} x {size} x {rounds}: pairs {pairs:?} of {allowed} allowed, {attacks} attacks, slowest {slowest:.0?}"
        );
        missed += usize::from(pairs.iter().any(|&pairs| pairs > allowed) || attacks > 0 || slowest.as_secs() >= 1);
    }
    Ok(missed)
}

fn sweep(size: usize, rounds: usize) -> Outcome {
    println!("\n7 to 200 players, tables of {size}, {rounds} rounds. Above the lower bound (players: pairs/bound):");
    let (mut at_bound, mut attacks, mut slowest) = (0, 0, Duration::ZERO);
    for players in 7..=200 {
        let bound = Room::new(size).layout(players)?.fewest_repeats(rounds);
        let (repeats, time) = plan(players, size, rounds, 1)?;
        if repeats.pairs > bound.pairs {
            print!("  {players}: {}/{}", repeats.pairs, bound.pairs);
        } else {
            at_bound += 1;
        }
        attacks += repeats.attacks - bound.attacks;
        slowest = slowest.max(time);
    }
    println!("\n  {at_bound} of 194 at the bound, {attacks} repeated attacks above theirs, slowest {slowest:.0?}");
    Ok(())
}

/// Plays a Swiss stage in which each table finishes in seat order.
fn swiss(players: usize, rounds: usize) -> Outcome {
    let mut points = vec![0.0_f64; players];
    let mut history: Vec<Round> = Vec::new();
    let (mut slowest, mut widest) = (Duration::ZERO, 0.0_f64);
    let renumber = |round: &Round, names: &[usize]| Round {
        tables: round.tables.iter().map(|table| table.iter().map(|&player| names[player]).collect()).collect(),
        byes: Vec::new(),
    };
    for _ in 0..rounds {
        let mut ranked: Vec<usize> = (0..players).collect();
        ranked.sort_by(|&a, &b| points[b].total_cmp(&points[a]));
        let mut ranks: Vec<usize> = (0..players).collect();
        ranks.sort_by_key(|&rank| ranked[rank]);
        let by_rank: Vec<Round> = history.iter().map(|round| renumber(round, &ranks)).collect();
        let standings: Vec<f64> = ranked.iter().map(|&player| points[player]).collect();
        let request = Request { players, room: Room::new(4), wishes: &Wishes::default(), history: &by_rank, seed: 1 };
        let start = Instant::now();
        let round = renumber(&swiss_round(&request, &standings)?, &ranked);
        slowest = slowest.max(start.elapsed());
        for table in &round.tables {
            let held = || table.iter().map(|&player| points[player]);
            widest = widest.max(held().fold(0.0, f64::max) - held().fold(f64::MAX, f64::min));
            table.iter().zip([1.0, 2.0 / 3.0, 1.0 / 3.0, 0.0]).for_each(|(&player, won)| points[player] += won);
        }
        history.push(round);
    }
    let Repeats { pairs, attacks, .. } = count_repeats(&history);
    println!(
        "\nSwiss, {players} players, {rounds} rounds: {pairs} pairs, {attacks} attacks, slowest round {slowest:.0?}"
    );
    println!("  widest gap at one table: {widest:.2} points");
    Ok(())
}
