//! Herald's rulings, and users' versions.

use std::collections::BTreeSet;

use super::{record::*, *};
use crate::solo::Happening;

records! {
    ghost_ship_draws_two_and_skips_step_two: [
        "opponent Witch; hand Ghost Ship",
        "> play:Ghost Ship",
        "hand 2 Copper",
        "> end_turn",
        "owned 0 Curse",
        "> end_turn",
        "owned 1 Curse",
    ],
    ghost_ship_before_an_outposts_turn_skips_the_step_after_it: [
        "opponent Witch; hand Village, Ghost Ship, Outpost",
        "> play:Village, play:Ghost Ship, play:Outpost, end_turn, end_turn",
        "turn 2; owned 0 Curse",
    ],
    the_steps_come_once_after_an_outposts_turn: [
        "opponent Witch; hand Outpost",
        "> play:Outpost, end_turn",
        "owned 0 Curse",
        "> end_turn",
        "owned 1 Curse",
    ],
    the_end_is_checked_before_an_outposts_turn: [
        r#"hand Outpost, 3 Gold; changes {"pile_sizes": {"Province": 1}}"#,
        "> play:Outpost, buy:Province, end_turn",
        r#"ending "provinces"; turn 1; offers"#,
    ],
    the_end_is_checked_after_step_two: [
        r#"opponent Witch; empty Estate, Duchy; changes {"pile_sizes": {"Curse": 1}}"#,
        "> end_turn",
        r#"ending "piles"; turn 1; offers"#,
    ],
    embargo_places_one_token_in_the_first_version: [
        "rules SR091121; hand Embargo",
        "> play:Embargo, embargo:Gold",
        "coins 2; trash Embargo; tokens 1 Gold; can end_turn",
    ],
    embargo_places_one_token_without_a_ruling: [
        r#"hand Embargo; changes {"you_play": {"Embargo": null}}"#,
        "> play:Embargo, embargo:Gold",
        "coins 2; trash Embargo; tokens 1 Gold; can end_turn",
    ],
    secret_chamber_defends_and_may_also_react: [
        "opponent Witch; deck Secret Chamber, 4 Copper, 2 Gold",
        "> end_turn, defend:Secret Chamber, react:Secret Chamber, put_on_deck:Copper, put_on_deck:Copper",
        "hand Secret Chamber, 2 Copper, 2 Gold; owned 0 Curse; turn 2",
    ],
    a_moat_that_secret_chamber_draws_comes_too_late: [
        r#"opponent Witch; deck Secret Chamber, 4 Copper, Moat; changes {"defences": ["Moat"]}"#,
        "> end_turn, react:Secret Chamber, put_on_deck:Copper, put_on_deck:Copper",
        "owned 1 Curse",
    ],
    a_versions_own_defences_count: [
        r#"opponent Witch; hand Caravan; deck Copper, Moat; changes {"defences": ["Caravan", "Gold"]}"#,
        "> play:Caravan, end_turn",
        "owned 0 Curse",
        "> end_turn",
        "owned 1 Curse",
    ],
    a_ruling_adds_to_a_card_and_runs_twice_under_a_throne_room: [
        r#"hand Throne Room, Smithy; changes {"you_play": {"Smithy": {"first": [{"type": "bonus", "points": 2}]}}}"#,
        "> play:Throne Room",
        "hand 6 Copper; score 4",
    ],
    minions_ruling_goes_with_its_attack: [
        r#"hand 2 Minion; changes {"you_play": {"Minion": {"first": [{"type": "coin_token"}]}}}"#,
        "> play:Minion, coins:2",
        "coin_tokens 0",
        "> play:Minion, new_hand",
        "coin_tokens 1",
    ],
    a_ruling_replaces_the_opponents_attack: [
        r#"opponent Militia; changes {"opponent_plays": {"Militia": {"first": [{"type": "new_hand"}]}}}"#,
        "> end_turn",
        "hand 4 Copper",
    ],
    a_card_without_a_ruling_is_ordinary: [
        r#"opponent Thief; deck 5 Copper, Gold; changes {"opponent_plays": {"Thief": null}}"#,
        "> end_turn",
        "trash Gold",
    ],
    a_card_from_outside_need_not_have_a_pile: [
        r#"hand Moat; changes {"you_play": {"Moat": {"last": [{"type": "gain", "card": "Nobles", "outside_supply": true}]}}}"#,
        "> play:Moat",
        "discard Nobles; score 2",
    ],
}

/// For many seeds: the last roll after these choices, and the game then.
fn rolls(scene: &str, choices: &str) -> Vec<(u8, Game)> {
    let one = |seed| {
        let mut game = given(scene, seed);
        let face =
            |event| if let Event::Solo { happening: Happening::Rolled { face } } = event { Some(face) } else { None };
        (choose(&mut game, choices).into_iter().filter_map(face).next_back().unwrap(), game)
    };
    let rolls: Vec<_> = (0..40).map(one).collect();
    assert_eq!(rolls.iter().map(|(face, _)| face).collect::<BTreeSet<_>>().len(), 6);
    rolls
}

fn by_face(scene: &str, choices: &str, expected: [&str; 6]) {
    rolls(scene, choices).iter().for_each(|(face, game)| expect(game, expected[usize::from(*face) - 1]));
}

#[test]
fn your_masquerade_trashes_one_gains_to_the_hand_and_may_trash_another() {
    for (face, mut game) in rolls("hand Masquerade, Gold; deck 2 Silver", "play:Masquerade, trash:Gold") {
        let gained = ["Copper", "Copper", "Curse", "Curse", "Curse", "Estate"][usize::from(face) - 1];
        expect(&game, &format!("hand 2 Silver, {gained}; left 8 Curse; left 8 Estate; can done"));
        choose(&mut game, &format!("trash:{gained}"));
        expect(&game, "hand 2 Silver; can end_turn");
    }
}

