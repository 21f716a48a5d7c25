//! Random tournaments, checked against a model that shares no code with the standings.

use std::collections::{BTreeMap, BTreeSet};

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;

use super::*;

/// The matches as their scorekeepers know them: the stage, and each seat's entrant and cards.
type Matches = BTreeMap<Uuid, (u8, Vec<(Uuid, u16)>)>;

struct Day {
    rng: ChaCha8Rng,
    cup: Tournament,
    matches: Matches,
    active: BTreeSet<Uuid>,
    entered: u128,
}

#[test]
fn random_tournaments_seat_everyone_once_and_their_standings_equal_a_recount() {
    let (mut rounds, mut cuts) = (0, 0);
    for seed in 0..120 {
        let mut day = Day::new(seed);
        while day.play_round() {
            day.check_standings();
        }
        let events = day.cup.take_events();
        let stored = serde_json::to_string(&events).unwrap();
        let replayed = Tournament::replay(serde_json::from_str::<Vec<TournamentEvent>>(&stored).unwrap());
        assert_eq!(replayed.as_ref(), Ok(&day.cup), "seed {seed}");
        rounds += day.cup.rounds().len();
        cuts += usize::from(day.cup.current_stage() > 1);
    }
    assert!(rounds > 400 && cuts > 60, "{rounds} rounds and {cuts} cuts are too few to prove much");
}

impl Day {
    fn new(seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let (entered, size) = (rng.random_range(2..=40), rng.random_range(2..=6_u8));
        let kind = if rng.random_bool(0.2) { "mixer" } else { "swiss" };
        let (rounds, advance) = (rng.random_range(1..=4), rng.random_range(2..=16));
        let opening = json!({"kind": kind, "rounds": rounds, "table_size": size, "advance": advance});
        let closing = match rng.random_range(0..4) {
            0 => swiss(2, size),
            _ => json!({"kind": "knockout", "table_size": size, "advance": rng.random_range(1..size)}),
        };
        let max_table_size = rng.random_bool(0.3).then_some(size);
        let room = Room { basic_boxes: rng.random_bool(0.5), max_table_size, ..Room::default() };
        let cup = cup(entered, Settings { room, ..settings(json!([opening, closing])) });
        Self { rng, cup, matches: Matches::new(), active: (1..=entered).map(id).collect(), entered }
    }

    fn come_and_go(&mut self) {
        for _ in 0..self.rng.random_range(0..4) {
            let someone = id(self.rng.random_range(1..=self.entered));
            match self.rng.random_range(0..3) {
                0 => {
                    self.cup.drop_entrant(someone, None).unwrap();
                    self.active.remove(&someone);
                }
                1 => {
                    self.cup.admit(someone, None).unwrap();
                    self.active.insert(someone);
                }
                _ if self.cup.add_entrants(vec![NewEntrant::with_id(id(self.entered + 1))]).is_ok() => {
                    self.entered += 1;
                    self.active.insert(id(self.entered));
                }
                _ => assert_ne!(self.cup.next_stage(), Some(1), "a latecomer was turned away too soon"),
            }
        }
    }

    fn play_round(&mut self) -> bool {
        self.come_and_go();
        let (shown, stage) = (self.cup.standings(), self.cup.current_stage());
        let round = match seat_with(&mut self.cup, &SeatingChoice::default()) {
            Ok(round) => round,
            Err(Refusal::NoRoundsLeft | Refusal::TooFewEntrants(0 | 1)) => return false,
            Err(refusal) => panic!("{refusal}"),
        };
        let shown = shown.iter().filter(|line| line.stage == stage && self.active.contains(&line.entrant_id));
        let mut due: Vec<_> = match (round.stage, stage) {
            (1, _) => self.active.iter().copied().collect(),
            (_, 1) => shown.take(self.cup.stage(1).unwrap().places()).map(|line| line.entrant_id).collect(),
            _ => shown.filter(|line| line.advances != Some(false)).map(|line| line.entrant_id).collect(),
        };
        let mut seated: Vec<_> = round.participants().collect();
        due.sort();
        seated.sort();
        assert_eq!(seated, due, "everyone active is seated exactly once");
        let sizes: BTreeSet<_> = round.tables.iter().map(|table| table.seating.entrants.len()).collect();
        assert!(sizes.last().unwrap() - sizes.first().unwrap() <= 1, "{sizes:?}");
        assert!(*sizes.last().unwrap() <= self.cup.settings().room.max_seats());

        round.tables.iter().for_each(|table| self.enter_result(round.stage, table));
        for _ in 0..self.rng.random_range(0..3) {
            let earlier = self.cup.rounds().choose(&mut self.rng).unwrap().clone();
            let table = earlier.tables.choose(&mut self.rng).unwrap();
            self.enter_result(earlier.stage, table);
        }
        assert_eq!(self.cup.round(round.number).unwrap().seating(), round.seating(), "a correction moved someone");
        true
    }

