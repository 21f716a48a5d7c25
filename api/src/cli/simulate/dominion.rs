//! `herald simulate dominion`

use std::{
    fs,
    io::{self, IsTerminal, Write},
    num::NonZero,
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    thread,
};

use anyhow::{Context, anyhow};
use herald_domain::{
    dominion::{Card, KingdomRequest},
    engine::{self, BotReport, BotRun, Budget, Buy, Opposition, Spread, Strategy, Until},
    solo::Rules,
    text::Name,
};

const MAX_GAMES: u32 = 100_000_000;
const MAX_TURNS: u64 = 10_000_000_000;
const BAR: u64 = 40;

#[derive(clap::Args)]
pub struct Args {
    /// A file with the body of POST /v1/dominion/bot-runs, or - for the standard input. It can hold every condition of a
    /// buy, and changes to the rules.
    #[arg(long, conflicts_with_all = ["rules", "kingdom", "buy", "play_order"])]
    request: Option<PathBuf>,
    /// One of the designer's rule versions.
    #[arg(long, default_value = "SR091122")]
    rules: Name,
    /// The kingdom. The cards of --buy are added, and the seed draws the piles that are still missing.
    #[arg(long, value_delimiter = ',', value_parser = card)]
    kingdom: Vec<Card>,
    /// The buy list. Smithy:2 buys up to two, and Duchy@4 waits until at most four Provinces are left.
    #[arg(long, value_delimiter = ',', default_value = "Province,Gold,Silver", value_parser = buy)]
    buy: Vec<Buy>,
    /// The Actions to play first, in this order.
    #[arg(long, value_delimiter = ',', value_parser = card)]
    play_order: Vec<Card>,
    /// How many games to play [default: 10000].
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_GAMES)))]
    games: Option<u32>,
    /// Another seed plays other games [default: 1].
    #[arg(long)]
    seed: Option<u64>,
    /// Leave out the opponent's two steps.
    #[arg(long)]
    alone: bool,
    /// Also end a game once the bot owns this many Provinces.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=20))]
    until_provinces: Option<u32>,
    /// How many threads to play on [default: one for each core].
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Also print the first game.
    #[arg(long)]
    log: bool,
    /// Print JSON, as POST /v1/dominion/bot-runs answers.
    #[arg(long)]
    json: bool,
}

fn card(name: &str) -> anyhow::Result<Card> {
    Ok(serde_json::from_value(name.into())?)
}

fn buy(entry: &str) -> anyhow::Result<Buy> {
    let number = |mark| -> anyhow::Result<_> {
        let Some((_, rest)) = entry.split_once(mark) else { return Ok(None) };
        let digits = rest.split([':', '@']).next().unwrap_or_default().trim();
        Ok(Some(digits.parse().with_context(|| format!("a whole number must follow `{mark}`"))?))
    };
    let mut buy = Buy::new(card(entry.split([':', '@']).next().unwrap_or_default())?);
    (buy.max_owned, buy.provinces_left_at_most) = (number(':')?, number('@')?);
    Ok(buy)
}

pub fn run(args: &Args) -> anyhow::Result<String> {
    let mut run = args.request.as_deref().map_or_else(|| from_options(args), from_file)?;
    (run.games, run.seed) = (args.games.or(run.games), args.seed.or(run.seed));
    run.until = args.until_provinces.map(Until::provinces).or(run.until);
    if args.alone {
        run.opponent = Opposition::None;
    }
    let mut budget = Budget::default();
    let threads = args.threads.and_then(|threads| NonZero::new(threads.into()));
    budget.threads = threads.or(thread::available_parallelism().ok()).unwrap_or(budget.threads);
    (budget.games, budget.turns) = (MAX_GAMES, MAX_TURNS);

    let bar = ProgressBar::new(run.games.unwrap_or(BotRun::DEFAULT_GAMES).into());
    let played = run.play(version(&run.rules)?, 1, budget, &|games| bar.advance(games));
    bar.clear();
    let report = played.map_err(|invalid| anyhow!("{}: {invalid}", invalid.pointer))?;
    report.warnings.iter().for_each(|warning| eprintln!("Warning: {}", warning.message));
    Ok(if args.json { serde_json::to_string_pretty(&report)? } else { in_words(&run, &report, args.log) })
}

