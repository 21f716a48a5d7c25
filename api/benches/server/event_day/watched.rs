//! A Swiss round of 1,000, with more and more people watching.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::browser::{Audience, Tab};
use crate::{
    cpu,
    site::Site,
    swiss::Swiss,
    targets::{median, shrunk},
};

const ENTRANTS: usize = 1000;
const STREAMS: usize = 2000;
pub const STANDINGS_PAGES: usize = 50;
pub const PAGES: [(&str, &str); 4] = [
    ("The desk", ""),
    ("The projector", "/projector"),
    ("\"Find my table\"", "/find"),
    ("The standings", "/standings"),
];
const SEATINGS: usize = 3;
const TIMED_RESULTS: usize = 11;
const COUNTED_RESULTS: usize = 5;

/// What one result costs, with all that it sets off. Each is a median.
#[derive(Clone, Copy)]
pub struct Cost {
    pub cpu: Duration,
    pub statements: usize,
    pub page_loads: usize,
}

#[derive(Clone, Copy)]
pub struct PageLoad {
    /// For the first reader after a result, and for the next.
    pub first: Duration,
    pub next: Duration,
    pub bytes: usize,
}

pub struct Figures {
    pub unwatched: Cost,
    pub streams: Cost,
    pub phones: Cost,
    pub hall: Cost,
    /// From sending the request that seats a round.
    pub last_phone: Duration,
    /// In the order of `PAGES`.
    pub pages: Vec<PageLoad>,
}

pub async fn measure(site: &Site) -> Figures {
    let mut swiss = Swiss::start(&site.user("organizer").await, shrunk(ENTRANTS)).await;
    let mut issued = swiss.owner.post(&swiss.path("/seat-tokens"), json!({})).await.expect(201);
    let holders: Vec<Value> = serde_json::from_value(issued["entrants"].take()).unwrap();

    let (mut seatings, mut audience) = (Vec::new(), None);
    for _ in 0..shrunk(SEATINGS) {
        drop(audience.take());
        swiss.finish_round().await;
        let phones = audience.insert(Audience::new(site.url(), &swiss.id).await);
        phones.open_passes(&holders).await;
        let started = Instant::now();
        let times = phones.times_of_showing(format!("<p>Round {}</p>", swiss.round + 1), swiss.seat()).await;
        assert_eq!(times.len(), holders.len(), "a phone did not learn of its table");
        seatings.push(times.into_iter().max().unwrap() - started);
    }

    let audience = audience.unwrap();
    let phones = cost(site, &mut swiss, &audience).await;
    audience.open_page("", &swiss.cookie()).await;
    for page in ["/projector", "/find"].into_iter().chain(vec!["/standings"; shrunk(STANDINGS_PAGES)]) {
        audience.open_page(page, "").await;
    }
    let hall = cost(site, &mut swiss, &audience).await;
    drop(audience);

    // A server learns that a reader has gone when it next writes to it.
    for _ in 0..3 {
        swiss.report().await;
        tokio::time::sleep(Duration::from_millis(500)).await;
    }
    let audience = Audience::new(site.url(), &swiss.id).await;
    let unwatched = cost(site, &mut swiss, &audience).await;
    let mut pages = Vec::new();
    for (_, page) in PAGES {
        pages.push(load(site, &mut swiss, page).await);
    }
    audience.open_streams(shrunk(STREAMS), &swiss.owner.get(&swiss.path("")).await.expect(200)["version"]).await;
    let streams = cost(site, &mut swiss, &audience).await;
    Figures { unwatched, streams, phones, hall, last_phone: median(seatings), pages }
}

/// Logging statements takes time, so they are counted on results of their own.
async fn cost(site: &Site, swiss: &mut Swiss, audience: &Audience) -> Cost {
    let mut report = async || {
        swiss.report().await;
        audience.settle().await;
    };
    report().await;
    let (mut times, mut loads, mut statements) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..shrunk(TIMED_RESULTS) {
        let (before, reading) = (audience.loads(), cpu::Reading::of(site.server.id()));
        report().await;
        times.push(reading.used_since());
        loads.push(audience.loads() - before);
    }
    for _ in 0..shrunk(COUNTED_RESULTS) {
        statements.push(site.overhear(report()).await.len());
    }
    Cost { cpu: median(times), statements: median(statements), page_loads: median(loads) }
}

async fn load(site: &Site, swiss: &mut Swiss, page: &str) -> PageLoad {
    let (path, credential) =
        (format!("/events/{}{page}", swiss.id), if page.is_empty() { swiss.cookie() } else { String::new() });
    let (mut times, mut bytes) = ([Vec::new(), Vec::new()], 0);
    for _ in 0..shrunk(COUNTED_RESULTS) {
        swiss.report().await;
        for times in &mut times {
            let (mut tab, started) = (Tab::open(site.url(), &path, &credential).await, Instant::now());
            bytes = tab.load().await.len();
            times.push(started.elapsed());
        }
    }
    let [first, next] = times.map(median);
    PageLoad { first, next, bytes }
}
