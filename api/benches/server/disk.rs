//! Watches the disk beside a benchmark. No commit is quicker than a flush, so this tells its stalls from Herald's.

use std::{
    fs::File,
    os::unix::fs::FileExt,
    path::Path,
    sync::mpsc::{self, RecvTimeoutError::Timeout},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

const PAUSE: Duration = Duration::from_millis(50);

pub struct Probe {
    stop: mpsc::Sender<()>,
    flushes: JoinHandle<Vec<Duration>>,
}

impl Probe {
    pub fn start(path: &Path) -> Self {
        let (file, (stop, stopped)) = (File::create(path).unwrap(), mpsc::channel());
        let flush = move || {
            let started = Instant::now();
            file.write_all_at(&[1; 4096], 0).and_then(|()| file.sync_data()).unwrap();
            (stopped.recv_timeout(Duration::ZERO) == Err(Timeout)).then(|| started.elapsed())
        };
        let flushes = thread::spawn(|| std::iter::from_fn(flush).inspect(|_| thread::sleep(PAUSE)).collect());
        Self { stop, flushes }
    }

    /// How long each flush took.
    pub fn finish(self) -> Vec<Duration> {
        drop(self.stop);
        self.flushes.join().unwrap()
    }
}
