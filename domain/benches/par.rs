//! The pars that the search must reach, and its time: `cargo bench -p herald-domain --bench par [-- SEED]`.

use std::{
    error::Error,
    hash::{BuildHasher, RandomState},
    time::{Duration, Instant},
};

use herald_domain::{
    dominion::Card,
    engine::Setup,
    par::{Search, TURNS_IN_A_MINUTE},
    solo::Rules,
};

const YARDSTICKS: [(&str, f64); 4] = [
    ("Smithy, Festival, Bazaar, Woodcutter, Village, Market, Laboratory, Moat", 2.32),
    ("Smithy, Duke, Gardens, Woodcutter, Village, Market, Laboratory, Moat", 3.02),
    ("Wharf, Fishing Village, Bridge, Laboratory, Festival, Caravan, Smithy, Chapel", 4.2),
    ("Great Hall, Harem, Nobles, Island, Duke, Gardens, Wharf, Fishing Village", 4.2),
];

fn main() -> Result<(), Box<dyn Error>> {
    let given = std::env::args().find_map(|argument| argument.parse().ok());
    let seed = given.unwrap_or_else(|| RandomState::new().hash_one(0) >> 32);
    let (rules, mut missed) = (Rules::by_designer("SR091121b").ok_or("no such rules")?, 0);
    println!("Seed {seed}\n\n| Kingdom | Target | Par | Seconds | First estimate |\n|---|---|---|---|---|");
    for (names, target) in YARDSTICKS {
        let kingdom: Vec<_> = names.split(", ").filter_map(Card::named).collect();
        let (setup, mut search) = (Setup::new(rules, &kingdom)?, Search::new(seed, TURNS_IN_A_MINUTE));
        let began = Instant::now();
        search.step(&setup);
        let (first, waited) = (search.found().ok_or("no estimate")?.par, began.elapsed().as_secs_f64());
        while !search.is_done() {
            search.step(&setup);
        }
        let (par, took) = (search.found().ok_or("no par")?.par, began.elapsed());
        println!("| {names} | {target} | {par:.2} | {:.0} | {first:.2} after {waited:.1} s |", took.as_secs_f64());
        missed += u32::from(par < target || took > Duration::from_secs(60));
    }
    if missed == 0 { Ok(()) } else { Err(format!("{missed} missed its target or took over a minute").into()) }
}
