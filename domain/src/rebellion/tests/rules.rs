use super::*;

fn first_set(rows: &[&str]) -> SetReport {
    let replay = record(&[set(rows, &[], &[])]).replay().unwrap();
    replay.sets.into_iter().chain(replay.current).next().unwrap()
}

#[test]
fn the_rulebooks_example_scores_34_to_7() {
    let replay = record(&[set(&EXAMPLE, &[], &[card(1, "N")])]).replay().unwrap();
    let [winner, loser] = &replay.sets[0].seats[..] else { panic!("two seats") };
    assert_eq!(winner.points, Some(Score { wins: 24, bookend: 5, diversity: 5, ..Score::default() }));
    let bonuses: Vec<_> = winner.bonuses.iter().map(|bonus| (bonus.name, bonus.points)).collect();
    assert_eq!(bonuses, [("bookend", 5), ("diversity", 5)]);
    assert_eq!(winner.round_points, [3, 9, 1, 0, 2, 6, 3]);
    assert_eq!((winner.score, winner.cards), (Some(34), 25));
    assert_eq!((loser.score, loser.cards), (Some(7), 14));
}

#[test]
fn kings_in_a_row_score_powers_of_three_until_any_other_round() {
    assert_eq!(first_set(&["K K K N K C J", "C C C K S S N"]).seats[0].round_points, [3, 9, 27, 0, 3, 0, 0]);
}

#[test]
fn a_card_can_win_its_duel_and_still_be_captured() {
    let middle = &first_set(&["K", "N", "S"]).seats[1];
    assert_eq!(
        (middle.duels[0], middle.fates[0], &middle.spoils[..]),
        (Duel::Won, Fate::Captured, &[Class::Scholar][..])
    );
}

#[test]
fn a_draw_costs_both_cards_unless_one_is_captured() {
    let fates: Vec<_> = first_set(&["K", "N", "N", "S"]).seats.iter().map(|seat| seat.fates[0]).collect();
    assert_eq!(fates, [Fate::Returned, Fate::Captured, Fate::Discarded, Fate::Captured]);
}

#[test]
fn a_second_jester_over_a_king_ends_the_set_and_takes_the_row() {
    let set = first_set(&["J N J", "K K K", "S S N"]);
    assert_eq!(set.rebellions, [Rebellion { rebel: Seat(0), victim: Seat(1) }]);
    assert_eq!(
        set.seats.iter().map(|seat| (seat.cards, seat.score)).collect::<Vec<_>>(),
        [(23, None), (17, None), (20, None)]
    );
    assert_eq!(set.discards_due, [Seat(1)]);
}

#[test]
fn a_stolen_card_cannot_be_stolen_again() {
    // Seat 0 ends with no Noble until it steals seat 1's last.
    let rows = ["N N N N K S C", "N N N K K S C"];
    let hands = record(&[set(&rows, &[card(0, "N")], &[])]).replay().unwrap().current.unwrap();
    assert_eq!(hands.seats[0].hand.unwrap().noble, 1);
    let again = record(&[set(&rows, &[card(0, "N"), card(1, "N")], &[])]);
    assert_eq!(fault(again.replay()), (Fault::CardNotStolen(Class::Noble), Some(1), None, Some(1)));
}

