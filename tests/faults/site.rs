//! Two instances on a PostgreSQL with a synchronous replica, and the ways in which they break.

use std::time::Duration;

use rand::{RngExt, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use tokio::{task::spawn_blocking, time::sleep};

use super::{
    clock::SystemClock,
    postgres::Postgres,
    proxy::{Cut, Proxy, Upstream},
};
use crate::support::Process;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    KillInstance,
    CrashPostgres,
    CutRequest,
    CutCommit,
    CutEverything,
    FreezePostgres,
    StepClock,
    PromoteReplica,
}

impl Fault {
    pub const ALL: [Self; 8] = [
        Self::KillInstance,
        Self::CrashPostgres,
        Self::CutRequest,
        Self::CutCommit,
        Self::CutEverything,
        Self::FreezePostgres,
        Self::StepClock,
        Self::PromoteReplica,
    ];
}

pub struct Site {
    instances: [Option<Process>; 2],
    /// One in front of each instance.
    pub doors: [Proxy; 2],
    pub postgres: Postgres,
    replica: Postgres,
    /// It lists both, in an order that stays while they change roles.
    url: String,
    /// The instances' own.
    pub clock: SystemClock,
    /// Whether a freeze may last until Herald has cut its connections.
    has_time: bool,
}

impl Site {
    pub async fn start(has_time: bool) -> Self {
        let (doors, [postgres, replica]) = ([Proxy::start().await, Proxy::start().await], Postgres::pair().await);
        let (url, clock) = (Postgres::url_of([&replica, &postgres]), SystemClock::new());
        let mut site = Self { instances: [None, None], doors, postgres, replica, url, clock, has_time };
        site.launch(0).await;
        site.launch(1).await;
        site
    }

    pub async fn suffer(&mut self, fault: Fault, rng: &mut ChaCha8Rng) {
        let (which, cut) = (rng.random_range(0..2), *[Cut::Halfway, Cut::AtWork, Cut::Answered].choose(rng).unwrap());
        let downtime = Duration::from_millis(rng.random_range(0..200));
        match fault {
            Fault::KillInstance => {
                self.doors[which].point_at(None);
                self.instances[which].take().unwrap().kill();
                sleep(downtime).await;
                self.launch(which).await;
            }
            Fault::CrashPostgres => {
                self.postgres.crash().await;
                sleep(downtime).await;
                self.postgres.start().await;
            }
            Fault::CutRequest => self.doors[which].cut_next(b"idempotency-key", cut).await,
            Fault::CutCommit => self.postgres.proxy.cut_next(b"COMMIT", cut).await,
            Fault::CutEverything => self.doors.iter().chain([&self.postgres.proxy]).for_each(Proxy::cut_all),
            Fault::FreezePostgres => {
                let _frozen = self.postgres.freeze();
                let is_long = self.has_time && rng.random_ratio(1, 3);
                sleep(if is_long { Duration::from_secs(10) } else { downtime * 10 }).await;
            }
            Fault::StepClock => {
                let others: Vec<_> = [-1, 0, 1].into_iter().filter(|&hours| hours != self.clock.hours_ahead).collect();
                self.clock.set(*others.choose(rng).unwrap());
            }
            Fault::PromoteReplica => {
                self.postgres.crash().await;
                sleep(downtime).await;
                self.replica.promote().await;
                std::mem::swap(&mut self.postgres, &mut self.replica);
                self.replica.follow(&self.postgres).await;
            }
        }
    }

    pub async fn stop(mut self) {
        for (door, instance) in self.doors.iter().zip(self.instances) {
            door.point_at(None);
            instance.unwrap().kill();
        }
        self.postgres.stop().await;
        self.replica.stop().await;
    }

    async fn launch(&mut self, which: usize) {
        let mut serve = self.clock.serve(&self.url);
        let instance = spawn_blocking(move || Process::spawn(&mut serve)).await.unwrap();
        self.doors[which].point_at(Some(Upstream::Tcp(instance.url.replace("http://", ""))));
        self.instances[which] = Some(instance);
    }
}
