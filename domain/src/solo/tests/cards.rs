use std::collections::BTreeMap;

use super::*;

/// For each face of a card's die, what the player is told right after it.
fn die_table(name: &str, report: &Value) -> Vec<String> {
    let rules = relentless();
    let outcome = |seed| {
        let happenings = play(&mut game(&rules, &[name], seed), report.clone());
        let roll = happenings.iter().rposition(|happening| matches!(happening, Happening::Rolled { .. })).unwrap();
        (faces(&happenings).pop(), happenings[roll + 1].message().en)
    };
    (0..60).map(outcome).collect::<BTreeMap<_, _>>().into_values().collect()
}

#[test]
fn die_tables_read_as_the_designer_wrote_them() {
    let (suffered, played) = (json!({"type": "end_turn"}), |name| json!({"type": "play", "card": name}));
    let masquerade = ["Copper", "Copper", "Curse", "Curse", "Curse", "Estate"];
    for (name, report, words) in [
        ("Masquerade", &suffered, masquerade),
        ("Masquerade", &played("Masquerade"), masquerade),
        ("Ambassador", &suffered, ["Copper", "Copper", "Copper", "Curse", "Curse", "Curse"]),
        ("Spy", &suffered, ["Discard", "Discard", "Discard", "stays", "stays", "stays"]),
        ("Thief", &played("Thief"), ["Nothing", "Nothing", "Copper", "Copper", "Silver", "Gold"]),
        ("Pirate Ship", &played("Pirate Ship"), ["Nothing", "Nothing", "token", "token", "token", "token"]),
    ] {
        let table = die_table(name, report);
        assert!(
            table.len() == 6 && table.iter().zip(words).all(|(said, word)| said.contains(word)),
            "{name}: {table:?}"
        );
    }
}

#[test]
fn a_defence_stops_attacks_only() {
    let rules = relentless();
    let defended = json!({"type": "end_turn", "defence": "Moat"});
    let mut cursed = game(&rules, &["Witch", "Moat"], 1);
    play(&mut cursed, defended.clone());
    assert_eq!((left(&cursed, "Curse"), cursed.state().attacks_suffered), (8, 0));
    end_turn(&mut cursed);
    assert_eq!((left(&cursed, "Curse"), cursed.state().attacks_suffered), (7, 1));

    let mut masked = game(&rules, &["Masquerade", "Moat"], 1);
    play(&mut masked, defended);
    assert_eq!((masked.state().deck.values().sum::<u32>(), masked.state().attacks_suffered), (11, 0));
    assert_eq!(["Copper", "Curse", "Estate"].map(|name| left(&masked, name)), [53, 8, 8]);
}

#[test]
fn ghost_ship_skips_one_step_two() {
    let rules = relentless();
    let mut game = game(&rules, &["Ghost Ship"], 1);
    play(&mut game, json!({"type": "play", "card": "Ghost Ship"}));
    assert_eq!([faces(&end_turn(&mut game)).len(), faces(&end_turn(&mut game)).len()], [0, 1]);
}

#[test]
fn a_gainer_takes_what_it_can_afford_treasures_included() {
    let rules = relentless();
    let mut game = game(&rules, &["Workshop"], 1);
    (0..25).for_each(|_| drop(end_turn(&mut game)));
    let removed = &game.state().cards_removed;
    assert!(removed.keys().all(|card| card.cost() <= 4) && removed.contains_key(&Card::SILVER));
    assert_eq!(removed.values().sum::<u32>(), 25);
}

#[test]
fn embargo_tokens_curse_buyers_and_from_b_on_score_removals() {
    for (version, points_each) in [("SR091121a", 0), ("SR091121b", 2)] {
        let rules = changed(version, json!({"interaction_from_turn": 50})).unwrap();
        let mut game = game(&rules, &["Embargo"], 1);
        let without_pile = command(json!({"type": "play", "card": "Embargo"}));
        assert_eq!(game.play(&without_pile), Err(Refusal::PileNeeded(card("Embargo"))));
        (0..2).for_each(|_| drop(play(&mut game, json!({"type": "play", "card": "Embargo", "pile": "Duchy"}))));
        play(&mut game, json!({"type": "gain", "cards": ["Duchy"]}));
        play(&mut game, json!({"type": "end_turn", "buys": ["Duchy"]}));
        assert_eq!(game.state().deck[&Card::CURSE], 2);
        (0..24).for_each(|_| drop(end_turn(&mut game)));
        assert_eq!((game.state().cards_removed[&Card::DUCHY], game.state().bonus_points), (2, 2 * points_each));
    }
}

#[test]
fn from_b_on_the_opponents_embargo_skips_curse() {
    for (version, skipped) in [("SR091121a", false), ("SR091121b", true)] {
        let rules = changed(version, json!({"pile_size": 20})).unwrap();
        let mut game = game(&rules, &["Embargo"], 1);
        (0..150).for_each(|_| drop(end_turn(&mut game)));
        let spared = [Card::GOLD, Card::CURSE].map(|card| game.pile(card).unwrap().embargo_tokens == 0);
        assert_eq!(spared, [false, skipped]);
    }
}

#[test]
fn a_swindled_card_becomes_a_curse_or_one_of_its_cost() {
    let rules = relentless();
    let mut game = game(&rules, &["Swindler"], 1);
    let mut replacement = |name| {
        end_turn(&mut game);
        match play(&mut game, json!({"type": "swindled", "card": name})).pop() {
            Some(Happening::Gained { card, outside_supply: false }) => card,
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(replacement("Copper"), Card::CURSE);
    assert_eq!(replacement("Estate").cost(), 2);
    assert_eq!((game.state().swindles_open, game.state().deck.values().sum::<u32>()), (0, 10));
}

#[test]
fn smugglers_offer_the_last_two_markers_up_to_six_coins() {
    let rules = changed("SR091121b", json!({"interaction_from_turn": 50, "removal_from_turn": 1})).unwrap();
    let mut game = game(&rules, &["Smugglers"], 1);
    let smuggle = json!({"type": "play", "card": "Smugglers"});
    assert_eq!(play(&mut game, smuggle.clone())[1], Happening::Nothing);
    let mut shown = markers(&end_turn(&mut game));
    for _ in 0..20 {
        shown.extend(markers(&end_turn(&mut game)));
        let mut cards: Vec<Card> = shown.iter().rev().take(2).copied().filter(|&card| card != Card::PROVINCE).collect();
        cards.dedup();
        let expected = if cards.is_empty() { Happening::Nothing } else { Happening::Offered { cards } };
        assert_eq!(play(&mut game, smuggle.clone())[1], expected);
    }
}
