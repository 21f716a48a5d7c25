//! Close Bell contests, while results keep a large tournament's standings pages loading.

use std::{
    sync::Arc,
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::Duration,
};

use futures_util::future::join_all;
use herald::testing::Server;
use tokio::{sync::oneshot, time::sleep};

use super::{browser::Audience, watched::STANDINGS_PAGES};
use crate::{
    bell::{self, Contest, Table},
    site::Site,
    support::Client,
    swiss::Swiss,
    targets::shrunk,
};

const ENTRANTS: usize = 2000;
const GAMES: usize = 4;
pub const APART_MS: u64 = 20;
const BETWEEN_RESULTS: Duration = Duration::from_millis(250);

pub struct Figures {
    pub contests: usize,
    /// Those that the quickest hand did not win.
    pub wrong: usize,
    pub page_loads: usize,
}

pub async fn measure(site: &Site) -> Figures {
    let (owner, is_over) = (site.user("crowd").await, Arc::new(AtomicBool::new(false)));
    let ((opened, is_open), (url, token), ends) =
        (oneshot::channel(), (owner.url, owner.token.unwrap()), Arc::clone(&is_over));
    // The crowd has a thread of its own, so that it holds up no player here.
    let crowd = thread::spawn(move || Server::block_on(crowd(Client::new(&url).bearing(&token), opened, &ends)));
    is_open.await.unwrap();
    let nobody = site.server.nobody();
    let table =
        |game| Table { delays_ms: [0; 3], quickest: game % 3, sooner_ms: APART_MS, timing: "reaction", cap_ms: 150 };
    let contests = join_all((0..shrunk(GAMES)).map(|game| bell::play(&nobody, table(game)))).await.concat();
    is_over.store(true, Ordering::Relaxed);
    let is_wrong = |contest: &&Contest| contest.verdict["first"] != contest.quickest;
    Figures {
        contests: contests.len(),
        wrong: contests.iter().filter(is_wrong).count(),
        page_loads: crowd.join().unwrap(),
    }
}

async fn crowd(owner: Client, opened: oneshot::Sender<()>, is_over: &AtomicBool) -> usize {
    let mut swiss = Swiss::start(&owner, shrunk(ENTRANTS)).await;
    let audience = Audience::new(&owner.url, &swiss.id).await;
    for _ in 0..shrunk(STANDINGS_PAGES) {
        audience.open_page("/standings", "").await;
    }
    opened.send(()).unwrap();
    while !is_over.load(Ordering::Relaxed) {
        sleep(BETWEEN_RESULTS).await;
        if !swiss.is_playing() {
            swiss.seat().await;
        }
        swiss.report().await;
    }
    audience.settle().await;
    audience.loads()
}
