//! Open pages, each doing what its script in `web/assets/js` does: `live.js`, `events/news.js` and `events/seat.js`.
//!
//! A pass also loads itself once a minute whatever happens. That is left out, since no result causes it.

use std::{
    cell::{Cell, RefCell},
    io::Read,
    rc::Rc,
    time::{Duration, Instant},
};

use flate2::read::GzDecoder;
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};
use tokio::{sync::Notify, task::JoinSet, time::sleep};

use crate::{
    support::{Client, text},
    wire::{Wire, request},
};

const SEATING: [&str; 4] = ["round_seated", "round_reseated", "round_undone", "seats_changed"];
const FOR_EVERYONE: [&str; 4] = ["clock_changed", "settings_changed", "tournament_finished", "tournament_reopened"];
/// `refreshOn` waits for up to so long, and `keepFresh` pauses for so long after each load.
const SPREAD: Duration = Duration::from_millis(600);
const PAUSE: Duration = Duration::from_millis(300);
/// With no news and no load for so long, the hall has taken in a change.
const QUIET: Duration = Duration::from_millis(200);

/// Loads one page again and again, as a browser does: compressed, and asking whether it has changed.
pub struct Tab {
    url: String,
    head: String,
    wire: Wire,
    used_at: Instant,
}

impl Tab {
    /// `credential` is a header's line, or nothing.
    pub async fn open(url: &str, path: &str, credential: &str) -> Self {
        let head = format!("GET {path} HTTP/1.1\r\nhost: herald\r\naccept-encoding: gzip, br\r\n{credential}");
        Self { url: url.into(), head, wire: Wire::connect(url).await, used_at: Instant::now() }
    }

    /// Gives the bytes as they came, which are none if the page has not changed.
    pub async fn load(&mut self) -> &[u8] {
        // A browser does not keep what was drawn for a token.
        let known = self.wire.etag.as_ref().filter(|_| !self.head.contains("authorization"));
        let request =
            format!("{}{}\r\n", self.head, known.map_or(String::new(), |tag| format!("if-none-match: {tag}\r\n")));
        if std::mem::replace(&mut self.used_at, Instant::now()).elapsed() > Duration::from_secs(60) {
            self.wire = Wire::connect(&self.url).await;
        }
        self.wire.call(&request).await
    }

    async fn read(&mut self) -> String {
        let (bytes, mut page) = (self.load().await.to_vec(), String::new());
        if !self.wire.is_compressed {
            return String::from_utf8(bytes).unwrap();
        }
        GzDecoder::new(&bytes[..]).read_to_string(&mut page).unwrap();
        page
    }
}

#[derive(Default)]
struct Activity {
    /// How many pages have news that they have yet to show.
    stale: Cell<usize>,
    latest: Cell<Option<Instant>>,
    loads: Cell<usize>,
    /// What the passes are waiting to show, and when each first did.
    awaited: RefCell<Option<(String, Vec<Instant>)>>,
}

/// How a page follows its tournament.
enum Script {
    KeepFresh,
    RefreshOn {
        matters: Box<dyn Fn(&str) -> bool>,
        least: Duration,
        spread: Duration,
    },
    /// A program that reads the stream and loads nothing.
    None,
}

/// Everyone who watches one tournament. Dropping it closes their pages.
pub struct Audience {
    nobody: Client,
    tournament: String,
    /// How long `news.js` gathers news, in a build whose passes ask for their own news only.
    gather: Option<Duration>,
    activity: Rc<Activity>,
    pages: RefCell<JoinSet<()>>,
}

impl Audience {
    pub async fn new(url: &str, tournament: &str) -> Self {
        let nobody = Client::new(url);
        let script = nobody.get("/assets/js/events/news.js").await.text();
        let gather = script.split_once("const GATHER_MS = ").map(|(_, rest)| rest.split(';').next().unwrap());
        assert_eq!(gather.is_some(), script.contains("entrant_id="), "the pages follow a tournament in a new way");
        let gather = gather.map(|ms| Duration::from_millis(ms.parse().unwrap()));
        Self { nobody, tournament: tournament.into(), gather, activity: Rc::default(), pages: RefCell::default() }
    }

    /// Opens the pass of each holder of a seat token.
    pub async fn open_passes(&self, holders: &[Value]) {
        let open = async |holder: &Value| {
            let (token, entrant) = (text(&holder["seat_token"]), text(&holder["entrant_id"]).to_owned());
            let (path, bearer) =
                (format!("/events/{}/me", self.tournament), format!("authorization: Bearer {token}\r\n"));
            let mut tab = Tab::open(&self.nobody.url, &path, &bearer).await;
            let mut query = format!("{}&ticket={}", resume(&tab.read().await), self.ticket(&mut tab, token).await);
            let script = match self.gather {
                Some(least) => {
                    query += &format!("&entrant_id={entrant}");
                    Script::RefreshOn { matters: Box::new(|_| true), least, spread: Duration::ZERO }
                }
                None => {
                    let matters = move |news: &str| {
                        is_of(news, &SEATING) || is_of(news, &FOR_EVERYONE) || news.contains(&entrant)
                    };
                    Script::RefreshOn { matters: Box::new(matters), least: Duration::ZERO, spread: SPREAD }
                }
            };
            self.follow(Some(tab), &query, script).await;
        };
        stream::iter(holders).for_each_concurrent(8, open).await;
    }

