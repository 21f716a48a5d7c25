//! The four kinds of request, and what each is compared with.

use std::{path::PathBuf, time::Instant};

use futures_util::future::join_all;
use herald_domain::dominion::designer_games;
use serde_json::json;

use super::{CONNECTIONS, TRIAL, bare::Bare, pgbench, stock};
use crate::{
    script::{self, SEATS},
    site::Site,
    support::{Client, text},
    wire::{Wire, request},
};

/// Each connection plays so many at once, as does each of pgbench's.
const MATCHES_A_CONNECTION: usize = CONNECTIONS;
const NEW_ID: &str = "((:n||:client)::uuid)";
const SOME_MATCH: &str = "(:subject||:subject)::uuid";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Work {
    Playtest,
    Seal,
    Standings,
    Judge,
}

impl Work {
    pub const ALL: [Self; 4] = [Self::Playtest, Self::Seal, Self::Standings, Self::Judge];

    pub fn target(self) -> f64 {
        [0.5, 0.5, 0.8, 0.4][self as usize]
    }
}

pub struct Bench<'a> {
    site: &'a Site,
    owner: Client,
    tournament: String,
    bare: Bare,
    playtest_script: PathBuf,
    seal_script: PathBuf,
}

impl<'a> Bench<'a> {
    pub async fn prepare(site: &'a Site) -> Self {
        let owner = site.user("bench").await;
        let tournament = stock::swiss(&owner, 256, 3).await;
        let mut wire = Wire::connect(site.url()).await;
        let standings = request("GET", &format!("/v1/tournaments/{tournament}/standings"), token(&owner), "");
        Bare::store(&site.database_url(), &tournament, wire.call(&standings).await).await;
        let bare = Bare::start(site.database_url(), &tournament);
        assert_eq!(wire.call(&standings).await, Wire::connect(&bare.url).await.call(&standings).await);

        // The first also counts the account's playtests, for its quota.
        wire.call(&playtest(&owner)).await;
        let sent = site.overhear(wire.call(&playtest(&owner))).await;
        let insert = format!(
            "{NEW_ID} int8 uuid uuid uuid timestamptz timestamptz int8 int int bool text text text text[] json \
             uuid text[] text[] int8"
        );
        let playtest_script = pgbench::script(site, "playtest.sql", &sent, &["uuid timestamptz", &insert]);

        let moves = open_matches(&owner, 1).await.concat();
        wire.call(&moves[0]).await;
        let sent = site.overhear(wire.call(&moves[1])).await;
        let (lock, append) =
            (format!("uuid uuid ({SOME_MATCH}) text"), format!("({SOME_MATCH}) text[] timestamptz[] text[] int2"));
        let seal_script = pgbench::script(site, "seal.sql", &sent, &["bytea", "", &lock, &append, ""]);
        let streams = format!(
            "INSERT INTO streams (id, root_id, kind, visibility, created_at) SELECT id, id, 'match', 'private', now()
             FROM generate_series(1, {CONNECTIONS} * {MATCHES_A_CONNECTION}) n,
                 CAST(repeat((999999999999999 + n)::text, 2) AS uuid) id"
        );
        site.execute(&[&streams, "CREATE TABLE bench_rows (id bigserial PRIMARY KEY, score int, turns int)"]).await;
        Self { site, owner, tournament, bare, playtest_script, seal_script }
    }

    pub async fn herald(&self, work: Work) -> f64 {
        self.settle().await;
        let (url, token) = (self.site.url(), token(&self.owner));
        match work {
            Work::Playtest => repeat(url, &playtest(&self.owner)).await,
            Work::Seal => self.play_matches().await,
            Work::Standings => {
                repeat(url, &request("GET", &format!("/v1/tournaments/{}/standings", self.tournament), token, "")).await
            }
            Work::Judge => repeat(url, &request("POST", "/v1/bell/judge", token, &contest())).await,
        }
    }

