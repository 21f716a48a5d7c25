//! Both simulators play the same simple player, who takes the first choice that a list prefers. After some turns they
//! must own the same of each card, on average.

use std::{collections::BTreeMap, sync::Arc};

use herald_domain::{
    dominion::Card,
    engine::{Game, Setup},
    solo::Rules,
};
use serde_json::json;

use super::{Result, pyminion, verdict};

const GAMES: u32 = 3000;
const TURNS: u32 = 13;
const ALLOWED_ERRORS: f64 = 4.5;
const FILLERS: [&str; 10] =
    ["Smithy", "Village", "Market", "Laboratory", "Festival", "Gardens", "Duke", "Moat", "Witch", "Council Room"];

/// The Actions, in the order of buying and of playing, and the preferred choices. Two of each Action are bought.
const CASES: [(&[&str], &[&str]); 21] = [
    (&["Cellar"], &["discard:Estate", "discard:Province", "discard:Copper"]),
    (&["Chapel"], &["trash:Estate", "trash:Chapel"]),
    (&["Library"], &["set_aside:Library"]),
    (&["Mine"], &["trash:Silver", "trash:Copper", "gain_to_hand:Gold", "gain_to_hand:Silver"]),
    (&["Moneylender"], &[]),
    (&["Remodel"], &["trash:Gold", "trash:Estate", "trash:Copper", "gain:Province", "gain:Silver", "gain:Moat"]),
    (&["Throne Room", "Market"], &["play:Throne Room", "play:Market"]),
    (&["Workshop"], &["gain:Silver"]),
    (&["Baron"], &["discard:Estate"]),
    (&["Courtyard"], &["put_on_deck:Courtyard", "put_on_deck:Copper"]),
    (&["Ironworks"], &["gain:Gardens", "gain:Silver"]),
    (&["Masquerade"], &["trash:Estate", "trash:Copper"]),
    (&["Mining Village"], &["trash:Mining Village"]),
    (&["Minion"], &["new_hand"]),
    (&["Nobles"], &["cards:3"]),
    (&["Pawn"], &["cards:1", "coins:1"]),
    (&["Steward"], &["trash_two", "trash:Estate", "trash:Copper"]),
    (&["Trading Post"], &["trash:Estate", "trash:Copper"]),
    (&["Upgrade"], &["trash:Estate", "trash:Copper", "gain:Silver", "gain:Gold"]),
    (&["Wishing Well"], &["name:Copper"]),
    (&["Shanty Town", "Conspirator", "Bridge"], &[]),
];

/// For each card, the sum over games of the copies owned, and of their squares.
type Sums = BTreeMap<Card, [f64; 2]>;

pub fn check() -> Result<bool> {
    let piles = json!({"pile_size": 10, "pile_sizes": {"Estate": 5, "Duchy": 5, "Province": 5}});
    let rules =
        Rules::by_designer("SR091121").ok_or("no such rules")?.clone().changed(serde_json::from_value(piles)?)?;
    let mut met = true;
    for (actions, preferred) in CASES {
        let others = FILLERS.iter().filter(|name| !actions.contains(name));
        let kingdom: Vec<_> = actions.iter().chain(others).take(10).filter_map(|name| Card::named(name)).collect();
        let actions_twice = actions.iter().rev().map(|&name| (name, 2));
        let buy: Vec<_> =
            [("Province", 99)].into_iter().chain(actions_twice).chain([("Gold", 99), ("Silver", 99)]).collect();
        let request = json!({
            "games": GAMES, "turns": TURNS, "kingdom": kingdom, "play": actions, "buy": buy, "prefer": preferred,
        });
        let theirs: Sums = serde_json::from_value(pyminion(&request)?)?;

        let (setup, mut ours) = (Arc::new(Setup::new(&rules, &kingdom)?.alone()), Sums::new());
        for seed in 0..GAMES {
            for (card, copies) in play(&setup, seed, actions, &buy, preferred)? {
                let [sum, squares] = ours.entry(card).or_default();
                (*sum, *squares) = (*sum + f64::from(copies), *squares + f64::from(copies * copies));
            }
        }
        let gaps = ours.keys().chain(theirs.keys()).map(|card| (errors_apart(ours.get(card), theirs.get(card)), card));
        let (gap, card) = gaps.max_by(|a, b| a.0.total_cmp(&b.0)).ok_or("no cards")?;
        let provinces = |sums: &Sums| sums.get(&Card::PROVINCE).map_or(0.0, |[sum, _]| sum / f64::from(GAMES));
        let (name, ours, theirs) = (actions.join(", "), provinces(&ours), provinces(&theirs));
        let line =
            format!("{name}: {ours:.2} Provinces for {theirs:.2}; most apart {card}, by {gap:.1} standard errors");
        met &= verdict(gap <= ALLOWED_ERRORS, &line);
    }
    Ok(met)
}

fn errors_apart(ours: Option<&[f64; 2]>, theirs: Option<&[f64; 2]>) -> f64 {
    let games = f64::from(GAMES);
    let [(ours, our_variance), (theirs, their_variance)] = [ours, theirs].map(|sums| {
        let [mean, square] = sums.copied().unwrap_or_default().map(|sum| sum / games);
        (mean, square - mean * mean)
    });
    (ours - theirs).abs() / ((our_variance + their_variance) / games).sqrt().max(1e-9)
}

/// Where no choice is preferred, it declines if it can, and otherwise takes the first by name.
fn play(
    setup: &Arc<Setup>,
    seed: u32,
    actions: &[&str],
    buy: &[(&str, u32)],
    preferred: &[&str],
) -> Result<BTreeMap<Card, u32>> {
    let (mut game, _) = Game::start(Arc::clone(setup), seed.into());
    loop {
        let view = game.view();
        let Some(decision) = game.decision().filter(|_| view.turn <= TURNS) else { return Ok(view.owned) };
        let owned = |name| Card::named(name).and_then(|card| view.owned.get(&card).copied()).unwrap_or(0);
        let wishes: Vec<String> = if decision.card.is_some() {
            preferred.iter().chain(&["done"]).map(ToString::to_string).collect()
        } else {
            let buys = buy.iter().filter(|&&(name, most)| owned(name) < most).map(|(name, _)| format!("buy:{name}"));
            actions.iter().map(|name| format!("play:{name}")).chain(buys).chain(["end_turn".into()]).collect()
        };
        let offered = || decision.choices.iter().map(|choice| &choice.id);
        let choice = wishes.iter().find(|wish| offered().any(|id| id == *wish)).or(offered().min());
        game.choose(&choice.ok_or("no choices")?.clone())?;
    }
}