    /// Opens a page under `/events/{id}`, such as `/standings`.
    pub async fn open_page(&self, page: &str, credential: &str) {
        let mut tab = Tab::open(&self.nobody.url, &format!("/events/{}{page}", self.tournament), credential).await;
        let (query, least) = (resume(&tab.read().await), self.gather.unwrap_or_default());
        let script = match page {
            "/find" => Script::RefreshOn { matters: Box::new(|news| is_of(news, &SEATING)), least, spread: SPREAD },
            _ => Script::KeepFresh,
        };
        self.follow(Some(tab), &query, script).await;
    }

    /// Opens streams of every event after `version`.
    pub async fn open_streams(&self, count: usize, version: &Value) {
        let query = format!("last_event_id={version}");
        stream::iter(0..count).for_each_concurrent(8, |_| self.follow(None, &query, Script::None)).await;
    }

    /// Waits until every page shows the latest change.
    pub async fn settle(&self) {
        let Activity { stale, latest, .. } = &*self.activity;
        latest.set(Some(Instant::now()));
        while !self.pages.borrow().is_empty() && (stale.get() > 0 || latest.get().unwrap().elapsed() < QUIET) {
            sleep(QUIET / 10).await;
            assert!(self.pages.borrow_mut().try_join_next().is_none(), "a page has failed, or lost its stream");
        }
    }

    /// Does `work`, and gives the time at which each page first showed `words`.
    pub async fn times_of_showing(&self, words: String, work: impl Future) -> Vec<Instant> {
        self.activity.awaited.replace(Some((words, Vec::new())));
        work.await;
        self.settle().await;
        self.activity.awaited.take().unwrap().1
    }

    pub fn loads(&self) -> usize {
        self.activity.loads.get()
    }

    async fn ticket(&self, tab: &mut Tab, token: &str) -> String {
        let path = json!({"path": format!("/v1/tournaments/{}/stream", self.tournament)}).to_string();
        let answer: Value =
            serde_json::from_slice(tab.wire.call(&request("POST", "/v1/tickets", token, &path)).await).unwrap();
        text(&answer["ticket"]).to_owned()
    }

    async fn follow(&self, tab: Option<Tab>, query: &str, script: Script) {
        let mut stream = Wire::connect(&self.nobody.url).await;
        stream
            .call(&format!("GET /v1/tournaments/{}/stream?{query} HTTP/1.1\r\nhost: herald\r\n\r\n", self.tournament))
            .await;
        self.pages.borrow_mut().spawn_local(run(stream, tab, script, Rc::clone(&self.activity)));
    }
}

async fn run(mut stream: Wire, tab: Option<Tab>, script: Script, activity: Rc<Activity>) {
    let (is_stale, news) = (Cell::new(false), Notify::new());
    let listen = async {
        while let Some(line) = stream.line().await {
            let Some(message) = line.strip_prefix("data: ") else { continue };
            activity.latest.set(Some(Instant::now()));
            let matters = match &script {
                Script::KeepFresh => true,
                Script::RefreshOn { matters, .. } => matters(message),
                Script::None => false,
            };
            if matters && !is_stale.replace(true) {
                activity.stale.update(|pages| pages + 1);
                news.notify_one();
            }
        }
    };
    let refresh = async {
        let Some(mut tab) = tab else { return std::future::pending().await };
        let mut shown = String::new();
        loop {
            news.notified().await;
            if let Script::RefreshOn { least, spread, .. } = script {
                sleep(least + spread.mul_f64(rand::random())).await;
            }
            is_stale.set(false);
            if activity.awaited.borrow().is_none() {
                tab.load().await;
            } else if let (page, Some((words, times))) = (tab.read().await, &mut *activity.awaited.borrow_mut())
                && page.contains(words.as_str())
                && shown != *words
            {
                shown.clone_from(words);
                times.push(Instant::now());
            }
            activity.loads.update(|loads| loads + 1);
            if matches!(script, Script::KeepFresh) {
                sleep(PAUSE).await;
            }
            activity.latest.set(Some(Instant::now()));
            activity.stale.update(|pages| pages - 1);
        }
    };
    tokio::select! {
        () = listen => {}
        () = refresh => {}
    }
}

fn is_of(news: &str, types: &[&str]) -> bool {
    types.iter().any(|name| news.contains(&format!(r#""type":"{name}""#)))
}

/// The query with which a page's script follows on from what the page shows.
fn resume(page: &str) -> String {
    format!("last_event_id={}", page.split_once("data-after=\"").unwrap().1.split('"').next().unwrap())
}