#[test]
fn an_impossible_record_names_the_set_the_round_and_the_seat() {
    let settled = set(&EXAMPLE, &[], &[card(1, "N")]);
    let cases = [
        (
            vec![set(&["K K K K K", "N N S S C"], &[], &[])],
            (Fault::CardNotHeld(Class::King), Some(1), Some(5), Some(0)),
        ),
        (vec![set(&["J J N", "K K N"], &[], &[])], (Fault::RoundAfterRebellion(2), Some(1), Some(3), None)),
        (vec![set(&["K", "-"], &[], &[])], (Fault::SeatLeftOut, Some(1), Some(1), Some(1))),
        (vec![set(&EXAMPLE, &[card(0, "K")], &[])], (Fault::StealNotDue, Some(1), None, Some(0))),
        (vec![set(&EXAMPLE, &[], &[card(0, "K")])], (Fault::DiscardNotDue, Some(1), None, Some(0))),
        (vec![set(&EXAMPLE, &[], &[card(9, "K")])], (Fault::NoSuchSeat, Some(1), None, Some(9))),
        (vec![set(&EXAMPLE, &[], &[]), settled.clone()], (Fault::DiscardMissing, Some(1), None, Some(1))),
        (vec![settled.clone(), set(&["K K", "C C"], &[], &[]), settled], (Fault::RoundMissing, Some(2), Some(3), None)),
    ];
    for (sets, expected) in cases {
        assert_eq!(fault(record(&sets).replay()), expected);
    }
}

#[test]
fn a_discard_without_its_class_loosens_the_check_to_what_is_still_possible() {
    let blind = set(&EXAMPLE, &[], &[card(1, "-")]);
    let loser = record(std::slice::from_ref(&blind)).replay().unwrap().sets[0].seats[1].clone();
    assert_eq!((loser.cards, loser.hand, loser.hand_at_most.unwrap().size()), (14, None, 15));
    assert!(record(&[blind.clone(), set(&["S S S", "N N N"], &[], &[])]).replay().is_ok());
    let four_nobles = record(&[blind, set(&["S S S S", "N N N N"], &[], &[])]);
    assert_eq!(fault(four_nobles.replay()), (Fault::CardNotHeld(Class::Noble), Some(2), Some(4), Some(1)));
}

#[test]
fn a_steal_without_its_class_can_be_one_card_but_not_two() {
    // Seat 0 keeps one Noble and three of everything else, and steals a card.
    let blind = set(&["N N N K S C J", "N N N K S C J"], &[card(0, "-"), card(1, "J")], &[card(0, "J"), card(1, "J")]);
    assert!(record(&[blind.clone(), set(&["N N", "S S"], &[], &[])]).replay().is_ok());
    let both = record(&[blind, set(&["N N K K K K", "S S S C C C"], &[], &[])]);
    assert_eq!(fault(both.replay()), (Fault::CardNotHeld(Class::King), Some(2), Some(6), Some(0)));
}

#[test]
fn whoever_resigns_is_placed_below_all_who_played_that_set_even_the_last() {
    let resigned = SetRecord { resigned: vec![Seat(0)], ..set(&EXAMPLE, &[], &[card(1, "N")]) };
    for last_set in [1, 5] {
        let replay = Record { last_set, ..record(std::slice::from_ref(&resigned)) }.replay().unwrap();
        assert_eq!(places(&replay.placings), [(1, 1), (0, 2)]);
    }
}

#[test]
fn the_first_ruleset_never_changes_and_later_bonuses_follow_it() {
    let (first, later): (Vec<&Bonus>, Vec<_>) = Bonus::ALL.iter().partition(|bonus| bonus.since == Ruleset::FIRST);
    let listed: Vec<_> = first.iter().map(|bonus| format!("{} {}", bonus.name, bonus.points)).collect();
    let released = "kings_streak 0, diligence 4, bookend 5, diversity 5, card_addict -5, exploitation 0, insight 0";
    assert_eq!(listed.join(", "), released);
    assert!(Bonus::ALL.is_sorted_by_key(|bonus| bonus.since), "{later:?}");
}

#[test]
fn what_names_no_ruleset_has_the_first_and_an_unknown_one_is_refused() {
    let options = |json| serde_json::from_value::<MatchOptions>(json).map(|options| options.ruleset).ok();
    assert_eq!(options(serde_json::json!({})), Some(Ruleset::FIRST));
    assert_eq!(options(serde_json::json!({"ruleset": Ruleset::LATEST})), Some(Ruleset::LATEST));
    assert_eq!([0, 255].map(|number| options(serde_json::json!({"ruleset": number}))), [None, None]);
}
