#[macro_use]
mod record;

mod base;
mod bots;
mod intrigue;
mod people;
mod random_play;
mod rulings;
mod seaside;
mod stored;
mod throne_room;

use serde_json::{Value, json};

use super::*;
use crate::{dominion::Card, solo::Rules};

fn card(name: &str) -> Card {
    Card::named(name).unwrap_or_else(|| panic!("no card is called {name}"))
}

fn offered(game: &Game) -> Vec<&str> {
    game.decision().iter().flat_map(|decision| &decision.choices).map(|choice| &*choice.id).collect()
}

#[test]
fn each_of_the_76_cards_has_a_test_and_a_description() {
    assert_eq!(kingdom_cards().count(), 76);
    let tests = [base::NAMES, intrigue::NAMES, seaside::NAMES].concat();
    for card in kingdom_cards() {
        let name = card.name().to_lowercase().replace(' ', "_") + "_";
        assert!(card.facts().editions.contains(&1) && tests.iter().any(|test| test.starts_with(&name)), "{card}");
        let words = describe(card).unwrap();
        assert!(words.en.ends_with('.') && !words.en.contains("engine."), "{card}: {}", words.en);
        assert!(words.ko.chars().any(|letter| ('가'..='힣').contains(&letter)), "{card}: {}", words.ko);
    }
    assert_eq!(describe(card("Wharf")).unwrap().en, "Gives 2 cards, 1 buy. Next turn it gives 2 cards, 1 buy.");
    assert_eq!(describe(card("Goons")), None);
}
