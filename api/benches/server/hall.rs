//! A full hall: one online round of a tournament, from its first card to its last result.

use std::{
    cell::Cell,
    collections::HashMap,
    ops::Range,
    time::{Duration, Instant},
};

use futures_util::future::join_all;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use tokio::{task::spawn_local, time::sleep};

use crate::{
    disk::{self, Probe},
    script::{self, SEATS, Script},
    site::Site,
    support::text,
    targets::{mark, shrunk},
    wire::{Wire, request},
};

const PLAYERS: usize = 2000;
const POLLERS: u32 = 200;
const POLL: Duration = Duration::from_secs(2);
/// The slowest of four takes two seconds on average, so that is how often each player moves.
const THINKING_MS: std::ops::Range<u64> = 500..2375;
const REVEAL_TARGET: Duration = Duration::from_millis(100);
const MEMORY_TARGET_MB: f64 = 250.0;

#[derive(Default)]
struct Times {
    /// From sending a round's last seal until each of the table's streams showed the round.
    reveals: Vec<Range<Instant>>,
    moves: Vec<Duration>,
}

pub async fn run(site: &Site) {
    let owner = site.user("hall").await;
    let entrants: Vec<_> =
        (1..=shrunk(PLAYERS).next_multiple_of(SEATS)).map(|number| format!("참가자 {number}")).collect();
    let stages = json!([{"kind": "swiss", "rounds": 1, "table_size": SEATS, "options": script::options()}]);
    let new = json!({"name": "Hall", "entrants": entrants, "mode": "online", "stages": stages});
    let path = format!("/v1/tournaments/{}", text(&owner.post("/v1/tournaments", new).await.expect(201)["id"]));
    let issued = owner.post(&format!("{path}/seat-tokens"), json!({})).await.expect(201);
    let issued = issued["entrants"].as_array().unwrap();
    let tokens: HashMap<_, _> = issued.iter().map(|it| (text(&it["entrant_id"]), text(&it["seat_token"]))).collect();
    let round = owner.post(&format!("{path}/rounds"), json!({"number": 1})).await.expect(201);

    let mut tables = Vec::new();
    for (table, script) in round["tables"].as_array().unwrap().iter().zip(script::scripts()) {
        tables.push(Table::sit_down(site.url(), table, &tokens, script).await);
    }
    let disk = Probe::start(&site.path("probe"));
    let (started, is_over) = (Instant::now(), Cell::new(false));
    let play = async {
        let played = join_all(tables.into_iter().zip(0..).map(|(table, seed)| spawn_local(table.play(seed)))).await;
        is_over.set(true);
        played.into_iter().map(Result::unwrap).collect::<Vec<_>>()
    };
    let standings = format!("{path}/standings");
    let polls = (0..POLLERS).zip(issued).map(|(index, holder)| {
        poll(site.url(), request("GET", &standings, text(&holder["seat_token"]), ""), POLL * index / POLLERS, &is_over)
    });
    let (played, polls, commits) = tokio::join!(play, join_all(polls), disk::commit_until(site, &is_over));
    let flushes = disk.finish();
    assert_eq!(owner.get(&standings).await.expect(200)["status"], "finished");

    let (spans, length) =
        (played.iter().flat_map(|times| &times.reveals), |span: &Range<Instant>| span.end - span.start);
    let reveals: Vec<_> = spans.clone().map(length).collect();
    let late = spans.filter(|span| length(span) > REVEAL_TARGET);
    let late_anyway = late.filter(|span| length(span) - disk::stalled_within(&flushes, span) > REVEAL_TARGET).count();
    let but_for_stalls = 100.0 - 100.0 * late_anyway as f64 / reveals.len() as f64;
    let flushes: Vec<_> = flushes.iter().map(length).collect();
    let moves: Vec<_> = played.iter().flat_map(|times| times.moves.iter().copied()).collect();
    let in_time = reveals.iter().filter(|&&took| took <= REVEAL_TARGET).count() as f64 / reveals.len() as f64;
    let peak = site.megabytes("VmHWM");
    println!("A hall of {PLAYERS} players and {POLLERS} people polling, for {:.0?}", started.elapsed());
    println!("| What | Count | Median | 99% | Slowest |\n|---|---|---|---|---|");
    let stalled: Duration = flushes.iter().map(|took| took.saturating_sub(REVEAL_TARGET)).sum();
    let rows = [
        ("Reveals seen", reveals),
        ("Moves", moves),
        ("Standings", polls.concat()),
        ("A bare commit", commits),
        ("A bare flush", flushes),
    ];
    for (what, mut times) in rows {
        times.sort();
        let [median, most, slowest] = [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
        println!("| {what} | {} | {median:.1?} | {most:.1?} | {slowest:.1?} |", times.len());
    }
    println!("Seen within {REVEAL_TARGET:?}: {:.2}%{}", 100.0 * in_time, mark(in_time >= 0.99));
    println!("With the time that a bare flush was stalled taken off each: {but_for_stalls:.2}%");
    let stalled = 100.0 * stalled.div_duration_f64(started.elapsed());
    println!("The disk alone would have made a commit later than that for {stalled:.2}% of the time");
    println!("Herald's peak memory: {peak:.0} MB{}\n", mark(peak < MEMORY_TARGET_MB || peak.is_nan()));
}

async fn poll(url: &str, request: String, first_after: Duration, is_over: &Cell<bool>) -> Vec<Duration> {
    sleep(first_after).await;
    let (mut wire, mut times) = (Wire::connect(url).await, Vec::new());
    while !is_over.get() {
        let started = Instant::now();
        wire.call(&request).await;
        times.push(started.elapsed());
        sleep(POLL.saturating_sub(started.elapsed())).await;
    }
    times
}

struct Table {
    id: String,
    script: Script,
    /// Each player's token and the connection for their moves.
    hands: Vec<(String, Wire)>,
    streams: Vec<Wire>,
}

impl Table {
    async fn sit_down(url: &str, table: &Value, tokens: &HashMap<&str, &str>, script: Script) -> Self {
        let (id, mut hands, mut streams) = (text(&table["match_id"]).to_owned(), Vec::new(), Vec::new());
        for seat in table["seats"].as_array().unwrap() {
            let token = tokens[text(&seat["entrant_id"])];
            let open = async |rest| {
                let mut wire = Wire::connect(url).await;
                wire.call(&request("GET", &format!("/v1/matches/{id}{rest}"), token, "")).await;
                wire
            };
            hands.push((token.to_owned(), open("").await));
            streams.push(open("/stream").await);
        }
        Self { id, script, hands, streams }
    }

    async fn play(mut self, seed: u64) -> Times {
        let watchers: Vec<_> = self.streams.into_iter().map(|stream| spawn_local(watch(stream))).collect();
        let (mut rng, mut last_seals, mut times) = (ChaCha8Rng::seed_from_u64(seed), Vec::new(), Times::default());
        for step in self.script.chunk_by(|(_, a), (_, b)| (a.set, a.round) == (b.set, b.round)) {
            let moves = self.hands.iter_mut().enumerate().filter_map(|(seat, (token, wire))| {
                let (_, choice) = step.iter().find(|(mover, _)| *mover == seat)?;
                let (request, thinking) = (script::request(&self.id, token, choice), rng.random_range(THINKING_MS));
                Some(async move {
                    sleep(Duration::from_millis(thinking)).await;
                    let sent = Instant::now();
                    wire.call(&request).await;
                    (sent, sent.elapsed())
                })
            });
            let (sent, took): (Vec<_>, Vec<_>) = join_all(moves).await.into_iter().unzip();
            times.moves.extend(took);
            last_seals.extend(sent.into_iter().max().filter(|_| step[0].1.round.is_some()));
        }
        for watcher in watchers {
            let seen = watcher.await.unwrap();
            assert_eq!(seen.len(), last_seals.len(), "a stream missed or repeated a reveal");
            times.reveals.extend(seen.iter().zip(&last_seals).map(|(&seen, &sealed)| sealed..seen));
        }
        times
    }
}

/// When each reveal came, up to the stream's last chunk.
async fn watch(mut stream: Wire) -> Vec<Instant> {
    let mut seen = Vec::new();
    while let Some(line) = stream.line().await.filter(|&line| line != "0") {
        if line.contains(r#""revealed":["#) {
            seen.push(Instant::now());
        }
    }
    seen
}
