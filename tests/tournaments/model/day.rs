//! One event from its first round to its last, sent to Herald and noted in the recount.

use std::collections::BTreeSet;

use rand::{
    RngExt, SeedableRng,
    seq::{IteratorRandom, SliceRandom},
};
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::{
    recount::{Event, POINT, SURVIVORS, points},
    table::{SETS, Table},
};
use crate::{support::assert_includes, tournaments::*};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mishap {
    Result,
    Set,
    Correction,
    NoShow,
    Undo,
    OwnReport,
    TwoReports,
    DropAndReport,
    ReseatAndReport,
    Drop,
    Return,
    Latecomer,
    FreeSeat,
    Swap,
    Reseat,
    UndoRound,
    Abandon,
    Penalty,
    Pardon,
    CallTime,
}

/// Each with how often it is tried.
pub const MISHAPS: [(Mishap, usize); 20] = [
    (Mishap::Result, 8),
    (Mishap::Set, 8),
    (Mishap::Correction, 4),
    (Mishap::NoShow, 5),
    (Mishap::Undo, 2),
    (Mishap::OwnReport, 2),
    (Mishap::TwoReports, 2),
    (Mishap::DropAndReport, 2),
    (Mishap::ReseatAndReport, 2),
    (Mishap::Drop, 4),
    (Mishap::Return, 5),
    (Mishap::Latecomer, 1),
    (Mishap::FreeSeat, 3),
    (Mishap::Swap, 3),
    (Mishap::Reseat, 2),
    (Mishap::UndoRound, 1),
    (Mishap::Abandon, 1),
    (Mishap::Penalty, 2),
    (Mishap::Pardon, 1),
    (Mishap::CallTime, 2),
];

/// After this many steps nothing more goes wrong, so that the event ends.
const UNLUCKY_STEPS: usize = 120;

/// A round's index, and a table's in it.
pub type At = (usize, usize);

pub struct Day {
    pub cup: Cup,
    pub helper: Client,
    pub mode: &'static str,
    pub event: Event,
    pub rng: ChaCha8Rng,
    pub happened: BTreeSet<Mishap>,
    /// Shown if the test fails.
    pub diary: Vec<String>,
    seed: u64,
}

impl Drop for Day {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}\nMODEL_SEED={} MODEL_EVENTS=1 plays it again", self.diary.join("\n"), self.seed);
        }
    }
}

impl Day {
    pub async fn open(owner: &Client, helper: &Client, seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut event = Event {
            league_rounds: rng.random_range(1..=3),
            table_size: rng.random_range(2..=4),
            points_by_place: rng.random_ratio(1, 3).then(|| vec![5 * POINT, 3 * POINT, POINT]),
            bye_points: rng.random_ratio(1, 3).then_some(POINT / 2),
            tie_breaks: vec!["table_wins", "opponents_points", "card_share"],
            ..Event::default()
        };
        event.tie_breaks.shuffle(&mut rng);
        event.tie_breaks.insert(rng.random_range(1..=3), "lot");
        let (kind, options) = (if rng.random() { "swiss" } else { "mixer" }, json!({"sets": SETS}));
        let mut stages = vec![
            json!({"kind": kind, "rounds": event.league_rounds, "table_size": event.table_size, "options": options}),
        ];
        if !seed.is_multiple_of(3) {
            let (playoff, qualifiers) = match seed % 3 {
                1 => (json!({"kind": "single_table", "options": options}), rng.random_range(2..=4)),
                _ => (json!({"kind": "knockout", "advance": SURVIVORS, "options": options}), rng.random_range(6..=9)),
            };
            (stages[0]["advance"], event.qualifiers) = (qualifiers.into(), qualifiers);
            stages.push(playoff);
        }
        let mode = [(7, "cards"), (3, "online")].iter().find(|it| seed % 8 == it.0).map_or("counts", |it| it.1);
        let scoring = json!({
            "points_by_place": event.points_by_place.as_ref().map(|list| Vec::from_iter(list.iter().copied().map(points))),
            "bye_points": event.bye_points.map(points),
            "tie_breaks": event.tie_breaks,
        });
        let room = json!({"max_table_size": rng.random_range(4..=6), "tables": rng.random_range(2..=6)});
        let settings = json!({"stages": stages, "mode": mode, "scoring": scoring, "room": room, "player_reports": true, "seed": seed});
        let cup = Cup::create(owner, rng.random_range(5..=14), settings.clone()).await;
        owner.put(&cup.at("/staff/helper"), json!({"role": "organizer"})).await;
        let (helper, diary) = (helper.clone(), vec![settings.to_string()]);
        let mut day = Self { cup, helper, mode, event, rng, happened: BTreeSet::new(), diary, seed };
        day.note_entrants(&day.cup.created["entrants"].clone()).await;
        day
    }

