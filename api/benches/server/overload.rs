//! A desk enters results while guests and one account send every slow request as fast as they are answered.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    time::{Duration, Instant},
};

use bytes::Bytes;
use futures_util::future::join_all;
use reqwest::Method;
use serde_json::{Value, json};
use tokio::{sync::oneshot, time::sleep};

use crate::{
    dominion,
    site::Site,
    support::{Client, PASSWORD, herald, scratch_folder, text},
    swiss::Swiss,
    targets::{mark, shrunk},
};

const ENTRANTS: usize = 2048;
const IDLE_RESULTS: usize = 300;
const RESULTS: usize = 1000;
const BETWEEN_RESULTS: Duration = Duration::from_millis(40);
/// Far sooner than `Retry-After` asks.
const AFTER_A_REFUSAL: Duration = Duration::from_millis(250);
const GUEST_ADDRESSES: usize = 4;
const MOST_MEGABYTES: f64 = 400.0;

/// Each line is a class, who sends it (`g` is guests and the account, `a` the account alone), a method and a path, and
/// the name of a body. What an import makes is deleted again, so the routes that delete are under load too.
const SLOW: &str = "
    report g GET /v1/dominion/formula?study_id={study}
    report g GET /v1/dominion/formula/cards?study_id={study}
    report g GET /v1/dominion/playtests/export?study_id={study}
    report g GET /v1/dominion/formula/comparison?study_id={study}&first=SR091122&second=SR091121b
    report g GET /v1/dominion/formula/games.svg?study_id={study}
    report g GET /v1/tournaments/{cup}/export/results?format=xlsx
    report g GET /v1/dominion/formula/residuals.svg?study_id={study}
    report g GET /v1/dominion/formulas/1/leaderboard?study_id={study}
    report g GET /v1/dominion/playtests/export?study_id={study}&format=xlsx
    report g GET /v1/dominion/playtests?study_id={study}&player=nobody
    report g GET /v1/rebellion/statistics?public=true
    report g GET /v1/tournaments/{cup}/export/seatings
    report g GET /v1/dominion/playtests/export?study_id={study}&format=json
    report g GET /lab?study_id={study}
    report g GET /lab/formula?study_id={study}
    report g GET /lab/formula/cards?study_id={study}
    report g GET /lab/formula/comparison?study_id={study}
    report g GET /lab/leaderboard?study_id={study}
    report g GET /play/statistics
    report a GET /lab/games/new?study_id={study}
    report a GET /v1/players
    report a GET /v1/players/{player}/history
    report a GET /events/players
    report a GET /v1/tournaments/{cup}/audit
    report a GET /v1/tournaments/{cup}/export
    report a GET /events/{cup}/records
    calculation g POST /v1/dominion/fit games
    calculation g POST /v1/seatings plan
    calculation g POST /v1/dominion/simulations simulation
    calculation g POST /v1/dominion/bot-runs bots
    bulk a POST /v1/dominion/playtests/import playtests
    bulk a POST /v1/tournaments/import archive
    bulk a POST /v1/entrant-lists entrants
    bulk a POST /v1/dominion/formulas?study_id={study} nothing
    account_export a GET /v1/accounts/me/export
    password g POST /v1/tokens password";

/// These share the request threads with the desk. `{n}` differs each time, so that no page comes from the cache.
const OTHERS: &str = "
    desk a POST /v1/tournaments tournament
    desk a POST /v1/tournaments/{cup}/rounds/preview nothing
    ordinary a GET /v1/players/{player}
    ordinary g GET /events/{cup}/standings?n={n}
    ordinary g GET /v1/tournaments/{cup}/rounds
    ordinary g GET /v1/tournaments/{cup}/events?limit=200";

