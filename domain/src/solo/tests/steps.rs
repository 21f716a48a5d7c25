use std::collections::BTreeSet;

use super::*;
use crate::dominion::{Ending, KingdomRequest};

#[test]
fn removal_starts_in_turn_two_and_the_die_in_turn_three() {
    let mut game = game(Rules::by_designer("SR091121").unwrap(), &[], 1);
    assert_eq!(end_turn(&mut game), [Happening::TurnEnded { turn: 1 }, Happening::TurnBegan { turn: 2 }]);
    assert!(faces(&end_turn(&mut game)).is_empty());
    assert_eq!(game.state().cards_removed.values().sum::<u32>(), 1);
    assert!(!faces(&end_turn(&mut game)).is_empty());
}

#[test]
fn rerolls_chain_even_when_a_roll_does_nothing() {
    let mut game = game(Rules::by_designer("SR091121b").unwrap(), &[], 1);
    let turns: Vec<Vec<u8>> = (0..40).map(|_| faces(&end_turn(&mut game))).skip(2).collect();
    for (last, before) in turns.iter().map(|faces| faces.split_last().unwrap()) {
        assert!(*last > 3 && before.iter().all(|&face| face <= 3));
    }
    assert!(turns.iter().any(|faces| faces.len() > 2));
}

#[test]
fn a_deck_in_order_shows_every_marker_before_it_is_shuffled() {
    let mut game = game(Rules::by_designer("SR091121a").unwrap(), &["Witch"], 1);
    let shown: Vec<Card> = (0..30).flat_map(|_| markers(&end_turn(&mut game))).collect();
    assert!(shown.len() > 45 && shown.chunks_exact(15).all(|pass| pass.iter().collect::<BTreeSet<_>>().len() == 15));
}

#[test]
fn the_last_province_ends_the_game_before_the_opponent_moves() {
    let mut game = game(Rules::by_designer("SR091122").unwrap(), &[], 1);
    end_turn(&mut game);
    let happenings = play(&mut game, json!({"type": "end_turn", "buys": vec!["Province"; 8]}));
    assert_eq!(happenings[9..], [Happening::Ended { ending: Ending::Provinces, turns: 2 }]);
    assert_eq!(game.play(&command(json!({"type": "end_turn"}))), Err(Refusal::Over));
    let playtest = game.playtest(None);
    assert_eq!((playtest.score, playtest.turns, playtest.provinces_lost), (51, 2, Some(0)));
}

#[test]
fn a_curse_suffered_in_step_two_ends_that_turn_and_not_the_next() {
    let rules = relentless();
    let mut game = game(&rules, &["Torturer"], 1);
    let buys = [vec!["Cellar"; 8], vec!["Chapel"; 8], vec!["Curse"; 7]].concat();
    play(&mut game, json!({"type": "end_turn", "buys": buys}));
    play(&mut game, json!({"type": "suffer", "cards": ["Curse"]}));
    assert_eq!((game.state().ending, game.state().turn), (Some(Ending::Piles), 1));
}

#[test]
fn a_late_report_does_not_take_back_the_turn_that_emptied_the_provinces() {
    let rules = relentless();
    let mut game = game(&rules, &["Torturer"], 1);
    end_turn(&mut game);
    play(&mut game, json!({"type": "gain", "cards": vec!["Province"; 8]}));
    play(&mut game, json!({"type": "suffer", "cards": ["Curse"]}));
    assert_eq!(end_turn(&mut game)[1], Happening::Ended { ending: Ending::Provinces, turns: 2 });
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut game = game(Rules::by_designer("SR091122").unwrap(), &[], 1);
    let before = game.state().clone();
    for (report, refusal) in [
        (json!({"type": "gain", "cards": vec!["Duchy"; 9]}), Refusal::SoldOut(Card::DUCHY)),
        (json!({"type": "end_turn", "buys": ["Gold", "Witch"]}), Refusal::NotInSupply(card("Witch"))),
        (json!({"type": "end_turn", "defence": "Village"}), Refusal::NoDefence(card("Village"))),
        (json!({"type": "end_turn", "defence": "Moat"}), Refusal::NotInSupply(card("Moat"))),
        (json!({"type": "trash", "cards": vec!["Estate"; 4]}), Refusal::NotInDeck(Card::ESTATE)),
        (json!({"type": "swindled", "card": "Copper"}), Refusal::NoSwindle),
        (json!({"type": "bonus", "points": i32::MIN}), Refusal::BonusSize),
    ] {
        assert_eq!(game.play(&command(report)), Err(refusal));
        assert_eq!(*game.state(), before);
    }
}

#[test]
fn any_game_conserves_its_cards_and_equals_its_stored_log() {
    for (seed, (name, rules)) in (0..40).zip(Rules::designers().collect::<Vec<_>>().into_iter().cycle()) {
        let request = KingdomRequest { size: rules.kingdom_piles.into(), ..KingdomRequest::default() };
        let kingdom = request.draw(seed).unwrap();
        let mut game = Game::new(rules, &kingdom, seed).unwrap();
        let cards_in_supply = |game: &Game| game.state().supply.iter().map(|pile| u32::from(pile.left)).sum::<u32>();
        let (at_start, mut gained) = (cards_in_supply(&game), 0);
        let mut log = vec![Event::Started(Box::new(Setup {
            rules_name: name.parse().unwrap(),
            rules: rules.clone(),
            kingdom: kingdom.clone(),
            seed,
        }))];
        let mut record = Record::resolve(log.clone()).unwrap();
        for &pile in kingdom.iter().cycle() {
            let commands = [
                Command::Swindled { card: Card::ESTATE },
                Command::Play { card: pile, pile: (pile == card("Embargo")).then_some(Card::DUCHY) },
                Command::EndTurn { buys: Vec::from_iter(game.in_stock(pile).then_some(pile)), defence: None },
            ];
            for command in commands {
                let Ok(happenings) = game.play(&command) else { continue };
                let from_supply =
                    |happening: &&Happening| matches!(happening, Happening::Gained { outside_supply: false, .. });
                gained += u32::try_from(happenings.iter().filter(from_supply).count()).unwrap();
                assert!(
                    happenings.iter().map(Happening::message).all(|said| said.en.is_ascii() && !said.ko.is_ascii())
                );
                // Undone and made again, a move goes the same way.
                let made = record.decide(command.clone()).unwrap();
                record.apply(made.clone());
                let undone = record.undo().unwrap();
                record.apply(undone.clone());
                assert_eq!(record.decide(command).unwrap(), made);
                record.apply(made.clone());
                log.extend([made.clone(), undone, made]);
            }
            if game.state().ending.is_some() {
                break;
            }
        }
        assert_eq!(cards_in_supply(&game) + gained + game.state().cards_removed.values().sum::<u32>(), at_start);
        let stored: Vec<Event> = serde_json::from_str(&json!(log).to_string()).unwrap();
        assert_eq!(Record::resolve(stored).unwrap().game().unwrap().state(), game.state());
    }
}
