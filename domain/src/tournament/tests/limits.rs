use super::*;

#[test]
fn a_tournament_has_at_most_300_rounds() {
    let mut settings = settings(json!([{"kind": "knockout", "table_size": 2}]));
    (settings.room.tables, settings.room.max_table_size) = (Some(1), Some(2));
    let mut cup = cup(302, settings);
    for _ in 0..300 {
        play_by_form(&mut cup);
    }
    assert!(matches!(seat_with(&mut cup, &SeatingChoice::default()), Err(Refusal::Full(_))));
}

#[test]
fn a_tournament_holds_at_most_10_000_penalties() {
    let mut cup = cup(2, settings(json!([swiss(1, 2)])));
    seat(&mut cup);
    let mut give = || cup.give_penalty(id(1), None, points(1.0), "Late".parse().unwrap());
    assert!((0..10_000).all(|_| give().is_ok()));
    assert!(matches!(give(), Err(Refusal::Full(_))));
}

#[test]
fn a_full_hall_is_rearranged_at_most_2048_times() {
    let mut cup = cup(2048, settings(json!([swiss(1, 4)])));
    assert!((0..2047).all(|_| cup.set_seeding(Vec::new()).is_ok()));
    let round = seat(&mut cup);
    assert!(matches!(cup.swap_seats(1, [id(1), id(2)], None), Err(Refusal::Full(_))));
    report(&mut cup, &round.tables[0], &[4, 3, 2, 1]);
}

#[test]
fn a_penalty_goes_with_its_round() {
    let mut cup = cup(2, settings(json!([swiss(1, 2)])));
    seat(&mut cup);
    let penalty = cup.give_penalty(id(1), None, points(1.0), "Late".parse().unwrap()).unwrap();
    cup.undo_round(1, &Default::default(), false, None).unwrap();
    assert!(cup.apply(TournamentEvent::PenaltyGiven { penalty: Penalty { number: 2, ..penalty } }).is_err());
    play_by_form(&mut cup);
    assert_eq!(line(&cup, 1).penalties, points(0.0));
}
