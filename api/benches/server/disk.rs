//! Watches the disk beside a benchmark. No commit is quicker than a flush, so this tells its stalls from Herald's.

use std::{
    cell::Cell,
    fs::File,
    ops::Range,
    os::unix::fs::FileExt,
    path::Path,
    sync::mpsc::{self, RecvTimeoutError::Timeout},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use crate::site::Site;

const PAUSE: Duration = Duration::from_millis(50);
/// A flush that takes longer has met a stall.
const STALL: Duration = Duration::from_millis(10);

pub struct Probe {
    stop: mpsc::Sender<()>,
    flushes: JoinHandle<Vec<Range<Instant>>>,
}

impl Probe {
    pub fn start(path: &Path) -> Self {
        let (file, (stop, stopped)) = (File::create(path).unwrap(), mpsc::channel());
        let flush = move || {
            let started = Instant::now();
            file.write_all_at(&[1; 4096], 0).and_then(|()| file.sync_data()).unwrap();
            (stopped.recv_timeout(Duration::ZERO) == Err(Timeout)).then(|| started..Instant::now())
        };
        let flushes = thread::spawn(|| std::iter::from_fn(flush).inspect(|_| thread::sleep(PAUSE)).collect());
        Self { stop, flushes }
    }

    /// When each flush began and ended.
    pub fn finish(self) -> Vec<Range<Instant>> {
        drop(self.stop);
        self.flushes.join().unwrap()
    }
}

/// How much of `span` the disk spent in stalls.
pub fn stalled_within(flushes: &[Range<Instant>], span: &Range<Instant>) -> Duration {
    let stalls = flushes.iter().filter(|flush| flush.end - flush.start > STALL);
    stalls.map(|flush| flush.end.min(span.end).saturating_duration_since(flush.start.max(span.start))).sum()
}

/// Commits one small row now and then, past Herald, and gives the time that each took.
pub async fn commit_until(site: &Site, is_over: &Cell<bool>) -> Vec<Duration> {
    let (client, mut times) = (site.connect().await, Vec::new());
    client.batch_execute("CREATE TABLE IF NOT EXISTS bare_commits (number int)").await.unwrap();
    while !is_over.get() {
        let started = Instant::now();
        client.batch_execute("INSERT INTO bare_commits (number) VALUES (1)").await.unwrap();
        times.push(started.elapsed());
        tokio::time::sleep(PAUSE).await;
    }
    times
}
