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
