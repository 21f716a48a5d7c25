use chrono::DateTime;

use super::*;
use crate::{
    bell::{Call, Flag, GameStatus, Overruling, ReplayStatus, VerdictOutcome, replay},
    deck::Seat,
};

fn overrule(contest: u32, first: Option<u8>, call: Option<Call>) -> Command {
    let (reason, at) = ("Seen on video".parse().unwrap(), DateTime::UNIX_EPOCH);
    Command::Overrule {
        contest,
        overruling: Overruling { first: first.map(Seat), call, reason, player_id: None, account_id: None, at },
    }
}

#[test]
fn the_faster_hand_wins_though_its_ring_arrives_second() {
    for timing in ["reaction", "shared_clock"] {
        let mut table = Table::of_three(json!({"timing": timing}));
        let card = table.card();
        let before = table.view();
        table.ring(0, card, 425.0, 10.0);
        assert_eq!(table.view(), before, "rings are secret");
        table.ring(2, card, 400.0, 150.0);
        let verdict = table.verdict();
        assert_eq!((verdict.first, verdict.evidence.margin_ms), (Some(Seat(2)), Some(25.0)), "{timing}");
    }
}

#[test]
fn players_flip_in_turn_and_herald_flips_for_one_who_does_not() {
    let mut table = Table::of_three(json!({"countdown_ms": 0}));
    assert_eq!(table.live.flip(id(1), 1, 20.0), Err(Refusal::NotYourTurn(Seat(0))));
    assert_eq!(table.live.flip(id(0), 2, 20.0), Err(Refusal::NoSuchContest(2)));
    assert_eq!(table.live.flip(id(0), 1, 20.0), Ok(FlipReceipt::Accepted));
    assert_eq!(table.card(), (1, 20.0));
    assert_eq!(table.live.flip(id(0), 1, 20.0), Ok(FlipReceipt::AlreadyFlipped));

    let stays_open = 1500.0 + 20.0 + 40.0 + 200.0;
    table.live.flip(id(1), 2, 20.0).unwrap();
    assert_eq!(table.card(), (2, 20.0 + stays_open), "an early flip waits");
    assert_eq!(table.card(), (3, 20.0 + 2.0 * stays_open + 5000.0));
}

#[test]
fn neither_the_pace_nor_a_view_tells_whether_the_bell_was_due() {
    let mut table = Table::of_three(json!({"flips": "paced", "pace_ms": 2000}));
    let (mut last, mut due) = (table.card().1, 0);
    for _ in 0..60 {
        let flipped = table.card().1;
        assert_eq!(flipped - last, 2000.0);
        let view = table.view();
        assert_eq!((view.sum, view.last_verdict.unwrap().sum), (None, None));
        due += u32::from(is_due(&view.table));
        last = flipped;
    }
    assert!((1..60).contains(&due), "both kinds of card were seen");

    let mut table = Table::of_three(json!({"show_sum": true}));
    table.card();
    assert_eq!(table.view().sum, Some(table.view().table[0].points().into()));
}

#[test]
fn a_false_start_uses_up_the_ring_and_costs_nothing() {
    let mut table = Table::of_three(json!({}));
    let card = table.card();
    assert_eq!(table.ring(1, card, 40.0, 20.0), RingReceipt::Accepted);
    assert_eq!(table.ring(1, card, 300.0, 20.0), RingReceipt::Repeated);
    let verdict = table.verdict();
    assert_eq!(
        (verdict.outcome, &verdict.evidence.rings[0].flags[..]),
        (VerdictOutcome::NoRing, &[Flag::FalseStart][..])
    );
    assert_eq!((table.view().seats[1].owes, table.live.game().stats()[1].false_starts), (Some(0), 1));
}

#[test]
fn an_overruling_moves_the_debt_and_keeps_the_evidence() {
    let mut table = Table::of_three(json!({}));
    let card = table.card();
    table.ring(0, card, 400.0, 20.0);
    table.ring(1, card, 410.0, 20.0);
    let judged = table.verdict();
    assert!(judged.evidence.close_call);
    table.card();
    table.verdict();

    assert_eq!(table.command(overrule(1, Some(2), None)), Err(Refusal::DidNotRing(Seat(2))));
    assert_eq!(table.live.game().decide(overrule(1, Some(0), None)), Ok(None));
    assert_eq!(table.command(overrule(2, Some(0), None)), Err(Refusal::NobodyFirst(2)));
    table.command(overrule(1, Some(1), None)).unwrap();
    let verdict = table.live.game().verdict(1).unwrap();
    assert_eq!((verdict.first, verdict.evidence), (Some(Seat(1)), judged.evidence));
    assert_eq!(table.view().seats.iter().map(|seat| seat.owes.unwrap()).collect::<Vec<_>>(), [0, 2, 0]);
}

