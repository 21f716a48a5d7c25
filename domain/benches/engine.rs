//! The Dominion engine beside pyminion: its speed against the targets, and whether the two play cards alike.
//!
//! `speed` or `agreement` as an argument runs one part. pyminion is installed from PyPI on the first run.

#[path = "engine/agreement.rs"]
mod agreement;

use std::{
    error::Error,
    num::NonZero,
    path::Path,
    process::{Command, ExitCode, Stdio},
    time::Instant,
};

use herald_domain::{
    engine::{BotRun, Budget},
    solo::Rules,
};
use serde_json::{Value, json};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TRIALS: usize = 7;

fn main() -> Result<ExitCode> {
    let named: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let wanted = |part: &str| named.is_empty() || named.iter().any(|name| name == part);
    let met = (!wanted("speed") || speed()?) & (!wanted("agreement") || agreement::check()?);
    Ok(if met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn speed() -> Result<bool> {
    let kingdom = ["Smithy", "Duke", "Gardens", "Woodcutter", "Village", "Market", "Laboratory", "Moat"];
    let buy = json!([{"card": "Province"}, {"card": "Gold"}, {"card": "Smithy", "max_owned": 1}, {"card": "Silver"}]);
    // pyminion's game for one ends with the fifth Province.
    let alone = json!({
        "rules": "SR091122", "changes": {"pile_sizes": {"Province": 5}}, "opponent": "none",
        "kingdom": kingdom, "strategy": {"buy": buy}, "games": 500_000,
    });
    let attacks = ["Smithy", "Witch", "Militia", "Workshop", "Village", "Market", "Laboratory", "Moat"];
    let opposed = json!({"rules": "SR091122", "kingdom": attacks, "strategy": {"buy": buy}, "games": 100_000});
    let engine = json!({
        "rules": "SR091122", "games": 100_000,
        "kingdom": ["Wharf", "Fishing Village", "Bridge", "Laboratory", "Festival", "Caravan", "Smithy", "Chapel"],
        "strategy": {"buy": [
            {"card": "Province", "turn_at_least": 10}, {"card": "Wharf", "max_owned": 4},
            {"card": "Chapel", "max_owned": 1, "turn_at_least": 2}, {"card": "Laboratory"}, {"card": "Bridge", "max_owned": 3},
            {"card": "Fishing Village", "max_owned": 5}, {"card": "Duchy", "provinces_left_at_most": 3}, {"card": "Silver"},
        ]},
    });
    let mut trials = Vec::new();
    for _ in 0..TRIALS {
        let theirs = pyminion(&json!({"timed_games": 2000}))?["turns_a_second"].as_f64().ok_or("no rate")?;
        let (one, two) = (rate(&alone, 1)?, rate(&alone, 2)?);
        trials.push([theirs, one, one / theirs, two / one, rate(&opposed, 1)?, rate(&engine, 1)?]);
    }
    let [theirs, ours, times, cores, opposed, engine] = std::array::from_fn(|figure| {
        trials.sort_by(|a, b| a[figure].total_cmp(&b[figure]));
        trials[TRIALS / 2][figure]
    });
    println!("       turns a second on one core: pyminion {theirs:.0}, Herald {ours:.0}");
    println!("       under SR091122: big money with a Smithy {opposed:.0}, an engine deck {engine:.0}");
    Ok(verdict(times >= 240.0, &format!("Herald plays {times:.0} times as fast as pyminion (target 240)"))
        & verdict(cores >= 1.8, &format!("two cores play {cores:.2} times as fast as one (target 1.8)")))
}

/// Turns a second of a whole run, with its set-up and its answer.
fn rate(request: &Value, threads: usize) -> Result<f64> {
    let run: BotRun = serde_json::from_value(request.clone())?;
    let mut budget = Budget::default();
    (budget.games, budget.threads) = (u32::MAX, NonZero::try_from(threads)?);
    let start = Instant::now();
    let report = run.play(Rules::by_designer(&run.rules).ok_or("no such rules")?, 1, budget, &|_| {})?;
    Ok(report.turns.mean * f64::from(report.games) / start.elapsed().as_secs_f64())
}

fn pyminion(request: &Value) -> Result<Value> {
    let (here, venv) = (Path::new(env!("CARGO_MANIFEST_DIR")), Path::new(env!("CARGO_TARGET_TMPDIR")).join("pyminion"));
    let (python, installed) = (venv.join("bin/python"), venv.join("installed"));
    if !installed.exists() {
        output(Command::new("python3").args(["-m", "venv"]).arg(&venv))?;
        let install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--requirement"];
        output(Command::new(&python).args(install).arg(here.join("benches/engine/requirements.txt")))?;
        std::fs::write(installed, "")?;
    }
    let script = here.join("benches/engine/pyminion_games.py");
    Ok(serde_json::from_slice(&output(Command::new(python).arg(script).arg(request.to_string()))?)?)
}

fn output(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.stderr(Stdio::inherit()).output().map_err(|error| format!("{command:?}: {error}"))?;
    if output.status.success() { Ok(output.stdout) } else { Err(format!("{command:?} failed").into()) }
}

fn verdict(met: bool, line: &str) -> bool {
    println!("{} {line}", if met { "ok    " } else { "MISSED" });
    met
}
