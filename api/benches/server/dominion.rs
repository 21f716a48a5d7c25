//! Imports playtests with kingdoms and decks, and fits them: first a tenth of them, then all.

use std::{
    fmt::Write,
    time::{Duration, Instant},
};

use herald_domain::dominion::KingdomRequest;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{site::Site, targets::mark};

pub const GAMES: u32 = 100_000;
const FITS: usize = 7;

pub async fn run() {
    println!("| Playtests | File | Import | Herald's peak memory | Fit, median of {FITS} |\n|---|---|---|---|---|");
    let (few, many) = (measure(GAMES / 10).await, measure(GAMES).await);
    let [import, fit] = [0, 1].map(|index| many[index].div_duration_f64(few[index]));
    let met = mark(import.max(fit) <= 12.0);
    println!("Ten times the rows: {import:.1} times as long to import, {fit:.1} times as long to fit.{met}\n");
}

/// Each size gets a server of its own, so that the peak is its own too.
async fn measure(games: u32) -> [Duration; 2] {
    let site = Site::start();
    let designer = site.user("designer").await;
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
    let (fit, peak) = (fits[FITS / 2], site.megabytes("VmHWM"));
    let met = mark(import.as_secs() < 15 && fit.as_millis() < 500 && (peak < 300.0 || peak.is_nan()));
    println!(
        "| {games} | {mebibytes:.1} MiB | {import:.2?} | {peak:.0} MB | {fit:.0?} (the first: {first:.0?}) |{met}"
    );
    [import, fit]
}

/// Games of eight piles and decks of nine different cards that count to their scores.
pub fn table(games: u32) -> String {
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
