use super::*;

fn result(cards: &[u16]) -> FinalResult {
    FinalResult { cards: cards.into(), ..FinalResult::default() }
}

fn finish(players: u8, result: FinalResult) -> Result<Vec<(u8, u8)>, Refusal> {
    let mut game = Game::new(Mode::Counts, players);
    game.enter(Entry::Result { result }).map(|_| places(&game.state.placings()))
}

fn counts(set: u8, cards: &[u16]) -> Entry {
    let counts = SetCounts { cards: cards.iter().copied().map(Some).collect(), ..SetCounts::default() };
    Entry::Counts { set, counts, resigned: Vec::new() }
}

#[test]
fn adding_repeating_and_correcting_are_told_apart() {
    let mut game = Game::new(Mode::Cards, 2);
    let settled = |discard| set(&EXAMPLE, &[], &[card(1, discard)]);
    assert!(matches!(game.enter_set(1, &set(&EXAMPLE, &[], &[])), Ok(Decision::Add(_))));
    assert!(matches!(game.enter_set(1, &settled("N")), Ok(Decision::Add(_))));
    assert_eq!(game.enter_set(1, &settled("N")), Ok(Decision::Unchanged));
    let corrected = game.enter_set(1, &settled("K"));
    assert!(matches!(corrected, Ok(Decision::Overrule(MatchEvent::Entered { supersedes: Some(3), .. }))));
    game.run(Command::Undo { reason: None, by: None }).unwrap();
    assert_eq!(game.public().sets[0].discards, [card(1, "N")]);
}

#[test]
fn a_correction_that_makes_a_later_set_impossible_changes_nothing() {
    let mut game = Game::new(Mode::Cards, 2);
    game.enter_set(1, &set(&EXAMPLE, &[], &[card(1, "N")])).unwrap();
    game.enter_set(2, &set(&["S S S", "K K K"], &[], &[])).unwrap();
    let before = game.public();
    let refused = game.enter(Entry::Settlement { set: 1, steals: vec![], discards: vec![card(1, "K")] });
    assert_eq!(fault(refused), (Fault::CardNotHeld(Class::King), Some(2), Some(3), Some(1)));
    assert_eq!(game.public(), before);
}

#[test]
fn totals_that_cannot_be_are_refused() {
    assert_eq!(fault(finish(3, result(&[31, 22, 9]))).0, Fault::TooManyCards { found: 62, most: 59 });
    assert_eq!(fault(finish(4, result(&[61, 0, 0, 0]))).0, Fault::CountOutOfReach { found: 61, least: 0, most: 60 });
    assert_eq!(fault(finish(2, result(&[u16::MAX, u16::MAX]))).0, Fault::TooManyCards { found: 131_070, most: 39 });
    let out = |cards, sets: &[Option<u8>]| FinalResult { eliminated_after: sets.into(), ..result(cards) };
    assert_eq!(fault(finish(2, out(&[20, 9], &[None, Some(3)]))).0, Fault::NotEliminated);
    assert_eq!(
        fault(finish(2, out(&[20, 6], &[None, Some(1)]))).0,
        Fault::CountOutOfReach { found: 6, least: 11, most: 28 }
    );
    assert_eq!(fault(finish(2, out(&[5, 6], &[Some(4), Some(3)]))).0, Fault::NotOutThen);
    let mut game = Game::new(Mode::Counts, 2);
    game.enter(counts(1, &[22, 13])).unwrap();
    assert_eq!(fault(game.enter(counts(2, &[22, 14]))).0, Fault::TooManyCards { found: 36, most: 34 });
    assert_eq!(fault(game.enter(counts(3, &[20, 10]))), (Fault::SetMissing, Some(2), None, None));
}

#[test]
fn a_tie_is_shared_without_scores_and_needs_both_to_be_broken() {
    let scored = |scores: &[Option<i16>]| FinalResult { scores: scores.into(), ..result(&[15, 15, 9]) };
    assert_eq!(finish(3, scored(&[])), Ok(vec![(0, 1), (1, 1), (2, 3)]));
    assert_eq!(finish(3, scored(&[Some(-5), Some(0), None])), Ok(vec![(1, 1), (0, 2), (2, 3)]));
    assert_eq!(fault(finish(3, scored(&[Some(4), None, None]))), (Fault::ScoreMissing, None, None, Some(1)));
}

#[test]
fn a_walk_away_counts_whatever_is_entered_afterwards_and_is_exported() {
    let mut by_result = Game::new(Mode::Counts, 2);
    let mut by_cards = Game::new(Mode::Cards, 2);
    for game in [&mut by_result, &mut by_cards] {
        game.run(Command::Remove { seat: Seat(0) }).unwrap();
    }
    by_result.enter(Entry::Result { result: result(&[31, 3]) }).unwrap();
    by_cards.enter_set(1, &set(&EXAMPLE, &[], &[card(1, "N")])).unwrap();
    for game in [by_result, by_cards] {
        assert_eq!(places(&game.state.placings()), [(1, 1), (0, 2)]);
        assert_eq!(game.state.record().unwrap().replay().unwrap().placings, game.state.placings());
    }
}

#[test]
fn staff_can_set_hands_and_later_sets_are_refereed_from_them() {
    let mut game = Game::new(Mode::Cards, 2);
    game.enter_set(1, &set(&EXAMPLE, &[], &[card(1, "N")])).unwrap();
    let kings = set(&["S S S S", "K K K K"], &[], &[]);
    assert_eq!(fault(game.enter_set(2, &kings)).0, Fault::CardNotHeld(Class::King));
    let hands = |king| Entry::Hands { set: 2, hands: vec![Some(Hand { king, ..Hand::DEALT }), Some(Hand::DEALT)] };
    assert_eq!(fault(game.enter(hands(5))).0, Fault::TooManyOfClass { class: Class::King, most: 8 });
    game.enter(hands(4)).unwrap();
    game.enter_set(2, &kings).unwrap();
    assert_eq!(game.current().seats[1].cards, 16);
}

#[test]
fn a_players_report_counts_once_an_opponent_confirms_it() {
    let mut game = Game::new(Mode::Counts, 2);
    let report =
        |cards| Command::Enter { entry: Entry::Result { result: result(cards) }, reason: None, by: Some(Seat(0)) };
    let confirm = |version, seat| Command::Confirm { version, by: Some(Seat(seat)) };
    game.run(report(&[20, 10])).unwrap();
    assert_eq!((game.state.placings(), game.waiting_for()), (vec![], vec![1]));
    assert_eq!(game.run(confirm(2, 0)), Err(Refusal::OwnReport));
    game.run(report(&[21, 10])).unwrap();
    assert_eq!(game.run(confirm(2, 1)), Err(Refusal::ReportChanged));
    game.run(confirm(3, 1)).unwrap();
    assert_eq!(game.state.status(), MatchStatus::Finished);
    assert_eq!(game.run(report(&[22, 10])), Err(Refusal::StaffOnly));
    assert_eq!(game.run(Command::Undo { reason: None, by: Some(Seat(0)) }), Err(Refusal::StaffOnly));
}
