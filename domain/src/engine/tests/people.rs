//! A person's game: choices, storing, and what is hidden.

use super::{random_play::setup, record::*, *};
use crate::{engine::luck::Stream, solo::Happening};

fn stored_and_resumed(game: &Game) -> Game {
    Game::resume(game.setup.clone(), serde_json::from_str(&json!(game.saved()).to_string()).unwrap())
}

#[test]
fn a_game_that_is_stored_after_every_choice_goes_the_same_way() {
    for seed in 0..24 {
        let ((mut game, dealt), mut luck) = (Game::start(setup(seed), seed), Stream::default().branch(seed));
        let (mut twin, dealt_again) = Game::start(setup(seed), seed);
        assert_eq!(dealt, dealt_again);
        while let Some(decision) = game.decision().cloned() {
            let ids = offered(&game);
            assert!(ids.iter().enumerate().all(|(place, id)| !ids[..place].contains(id)), "{ids:?}");
            assert_eq!(twin.choose("buy:Platinum"), Err(NotOffered));
            let plays = decision.choices.iter().find(|choice| choice.id.starts_with("play:"));
            let choice = plays.unwrap_or(&decision.choices[luck.below(decision.choices.len())]);
            let progress = game.choose(&choice.id).unwrap();
            assert_eq!(twin.choose(&choice.id).unwrap(), progress);
            twin = stored_and_resumed(&twin);
            assert_eq!((twin.view(), twin.decision()), (game.view(), game.decision()));
            let messages: Vec<_> = progress.events.iter().map(Event::message).collect();
            assert!(
                !json!([json!(decision), json!(messages)]).to_string().contains("engine."),
                "{decision:?} {messages:?}"
            );
        }
        assert_eq!(game.choose("end_turn"), Err(NotOffered));
        let (playtest, view) = (game.playtest(), game.view());
        assert_eq!(
            (playtest.score, playtest.turns.unsigned_abs(), playtest.ending),
            (view.score, view.turn, view.ending)
        );
    }
}

#[test]
fn a_person_who_follows_every_hint_plays_the_bots_game() {
    for seed in 0..12 {
        let setup = setup(seed);
        let mut strategy = Strategy::big_money();
        strategy
            .buy
            .splice(2..2, setup.kingdom().iter().rev().map(|&card| Buy { max_owned: Some(1), ..Buy::new(card) }));
        let (mut game, mut events) = Game::start(setup.clone(), seed);
        while let Some(hint) = game.hint(&strategy).unwrap() {
            events.extend(game.choose(&hint).unwrap().events);
        }
        let (bot, view) = (Bot::new(&setup, &strategy).unwrap(), game.view());
        bot.play(seed, 0..1, |outcome| assert_eq!((outcome.score, outcome.turns), (view.score, view.turn)));
        let mut joined = Vec::new();
        events.into_iter().for_each(|event| event.append_to(&mut joined));
        assert_eq!(joined, bot.log(seed, 0, LAST_TURN));
    }
}

#[test]
fn only_what_is_offered_can_be_chosen() {
    let mut game = given("hand 2 Smithy, 3 Copper; deck 3 Estate", 1);
    for refused in ["", "buy:Gold", "buy:silver", "play:Copper", "play:Market", "trash:Copper", "done"] {
        assert_eq!(game.choose(refused), Err(NotOffered));
    }
    choose(&mut game, "play:Smithy");
    expect(&game, "cannot play:Smithy");
    choose(&mut game, "buy:Silver");
    expect(&game, "offers end_turn; in_play Smithy, 3 Copper");
}

#[test]
fn a_choice_tells_whether_it_showed_something_hidden() {
    let scene = "hand Village, Courtyard, Moat, Thief, Gold; deck 4 Estate, end; discard 5 Silver, 5 Copper";
    let mut game = given(scene, 1);
    let hidden = |game: &mut Game, choice| game.choose(choice).unwrap().saw_hidden;
    // The four Estates on top are known.
    assert!(!hidden(&mut game, "play:Village") && !hidden(&mut game, "play:Courtyard"));
    assert!(!hidden(&mut game, "put_on_deck:Gold"));
    assert!(hidden(&mut game.clone(), "play:Moat") && hidden(&mut game.clone(), "play:Thief"));
    assert!(!hidden(&mut game, "buy:Copper") && hidden(&mut game, "end_turn"));
}

#[test]
fn one_seed_gives_the_same_markers_and_rolls_however_the_player_plays() {
    let kingdom = ["Thief", "Witch", "Smithy", "Village", "Spy", "Moat", "Workshop", "Market"].map(card);
    let setup = Setup::new(Rules::by_designer("SR091122").unwrap(), &kingdom).unwrap();
    let luck = |buy: Vec<Buy>| {
        let (mut markers, mut first_rolls, mut step_one_done) = (Vec::new(), Vec::new(), false);
        for event in Bot::new(&setup, &Strategy::new(buy, Vec::new())).unwrap().log(5, 0, 12) {
            match event {
                Event::Solo { happening: Happening::Turned { markers: turned } } => markers.extend(turned),
                Event::Solo { happening: Happening::Removed { .. } } => step_one_done = true,
                Event::Solo { happening: Happening::Rolled { face } } if std::mem::take(&mut step_one_done) => {
                    first_rolls.push(face);
                }
                Event::TurnBegan { .. } => step_one_done = false,
                _ => {}
            }
        }
        (markers[..20].to_vec(), first_rolls)
    };
    let two = |name| Buy { max_owned: Some(2), ..Buy::new(card(name)) };
    assert_eq!(luck(Vec::new()), luck(vec![two("Thief"), two("Smithy"), two("Moat"), two("Silver")]));
}

#[test]
fn a_stored_choice_that_is_no_longer_offered_is_asked_again() {
    let mut game = given("hand Village, Smithy", 1);
    choose(&mut game, "play:Village, play:Smithy, buy:Silver");
    let stored = json!(game.saved()).to_string().replace("play:Smithy", "play:Forge");
    let mut game = Game::resume(game.setup.clone(), serde_json::from_str(&stored).unwrap());
    expect(&game, "hand Smithy, Copper; owned 0 Silver");
    choose(&mut game, "play:Smithy");
    expect(&game, "hand 4 Copper; owned 0 Silver");
}

#[test]
fn the_bottom_card_that_pearl_diver_saw_is_drawn_last() {
    for seed in 0..20 {
        let mut game = given("hand Pearl Diver, Smithy; deck end; discard Copper, Silver, Gold, Estate, Duchy", seed);
        choose(&mut game, "play:Pearl Diver");
        let bottom = game.decision().unwrap().choices[0].card.unwrap();
        choose(&mut game, "done, play:Smithy");
        expect(&game, &format!("deck {bottom}, end"));
    }
}
