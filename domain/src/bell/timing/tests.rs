use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::*;
use crate::deck::Seat;

const REACTION: Terms = Terms { timing: Timing::Reaction, cap_ms: 150 };

fn judged(mut request: Value) -> Judgement {
    request["table"] = json!(["citizen", "noble"]);
    judge(&serde_json::from_value(request).unwrap()).unwrap()
}

fn behind(rtt: f64) -> Ringer {
    let mut ringer = Ringer::default();
    ringer.sample(0.0, rtt / 2.0, rtt);
    ringer
}

fn after(ms: f64) -> Press {
    Press { shown_at_ms: Some(0.0), pressed_at_ms: Some(ms) }
}

fn timed(terms: Terms, ringer: &Ringer, press: Press, received: f64) -> TimedRing {
    let mut contest = Contest::on_card(terms, 0.0, 1500.0);
    contest.ring(Seat(0), ringer, press, received);
    contest.ranking(0).rings.remove(0)
}

#[test]
fn the_bank_forgives_a_spike_and_runs_dry_for_a_steady_liar() {
    let mut ringer = behind(30.0);
    let spike = timed(REACTION, &ringer, after(400.0), 600.0);
    assert_eq!((spike.time_ms, spike.bank_ms, &spike.flags[..]), (Some(400.0), 80.0, &[][..]));

    let lies = [(); 3].map(|()| {
        let ring = timed(REACTION, &ringer, after(100.0), 600.0);
        assert_eq!(ring.flags, [Flag::Clamped]);
        ringer.settle(&ring);
        ring.time_ms.unwrap()
    });
    assert_eq!(lies, [330.0, 520.0, 520.0]);
}

#[test]
fn a_false_start_does_not_refill_the_bank() {
    let mut ringer = behind(30.0);
    ringer.settle(&timed(REACTION, &ringer, after(100.0), 600.0));
    assert_eq!(timed(REACTION, &ringer, after(20.0), 50.0).bank_ms, 10.0);
}

#[test]
fn bad_times_are_timed_by_arrival_within_the_bounds() {
    let shared = Terms { timing: Timing::SharedClock, ..REACTION };
    let backwards = timed(REACTION, &behind(80.0), after(-5.0), 500.0);
    assert_eq!((backwards.time_ms, &backwards.flags[..]), (Some(420.0), &[Flag::BadTimes][..]));
    assert_eq!(timed(shared, &behind(80.0), Press::default(), 500.0).time_ms, Some(460.0));
    assert_eq!(timed(REACTION, &behind(900.0), Press::default(), 1100.0).time_ms, Some(710.0));
}

#[test]
fn a_contest_closes_when_no_silent_player_can_win() {
    let ringers = [behind(10.0), behind(100.0), behind(5000.0)];
    let mut contest = Contest::on_card(REACTION, 0.0, 1500.0);
    assert_eq!(contest.closes_at_ms(&ringers), Some(1500.0 + 150.0 + 240.0));
    contest.ring(Seat(2), &ringers[2], after(50.0), 200.0);
    assert_eq!(contest.closes_at_ms(&ringers), Some(1500.0 + 100.0 + 240.0), "a false start sets no time to beat");
    contest.ring(Seat(0), &ringers[0], after(400.0), 410.0);
    assert_eq!(contest.closes_at_ms(&ringers), Some(402.0 + 100.0 + 240.0));
    contest.ring(Seat(1), &ringers[1], after(450.0), 550.0);
    assert_eq!(contest.closes_at_ms(&ringers), Some(550.0));
}

#[test]
fn samples_of_a_clock_that_has_stepped_are_dropped() {
    let mut ringer = behind(2.0);
    ringer.sample(1000.0, 3_600_000.0, 1040.0);
    let press = Press { shown_at_ms: None, pressed_at_ms: Some(3_600_300.0) };
    let ring = timed(Terms { timing: Timing::SharedClock, ..REACTION }, &ringer, press, 1340.0);
    assert_eq!((ring.time_ms, ring.uncertainty_ms), (Some(1320.0), 20.0));
}

#[test]
fn only_the_last_eight_samples_set_the_offset() {
    let sample = |sent: u32, rtt: u32, offset: u32| json!({"client_sent_ms": sent, "server_ms": sent + rtt / 2 + offset, "client_received_ms": sent + rtt});
    let mut samples = vec![sample(0, 2, 0), sample(100, 10, 50)];
    samples.extend((2..9).map(|n| sample(n * 100, 30, 60)));
    let rings = json!([{"seat": 0, "pressed_at_ms": 1400, "clock_samples": samples}]);
    let ring = &judged(json!({"flipped_at_ms": 1000, "rings": rings})).ranking.rings[0];
    assert_eq!((ring.time_ms, ring.uncertainty_ms, ring.rtt_ms), (Some(450.0), 5.0, 30.0));
}

#[test]
fn hammering_loses() {
    let ring = |seat, ms| json!({"seat": seat, "shown_at_ms": 0, "pressed_at_ms": ms});
    let ranking = judged(json!({"timing": "reaction", "rings": [ring(0, 180), ring(0, 60), ring(1, 500)]})).ranking;
    assert_eq!(ranking.first, Some(Seat(1)));
    assert_eq!(ranking.rings[0].flags, [Flag::FalseStart]);
}

#[test]
fn without_a_flip_the_earliest_press_is_time_zero() {
    let ranking =
        judged(json!({"rings": [{"seat": 0, "pressed_at_ms": 30}, {"seat": 3, "pressed_at_ms": 10}]})).ranking;
    assert_eq!((ranking.first, ranking.margin_ms, ranking.close_call), (Some(Seat(3)), Some(20.0), false));
    assert_eq!(ranking.rings.iter().map(|ring| ring.time_ms).collect::<Vec<_>>(), [Some(20.0), Some(0.0)]);
}

#[test]
fn the_lot_favours_no_seat_in_a_dead_heat() {
    let mut wins = [0; 3];
    for at in 0..1000 {
        let rings = [(0, at), (1, at + 2), (2, at + 3)].map(|(seat, ms)| json!({"seat": seat, "pressed_at_ms": ms}));
        let ranking = judged(json!({"rings": rings})).ranking;
        assert!(ranking.dead_heat && ranking.close_call);
        wins[ranking.first.unwrap().index()] += 1;
    }
    assert!((440..=560).contains(&wins[0]) && wins[2] == 0, "{wins:?}");
}

#[test]
fn the_order_of_rings_never_matters_and_times_stay_within_their_bounds() {
    for seed in 0..500 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut rings: Vec<_> = (0..8)
            .map(|_| {
                json!({"seat": rng.random_range(0..5), "shown_at_ms": rng.random_range(0..4),
                       "pressed_at_ms": rng.random_range(300..304), "received_at_ms": rng.random_range(50..900)})
            })
            .collect();
        let timing = ["reaction", "shared_clock"][rng.random_range(0..2)];
        let verdict = judged(json!({"timing": timing, "flipped_at_ms": 0, "rings": rings}));
        rings.shuffle(rng);
        assert_eq!(judged(json!({"timing": timing, "flipped_at_ms": 0, "rings": rings})), verdict, "seed {seed}");
        for ring in verdict.ranking.rings {
            assert!(ring.earliest_ms <= ring.time_ms && ring.time_ms <= ring.latest_ms, "seed {seed}: {ring:?}");
        }
    }
}