#[test]
fn a_physical_table_names_the_first_ring_and_waits_for_the_players_call() {
    let mut table = Table::of_three(json!({"cards": "physical"}));
    assert_eq!(table.live.wakes_at(table.now), None);
    table.ring(0, (1, 60_000.0), 30.0, 10.0);
    table.ring(2, (1, 60_000.0), 0.0, 90.0);
    let verdict = table.verdict();
    assert_eq!((verdict.first, verdict.outcome), (Some(Seat(2)), VerdictOutcome::AwaitingCall));
    assert_eq!(verdict.evidence.rings.iter().map(|ring| ring.time_ms.unwrap()).collect::<Vec<_>>(), [30.0, 0.0]);
    assert_eq!(table.view().open, None);

    table.command(Command::Call { contest: 1, call: Call::NotDue }).unwrap();
    assert_eq!(table.command(Command::Call { contest: 1, call: Call::Due }), Err(Refusal::AlreadyCalled(1)));
    assert_eq!((table.view().open.unwrap().contest, table.live.game().stats()[2].false_alarms), (2, 1));
    table.command(overrule(1, None, Some(Call::Due))).unwrap();
    assert_eq!(table.live.game().stats()[2].wins, 1);

    table.command(Command::End { cards: Some(vec![30, 10, 30]) }).unwrap();
    assert_eq!((table.view().status, table.view().winners), (GameStatus::Finished, vec![Seat(0), Seat(2)]));
}

#[test]
fn bots_have_human_reaction_times() {
    let mut times = Vec::new();
    for seed in 0..20 {
        let mut table = Table::seated(json!({}), &[None, Some(BotLevel::Hard)], seed);
        while !table.view().status.is_over() {
            table.next();
        }
        assert_eq!(table.view().winners, [Seat(1)]);
        times.extend(table.live.game().stats()[1].reactions.iter().map(|reaction| reaction.time_ms));
    }
    let mean = times.iter().sum::<f64>() / times.len() as f64;
    assert!(times.len() > 150 && (540.0..600.0).contains(&mean), "{mean} over {}", times.len());
}

#[test]
fn a_stored_game_equals_its_replay_through_restarts_and_overrulings() {
    for seed in 0..40 {
        let rng = &mut ChaCha20Rng::from_seed([seed; 32]);
        let seats = [None, Some(BotLevel::Easy), None, Some(BotLevel::Hard), None];
        let (flips, timing) =
            (["turns", "paced"][usize::from(seed % 2)], ["reaction", "shared_clock"][usize::from(seed / 20)]);
        let options = json!({"flips": flips, "timing": timing, "last_card_rings": seed % 3 == 0});
        let mut table = Table::seated(options, &seats[..rng.random_range(2..=5)], seed);
        while !table.view().status.is_over() {
            match (table.next(), table.live.game().open_contest()) {
                (Event::Flipped { .. }, Some(_)) if rng.random_bool(0.05) => table.restart(),
                (Event::Flipped { .. }, Some(contest)) if rng.random_bool(0.4) => {
                    table.ring(0, (contest, table.now), rng.random_range(0.0..1500.0), rng.random_range(0.0..400.0));
                }
                (Event::Judged { .. }, _) => {
                    let contest = rng.random_range(1..=table.live.game().contests_closed());
                    table.command(overrule(contest, Some(rng.random_range(0..5)), None)).ok();
                }
                _ => {}
            }
        }
        let stored = Game::replay(&table.log).unwrap();
        let view = stored.view(&HashMap::new());
        assert_eq!(view, table.live.game().view(&HashMap::new()), "seed {seed}");
        let replayed = replay(&stored.record().unwrap()).unwrap();
        assert_eq!(
            (replayed.status, replayed.winners, replayed.table),
            (ReplayStatus::Finished, view.winners, view.table)
        );
        for (seat, count) in view.seats.iter().zip(replayed.seats) {
            assert_eq!((seat.pile, seat.won, seat.owes), (Some(count.pile), Some(count.won), Some(count.owes)));
        }
    }
}

#[test]
fn the_countdown_shows_before_the_first_card_and_when_a_player_comes_back() {
    let mut table = Table::of_three(json!({"countdown_ms": 3000, "flips": "turns"}));
    table.now += 1000.0;
    assert_eq!(table.view().countdown_left_ms, Some(2000.0));
    table.verdict();
    assert_eq!(table.view().countdown_left_ms, None);
    (0..3).for_each(|seat| table.live.lose(id(seat)));
    table.live.hear(id(1), table.now).unwrap();
    assert_eq!(table.view().countdown_left_ms, Some(3000.0));
}
