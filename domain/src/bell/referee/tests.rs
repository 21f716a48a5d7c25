use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::deck::Class::{Citizen, Jester, King, Noble, Scholar};

fn play(referee: &mut Referee, cards: &[Class], rung_by: u8) -> FlipOutcome {
    for &card in cards {
        referee.flip(card).unwrap();
    }
    referee.ring(Seat(rung_by))
}

fn won_and_owed(referee: &Referee) -> Vec<(u8, usize)> {
    referee.counts().iter().map(|count| (count.won, count.owes)).collect()
}

#[test]
fn the_bell_is_due_on_fives_and_on_a_jester_over_a_king() {
    assert!(is_due(&[Citizen, Noble]));
    assert!(is_due(&[King, Jester]));
    assert!(!is_due(&[Jester, King]));
    assert!(!is_due(&[King, Scholar, Jester]));
    assert!(!is_due(&[]));
}

#[test]
fn a_collected_king_does_not_chime() {
    let mut referee = Referee::new(2, false);
    assert_eq!(play(&mut referee, &[Scholar, King], 0), FlipOutcome::Won);
    assert_eq!(referee.ring(Seat(1)), FlipOutcome::None, "the table is empty");
    assert_eq!(play(&mut referee, &[Jester], 1), FlipOutcome::FalseAlarm);
}

#[test]
fn debts_are_paid_from_the_next_seat_onward_when_the_debtor_next_wins() {
    let mut referee = Referee::new(4, false);
    play(&mut referee, &[Citizen], 2);
    assert_eq!(won_and_owed(&referee), [(0, 0), (0, 0), (0, 3), (0, 0)]);
    play(&mut referee, &[Noble], 2);
    assert_eq!(won_and_owed(&referee), [(1, 0), (0, 0), (0, 1), (1, 0)]);
}

#[test]
fn cards_are_conserved_and_turning_the_ringers_round_turns_the_result_round() {
    for seed in 0..500 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let players = rng.random_range(MIN_PLAYERS..=MAX_PLAYERS);
        let shift = rng.random_range(1..players);
        let mut referee = Referee::new(players, rng.random());
        let mut turned = referee.clone();
        let held = |referee: &Referee| {
            referee.table().len() + referee.counts().iter().map(|seat| usize::from(seat.pile + seat.won)).sum::<usize>()
        };
        let dealt = held(&referee);
        while !referee.is_over() {
            let card = *referee.unseen().choose(rng).unwrap();
            assert_eq!(referee.flip(card), turned.flip(card));
            if rng.random_bool(if is_due(referee.table()) { 0.8 } else { 0.2 }) {
                let seat = rng.random_range(0..players);
                assert_eq!(referee.ring(Seat(seat)), turned.ring(Seat((seat + shift) % players)));
            }
            assert_eq!(held(&referee), dealt, "seed {seed}");
        }
        let mut expected = won_and_owed(&referee);
        expected.rotate_right(shift.into());
        assert_eq!(won_and_owed(&turned), expected, "seed {seed}");
        let mut winners: Vec<_> = referee.winners().iter().map(|seat| Seat((seat.0 + shift) % players)).collect();
        winners.sort();
        assert_eq!(turned.winners(), winners, "seed {seed}");
        assert_eq!(referee.flip(King), Err(IllegalFlip::GameOver));
    }
}
