//! Runs the fairness model through the judge of live games, beside arrival order. It fails if a target is missed.

#[path = "bell/model.rs"]
mod model;

use std::process::ExitCode;

use herald_domain::{
    bell::{Contest, Press, Terms, Timing},
    deck::Seat,
};
use model::{FAR, LAN, MOBILE, Player, Profile, WIFI};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const TABLES: u32 = 10_000;
/// A game of four has about this many due cards. Banks carry over within it.
const CONTESTS_A_TABLE: u32 = 20;
const LIARS: u32 = 400;
const LIES_IN_A_ROW: u32 = 500;
/// As on the WebSocket.
const PING_EVERY_MS: f64 = 1000.0;
const PINGS_A_CONTEST: u32 = 3;

struct Network {
    name: &'static str,
    seats: [&'static Profile; 4],
    cap_ms: u16,
    /// The least share of contests, in percent, that must go to the fastest: under `reaction` and `shared_clock`.
    targets: [f64; 2],
    longest_wait_ms: Option<f64>,
}

const NETWORKS: [Network; 5] = [
    Network { name: "lan", seats: [&LAN; 4], cap_ms: 150, targets: [99.5, 99.5], longest_wait_ms: None },
    Network { name: "wifi", seats: [&WIFI; 4], cap_ms: 150, targets: [99.5, 99.5], longest_wait_ms: Some(300.0) },
    Network { name: "mobile", seats: [&MOBILE; 4], cap_ms: 150, targets: [96.0, 97.6], longest_wait_ms: None },
    Network { name: "far", seats: [&FAR; 4], cap_ms: 320, targets: [98.0, 93.1], longest_wait_ms: Some(520.0) },
    Network {
        name: "mixed",
        seats: [&LAN, &WIFI, &MOBILE, &FAR],
        cap_ms: 320,
        targets: [98.0, 97.3],
        longest_wait_ms: None,
    },
];

/// How one way of choosing the winner did.
#[derive(Default)]
struct Score {
    wins: [u32; 4],
    clear_contests: u32,
    right: u32,
}

impl Score {
    fn count(&mut self, winner: usize, clearly_fastest: Option<usize>) {
        self.wins[winner] += 1;
        self.clear_contests += u32::from(clearly_fastest.is_some());
        self.right += u32::from(clearly_fastest == Some(winner));
    }

    fn accuracy(&self) -> f64 {
        100.0 * f64::from(self.right) / f64::from(self.clear_contests)
    }