#[test]
fn the_designers_die_tables_are_followed() {
    let [copper, curse, estate] = ["Copper", "Curse", "Estate"].map(|card| format!("hand 4 Copper; discard {card}"));
    by_face("opponent Masquerade", "end_turn", [&copper, &copper, &curse, &curse, &curse, &estate].map(String::as_str));
    let (copper, curse) = ("discard Copper; left 52 Copper", "discard Curse; left 7 Curse");
    by_face("opponent Ambassador", "end_turn", [copper, copper, copper, curse, curse, curse]);
    let (goes, stays) = ("discard Gold", "deck Gold");
    by_face("opponent Spy; deck 5 Copper, Gold", "end_turn", [goes, goes, goes, stays, stays, stays]);
    let (none, one) = ("coin_tokens 0", "coin_tokens 1; coins 0");
    by_face("hand Pirate Ship", "play:Pirate Ship, attack", [none, none, one, one, one, one]);
    let (none, copper) = ("can end_turn", "offers gain:Copper, done");
    let offers = [none, none, copper, copper, "offers gain:Silver, done", "offers gain:Gold, done"];
    by_face("hand Thief", "play:Thief", offers);
}

#[test]
fn a_released_text_is_followed_on_any_face() {
    let say = json!({"type": "say", "en": "If you reveal two Treasures, the dearer is trashed."});
    let changes = json!({"opponent_plays": {"Thief": {"die": [{"on": [6], "acts": [say]}]}}});
    let (spared, robbed) = ("trash; deck Gold", "trash Gold");
    let scene = format!("opponent Thief; deck 5 Copper, Gold; changes {changes}");
    by_face(&scene, "end_turn", [spared, spared, spared, spared, spared, robbed]);
}

#[test]
fn the_new_acts_play_as_the_released_texts_do() {
    let designers = Rules::by_designer("SR091122").unwrap();
    let mut text = json!(designers).to_string();
    for (starts, act) in [
        ("Discard the top", json!({"type": "reveal_top", "discard": true})),
        ("The top card", json!({"type": "reveal_top"})),
        ("It always attacks", json!({"type": "trash_treasure"})),
        ("If you reveal", json!({"type": "trash_treasure"})),
        ("It always chooses", json!({"type": "new_hand"})),
        ("Trash a card", json!({"type": "trash_from_hand"})),
        ("Draw two", json!({"type": "trash_from_hand"})),
        ("You may trash", json!({"type": "trash_from_hand", "optional": true})),
        ("Take two coins", json!({"type": "coins", "coins": 2})),
    ] {
        let at = text.find(starts).unwrap();
        let object = text[..at].rfind('{').unwrap()..=at + text[at..].find('}').unwrap();
        text.replace_range(object, &act.to_string());
    }
    assert!(!text.contains("\"say\""));
    let kingdom = ["Spy", "Thief", "Pirate Ship", "Minion", "Masquerade", "Embargo", "Smithy", "Duke"].map(card);
    let wanted = [Card::PROVINCE, Card::GOLD, Card::SILVER, card("Embargo")].map(Buy::new);
    let buy = [&[Buy { max_owned: Some(2), ..Buy::new(card("Masquerade")) }][..], &wanted].concat();
    let run = BotRun {
        games: Some(300),
        ..BotRun::new("b".parse().unwrap(), kingdom.into(), Strategy::new(buy, Vec::new()))
    };
    let play = |rules: &Rules| run.play(rules, 1, Budget::default(), &|_| {}).unwrap();
    assert_eq!(play(&serde_json::from_str(&text).unwrap()), play(designers));
}

#[test]
fn ordinary_and_an_act_for_the_same_thing_happen_once() {
    for (opponent, act, expected) in [
        ("Witch", json!({"type": "gain", "card": "Curse"}), "owned 1 Curse"),
        ("Swindler", json!({"type": "swindle"}), "trash Copper"),
        ("Thief", json!({"type": "trash_treasure"}), "trash Copper"),
    ] {
        let changes = json!({"opponent_plays": {opponent: {"first": [{"type": "ordinary"}, act]}}});
        check(&[&format!("opponent {opponent}; changes {changes}"), "> end_turn", expected]);
    }
}

#[test]
fn smugglers_offers_the_last_two_markers_at_the_present_cost() {
    let mut cheapened = 0;
    for seed in 0..60 {
        let mut game = given("opponent Tribute; deck Village, 2 Bridge, Smugglers, Village", seed);
        choose(&mut game, "end_turn, play:Village, play:Village, play:Bridge, play:Bridge, play:Smugglers");
        let markers: BTreeSet<_> = game.view().last_markers.iter().map(|card| format!("gain:{card}")).collect();
        assert_eq!(
            offered(&game).into_iter().filter(|id| *id != "done").map(Into::into).collect::<BTreeSet<String>>(),
            markers
        );
        cheapened += usize::from(markers.contains("gain:Province"));
    }
    assert!(cheapened > 0);
}

#[test]
fn a_removal_scores_for_each_token_and_the_opponent_embargoes_too() {
    let mut scored = 0;
    for seed in 0..60 {
        let mut game = given(r#"opponent Embargo; hand Embargo; changes {"removal_from_turn": 1}"#, seed);
        choose(&mut game, "play:Embargo, embargo:Duchy, end_turn");
        let view = game.view();
        assert_eq!(view.bonus_points, i32::from(view.cards_removed.contains_key(&Card::DUCHY)));
        assert_eq!(view.supply.iter().map(|pile| pile.embargo_tokens).sum::<u32>(), 2);
        expect(&game, "tokens 0 Curse");
        scored += view.score;
    }
    assert!(scored > 0);
}