fn version(name: &str) -> anyhow::Result<&'static Rules> {
    let names = Rules::designers().map(|(name, _)| name).collect::<Vec<_>>().join(", ");
    Rules::by_designer(name).with_context(|| format!("no rule version is called {name}; use one of {names}"))
}

fn from_file(path: &Path) -> anyhow::Result<BotRun> {
    let text = if path == Path::new("-") { io::read_to_string(io::stdin()) } else { fs::read_to_string(path) };
    let text = text.with_context(|| format!("cannot read {}", path.display()))?;
    let request = serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(&text));
    request.with_context(|| format!("{} is not a bot run", path.display()))
}

fn from_options(args: &Args) -> anyhow::Result<BotRun> {
    let mut request = KingdomRequest::default();
    request.size = version(&args.rules)?.kingdom_piles.into();
    request.include.clone_from(&args.kingdom);
    if args.kingdom.len() < request.size {
        let bought = |card: &Card| args.buy.iter().any(|buy| buy.card == *card);
        request.include.extend(engine::kingdom_cards().filter(bought));
    }
    let kingdom = request.draw(args.seed.unwrap_or(1)).context("--kingdom and --buy make no kingdom")?;
    Ok(BotRun::new(args.rules.clone(), kingdom, Strategy::new(args.buy.clone(), args.play_order.clone())))
}

/// On the standard error, if that is a terminal.
struct ProgressBar {
    games: u64,
    done: AtomicU64,
    shown: bool,
}

impl ProgressBar {
    fn new(games: u64) -> Self {
        Self { games, done: AtomicU64::new(0), shown: io::stderr().is_terminal() }
    }

    fn advance(&self, games: u64) {
        let before = self.done.fetch_add(games, Relaxed);
        let [was, percent] = [before, before + games].map(|done| 100 * done / self.games);
        if self.shown && percent > was {
            let bar: String = (0..BAR).map(|place| if 100 * place < percent * BAR { '#' } else { '.' }).collect();
            _ = write!(io::stderr(), "\r[{bar}] {percent:3}%");
        }
    }

    fn clear(&self) {
        if self.shown {
            _ = write!(io::stderr(), "\r\x1b[K");
        }
    }
}

fn in_words(run: &BotRun, report: &BotReport, with_log: bool) -> String {
    let list = |items: Vec<String>| items.join(", ");
    let spread = |it: &Spread| format!("{:.2}, sd {:.2}, from {} to {}", it.mean, it.sd, it.min, it.max);
    let ends = report.endings;
    let endings =
        [("Provinces", ends.provinces), ("piles", ends.piles), ("until", ends.until), ("stopped", ends.stopped)];
    let share =
        |&(name, games): &(&str, u32)| format!("{name} {:.1}%", 100.0 * f64::from(games) / f64::from(report.games));
    let rows = [
        ("Games", format!("{} under {}, seed {}", report.games, run.rules, report.seed)),
        ("Kingdom", list(run.kingdom.iter().map(ToString::to_string).collect())),
        ("Buy list", list(run.strategy.buy.iter().map(|buy| buy.message().en).collect())),
        ("Score", spread(&report.score)),
        ("Turns", spread(&report.turns)),
        ("Points a turn", format!("{:.3}", report.points_per_turn)),
        ("Endings", list(endings.iter().filter(|(_, games)| *games > 0).map(share).collect())),
        ("Attacks suffered", format!("{:.2}", report.attacks_suffered)),
        ("Provinces lost", format!("{:.2}", report.provinces_lost)),
        ("End deck", list(report.deck.iter().map(|(card, copies)| format!("{card} {copies:.1}")).collect())),
    ];
    let mut lines: Vec<_> = rows.iter().map(|(label, value)| format!("{label:18}{value}")).collect();
    for turn in report.log.iter().filter(|_| with_log) {
        lines.push(String::new());
        lines.extend(turn.messages.iter().map(|message| message.en.clone()));
    }
    lines.join("\n")
}
