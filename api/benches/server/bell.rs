//! Palace Bell from end to end: three WebSocket clients behind delaying proxies, with clocks hours apart.
//! The farthest presses 25 ms sooner than the others on every card.

mod proxy;
#[path = "../../../tests/bell/socket.rs"]
mod socket;

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::{Value, json};
use socket::{Clock, Socket};
use tokio::time::sleep;

use crate::{
    site::Site,
    support::{Client, text},
    targets::mark,
};

/// Each seat's one-way delay.
const DELAYS_MS: [u64; 3] = [5, 40, 120];
const HOURS_AHEAD: [f64; 3] = [3.0, -7.0, 11.0];
const FARTHEST: usize = 2;
const SOONER_MS: u64 = 25;
const GAMES: usize = 2;
const CONTESTS_A_GAME: u64 = 50;
const TARGET: usize = 95;
/// The farthest round trip, 240 ms, is beyond the default cap. The last row shows what that costs, and has no target.
const ROWS: [(&str, u16); 3] = [("reaction", 320), ("shared_clock", 320), ("reaction", 150)];

/// Three players, one of whom presses sooner on every card.
#[derive(Clone, Copy)]
pub struct Table {
    pub delays_ms: [u64; 3],
    pub quickest: usize,
    pub sooner_ms: u64,
    pub timing: &'static str,
    pub cap_ms: u16,
}

#[derive(Clone)]
pub struct Contest {
    pub verdict: Value,
    /// The seat whose own clock read the shortest reaction.
    pub quickest: usize,
}

pub async fn run() {
    let site = Site::start();
    let nobody = site.server.nobody();
    let table =
        |(timing, cap_ms)| Table { delays_ms: DELAYS_MS, quickest: FARTHEST, sooner_ms: SOONER_MS, timing, cap_ms };
    let rows = ROWS.map(|row| join_all([(); GAMES].map(|()| play(&nobody, table(row)))));

    println!("Bell: contests won by the farthest player, who presses {SOONER_MS} ms sooner");
    println!(
        "{:14}{:>8}{:>10}{:>12}{:>8}{:>18}",
        "timing", "cap_ms", "contests", "by arrival", "judged", "median margin ms"
    );
    for ((timing, cap_ms), games) in ROWS.into_iter().zip(join_all(rows).await) {
        let verdicts: Vec<_> = games.concat().into_iter().map(|contest| contest.verdict).collect();
        let won = verdicts.iter().filter(|verdict| verdict["first"] == FARTHEST).count();
        let by_arrival = verdicts.iter().filter(|verdict| arrived_first(verdict) == FARTHEST).count();
        let mut margins: Vec<_> =
            verdicts.iter().filter_map(|verdict| verdict["evidence"]["margin_ms"].as_f64()).collect();
        margins.sort_by(f64::total_cmp);
        let (margin, met) = (margins[margins.len() / 2], mark(cap_ms < 320 || won >= TARGET));
        println!("{timing:14}{cap_ms:8}{:10}{by_arrival:12}{won:8}{margin:18.1}{met}", verdicts.len());
    }
    println!();
}

fn arrived_first(verdict: &Value) -> &Value {
    let arrival = |ring: &Value| ring["latest_ms"].as_f64().unwrap();
    let rings = verdict["evidence"]["rings"].as_array().unwrap();
    &rings.iter().min_by(|a, b| arrival(a).total_cmp(&arrival(b))).unwrap()["seat"]
}

/// Plays one game.
pub async fn play(nobody: &Client, table: Table) -> Vec<Contest> {
    let Table { timing, cap_ms, .. } = table;
    let options = json!({"timing": timing, "cap_ms": cap_ms, "flips": "paced", "pace_ms": 200, "verdict_pause_ms": 0, "countdown_ms": 500});
    let game = nobody.post("/v1/bell/games", json!({"player_name": "Near", "options": options})).await.expect(201);
    let mut admissions = vec![game["you"].clone()];
    for name in ["Middle", "Far"] {
        admissions.push(nobody.post(text(&game["join_path"]), json!({"name": name})).await.expect(201)["you"].take());
    }
    let path = format!("/v1/bell/games/{}", text(&game["id"]));
    let watch = async || Socket::open(&nobody.url, &format!("{path}/socket"), Clock::ahead_by(0.0)).await.unwrap();

    let players =
        join_all(table.delays_ms.into_iter().zip(HOURS_AHEAD).zip(&admissions).map(async |((delay, hours), you)| {
            let url = match delay {
                0 => nobody.url.clone(),
                _ => proxy::delayed(&nobody.url, Duration::from_millis(delay)).await,
            };
            let mut socket = Socket::open(&url, text(&you["socket_path"]), Clock::ahead_by(hours)).await.unwrap();
            socket.settle().await;
            // Under `shared_clock` everyone looks at one screen, which stands beside the server.
            (socket, if timing == "shared_clock" { Some(watch().await) } else { None })
        }))
        .await;
    let mut audience = watch().await;
    let host = nobody.bearing(text(&game["you"]["seat_token"]));
    host.post(&format!("{path}/start"), json!({})).await.expect(200);

    let hands = players.into_iter().enumerate().map(|(seat, (socket, screen))| {
        press_on_every_card(if seat == table.quickest { table.sooner_ms } else { 0 }, socket, screen)
    });
    let verdicts = async {
        let mut verdicts = Vec::new();
        for _ in 0..CONTESTS_A_GAME {
            verdicts.push(audience.next("verdict").await["verdict"].take());
        }
        verdicts
    };
    let (hands, verdicts) = tokio::join!(join_all(hands), verdicts);
    let quickest =
        |index: usize| (0..hands.len()).min_by(|&a, &b| hands[a].1[index].total_cmp(&hands[b].1[index])).unwrap();
    verdicts.into_iter().enumerate().map(|(index, verdict)| Contest { verdict, quickest: quickest(index) }).collect()
}

/// Rings with the times that its clock really read, and gives its reactions. It gives the socket back too, to keep it
/// open for the last verdict.
async fn press_on_every_card(sooner_ms: u64, mut socket: Socket, mut screen: Option<Socket>) -> (Socket, Vec<f64>) {
    let mut reactions = Vec::new();
    for contest in 1..=CONTESTS_A_GAME {
        screen.as_mut().unwrap_or(&mut socket).next_where("card", |card| card["contest"] == contest).await;
        let shown_at = socket.clock.now();
        let reaction_ms = 300 + contest * 37 % 150 - sooner_ms;
        sleep(Duration::from_millis(reaction_ms)).await;
        let pressed_at = socket.clock.now();
        socket.send(json!({"type": "ring", "contest": contest, "shown_at_ms": shown_at, "pressed_at_ms": pressed_at}));
        reactions.push(pressed_at - shown_at);
    }
    (socket, reactions)
}