    fn shares(&self) -> [f64; 4] {
        self.wins.map(|wins| 100.0 * f64::from(wins) / f64::from(TABLES * CONTESTS_A_TABLE))
    }
}

/// Pings a player up to the flip of contest `number`, and gives the time of that flip.
fn ping_until_flip(player: &mut Player, number: u32, stall_ms: f64, rng: &mut ChaCha8Rng) -> f64 {
    let end = 8 + number * PINGS_A_CONTEST;
    for ping in if number == 0 { 0 } else { end - PINGS_A_CONTEST }..end {
        player.answer_ping(f64::from(ping) * PING_EVERY_MS, stall_ms, rng);
    }
    f64::from(end) * PING_EVERY_MS
}

/// Scores for arrival order and for the judge, and the sorted waits from the winning press to the decision.
fn play(network: &Network, timing: Timing) -> (Score, Score, Vec<f64>) {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let (mut arrival, mut judge, mut waits) = (Score::default(), Score::default(), Vec::new());
    for _ in 0..TABLES {
        let mut players = network.seats.map(|profile| Player::new(profile, rng));
        for number in 0..CONTESTS_A_TABLE {
            let [flipped_at, ..] = players.each_mut().map(|player| ping_until_flip(player, number, 0.0, rng));
            let answers = players.each_ref().map(|player| player.answer_card(timing, flipped_at, rng));
            let mut seats = [0, 1, 2, 3].map(|seat| (Seat(seat), &answers[usize::from(seat)]));
            seats.sort_by(|a, b| a.1.reaction_ms.total_cmp(&b.1.reaction_ms));
            let fastest = (seats[1].1.reaction_ms - seats[0].1.reaction_ms >= 10.0).then_some(seats[0].0.index());
            seats.sort_by(|a, b| a.1.arrives_at.total_cmp(&b.1.arrives_at));
            arrival.count(seats[0].0.index(), fastest);

            let mut contest = Contest::on_card(Terms { timing, cap_ms: network.cap_ms }, flipped_at, 1500.0);
            let closes_at = |contest: &Contest| {
                contest.closes_at_ms(players.iter().map(|player| &player.ringer)).expect("a card's contest closes")
            };
            for (seat, answer) in seats {
                if answer.arrives_at <= closes_at(&contest) {
                    contest.ring(seat, &players[seat.index()].ringer, answer.press, answer.arrives_at);
                }
            }
            let ranking = contest.ranking(rng.random());
            let winner = ranking.first.expect("one of four rings in time").index();
            judge.count(winner, fastest);
            waits.push(closes_at(&contest) - answers[winner].pressed_at);
            ranking.rings.iter().for_each(|ring| players[ring.seat.index()].ringer.settle(ring));
        }
    }
    waits.sort_by(f64::total_cmp);
    (arrival, judge, waits)
}

/// The mean gain of a client that claims 100 ms, the lowest time that is no false start, on every card.
/// One that `stalls` also answers pings so slowly that its round trip is at the cap.
fn liars_gain(profile: &'static Profile, cap_ms: u16, stalls: bool) -> f64 {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    let mut gained = 0.0;
    for _ in 0..LIARS {
        let mut liar = Player::new(profile, rng);
        for number in 0..LIES_IN_A_ROW {
            let flipped_at = ping_until_flip(&mut liar, number, if stalls { cap_ms.into() } else { 0.0 }, rng);
            let truth = liar.answer_card(Timing::Reaction, flipped_at, rng);
            let mut contest = Contest::on_card(Terms { timing: Timing::Reaction, cap_ms }, flipped_at, 1500.0);
            let lie = Press { shown_at_ms: Some(0.0), pressed_at_ms: Some(100.0) };
            contest.ring(Seat(0), &liar.ringer, lie, truth.arrives_at);
            let ring = &contest.ranking(0).rings[0];
            gained += truth.reaction_ms - ring.counted_time().expect("100 ms is no false start");
            liar.ringer.settle(ring);
        }
    }
    gained / f64::from(LIARS * LIES_IN_A_ROW)
}

fn main() -> ExitCode {
    let mut missed = Vec::new();
    let mut require = |met: bool, what: String| missed.extend((!met).then_some(what));

    for (column, timing) in [Timing::Reaction, Timing::SharedClock].into_iter().enumerate() {
        println!(
            "\n{timing:?}: {} contests a row; % won by the fastest, at a gap of 10 ms or more",
            TABLES * CONTESTS_A_TABLE
        );
        println!(
            "{:8}{:>9}{:>9}{:>9}{:>14}{:>14}",
            "network", "arrival", "judge", "target", "wait p50 ms", "wait p99 ms"
        );
        for network in &NETWORKS {
            let (name, target) = (network.name, network.targets[column]);
            let (arrival, judge, waits) = play(network, timing);
            let (p50, p99) = (waits[waits.len() / 2], waits[waits.len() * 99 / 100]);
            println!("{name:8}{:9.2}{:9.2}{target:9.1}{p50:14.0}{p99:14.0}", arrival.accuracy(), judge.accuracy());
            require(judge.accuracy() >= target, format!("{timing:?} accuracy on {name}"));
            if name == "mixed" {
                println!("mixed, % of wins by seat: arrival {:.1?}, judge {:.1?}", arrival.shares(), judge.shares());
            }
            if timing == Timing::Reaction {
                require(network.longest_wait_ms.is_none_or(|longest| p99 <= longest), format!("the wait on {name}"));
                require(
                    judge.shares().iter().all(|share| (share - 25.0).abs() <= 1.5),
                    format!("seats' shares on {name}"),
                );
            }
        }
    }

    println!("\nA liar's mean gain in ms, over {LIES_IN_A_ROW} contests in a row ({LIARS} liars a row)");
    println!("{:8}{:>9}{:>24}", "network", "lying", "and delaying samples");
    for Network { name, seats, cap_ms, .. } in &NETWORKS[..4] {
        let [lying, stalling] = [false, true].map(|stalls| liars_gain(seats[0], *cap_ms, stalls));
        println!("{name:8}{lying:9.1}{stalling:24.1}");
        require(*name != "wifi" || (lying <= 50.0 && stalling <= 160.0), format!("a liar's gain on {name}"));
    }

    if missed.is_empty() {
        println!("\nEvery target is met.");
        return ExitCode::SUCCESS;
    }
    println!("\nMissed: {}.", missed.join("; "));
    ExitCode::FAILURE
}