/// The greedy account, and what it has stored.
#[derive(Clone)]
struct Stock {
    account: Client,
    ids: [(&'static str, String); 3],
    bodies: BTreeMap<&'static str, Bytes>,
}

#[derive(Default)]
struct Tally {
    served: usize,
    refused: usize,
    /// Refused while the body was still being sent, which a client sees as a broken connection.
    cut_off: usize,
    failed: BTreeSet<String>,
    lines_served: BTreeSet<&'static str>,
}

pub async fn run() {
    let mut command = herald();
    command.env("HERALD_BEHIND_PROXY", "true");
    let site = Site::of(command, scratch_folder());
    let stock = Stock::fill(&site).await;
    site.execute(&["VACUUM ANALYZE", "CHECKPOINT"]).await;
    let mut desk = Swiss::start(&site.user("desk").await, shrunk(ENTRANTS).max(512)).await;

    println!("| Load | A result: median | 99% | Slowest | Target | Served | Refused | Kinds served | Peak memory |");
    println!("|---|---|---|---|---|---|---|---|---|");
    let [median, idle, slowest] = enter_results(&mut desk, IDLE_RESULTS).await;
    println!("| None | {median:.1?} | {idle:.1?} | {slowest:.1?} | | | | | {:.0} MB |", site.megabytes("VmHWM"));
    // It outlasts both loads.
    stock.account.post("/v1/dominion/balance-reports", json!({"rules": "SR091122"})).await.expect(202);
    let target = (3 * idle).max(Duration::from_millis(50));
    for (name, load) in [("Every slow route", &[SLOW][..]), ("And the desk and ordinary classes", &[SLOW, OTHERS])] {
        let lines: Vec<_> = load.iter().flat_map(|lines| lines.trim().lines().map(str::trim)).collect();
        let (kinds, stock, (stop, stopped)) = (lines.len(), stock.clone(), oneshot::channel());
        // On a thread of its own, so that its answers do not delay the desk's.
        let crowd = tokio::task::spawn_blocking(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
            runtime.block_on(stock.saturate(&lines, stopped))
        });
        sleep(Duration::from_secs(2)).await;
        let [median, nearly_all, slowest] = enter_results(&mut desk, RESULTS).await;
        stop.send(()).unwrap();
        let Tally { served, refused, cut_off, failed, lines_served } = crowd.await.unwrap();
        let peak = site.megabytes("VmHWM");
        let met = mark(nearly_all <= target && (peak < MOST_MEGABYTES || peak.is_nan()) && failed.is_empty());
        println!(
            "| {name} | {median:.1?} | {nearly_all:.1?} | {slowest:.1?} | {target:.0?} | {served} | {} | {} of {kinds} | {peak:.0} MB |{met}",
            refused + cut_off,
            lines_served.len(),
        );
        failed.iter().for_each(|failure| println!("Failed: {failure}"));
    }
    println!();
}

/// The median, the 99th percentile and the slowest. A result or a seating that fails ends the run.
async fn enter_results(desk: &mut Swiss, count: usize) -> [Duration; 3] {
    let mut times = Vec::new();
    for _ in 0..shrunk(count) {
        if !desk.is_playing() {
            desk.seat().await;
        }
        times.push(desk.report().await);
        sleep(BETWEEN_RESULTS).await;
    }
    times.sort_unstable();
    [50, 99, 100].map(|percent| times[(times.len() * percent).div_ceil(100) - 1])
}

impl Stock {
    /// A public study of 100,000 playtests, and a public tournament of 2,048 that has played four rounds.
    async fn fill(site: &Site) -> Self {
        let account = site.user("greedy").await;
        let playtests = dominion::table(shrunk(dominion::GAMES as usize).try_into().unwrap());
        let study = account.post("/v1/dominion/studies", json!({"name": "Open", "visibility": "public"})).await;
        let study = text(&study.expect(201)["id"]).to_owned();
        account.upload(&format!("/v1/dominion/playtests/import?study_id={study}"), playtests.clone()).await.expect(200);
        account.post(&format!("/v1/dominion/formulas?study_id={study}"), json!({})).await.expect(201);
        let mut cup = Swiss::start(&account, shrunk(ENTRANTS)).await;
        cup.finish_round().await;
        while cup.round < 4 {
            cup.seat().await;
            cup.finish_round().await;
        }
        let player = text(&account.get("/v1/players").await.expect(200)["items"][0]["id"]).to_owned();

        let names = |count| Vec::from_iter((1..=shrunk(count)).map(|number| format!("참가자 {number}")));
        let games = Vec::from_iter((0..shrunk(140_000)).map(|n| json!({"score": 20 + n % 37, "turns": 14 + n % 19})));
        let stages = json!([{"kind": "swiss", "rounds": 4, "table_size": 4}]);
        let kingdom = ["Smithy", "Duke", "Gardens", "Woodcutter", "Village", "Market", "Laboratory", "Moat"];
        let buy = ["Province", "Gold", "Silver"].map(|card| json!({"card": card}));
        let bots = json!({"rules": "SR091122", "kingdom": kingdom, "games": shrunk(100_000), "strategy": {"buy": buy}});
        let bodies = [
            ("bots", bots.to_string()),
            ("archive", account.get(&cup.path("/export")).await.text()),
            ("playtests", playtests),
            ("entrants", names(10_000).join("\n")),
            ("games", json!({"games": games}).to_string()),
            ("plan", json!({"players": shrunk(ENTRANTS), "table_size": 4, "rounds": 10}).to_string()),
            ("simulation", json!({"rules": "SR091122", "games": shrunk(10_000)}).to_string()),
            ("tournament", json!({"name": "Cup", "entrants": names(ENTRANTS), "stages": stages}).to_string()),
            ("password", json!({"username": "greedy", "password": PASSWORD}).to_string()),
            ("nothing", "{}".into()),
        ];
        let bodies = bodies.into_iter().map(|(name, body)| (name, Bytes::from(body))).collect();
        Self { account, ids: [("{study}", study), ("{cup}", cup.id), ("{player}", player)], bodies }
    }

