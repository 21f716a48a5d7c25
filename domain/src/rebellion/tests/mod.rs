mod online;
mod properties;
mod rules;
mod scorekeeping;
mod secrecy;
mod statistics;

use chrono::{DateTime, TimeDelta, Utc};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use uuid::Uuid;

use super::*;
use crate::deck::{Class, Seat};

/// The rulebook's example, in which seat 1 has to discard.
const EXAMPLE: [&str; 2] = ["K K N C S J K", "C N J S C K S"];

fn class(letter: &str) -> Option<Class> {
    "KNSCJ".find(letter).map(|rank| Class::ALL[rank])
}

/// Turns one row a seat into rounds. A seat that is out has a row of dashes.
fn rounds(rows: &[&str]) -> Vec<Vec<Option<Class>>> {
    let rows: Vec<Vec<_>> = rows.iter().map(|row| row.split(' ').map(class).collect()).collect();
    (0..rows[0].len()).map(|round| rows.iter().map(|row| row[round]).collect()).collect()
}

fn card(seat: u8, letter: &str) -> SeatCard {
    SeatCard { seat: Seat(seat), card: class(letter) }
}

fn set(rows: &[&str], steals: &[SeatCard], discards: &[SeatCard]) -> SetRecord {
    SetRecord { rounds: rounds(rows), steals: steals.into(), discards: discards.into(), ..SetRecord::default() }
}

fn record(sets: &[SetRecord]) -> Record {
    Record::new(sets[0].rounds[0].len().try_into().unwrap(), sets.into())
}

fn second(second: i64) -> DateTime<Utc> {
    DateTime::UNIX_EPOCH + TimeDelta::seconds(second)
}

fn places(placings: &[Placing]) -> Vec<(u8, u8)> {
    placings.iter().map(|placing| (placing.seat.0, placing.place)).collect()
}

/// A finished match of random bots, at a table whose size goes round with the seed.
fn random_match(seed: u64) -> Match {
    let bots = vec![Bot::Random; 2 + usize::try_from(seed % 5).unwrap()];
    Simulation { bots, options: MatchOptions::default(), rotate: false, seed }.play(0).unwrap()
}

/// A match that is driven the way the service drives it.
#[derive(Clone)]
struct Game {
    state: Match,
    log: Vec<(MatchEvent, DateTime<Utc>)>,
    now: DateTime<Utc>,
    rng: ChaCha8Rng,
}

impl Game {
    fn new(mode: Mode, players: u8) -> Self {
        Self::with(mode, players, MatchOptions::default())
    }

    fn with(mode: Mode, players: u8, options: MatchOptions) -> Self {
        let players = (0..players).map(|id| Player { entrant_id: Uuid::from_u128(id.into()), bot: None }).collect();
        let (opened, now) = (MatchEvent::Opened { mode, options, players }, second(0));
        let state = Match::open(&opened, now).unwrap();
        Self { state, log: vec![(opened, now)], now, rng: ChaCha8Rng::seed_from_u64(1) }
    }

    fn run(&mut self, command: Command) -> Result<Decision, Refusal> {
        let decision = self.state.decide(command)?;
        if let Decision::Add(event) | Decision::Overrule(event) = &decision {
            self.state.apply(event, self.now)?;
            self.log.push((event.clone(), self.now));
        }
        self.wait_until(self.now);
        Ok(decision)
    }

    fn wait_until(&mut self, now: DateTime<Utc>) {
        self.now = now;
        self.log.extend(self.state.advance(now, &mut self.rng).unwrap().into_iter().map(|event| (event, now)));
    }

    fn enter(&mut self, entry: Entry) -> Result<Decision, Refusal> {
        self.run(Command::Enter { entry, reason: None, by: None })
    }

    fn enter_set(&mut self, set: u8, record: &SetRecord) -> Result<Decision, Refusal> {
        let SetRecord { rounds, steals, discards, resigned, .. } = record.clone();
        self.enter(Entry::Set { set, rounds, steals, discards, resigned })
    }

    /// Seals a card, or discards it if the rounds are over.
    fn play(&mut self, seat: u8, letter: &str) -> Result<Decision, Refusal> {
        let SetReport { number: set, next_round: round, .. } = self.current();
        let (card, discard) = if round.is_some() { (class(letter), None) } else { (None, class(letter)) };
        self.run(Command::Move { seat: Seat(seat), choice: Move { set, round, card, discard } })
    }

    fn play_rows(&mut self, rows: &[&str]) {
        for round in 0..rows[0].split(' ').count() {
            let mut unsealed: Vec<_> = (0..).zip(rows).collect();
            while let Some(next) = unsealed.iter().position(|(seat, _)| self.waiting_for().contains(seat)) {
                let (seat, row) = unsealed.remove(next);
                self.play(seat, row.split(' ').nth(round).unwrap()).unwrap();
            }
        }
    }

    fn public(&self) -> MatchView {
        self.state.view(Viewer::Spectator)
    }

    fn current(&self) -> SetReport {
        self.public().current.unwrap()
    }

    fn you(&self, seat: u8) -> PlayerView {
        self.state.view(Viewer::Player(Seat(seat))).you.unwrap()
    }

    fn waiting_for(&self) -> Vec<u8> {
        self.public().waiting_for.iter().map(|awaited| awaited.seat.0).collect()
    }
}

/// The fault of a refused command, with its set, round and seat.
fn fault<T: std::fmt::Debug, E: Into<Refusal>>(result: Result<T, E>) -> (Fault, Option<u8>, Option<u8>, Option<u8>) {
    match result.map_err(Into::into) {
        Err(Refusal::Impossible(error)) => (error.fault, error.set, error.round, error.seat.map(|seat| seat.0)),
        other => panic!("expected an impossible record, got {other:?}"),
    }
}
