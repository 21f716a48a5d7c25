//! A game's record.

use super::{random_play::setup, *};
use crate::engine::luck::Stream;

fn stored(step: &Step) -> Step {
    serde_json::from_str(&json!(step).to_string()).unwrap()
}

#[test]
fn a_record_goes_as_its_game_does_and_an_undo_leaves_no_trace() {
    let mut extra_turns = 0;
    for seed in 0..16 {
        let outpost = ["Outpost", "Village", "Militia", "Moat", "Minion", "Haven", "Spy", "Library"].map(card);
        let setup =
            if seed < 4 { Setup::new(Rules::by_designer("SR091122").unwrap(), &outpost).unwrap() } else { setup(seed) };
        let ((mut game, mut events), mut luck) = (Game::start(setup.clone(), seed), Stream::default().branch(seed));
        let mut record = Record::new(stored(&Step::deal(setup.clone(), seed))).unwrap();
        record.undo();
        while game.decision().is_some() {
            let offered: Vec<String> = offered(&game).into_iter().map(String::from).collect();
            record.push(record.choose(setup.clone(), &offered[0]).unwrap());
            record.undo();
            let liked = offered.iter().find(|id| id.starts_with("play:") || *id == "buy:Outpost");
            let choice = liked.unwrap_or(&offered[luck.below(offered.len())]);
            record.push(stored(&record.choose(setup.clone(), choice).unwrap()));
            events.extend(game.choose(choice).unwrap().events);
            let resumed = record.game(setup.clone());
            assert_eq!((resumed.view(), resumed.decision()), (game.view(), game.decision()));
        }
        assert_eq!(record.last().end(), Some(&game.view()));
        let (began, others): (Vec<_>, Vec<_>) = events.iter().partition(|it| matches!(it, Event::TurnBegan { .. }));
        let turns = record.turns();
        let numbers = turns.iter().map(|turn| Event::TurnBegan { turn: turn.view.turn, extra: turn.view.extra_turn });
        assert!(numbers.eq(began.into_iter().cloned()));
        assert!(turns.iter().flat_map(|turn| turn.you.iter().chain(&turn.opponent)).eq(&others));
        extra_turns += turns.iter().filter(|turn| turn.view.extra_turn).count();
    }
    assert!(extra_turns > 0);
}

#[test]
fn stored_choices_never_carry_a_game_past_its_record() {
    let setup = Setup::new(Rules::by_designer("SR091122").unwrap(), setup(3).kingdom()).unwrap().alone();
    let mut record = Record::new(Step::deal(setup.clone(), 1)).unwrap();
    // As if a card had asked something more before it was corrected.
    let step = json!(record.choose(setup.clone(), "buy:Copper").unwrap()).to_string().replace("buy:Copper", "end_turn");
    record.push(serde_json::from_str(&step).unwrap());
    assert_eq!(record.game(setup.clone()).view(), *record.last_view());
    record.push(record.choose(setup.clone(), "buy:Curse").unwrap());
    assert_eq!(record.game(setup).view().owned[&card("Curse")], 1);
}
