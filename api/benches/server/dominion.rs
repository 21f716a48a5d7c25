//! Imports playtests with kingdoms and decks, and fits them: first a tenth of them, then all.
//!
//! `HERALD_BENCH_PLAYTESTS` sets how many, 100,000 by default.

use std::{
    fmt::Write,
    time::{Duration, Instant},
};

use herald_domain::dominion::KingdomRequest;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::{Process, scratch_folder};

const FITS: usize = 7;

pub async fn run() {
    let games: u32 = std::env::var("HERALD_BENCH_PLAYTESTS").map_or(100_000, |count| count.parse().unwrap());
    println!("| Playtests | File | Import | Herald's peak memory | Fit, median of {FITS} |\n|---|---|---|---|---|");
    let (few, many) = (measure(games / 10).await, measure(games).await);
    let growth = |index: usize| many[index].div_duration_f64(few[index]);
    println!("Ten times the rows: {:.1} times as long to import, {:.1} times as long to fit.", growth(0), growth(1));
}

/// Each size gets a server of its own, so that the peak is its own too.
async fn measure(games: u32) -> [Duration; 2] {
    let folder = scratch_folder();
    let server = Process::serve(["--data-dir", folder.path().to_str().unwrap(), "--rate-limit", "0"]);
    let designer = server.nobody().sign_up("designer").await;
    let file = table(games);
    let mebibytes = file.len() as f64 / f64::from(1 << 20);

    let started = Instant::now();
    let report = designer.upload("/v1/dominion/playtests/import", file).await;
    let import = started.elapsed();
    assert_eq!([&report.expect(200)["imported"], &report.json()["warning_count"]], [games, 0]);

    let mut fits = Vec::new();
    for _ in 0..FITS {
        let started = Instant::now();
        let answer = designer.get("/v1/dominion/formula").await;
        fits.push(started.elapsed());
        assert_eq!(answer.expect(200)["games"], games);
    }
    let first = fits[0];
    fits.sort_unstable();
    let (fit, peak) = (fits[FITS / 2], peak_memory(server.id()).unwrap_or_else(|| "not known here".into()));
    println!("| {games} | {mebibytes:.1} MiB | {import:.2?} | {peak} | {fit:.0?} (the first: {first:.0?}) |");
    [import, fit]
}

/// Games of eight piles and decks of nine different cards that count to their scores.
fn table(games: u32) -> String {
    let (mut rng, mut request) = (ChaCha8Rng::seed_from_u64(1), KingdomRequest::default());
    request.size = 8;
    let mut table = "score,turns,rules,player,played_at,kingdom,deck\n".to_owned();
    for game in 0..games {
        let kingdom = request.draw(game.into()).unwrap();
        let turns = rng.random_range(14..=34);
        let (provinces, duchies) = (turns / 4 + rng.random_range(-2..=1), rng.random_range(1..=4));
        let mut deck = format!("Copper 7; Silver 3; Gold 2; Estate 3; Duchy {duchies}; Province {provinces}");
        for card in kingdom.iter().filter(|card| !card.is("Victory")).take(3) {
            write!(deck, "; {card} {}", rng.random_range(1..=4)).unwrap();
        }
        let piles: Vec<_> = kingdom.iter().map(|card| card.name()).collect();
        let (score, player, day) = (3 + 3 * duchies + 6 * provinces, game % 20, 1 + game % 28);
        writeln!(table, "{score},{turns},SR091122,Tester {player},2026-02-{day:02},{},{deck}", piles.join("; "))
            .unwrap();
    }
    table
}

/// The most that the process has had resident. Only Linux keeps it.
fn peak_memory(process: u32) -> Option<String> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes: f64 =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim_end_matches("kB").trim().parse().ok()?;
    Some(format!("{:.0} MB", kibibytes * 1024.0 / 1e6))
}
