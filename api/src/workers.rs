//! Work that would stall an async thread.

use std::{cell::Cell, io, sync::Arc, thread};

use rustix::process::{Pid, setpriority_process};
use tokio::sync::{Semaphore, oneshot};

use crate::{
    error::{Error, Result},
    texts::message,
};

thread_local! {
    /// Set on a background thread: how far its priority is below the process's.
    static NICE: Cell<Option<u8>> = const { Cell::new(None) };
}

/// Starts a thread that gives way to the others by `nice` steps. Only Linux has a priority for each thread.
pub fn spawn_in_background(name: &str, nice: u8, work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    // A thread starts with the priority of the one that made it.
    let steps = nice.saturating_sub(NICE.get().unwrap_or(0));
    let run = move || {
        NICE.set(Some(nice));
        if cfg!(target_os = "linux")
            && let Err(error) = rustix::process::nice(steps.into())
        {
            tracing::debug!(%error, "cannot lower the priority of a thread");
        }
        work();
        release_memory();
    };
    thread::Builder::new().name(name.into()).spawn(run).map(drop)
}

/// Gives freed memory back to the system. The allocator would keep what each piece of slow work has left, and it adds up.
pub fn release_memory() {
    mimalloc::collect(true);
}

/// Gives another process of this user the priority of this thread, if that is a background thread on Linux.
pub fn share_priority_with(process: i32) {
    let Some(nice) = NICE.get().filter(|&nice| nice > 0 && cfg!(target_os = "linux")) else { return };
    // Where each session is scheduled as a group, as on most desktops, only the group's priority counts.
    let of_group = std::fs::write(format!("/proc/{process}/autogroup"), nice.to_string());
    let own = Pid::from_raw(process).map(|process| setpriority_process(Some(process), nice.into()));
    tracing::debug!(?of_group, ?own, "lowered the priority of a process");
}

/// A background thread may be kept waiting for long, so it should hold nothing that a running event waits for.
pub fn is_in_background() -> bool {
    NICE.get().is_some()
}

/// A few threads' worth of one kind of work, and a queue before them.
pub struct Workers {
    places: Semaphore,
    threads: Arc<Semaphore>,
    nice: Option<u8>,
}

impl Workers {
    /// `places` counts what runs and what waits.
    pub fn new(threads: usize, places: usize) -> Self {
        Self { places: Semaphore::new(places), threads: Arc::new(Semaphore::new(threads)), nice: None }
    }

    /// For work whose callers are bounded already, by their class or their kind of job.
    pub fn in_background(threads: usize, nice: u8) -> Self {
        Self { nice: Some(nice), ..Self::new(threads, Semaphore::MAX_PERMITS) }
    }

    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let _place = self.places.try_acquire().map_err(|_| Error::too_many(message!("detail.busy.everyone")))?;
        let thread = Arc::clone(&self.threads).acquire_owned().await.map_err(Error::internal)?;
        let (sender, outcome) = oneshot::channel();
        // The work goes on if its request is dropped, and so keeps its thread.
        let work = move || {
            let _thread = thread;
            drop(sender.send(work()));
        };
        match self.nice {
            // A priority cannot be raised again, so such a thread is not taken from the runtime's pool.
            Some(nice) => spawn_in_background("worker", nice, work).map_err(Error::internal)?,
            None => drop(tokio::task::spawn_blocking(work)),
        }
        outcome.await.map_err(|_| Error::internal("a worker panicked"))
    }
}

/// For work that takes milliseconds, and so should not queue behind searches and fits.
pub async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(Error::internal)?
}

/// Kinds of work that must not wait for each other.
pub struct Lanes {
    /// Seatings, their previews and bots' moves, which players wait for.
    pub play: Workers,
    /// Files, fits, ratings and the like. It has a thread for each slow request that can run at once.
    pub slow: Workers,
    /// Jobs that compute for minutes, below everything else.
    pub long: Workers,
    compression: Workers,
}

impl Lanes {
    pub fn new(cores: usize, nice: u8) -> Self {
        Self {
            play: Workers::new(cores.max(2), Semaphore::MAX_PERMITS),
            slow: Workers::in_background(16, nice),
            long: Workers::in_background(cores.div_ceil(2), nice.saturating_mul(2)),
            compression: Workers::new(cores.max(2), 256),
        }
    }

    /// For large answers on their way out. A hall's standings do not wait for an export.
    pub fn compression(&self) -> &Workers {
        if is_in_background() { &self.slow } else { &self.compression }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Arc, RwLock};

    use futures_util::FutureExt;

    use super::Lanes;

    #[tokio::test]
    async fn a_full_lane_holds_up_no_other() {
        let (lanes, gate) = (Lanes::new(2, 0), Arc::new(RwLock::new(())));
        let (mut waiting, closed) = (Vec::new(), gate.write().unwrap());
        for lane in [&lanes.slow, &lanes.long, &lanes.compression] {
            for gate in vec![Arc::clone(&gate); 256] {
                let mut work = Box::pin(tokio::task::coop::unconstrained(lane.run(move || drop(gate.read()))));
                assert!((&mut work).now_or_never().is_none());
                waiting.push(work);
            }
        }
        assert_eq!(lanes.compression.run(|| ()).now_or_never().unwrap().unwrap_err().status(), 429);
        let (sender, receiver) = std::sync::mpsc::channel();
        let _ = lanes.play.run(move || sender.send(7)).now_or_never();
        assert_eq!(receiver.recv(), Ok(7));
        drop(closed);
    }

    #[cfg(target_os = "linux")]
    #[tokio::test]
    async fn slow_and_long_work_give_way_and_nothing_else_does() {
        let nice = || rustix::process::getpriority_process(None).unwrap();
        let (lanes, before) = (Lanes::new(2, 2), nice());
        for (lane, steps) in [(&lanes.slow, 2), (&lanes.long, 4), (&lanes.play, 0)] {
            assert_eq!(lane.run(nice).await.unwrap(), (before + steps).min(19));
        }
        assert_eq!(nice(), before);
    }
}
