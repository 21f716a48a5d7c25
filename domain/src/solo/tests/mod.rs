mod cards;
mod released;
mod steps;
mod versions;

use serde_json::{Value, json};

use super::*;
use crate::dominion::Card;

const QUIET: [&str; 10] =
    ["Cellar", "Chapel", "Village", "Smithy", "Market", "Mine", "Festival", "Gardens", "Library", "Laboratory"];

fn card(name: &str) -> Card {
    Card::named(name).unwrap()
}

fn changed(version: &str, changes: Value) -> Result<Rules, BadRules> {
    Rules::by_designer(version).unwrap().clone().changed(serde_json::from_value(changes).unwrap())
}

/// Version b, in which every turn ends with exactly one forced card and nothing is removed for a long time.
fn relentless() -> Rules {
    let die = json!({
        "candidate_on": [], "forced_on": [1, 2, 3, 4, 5, 6], "roll_again_on": [],
        "interaction_from_turn": 1, "removal_from_turn": 50,
    });
    changed("SR091121b", die).unwrap()
}

/// These cards, filled up with ones that do nothing to the player.
fn kingdom(rules: &Rules, cards: &[&str]) -> Vec<Card> {
    cards.iter().chain(&QUIET).take(rules.kingdom_piles.into()).map(|name| card(name)).collect()
}

fn game<'a>(rules: &'a Rules, cards: &[&str], seed: u64) -> Game<'a> {
    Game::new(rules, &kingdom(rules, cards), seed).unwrap()
}

fn command(command: Value) -> Command {
    serde_json::from_value(command).unwrap()
}

fn play(game: &mut Game, report: Value) -> Vec<Happening> {
    game.play(&command(report)).unwrap()
}

fn end_turn(game: &mut Game) -> Vec<Happening> {
    play(game, json!({"type": "end_turn"}))
}

fn left(game: &Game, name: &str) -> u8 {
    game.pile(card(name)).unwrap().left
}

fn faces(happenings: &[Happening]) -> Vec<u8> {
    happenings
        .iter()
        .filter_map(|happening| if let Happening::Rolled { face } = happening { Some(*face) } else { None })
        .collect()
}

fn markers(happenings: &[Happening]) -> Vec<Card> {
    let turned = |happening: &Happening| {
        if let Happening::Turned { markers } = happening { markers.clone() } else { Vec::new() }
    };
    happenings.iter().flat_map(turned).collect()
}
