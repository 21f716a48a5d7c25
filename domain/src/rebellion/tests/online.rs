use super::*;

fn timed(players: u8, insight: Insight) -> Game {
    Game::with(Mode::Online, players, MatchOptions { insight, move_seconds: Some(30), ..MatchOptions::default() })
}

#[test]
fn a_retry_changes_nothing_even_after_the_reveal_and_another_card_is_refused() {
    let mut game = Game::new(Mode::Online, 2);
    let seal = |round, letter| Command::Move {
        seat: Seat(0),
        choice: Move { set: 1, round: Some(round), card: class(letter), discard: None },
    };
    game.run(seal(1, "K")).unwrap();
    assert_eq!(game.run(seal(1, "K")), Ok(Decision::Unchanged));
    assert_eq!(game.run(seal(1, "N")), Err(Refusal::AlreadyMoved));
    assert_eq!(game.run(seal(2, "N")), Err(Refusal::WrongRound));
    game.play(1, "C").unwrap();
    assert_eq!(game.run(seal(1, "K")), Ok(Decision::Unchanged));
    assert_eq!(game.waiting_for(), [0, 1]);
}

#[test]
fn a_third_scholar_sees_the_next_card_and_its_clock_starts_then() {
    let mut game = timed(3, Insight::NextCard);
    game.play_rows(&["S S S", "K N C", "N C K"]);
    assert_eq!(game.waiting_for(), [1, 2]);
    assert_eq!(game.play(0, "K"), Err(Refusal::NotYourTurn));
    game.wait_until(second(20));
    game.play(1, "J").unwrap();
    assert_eq!(game.you(0).insight.unwrap().card, Some(Class::Jester));
    let deadlines: Vec<_> = game.public().waiting_for.iter().map(|awaited| awaited.deadline.unwrap()).collect();
    assert_eq!(deadlines, [second(50), second(30)]);
    game.play(0, "S").unwrap();
    game.play(2, "K").unwrap();
    assert_eq!(game.you(0).insight, None, "a fourth Scholar gives no second insight");
}

#[test]
fn insights_cancel_when_everyone_would_wait() {
    let mut game = Game::new(Mode::Online, 2);
    game.play_rows(&["S S S", "S S S"]);
    assert_eq!((game.waiting_for(), game.you(0).insight), (vec![0, 1], None));
}

#[test]
fn the_other_insight_shows_the_hand_of_that_moment_until_the_set_ends() {
    let mut game = timed(2, Insight::Hand);
    game.play_rows(&["S S S K K K K", "K N N C C C C"]);
    assert_eq!(game.you(0).insight.unwrap().hand, Some(Hand { king: 3, noble: 2, ..Hand::DEALT }));
    game.play(1, "J").unwrap();
    assert_eq!((game.current().number, game.you(0).insight), (2, None));
}

#[test]
fn when_time_runs_out_herald_makes_one_marked_move() {
    let mut game = timed(2, Insight::NextCard);
    game.play(0, "K").unwrap();
    game.wait_until(second(29));
    assert_eq!(game.waiting_for(), [1]);
    game.wait_until(second(1000));
    let marked = StandInMove { set: 1, round: Some(1), seat: Seat(1), reason: StandIn::Timeout };
    assert_eq!((game.public().stand_in_moves, game.state.deadline()), (vec![marked], Some(second(1030))));
}

#[test]
fn a_resigned_seat_is_played_to_the_end_of_the_set_and_then_is_out() {
    let mut game = Game::new(Mode::Online, 3);
    game.run(Command::Resign { seat: Seat(1), by: Some(Seat(1)) }).unwrap();
    assert!(!game.state.has_started());
    while game.current().number == 1 {
        let seat = game.waiting_for()[0];
        assert_ne!(seat, 1);
        game.run(Command::Move { seat: Seat(seat), choice: game.you(seat).legal_moves[0] }).unwrap();
    }
    assert_eq!(
        game.current().seats.iter().map(|seat| (seat.seat.0, seat.left.0)).collect::<Vec<_>>(),
        [(0, 2), (2, 0)]
    );
}

#[test]
fn called_time_makes_the_running_set_the_last() {
    let mut game = Game::new(Mode::Online, 2);
    game.play_rows(&EXAMPLE);
    game.run(Command::CallTime { set: None, reason: None }).unwrap();
    game.play(1, "N").unwrap();
    assert_eq!(places(&game.state.placings()), [(0, 1), (1, 2)]);
    assert_eq!(game.run(Command::CallTime { set: Some(5), reason: None }), Err(Refusal::Over));
}

#[test]
fn the_strong_bot_takes_a_rebellion_that_it_is_shown() {
    let mut game = Game::new(Mode::Online, 2);
    game.play_rows(&["J C C S S S", "K N N J J J"]);
    game.play(1, "K").unwrap();
    let view = game.state.view(Viewer::Player(Seat(0)));
    assert_eq!(Bot::Strong.choose(game.you(0).hand.unwrap(), || view, &mut game.rng), Some(Class::Jester));
}
