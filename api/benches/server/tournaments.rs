//! A Swiss tournament of 2,048: how long a round takes to seat, and whether other requests wait for it.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use crate::{
    site::Site,
    support::{Client, text},
    targets::mark,
};

const ENTRANTS: usize = 2048;
const TARGET: Duration = Duration::from_secs(2);
const ROUNDS: u8 = 4;

pub async fn run() {
    let site = Site::start();
    let owner = site.user("organizer").await;
    let (hall, small) = (create(&owner, ENTRANTS).await, create(&owner, 8).await);

    println!("Swiss rounds for {ENTRANTS} entrants at tables of four; the target is {TARGET:?} a round");
    println!("round  seated and stored  other requests meanwhile (count, median, slowest)  a result (median, slowest)");
    for number in 1..=ROUNDS {
        let is_seated = Cell::new(false);
        let seat = async {
            let started = Instant::now();
            let reply = owner.post(&format!("{hall}/rounds"), json!({"number": number})).await;
            is_seated.set(true);
            (started.elapsed(), reply)
        };
        let ((took, reply), others) = tokio::join!(seat, bystander(&owner, [&hall, &small], &is_seated));
        let results = report_all(&owner, &reply.expect(201)).await;
        assert_eq!(results.len(), ENTRANTS / 4);
        let verdict = mark(took <= TARGET);
        println!(
            "{number:>5}  {took:>17.0?}  {:>30}, {}  {:>26}{verdict}",
            others.len(),
            spread(others),
            spread(results)
        );
    }
    println!();
}

async fn create(owner: &Client, entrants: usize) -> String {
    let entrants: Vec<_> = (1..=entrants).map(|number| format!("참가자 {number}")).collect();
    let stages = json!([{"kind": "swiss", "rounds": ROUNDS, "table_size": 4}]);
    let new = json!({"name": "Hall", "entrants": entrants, "mode": "counts", "stages": stages, "seed": 1});
    format!("/v1/tournaments/{}", text(&owner.post("/v1/tournaments", new).await.expect(201)["id"]))
}

/// Reads the standings that are being seated from, and renames another tournament, in turn until `is_done`.
async fn bystander(client: &Client, [hall, small]: [&str; 2], is_done: &Cell<bool>) -> Vec<Duration> {
    let mut times = Vec::new();
    while !is_done.get() {
        let started = Instant::now();
        let reply = match times.len() % 2 {
            0 => client.get(&format!("{hall}/standings")).await,
            _ => client.patch(small, json!({"name": format!("Side event {}", times.len())})).await,
        };
        times.push(started.elapsed());
        assert_eq!(reply.status, 200);
    }
    times
}

pub async fn report_all(owner: &Client, round: &Value) -> Vec<Duration> {
    let tables = round["tables"].as_array().unwrap();
    let mut times = Vec::new();
    for (index, table) in tables.iter().enumerate() {
        let started = Instant::now();
        report(owner, table, index).await;
        times.push(started.elapsed());
    }
    times
}

/// Each `variety` gives other counts.
pub async fn report(owner: &Client, table: &Value, variety: usize) {
    let mut cards = [22 + variety % 5, 19, 16, 9 + variety % 7];
    cards.rotate_left(variety % 4);
    owner.put(&format!("/v1/matches/{}/result", text(&table["match_id"])), json!({"cards": cards})).await.expect(200);
}

fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    format!("{:.1?}, {:.1?}", times[times.len() / 2], times[times.len() - 1])
}