    pub async fn baseline(&self, work: Work) -> f64 {
        self.settle().await;
        match work {
            Work::Playtest => pgbench::rate(self.site, &self.playtest_script),
            Work::Seal => pgbench::rate(self.site, &self.seal_script),
            Work::Standings => repeat(&self.bare.url, &request("GET", "/", "", "")).await,
            Work::Judge => repeat(self.site.url(), "GET /healthz HTTP/1.1\r\nhost: herald\r\n\r\n").await,
        }
    }

    pub fn single_insert(&self) -> f64 {
        let script = self.site.path("insert.sql");
        std::fs::write(&script, "INSERT INTO bench_rows (score, turns) VALUES (41, 18);").unwrap();
        pgbench::rate(self.site, &script)
    }

    /// Takes out the playtests of earlier trials, so that each starts with as many, and with nothing left to flush.
    async fn settle(&self) {
        let logged = "DELETE FROM playtests WHERE owner_id = (SELECT id FROM accounts WHERE username = 'bench')";
        self.site.execute(&[logged, "VACUUM (INDEX_CLEANUP OFF) playtests", "CHECKPOINT"]).await;
    }

    /// Whole matches, since a move's answer grows as its match goes on. About one move in twenty is a discard.
    async fn play_matches(&self) -> f64 {
        let matches = open_matches(&self.owner, CONNECTIONS * MATCHES_A_CONNECTION).await;
        let started = Instant::now();
        join_all(matches.chunks(MATCHES_A_CONNECTION).map(async |own| {
            let mut wire = Wire::connect(self.site.url()).await;
            for step in 0..own.iter().map(Vec::len).max().unwrap() {
                for request in own.iter().filter_map(|moves| moves.get(step)) {
                    wire.call(request).await;
                }
            }
        }))
        .await;
        matches.iter().map(Vec::len).sum::<usize>() as f64 / started.elapsed().as_secs_f64()
    }
}

async fn repeat(url: &str, request: &str) -> f64 {
    let started = Instant::now();
    let counts = join_all((0..CONNECTIONS).map(async |_| {
        let (mut wire, mut count) = (Wire::connect(url).await, 0);
        while started.elapsed() < TRIAL {
            wire.call(request).await;
            count += 1;
        }
        count
    }));
    f64::from(counts.await.iter().sum::<u32>()) / started.elapsed().as_secs_f64()
}

/// For each new match, the requests that play it.
async fn open_matches(owner: &Client, count: usize) -> Vec<Vec<String>> {
    let mut matches = Vec::new();
    for script in script::scripts().take(count) {
        let new = json!({"seats": vec![json!({}); SEATS], "options": script::options()});
        let opened = owner.post("/v1/matches", new).await.expect(201);
        let token = |seat: usize| text(&opened["join_links"][seat]["seat_token"]);
        let id = text(&opened["id"]);
        matches.push(script.iter().map(|(seat, choice)| script::request(id, token(*seat), choice)).collect());
    }
    matches
}

fn token(client: &Client) -> &str {
    client.token.as_deref().unwrap()
}

/// The designer's 41-point game, with its kingdom and its deck.
fn playtest(owner: &Client) -> String {
    request("POST", "/v1/dominion/playtests", token(owner), &json!(designer_games()[6]).to_string())
}

/// Four rings with a clock sample each, as in the rules' example.
fn contest() -> String {
    let ring = |seat: u64| {
        let sample = json!({"client_sent_ms": 900, "server_ms": 1_799_999_995_910_u64, "client_received_ms": 920});
        json!({
            "seat": seat, "pressed_at_ms": 5412.3 + 15.0 * seat as f64, "shown_at_ms": 5001.0,
            "received_at_ms": 1_800_000_000_431 + 15 * seat, "clock_samples": [sample],
        })
    };
    let rings = [0, 1, 2, 3].map(ring);
    json!({"table": ["citizen", "noble"], "flipped_at_ms": 1_800_000_000_000_u64, "rings": rings}).to_string()
}
