//! The busiest routes against their baselines, the hall, and both again with ten times the stored data.

mod bare;
mod pgbench;
mod stock;
mod work;

use std::time::{Duration, Instant};

use futures_util::future::{OptionFuture, join_all};

use self::work::{Bench, Work};
use crate::{
    hall,
    site::Site,
    targets::{self, mark, shrunk},
};

const CONNECTIONS: usize = 16;
const TRIAL: Duration = Duration::from_secs(3);
const TRIALS: usize = 5;
/// The share of each rate that has to be left with ten times the data.
const KEPT: f64 = 0.8;

pub async fn run() {
    let (usual, tenfold) = (stock::filled(1).await, stock::filled(10).await);
    let usual = restart(usual, "1,000 tournaments and 100,000 playtests").await;
    let tenfold = restart(tenfold, "10,000 tournaments and a million playtests").await;
    rates(&usual, Some(&tenfold)).await;
    for site in [usual, tenfold] {
        // A new process, so that the peak of its memory is the hall's.
        hall::run(&Site::within(site.stop())).await;
    }
}

async fn restart(site: Site, holding: &str) -> Site {
    let folder = site.stop();
    let started = Instant::now();
    let site = Site::within(folder);
    site.server.nobody().get("/readyz").await.expect(200);
    let ready = started.elapsed();
    for path in ["/", "/docs/", "/openapi.json", "/v1/dominion/cards"] {
        site.server.nobody().get(path).await.expect(200);
    }
    // Hashing a password is the one small request that takes much memory.
    join_all((0..8).map(async |n| site.server.nobody().sign_up(&format!("idler{n}")).await)).await;
    tokio::time::sleep(TRIAL).await;
    let idle = site.megabytes("VmRSS");
    let met = mark(ready.as_secs() < 2 && (idle < 40.0 || idle.is_nan()));
    println!("With {holding}: ready in {ready:.0?}, and {idle:.0} MB when idle{met}");
    site
}

/// The trials of one row take turns, so that a slow spell of the machine falls on all alike.
pub async fn rates(site: &Site, tenfold: Option<&Site>) {
    let bench = Bench::prepare(site).await;
    let tenfold = OptionFuture::from(tenfold.map(Bench::prepare)).await;
    println!("\nRequests a second on {CONNECTIONS} connections: the median of {TRIALS} trials");
    println!("| Work | Herald | Baseline | Share | Target | Ten times the data |\n|---|---|---|---|---|---|");
    for work in Work::ALL {
        let mut trials: [Vec<f64>; 3] = Default::default();
        for _ in 0..shrunk(TRIALS) {
            trials[0].push(bench.herald(work).await);
            trials[1].push(bench.baseline(work).await);
            if let Some(tenfold) = &tenfold {
                trials[2].push(tenfold.herald(work).await);
            }
        }
        let [herald, baseline, grown] = trials.map(median);
        let (share, kept, target) = (herald / baseline, grown / herald, work.target());
        let (met, kept_up) = (mark(share >= target), mark(kept >= KEPT || tenfold.is_none()));
        let [share, kept, target] = [share, kept, target].map(|share| 100.0 * share);
        println!("| {work:?} | {herald:.0} | {baseline:.0} | {share:.0}%{met} | {target:.0}% | {kept:.0}%{kept_up} |");
        if work == Work::Playtest {
            let insert = median((0..shrunk(TRIALS)).map(|_| bench.single_insert()).collect());
            println!("| The same, against one small insert | | {insert:.0} | {:.0}% | | |", 100.0 * herald / insert);
        }
    }
    println!();
}

fn median(rates: Vec<f64>) -> f64 {
    if rates.is_empty() { f64::NAN } else { targets::median(rates) }
}
