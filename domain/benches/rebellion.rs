//! The speed of the referee, and the strength and speed of the `strong` bot, each against its target.

use std::{
    error::Error,
    hint::black_box,
    process::ExitCode,
    time::{Duration, Instant},
};

use chrono::DateTime;
use herald_domain::{
    deck::Seat,
    rebellion::{Bot, MatchEvent, MatchOptions, Rate, Simulation, play_at_random},
};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

const RANDOM_MATCHES: u32 = 500_000;
const STRONG_MATCHES: u64 = 2_000;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let met = [referee()?, strong()?];
    Ok(if met.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn referee() -> Result<bool, Box<dyn Error>> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let start = Instant::now();
    for _ in 0..RANDOM_MATCHES {
        black_box(play_at_random(4, &mut rng)?);
    }
    let rate = f64::from(RANDOM_MATCHES) / start.elapsed().as_secs_f64();
    Ok(verdict(rate >= 50_000.0, &format!("referee: {rate:.0} random four-player matches a second (target 50,000)")))
}

fn strong() -> Result<bool, Box<dyn Error>> {
    let bots = vec![Bot::Strong, Bot::Random, Bot::Random, Bot::Random];
    let simulation = Simulation { bots, options: MatchOptions::default(), rotate: true, seed: 2009 };
    let (mut wins, mut moves) = (Vec::new(), Vec::<Duration>::new());
    for index in 0..STRONG_MATCHES {
        let (mut game, mut rng) = simulation.deal(index)?;
        let strong = Seat(u8::try_from(index % 4)?);
        while game.placings().is_empty() {
            for seat in (0..4).map(Seat) {
                let start = Instant::now();
                let Some(event) = game.move_for(seat, DateTime::UNIX_EPOCH, &mut rng) else { continue };
                if seat == strong && !matches!(event, MatchEvent::Stolen { .. }) {
                    moves.push(start.elapsed());
                }
                game.apply(&event, DateTime::UNIX_EPOCH)?;
            }
        }
        let winners: Vec<_> = game.placings().iter().filter(|p| p.place == 1).map(|p| p.seat).collect();
        wins.push(f64::from(winners.contains(&strong)) / f64::from(u8::try_from(winners.len())?));
    }
    let Rate { rate, low, high, .. } = Rate::per_match(wins);
    let [rate, low, high] = [rate.unwrap_or(0.0), low, high].map(|share| 100.0 * share);
    moves.sort();
    let [median, p99, slowest] = [50, 99, 100].map(|percent| moves[(moves.len() - 1) * percent / 100]);
    let wins =
        format!("strong: wins {rate:.1}% of {STRONG_MATCHES} matches, 95% interval {low:.1} to {high:.1} (target 65)");
    let speed = format!("strong: a move takes {median:.2?}, 99% under {p99:.2?}, slowest {slowest:.2?} (target 20ms)");
    Ok(verdict(rate >= 65.0, &wins) & verdict(slowest < Duration::from_millis(20), &speed))
}

fn verdict(met: bool, line: &str) -> bool {
    println!("{} {line}", if met { "ok    " } else { "MISSED" });
    met
}