    /// Each class gets more connections than a caller has turns, and each connection goes round that class's lines.
    async fn saturate(&self, lines: &[&'static str], stop: oneshot::Receiver<()>) -> Tally {
        let (tally, nobody) = (RefCell::default(), Client::new(&self.account.url));
        let account = nobody.bearing(self.account.token.as_ref().unwrap());
        let guests = (2..).map(|host| (nobody.header("x-forwarded-for", &format!("127.0.0.{host}")), "g"));
        let classes: BTreeSet<_> = lines.iter().filter_map(|line| line.split(' ').next()).collect();
        let mut connections = Vec::new();
        for (client, marks) in guests.take(GUEST_ADDRESSES).chain([(account, "ga")]) {
            for &class in &classes {
                let is_own = |line: &&str| line.starts_with(class) && marks.contains(line.split(' ').nth(1).unwrap());
                let own: Vec<_> = lines.iter().copied().filter(is_own).collect();
                let count = match (class, marks) {
                    _ if own.is_empty() => 0,
                    ("bulk" | "account_export", _) => 4,
                    (_, "g") => 10,
                    _ => 20,
                };
                for _ in 0..count {
                    let (client, own, first, tally) = (client.clone(), own.clone(), connections.len(), &tally);
                    connections.push(async move {
                        for (n, line) in own.iter().cycle().enumerate().skip(first) {
                            self.send(&client, line, n * 1000 + first, tally).await;
                        }
                    });
                }
            }
        }
        tokio::select! {
            _ = join_all(connections) => {}
            _ = stop => {}
        }
        tally.into_inner()
    }

    async fn send(&self, client: &Client, line: &'static str, n: usize, tally: &RefCell<Tally>) {
        let words: Vec<_> = line.split(' ').collect();
        let path =
            self.ids.iter().fold(words[3].replace("{n}", &n.to_string()), |path, (name, id)| path.replace(name, id));
        let body = words.get(4).map(|name| self.bodies[name].clone()).unwrap_or_default();
        let Some(answer) = exchange(client, words[2].parse().unwrap(), &path, body, tally).await else { return };
        tally.borrow_mut().lines_served.insert(line);
        let made = match &*path {
            "/v1/dominion/playtests/import" => "/v1/dominion/imports",
            "/v1/tournaments/import" | "/v1/tournaments" => "/v1/tournaments",
            _ => return,
        };
        if let Some(id) = answer["id"].as_str() {
            while exchange(client, Method::DELETE, &format!("{made}/{id}"), Bytes::new(), tally).await.is_none() {}
        }
    }
}

/// `None` unless it was served. Only the answer to a `POST` is kept.
async fn exchange(client: &Client, method: Method, path: &str, body: Bytes, tally: &RefCell<Tally>) -> Option<Value> {
    let (is_post, is_upload, started) = (method == Method::POST, body.len() > 64 << 10, Instant::now());
    let read = async {
        let (mut response, mut kept) = (client.request(method, path).body(body).send().await?, Vec::new());
        while let Some(chunk) = response.chunk().await? {
            kept.extend_from_slice(if is_post { &chunk[..] } else { &[] });
        }
        Ok::<_, reqwest::Error>((response.status().as_u16(), response.headers().contains_key("retry-after"), kept))
    };
    match read.await {
        Ok((200..300, _, kept)) => {
            tally.borrow_mut().served += 1;
            return Some(serde_json::from_slice(&kept).unwrap_or_default());
        }
        Ok((429 | 503, true, _)) => tally.borrow_mut().refused += 1,
        Err(_) if is_upload => tally.borrow_mut().cut_off += 1,
        Ok((status, ..)) => _ = tally.borrow_mut().failed.insert(format!("{path}: {status}")),
        Err(error) => _ = tally.borrow_mut().failed.insert(format!("{path}: {error} after {:.0?}", started.elapsed())),
    }
    sleep(AFTER_A_REFUSAL).await;
    None
}