    pub async fn run(&mut self) {
        for step in 0.. {
            if !self.event.is_playing() && self.rng.random_ratio(1, 3) {
                if !self.next_round().await {
                    break;
                }
            } else {
                let all = MISHAPS.iter().flat_map(|&(mishap, often)| std::iter::repeat_n(mishap, often));
                let mishap = self.pick(all).filter(|_| step < UNLUCKY_STEPS).unwrap_or(Mishap::Result);
                let before = self.diary.len();
                if self.suffer(mishap).await.is_some() {
                    self.happened.insert(mishap);
                } else if self.diary.len() == before {
                    continue;
                }
            }
            self.compare().await;
        }
        self.cup.post("/close", json!({})).await.expect(200);
        for at in self.tables(|table| !table.given_up) {
            self.correct_ending(at).await;
        }
        self.compare().await;
        let copy = self.helper.post("/v1/tournaments/import", self.cup.get("/export").await).await.expect(201);
        assert_includes(&Cup::of(&self.helper, copy).standings().await, &self.event.standings());
    }

    /// `None` if it could not happen now, or was refused for a reason that it may be refused for.
    async fn suffer(&mut self, mishap: Mishap) -> Option<()> {
        match mishap {
            Mishap::Result => self.report().await,
            Mishap::Set => self.report_set().await,
            Mishap::Correction => self.correct().await,
            Mishap::NoShow => self.no_show().await,
            Mishap::Undo => self.undo().await,
            Mishap::TwoReports => self.two_reports().await,
            Mishap::OwnReport => self.own_report().await,
            Mishap::DropAndReport => self.drop_and_report().await,
            Mishap::ReseatAndReport => self.reseat_and_report().await,
            Mishap::Drop => self.leave().await,
            Mishap::Return => self.come_back().await,
            Mishap::Latecomer => self.arrive().await,
            Mishap::FreeSeat => self.free_seat().await,
            Mishap::Swap => self.swap().await,
            Mishap::Reseat => self.reseat().await,
            Mishap::UndoRound => self.undo_round().await,
            Mishap::Abandon => self.abandon().await,
            Mishap::Penalty => self.penalize().await,
            Mishap::Pardon => self.pardon().await,
            Mishap::CallTime => self.call_time().await,
        }
    }

    pub async fn compare(&self) {
        let (standings, rounds) = tokio::join!(self.cup.standings(), self.cup.get("/rounds"));
        let table = |table: &Table| {
            let finishes = table.finishes();
            let seats = table.people.iter().zip(0..).map(|(person, seat)| {
                let place = finishes.iter().find(|(other, _)| other == person).map(|(_, (place, _))| *place);
                let place = place.or((!finishes.is_empty()).then_some(finishes.len() + 1));
                json!({"name": format!("P{}", person + 1), "place": place, "forfeited": table.is_absent(seat)})
            });
            let over = if finishes.is_empty() { "abandoned" } else { "finished" };
            json!({"status": if table.is_playing() { "in_progress" } else { over }, "seats": Vec::from_iter(seats)})
        };
        let expected =
            self.event.rounds.iter().map(|round| json!({"tables": Vec::from_iter(round.tables.iter().map(table))}));
        assert_includes(&rounds["items"], &expected.collect());
        assert_includes(&standings, &self.event.standings());
    }

    pub fn pick<T>(&mut self, among: impl IntoIterator<Item = T>) -> Option<T> {
        Vec::from_iter(among).into_iter().choose(&mut self.rng)
    }

    pub fn tables(&self, is_wanted: impl Fn(&Table) -> bool) -> Vec<At> {
        let all =
            self.event.rounds.iter().enumerate().flat_map(|(r, round)| (0..round.tables.len()).map(move |t| (r, t)));
        all.filter(|&(round, table)| is_wanted(&self.event.rounds[round].tables[table])).collect()
    }

    pub fn table(&mut self, (round, table): At) -> &mut Table {
        &mut self.event.rounds[round].tables[table]
    }

    /// Sends a request as either organizer. It must succeed, or be refused with one of the `excuses`.
    pub async fn send(&mut self, method: &str, path: &str, body: Value, excuses: &[&str]) -> Option<Value> {
        let staff = if self.rng.random() { &self.helper } else { &self.cup.owner };
        let path = if path.starts_with("/v1") { path.to_owned() } else { self.cup.at(path) };
        let sent = (!body.is_null()).then(|| body.to_string().into());
        let staff = if path.starts_with("/v1/matches") { staff.header("if-match", "*") } else { staff.clone() };
        let reply = staff.send(method.parse().unwrap(), &path, sent).await;
        self.note(format!("{method} {path} {body}: {}", reply.status));
        assert!(reply.status < 300 || excuses.iter().any(|code| reply.json()["code"] == *code), "{}", reply.text());
        (reply.status < 300).then(|| reply.json())
    }

    /// Writes a line in the diary, with names and numbers in place of ids.
    pub fn note(&mut self, line: String) {
        let mut line = line.replace(&self.cup.path, "");
        for (entrant, number) in self.event.entrants.iter().zip(1..) {
            line = line.replace(&entrant.id, &format!("P{number}"));
        }
        for (round, number) in self.event.rounds.iter().zip(1..) {
            for table in &round.tables {
                line = line.replace(&table.path, &format!("round {number} table {} ", table.number));
            }
        }
        self.diary.push(line);
    }
}
