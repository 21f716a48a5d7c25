//! Work that would stall an async thread.

use std::sync::Arc;

use tokio::sync::Semaphore;

use crate::error::{Error, Result, codes};

/// A few threads' worth of one kind of work, and a queue before them.
pub struct Workers {
    places: Semaphore,
    threads: Arc<Semaphore>,
    /// What to tell whoever finds the queue full.
    busy: &'static str,
}

impl Workers {
    /// `places` counts what runs and what waits.
    pub fn new(threads: usize, places: usize, busy: &'static str) -> Self {
        Self { places: Semaphore::new(places), threads: Arc::new(Semaphore::new(threads)), busy }
    }

    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let full = |_| Error::new(&codes::RATE_LIMITED, format!("{} Try again shortly.", self.busy)).retry_after(2);
        let _place = self.places.try_acquire().map_err(full)?;
        let thread = Arc::clone(&self.threads).acquire_owned().await.map_err(Error::internal)?;
        // The work goes on if its request is dropped, and so keeps its thread.
        let work = move || {
            let _thread = thread;
            work()
        };
        tokio::task::spawn_blocking(work).await.map_err(Error::internal)
    }
}

/// For work that takes milliseconds, and so should not queue behind searches and fits.
pub async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(Error::internal)?
}

/// Kinds of work that must not wait for each other.
pub struct Lanes {
    /// Seatings and bots' moves, which players wait for.
    pub play: Workers,
    /// Files, fits, ratings and the like.
    pub study: Workers,
    /// Seating plans and simulations, which anyone may ask for.
    pub open: Workers,
    /// Large answers on their way out.
    pub compression: Workers,
}

impl Lanes {
    pub fn new(cores: usize) -> Self {
        Self {
            play: Workers::new(cores.max(2), Semaphore::MAX_PERMITS, "Too many tables are waiting."),
            study: Workers::new(cores.max(2), 128, "Too many files and fits are being worked on."),
            open: Workers::new(1, 128, "Too many seating plans and simulations are waiting."),
            compression: Workers::new(cores.max(2), 256, "Too many answers are being compressed."),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, RwLock};

    use futures_util::FutureExt;

    use super::Lanes;

    #[tokio::test]
    async fn a_lane_takes_128_pieces_of_work_and_holds_up_no_other() {
        let (lanes, gate) = (Lanes::new(2), Arc::new(RwLock::new(())));
        let (mut waiting, closed) = (Vec::new(), gate.write().unwrap());
        for lane in [&lanes.study, &lanes.open] {
            for gate in vec![Arc::clone(&gate); 128] {
                let mut work = Box::pin(tokio::task::coop::unconstrained(lane.run(move || drop(gate.read()))));
                assert!((&mut work).now_or_never().is_none());
                waiting.push(work);
            }
            assert_eq!(lane.run(|| ()).now_or_never().unwrap().unwrap_err().status(), 429);
        }
        let (sender, receiver) = std::sync::mpsc::channel();
        let _ = lanes.play.run(move || sender.send(7)).now_or_never();
        assert_eq!(receiver.recv(), Ok(7));
        drop(closed);
    }
}
