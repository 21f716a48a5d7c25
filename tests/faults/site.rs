//! Two instances on one PostgreSQL, and the ways in which they break.

use std::time::Duration;

use rand::{RngExt, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use tokio::{task::spawn_blocking, time::sleep};

use super::{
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
}

impl Fault {
    pub const ALL: [Self; 5] =
        [Self::KillInstance, Self::CrashPostgres, Self::CutRequest, Self::CutCommit, Self::CutEverything];
}

pub struct Site {
    instances: [Option<Process>; 2],
    /// One in front of each instance.
    pub doors: [Proxy; 2],
    pub postgres: Postgres,
}

impl Site {
    pub async fn start() -> Self {
        let (doors, postgres) = ([Proxy::start().await, Proxy::start().await], Postgres::new().await);
        let mut site = Self { instances: [None, None], doors, postgres };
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
        }
    }

    pub async fn stop(mut self) {
        for (door, instance) in self.doors.iter().zip(self.instances) {
            door.point_at(None);
            instance.unwrap().kill();
        }
        self.postgres.stop().await;
    }

    async fn launch(&mut self, which: usize) {
        let url = self.postgres.url();
        let serve = move || Process::serve(["--allow-private-webhooks", "--rate-limit=0", "--database-url", &url]);
        let instance = spawn_blocking(serve).await.unwrap();
        self.doors[which].point_at(Some(Upstream::Tcp(instance.url.replace("http://", ""))));
        self.instances[which] = Some(instance);
    }
}
