//! A season of 200 events and 5,000 players, read in turn with a tournament of 2,048.

use std::time::{Duration, Instant};

use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

use crate::{
    site::Site,
    support::{Client, text},
    targets::{mark, median, shrunk},
    tournaments::report_all,
    wire::{Wire, request},
};

const EVENTS: usize = 200;
const PLAYERS: usize = 5000;
const ENTRANTS: usize = 64;
const HALL: usize = 2048;
const ROUNDS: u8 = 2;
const READS: usize = 301;
const CORRECTIONS: usize = 21;
/// How many times the tournament's time is still about as fast.
const TARGET: f64 = 2.0;

/// A finished tournament, and the path of its first table's result.
struct Played {
    path: String,
    table: String,
}

pub async fn run() {
    let site = Site::start();
    let (club, other) = (site.user("club").await, site.user("hall").await);
    let (events, players, hall_size) = (shrunk(EVENTS), shrunk(PLAYERS), shrunk(HALL / 4) * 4);
    let points: Vec<_> = (1..=32).rev().collect();
    let season = club.post("/v1/seasons", json!({"name": "Year", "best_of": 2, "points_by_place": points})).await;
    let season = season.expect(201)["id"].take();
    // Each event has newcomers, and others from all over the list. They are created in turn, so that names link.
    let mut created = Vec::new();
    for event in 0..events {
        let (first, newcomers) = (event * players / events, players.div_ceil(events));
        let others = (1..=ENTRANTS - newcomers).map(|step| newcomers + step * (players - newcomers - 1) / ENTRANTS);
        created.push(create(&club, &season, (0..newcomers).chain(others).map(|at| (first + at) % players)).await);
    }
    let played: Vec<_> = stream::iter(created).map(|path| play(&club, path)).buffered(4).collect().await;
    let hall = play(&other, create(&other, &Value::Null, 0..hall_size).await).await;
    site.execute(&["ANALYZE"]).await;

    let tables = [format!("{}/standings", hall.path), format!("/v1/seasons/{}/standings", text(&season))];
    let listed = club.get(&tables[1]).await.expect(200)["items"].take();
    assert_eq!(listed.as_array().unwrap().len(), players);
    let rating = format!("/v1/players/{}", text(&listed[0]["player_id"]));
    let get = |client: &Client, path: &str| request("GET", path, client.token.as_deref().unwrap(), "");
    let pair =
        |query: &str| [(&other, &tables[0]), (&club, &tables[1])].map(|(who, at)| get(who, &format!("{at}{query}")));
    let (whole, pages) = (pair(""), pair("?limit=50"));
    let rated = [pages[0].clone(), get(&club, &rating)];

    println!("A season of {events} events and {players} players, beside a tournament of {hall_size}");
    println!("Medians. The target is a ratio of {TARGET} for the same number of lines");
    println!("{:<42}{:>12}{:>12}{:>8}{:>10}", "", "tournament", "season", "ratio", "per line");
    let (mut wire, longer) = (Wire::connect(site.url()).await, players as f64 / hall_size as f64);
    for (what, requests, longer) in [
        ("the whole standings", &whole, longer),
        ("a page of 50", &pages, 1.0),
        ("a player's rating, beside a page of 50", &rated, 1.0),
    ] {
        let times = in_turn(&mut wire, requests, READS, async |_| ()).await;
        println!("{}{}", row(what, times, longer), mark(ratio(times) / longer <= TARGET));
    }
    println!("The first read after a correction, in the season's first event; there is no target");
    for (what, requests, longer) in [("the whole standings", &whole, longer), ("a player's rating", &rated, 1.0)] {
        let correct_both = async |turn| {
            correct(&other, &hall, turn).await;
            correct(&club, &played[0], turn).await;
        };
        println!("{}", row(what, in_turn(&mut wire, requests, CORRECTIONS, correct_both).await, longer));
    }
    println!();
}

async fn create(owner: &Client, season: &Value, players: impl Iterator<Item = usize>) -> String {
    let entrants: Vec<_> = players.map(|number| format!("참가자 {number}")).collect();
    let stages = json!([{"kind": "swiss", "rounds": ROUNDS, "table_size": 4}]);
    let new = json!({"name": "Cup", "season_id": season, "entrants": entrants, "mode": "counts", "stages": stages, "seed": 1});
    format!("/v1/tournaments/{}", text(&owner.post("/v1/tournaments", new).await.expect(201)["id"]))
}

async fn play(owner: &Client, path: String) -> Played {
    for _ in 0..ROUNDS {
        report_all(owner, &owner.post(&format!("{path}/rounds"), json!({})).await.expect(201)).await;
    }
    Played { table: format!("{path}/rounds/1/tables/1/result"), path }
}

/// Each `turn` gives another winner than the one before it.
async fn correct(owner: &Client, tournament: &Played, turn: usize) {
    let mut cards = [24, 19, 16, 9];
    cards.rotate_left((turn + 1) % 4);
    let correction = json!({"cards": cards, "reason": "Misread"});
    owner.header("if-match", "*").put(&tournament.table, correction).await.expect(200);
}

/// The median time of each request. They take turns, so that a busy machine slows both alike.
async fn in_turn(wire: &mut Wire, requests: &[String; 2], turns: usize, before: impl AsyncFn(usize)) -> [Duration; 2] {
    let mut times = [Vec::new(), Vec::new()];
    for turn in 0..turns {
        before(turn).await;
        for (request, times) in requests.iter().zip(&mut times) {
            let started = Instant::now();
            wire.call(request).await;
            times.push(started.elapsed());
        }
    }
    times.map(median)
}

fn ratio([tournament, season]: [Duration; 2]) -> f64 {
    season.div_duration_f64(tournament)
}

/// The season's answer has `longer` times the lines of the tournament's.
fn row(what: &str, times: [Duration; 2], longer: f64) -> String {
    format!("{what:<42}{:>12.2?}{:>12.2?}{:>8.2}{:>10.2}", times[0], times[1], ratio(times), ratio(times) / longer)
}
