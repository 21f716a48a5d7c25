//! Notices a server that has frozen, vanished or stopped taking writes. None of those closes a connection.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use tokio::time::sleep;

use super::connect::{Link, Target};

const ASK_EVERY: Duration = Duration::from_secs(1);
/// Far longer than a busy server needs, since every connection is cut then.
const ANSWER_SECONDS: u32 = 8;
const RETRY_AFTER: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Watchdog {
    is_silent: AtomicBool,
}

impl Watchdog {
    /// While this holds, a request could only wait out a timeout, and those queued behind it one each.
    pub fn is_silent(&self) -> bool {
        self.is_silent.load(Ordering::Relaxed)
    }

    /// Runs without end.
    pub async fn run(&self, target: &Target) {
        loop {
            match target.link().await {
                Ok(link) => {
                    self.note(target, false);
                    self.follow(target, &link).await;
                }
                Err(failure) => self.note(target, failure.timed_out),
            }
            sleep(RETRY_AFTER).await;
        }
    }

    async fn follow(&self, target: &Target, link: &Link) {
        loop {
            sleep(ASK_EVERY).await;
            link.countdown.start(ANSWER_SECONDS);
            match target.still_takes(link).await {
                Ok(true) => link.countdown.stop(),
                Ok(false) => {
                    tracing::warn!("PostgreSQL has stopped taking writes; looking for a host that does");
                    return target.cut_all();
                }
                Err(_) => return self.note(target, link.countdown.has_run_out()),
            }
        }
    }

    fn note(&self, target: &Target, is_silent: bool) {
        if !self.is_silent.swap(is_silent, Ordering::Relaxed) && is_silent {
            tracing::error!("PostgreSQL does not answer; requests get 503 until it does");
            target.cut_all();
        }
    }
}