    fn enter_result(&mut self, stage: u8, table: &Table) {
        let entrants = &table.seating.entrants;
        let cards: Vec<u16> = entrants.iter().map(|_| self.rng.random_range(12..18)).collect();
        report(&mut self.cup, table, &cards);
        self.matches.insert(table.seating.match_id, (stage, entrants.iter().copied().zip(cards).collect()));
    }

    /// An entrant's tables in a stage, each as their own cards and the others' seats.
    fn tables_of(&self, entrant: Uuid, stage: u8) -> Vec<(u16, Vec<(Uuid, u16)>)> {
        let tables = self.matches.values().filter(|(of, _)| *of == stage);
        let split = |seats: &[(Uuid, u16)]| {
            let own = seats.iter().find(|seat| seat.0 == entrant)?.1;
            Some((own, seats.iter().copied().filter(|seat| seat.0 != entrant).collect()))
        };
        tables.filter_map(|(_, seats)| split(seats)).collect()
    }

    fn byes_of(&self, entrant: Uuid, stage: u8) -> usize {
        self.cup.rounds().iter().filter(|round| round.stage == stage && round.byes.contains(&entrant)).count()
    }

    fn points_of(&self, entrant: Uuid, stage: u8) -> f64 {
        let share = |(own, others): &(u16, Vec<(Uuid, u16)>)| {
            let against = |&(_, cards): &(Uuid, u16)| if cards == *own { 0.5 } else { f64::from(cards < *own) };
            others.iter().map(against).sum::<f64>() / others.len() as f64
        };
        self.tables_of(entrant, stage).iter().map(share).sum::<f64>() + self.byes_of(entrant, stage) as f64
    }

    fn check_standings(&self) {
        for number in 1..=self.cup.current_stage() {
            let stage = self.cup.stage(number).unwrap();
            let mut keys = Vec::new();
            for line in self.cup.stage_standings(number).unwrap() {
                let tables = self.tables_of(line.entrant_id, number);
                let present = tables.len() + self.byes_of(line.entrant_id, number);
                let missed = if stage.kind.is_league() { self.cup.rounds_in(number) - present } else { 0 };
                let met: Vec<_> = tables.iter().flat_map(|(_, others)| others).collect();
                let meetings = met.len() + missed * (stage.preferred_size() - 1);
                let share = |(own, others): &(u16, Vec<(Uuid, u16)>)| {
                    f64::from(*own) / f64::from(own + others.iter().map(|seat| seat.1).sum::<u16>())
                };
                let recount = [
                    self.points_of(line.entrant_id, number),
                    tables.iter().filter(|(own, others)| others.iter().all(|seat| seat.1 <= *own)).count() as f64,
                    met.iter().map(|seat| self.points_of(seat.0, number)).sum::<f64>() / meetings.max(1) as f64,
                    tables.iter().map(share).sum::<f64>() / (tables.len() + missed).max(1) as f64,
                ];
                let shown = [line.points.as_f64(), line.table_wins.into(), line.opponents_points, line.card_share];
                assert!(shown.iter().zip(recount).all(|(a, b)| (a - b).abs() < 1e-8), "{shown:?} against {recount:?}");
                keys.push((shown.map(|figure| -figure), line.lot));
            }
            assert!(!stage.kind.is_league() || keys.is_sorted(), "the order follows the figures shown");
        }
    }
}
