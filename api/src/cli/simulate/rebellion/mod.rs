//! `herald simulate rebellion`

mod print;

use std::{num::NonZero, thread};

use anyhow::Context;
use clap::{builder::TypedValueParser, value_parser};
use herald_domain::rebellion::{
    Bot, Insight, Match, MatchOptions, Rate, Ruleset, Simulation, Statistics, Tally, Totals,
};
use serde::{Serialize, de::DeserializeOwned};

/// How many matches are shared out among the threads at a time.
const BATCH: u64 = 4096;

#[derive(clap::Args)]
pub struct Args {
    /// How many matches to play at each table size.
    #[arg(long, default_value_t = 2000, value_parser = value_parser!(u64).range(1..=1_000_000))]
    matches: u64,
    /// The table sizes.
    #[arg(long, value_delimiter = ',', default_value = "2,3,4,5,6", value_parser = value_parser!(u8).range(2..=6))]
    players: Vec<u8>,
    /// The bots, by seat. The last fills the seats that are left, and all move one seat on with each match.
    #[arg(long, value_delimiter = ',', default_value = "random", value_parser = word::<Bot>(["random", "strong"]))]
    bots: Vec<Bot>,
    /// How many sets a match has.
    #[arg(long, default_value_t = 5, value_parser = value_parser!(u8).range(1..=5))]
    sets: u8,
    /// What the Scholar's insight shows.
    #[arg(long, default_value = "next_card", value_parser = word::<Insight>(["next_card", "hand"]))]
    insight: Insight,
    /// The version of the rules.
    #[arg(long, default_value = "1", value_parser = value_parser!(u8).try_map(Ruleset::try_from))]
    ruleset: Ruleset,
    /// Another seed plays other matches.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print JSON, with the fields of GET /v1/rebellion/statistics.
    #[arg(long)]
    json: bool,
}

fn word<T: DeserializeOwned + Clone + Send + Sync + 'static>(
    words: [&'static str; 2],
) -> impl TypedValueParser<Value = T> {
    clap::builder::PossibleValuesParser::new(words).try_map(|word| serde_json::from_value::<T>(word.into()))
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    statistics: Statistics,
    /// Where both kinds of bot play, the share of the wins that the `strong` ones take.
    strong_wins: Vec<StrongWins>,
}

#[derive(Serialize)]
struct StrongWins {
    players: u8,
    wins: Rate,
}

pub fn run(mut args: Args) -> anyhow::Result<String> {
    args.players.sort_unstable();
    args.players.dedup();
    let largest = args.players.last().copied().unwrap_or_default();
    anyhow::ensure!(args.bots.len() <= usize::from(largest), "--bots names more bots than the largest table has seats");
    let (mut totals, mut strong_wins) = (Totals::default(), Vec::new());
    let mut options = MatchOptions::default();
    (options.sets, options.insight, options.ruleset) = (args.sets, args.insight, args.ruleset);
    for &players in &args.players {
        let filled = args.bots.iter().chain(args.bots.last().into_iter().cycle());
        let simulation = Simulation {
            bots: filled.take(players.into()).copied().collect(),
            options,
            rotate: true,
            seed: args.seed.wrapping_mul(8).wrapping_add(players.into()),
        };
        let mut shares = Vec::new();
        for first in (0..args.matches.div_ceil(BATCH)).map(|batch| batch * BATCH) {
            for (_, tally, share) in play(&simulation, first..args.matches.min(first + BATCH))? {
                totals.add(&tally);
                shares.push(share);
            }
        }
        if simulation.bots.contains(&Bot::Strong) && simulation.bots.contains(&Bot::Random) {
            strong_wins.push(StrongWins { players, wins: Rate::per_match(shares) });
        }
    }
    let report = Report { statistics: totals.statistics(), strong_wins };
    Ok(if args.json { serde_json::to_string_pretty(&report)? } else { print::tables(&report) })
}

/// Each match's number, tally and `strong` share of the win. They come in order, so that sums do not depend on the cores.
fn play(simulation: &Simulation, numbers: std::ops::Range<u64>) -> anyhow::Result<Vec<(u64, Tally, f64)>> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let one = |number| -> anyhow::Result<_> {
        let game = simulation.play(number)?;
        Ok((number, game.tally().context("a match did not finish")?, strong_share(&game)))
    };
    let mut played = Vec::new();
    thread::scope(|scope| {
        let share = |core| numbers.clone().skip(core).step_by(cores).map(one);
        let threads: Vec<_> =
            (0..cores).map(share).map(|own| scope.spawn(|| own.collect::<Result<Vec<_>, _>>())).collect();
        for thread in threads {
            played.extend(thread.join().ok().context("a match went wrong")??);
        }
        anyhow::Ok(())
    })?;
    played.sort_unstable_by_key(|&(number, ..)| number);
    Ok(played)
}

fn strong_share(game: &Match) -> f64 {
    let winners = game.placings().into_iter().filter(|placing| placing.place == 1);
    let is_strong = winners.map(|winner| game.players()[winner.seat.index()].bot == Some(Bot::Strong));
    let (strong, all) = is_strong.fold((0.0, 0.0), |(strong, all), is| (strong + f64::from(is), all + 1.0));
    strong / all
}
