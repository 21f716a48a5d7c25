use super::*;
use crate::{
    bell::{Flag, GameStatus, VerdictOutcome},
    deck::Seat,
};

#[test]
fn a_silent_player_delays_the_verdict_only_by_the_bound() {
    let mut table = Table::of_three(json!({}));
    let card = table.card();
    table.ring(0, card, 400.0, 20.0);
    table.verdict();
    assert_eq!(table.now - card.1, 400.0 + 2.0 + 20.0 + 40.0 + 200.0);
}

#[test]
fn a_late_ring_is_recorded_once_and_never_judged_against_the_next_card() {
    let mut table = Table::of_three(json!({"flips": "paced", "pace_ms": 200, "verdict_pause_ms": 0}));
    let card = table.card();
    table.ring(0, card, 400.0, 20.0);
    // The driver has not woken yet, but the contest's time is up.
    assert_eq!(table.ring(1, card, 300.0, 500.0), RingReceipt::Late);
    assert_eq!(table.verdict().first, Some(Seat(0)));
    table.card();
    assert_eq!(table.ring(2, card, 900.0, 20.0), RingReceipt::Late);
    assert_eq!(table.ring(2, card, 900.0, 20.0), RingReceipt::Repeated);
    assert_eq!(table.verdict().evidence.rings, []);

    let rings = table.live.game().verdict(1).unwrap().evidence.rings;
    let flags: Vec<_> = rings.iter().map(|ring| &ring.flags[..]).collect();
    assert_eq!(flags, [&[][..], &[Flag::Clamped, Flag::Late], &[Flag::Late]]);
    assert_eq!((rings[1].bank_ms, table.view().seats[1].owes), (200.0, Some(0)));
    assert_eq!(table.live.game().stats()[2].best_ms, Some(900.0));
}

#[test]
fn a_restart_voids_the_open_contest_and_the_game_goes_on() {
    let mut table = Table::of_three(json!({}));
    let card = table.card();
    table.ring(0, card, 400.0, 20.0);
    table.restart();
    assert_eq!(table.next(), Event::Voided);
    assert_eq!(table.ring(1, card, 500.0, 20.0), RingReceipt::Late);
    let view = table.view();
    assert_eq!((view.last_verdict.unwrap().outcome, view.table.len()), (VerdictOutcome::Void, 1));
    assert!(view.seats.iter().all(|seat| seat.owes == Some(0)));
    assert_eq!(table.card().0, 2);
}

#[test]
fn a_restart_does_not_refill_a_liars_bank() {
    let mut table = Table::of_three(json!({}));
    let card = table.card();
    table.ring(0, card, 100.0, 500.0);
    table.verdict();
    table.restart();
    let card = table.card();
    table.ring(0, card, 100.0, 500.0);
    assert_eq!(table.verdict().evidence.rings[0].time_ms, Some(600.0 - 40.0 - 10.0));
}

#[test]
fn no_card_is_flipped_while_nobody_is_there() {
    let mut table = Table::seated(json!({"flips": "paced"}), &[None, Some(BotLevel::Easy)], 1);
    table.live.lose(id(0));
    assert_eq!((table.live.decide(60_000.0), table.live.wakes_at(60_000.0)), (None, None));
    table.now = 60_000.0;
    assert_eq!(table.card(), (1, 63_000.0), "the countdown runs again");
}

#[test]
fn a_ping_is_answered_once() {
    let mut table = Table::of_three(json!({}));
    let ping = table.live.ping(id(0), 100.0).unwrap().ping;
    assert_eq!(table.live.pong(id(1), ping, ms(0.0), 110.0), Err(Refusal::UnknownPing));
    assert_eq!(table.live.pong(id(0), ping, ms(120.0), 140.0), Ok(()));
    assert_eq!(table.live.pong(id(0), ping, ms(120.0), 900.0), Err(Refusal::UnknownPing));
    assert_eq!(table.view().seats[0].rtt_ms, Some(30.0));
}

#[test]
fn ending_a_dealt_game_abandons_it_and_voids_its_contest() {
    let mut table = Table::of_three(json!({}));
    let card = table.card();
    table.ring(0, card, 400.0, 20.0);
    table.command(Command::End { cards: None }).unwrap();
    let view = table.view();
    assert_eq!((view.status, view.winners), (GameStatus::Abandoned, vec![]));
    assert_eq!(view.last_verdict.unwrap().outcome, VerdictOutcome::Void);
    assert_eq!(table.live.wakes_at(table.now), None);
}
