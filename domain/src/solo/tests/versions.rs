use super::*;
use crate::dominion::designer_rules;

#[test]
fn the_four_versions_differ_as_the_designer_changed_them() {
    let summary = |(name, rules): (&str, &Rules)| {
        assert_eq!(designer_rules(name), Some((name, rules.kingdom_piles.into())));
        (rules.fake_deck, rules.forced, rules.roll_again_on.len(), rules.interactive.len(), rules.you_play.len())
    };
    assert_eq!(
        Rules::designers().map(summary).collect::<Vec<_>>(),
        [
            (FakeDeck::Shuffled, Forced::Attack, 2, 4, 1),
            (FakeDeck::InOrder, Forced::Interactive, 2, 6, 2),
            (FakeDeck::InOrder, Forced::Interactive, 3, 8, 6),
            (FakeDeck::InOrder, Forced::Interactive, 3, 8, 6),
        ]
    );
}

#[test]
fn the_first_versions_attack_rate_follows_its_formula() {
    let rules = Rules::by_designer("SR091121").unwrap();
    let attacks =
        ["Militia", "Witch", "Spy", "Thief", "Minion", "Torturer", "Cutpurse", "Saboteur", "Swindler", "Bureaucrat"];
    for k in 1..=10_u8 {
        let simulation = simulate(rules, Kingdoms::Always(&kingdom(rules, &attacks[..k.into()])), 1000, 1).unwrap();
        let (rate, expected) = (simulation.attack_rate, f64::from(20 + 2 * k) / f64::from(50 + k));
        println!("{k} Attacks: {rate:.4} ± {:.4}, expected {expected:.4}", simulation.attack_rate_error);
        assert!((rate - expected).abs() < 3.0 * simulation.attack_rate_error && simulation.attack_rate_error < 0.003);
    }
    let peaceful = simulate(rules, Kingdoms::Always(&kingdom(rules, &["Tribute"])), 100, 1).unwrap();
    assert!(peaceful.attack_rate == 0.0 && peaceful.interaction_rate > 0.0);
}

#[test]
fn a_deck_dealt_in_order_empties_the_piles_evenly() {
    // Twelve piles lose one card in each pass, from turn 2, so the eighth pass ends the game with its first to third.
    let rules = changed("SR091122", json!({"candidate_on": [], "forced_on": []})).unwrap();
    let simulation = simulate(&rules, Kingdoms::Random, 600, 1).unwrap();
    assert_eq!((simulation.turns.shortest, simulation.turns.longest), (1 + 7 * 12 + 1, 1 + 7 * 12 + 3));
    assert!((simulation.ended_by_provinces - 0.25).abs() < 0.05);
    assert_eq!((simulation.supply[12].provinces_left, simulation.supply[87].ended), (7.0, 1.0));
}

#[test]
fn a_game_that_ends_before_any_roll_has_rates_of_zero() {
    let rules = changed("SR091122", json!({"pile_size": 1, "interaction_from_turn": 50})).unwrap();
    let simulation = simulate(&rules, Kingdoms::Random, 1, 1).unwrap();
    assert_eq!((simulation.interaction_turns, simulation.attack_rate, simulation.attack_rate_error), (0, 0.0, 0.0));
}

#[test]
fn a_copy_changes_card_by_card() {
    let changes = json!({"interactive": {"Workshop": null, "마녀": false}, "pile_sizes": {"Province": 6}});
    let rules = changed("SR091122", changes).unwrap();
    assert_eq!(["Workshop", "Witch", "Feast"].map(|name| rules.is_interactive(card(name))), [false, false, true]);
    assert_eq!(["Province", "Duchy", "Gold"].map(|name| left(&game(&rules, &[], 1), name)), [6, 8, 30]);
}

#[test]
fn rules_that_cannot_be_played_name_their_fault() {
    for (changes, pointer) in [
        (json!({"pile_size": 0}), "/pile_size"),
        (json!({"roll_again_on": [1, 2, 3, 4, 5, 6]}), "/roll_again_on"),
        (json!({"forced_on": [2, 3]}), "/forced_on/1"),
        (json!({"you_play": {"Spy": {"die": [{"on": [7], "acts": []}]}}}), "/you_play/Spy/die/0/on/0"),
        (json!({"opponent_plays": {"Spy": {"last": [{"type": "embargo_choice"}]}}}), "/opponent_plays/Spy/last/0"),
    ] {
        assert_eq!(changed("SR091122", changes).unwrap_err().pointer, pointer);
    }
}

#[test]
fn rules_whose_die_never_stops_cannot_be_played() {
    let mut rules = relentless();
    (rules.forced_on, rules.roll_again_on) = (Vec::new(), vec![1, 2, 3, 4, 5, 6]);
    assert_eq!(Game::new(&rules, &kingdom(&rules, &[]), 1).err(), Some(Refusal::UnsoundRules));
    assert_eq!(simulate(&rules, Kingdoms::Random, 1, 1).err(), Some(Refusal::UnsoundRules));
}

#[test]
fn a_simulation_of_long_games_stops_early() {
    let acts = json!([{"type": "coin_token"}, {"type": "coin_token"}, {"type": "coin_token"}, {"type": "coin_token"}]);
    let long =
        json!({"opponent_plays": {"Witch": {"first": acts, "last": acts}}, "pile_size": 20, "empty_piles_to_end": 10});
    let rules = relentless().changed(serde_json::from_value(long).unwrap()).unwrap();
    let played = simulate(&rules, Kingdoms::Always(&kingdom(&rules, &["Witch"])), MAX_GAMES, 1).unwrap();
    assert!((1..MAX_GAMES / 2).contains(&played.games), "{}", played.games);
}
