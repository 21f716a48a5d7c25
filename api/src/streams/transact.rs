//! One command, one transaction, and what follows its commit.

use std::sync::Arc;

use tokio::sync::Notify;
use uuid::Uuid;

use super::{
    cache::{AnyLog, Cache},
    hub::Hub,
};
use crate::{
    auth::{Caller, recent::RecentCallers},
    clock::Clock,
    error::{Result, codes},
    store::{Connection, Database, Queues, Turn, Tx},
};

const ATTEMPTS: usize = 5;

/// One instance's way to the logs.
pub struct Streams {
    pub database: Database,
    pub recent_callers: RecentCallers,
    /// Rung after a commit that has made a job due.
    pub job_scheduled: Notify,
    pub(super) clock: Clock,
    pub(super) cache: Cache,
    pub(super) hub: Hub,
    queues: Queues,
}

impl Streams {
    pub fn new(database: Database, clock: Clock) -> Arc<Self> {
        let (recent_callers, job_scheduled, cache, hub, queues) = Default::default();
        Arc::new(Self { database, recent_callers, job_scheduled, clock, cache, hub, queues })
    }

    /// Runs `work` in a transaction, which commits if it succeeds. After a deadlock `work` runs again.
    ///
    /// `queue_for` names a large log that `work` will lock. Its turn is then waited for without a connection.
    pub async fn transact<T>(
        &self,
        queue_for: Option<Uuid>,
        mut work: impl AsyncFnMut(&mut Tx) -> Result<T>,
    ) -> Result<T> {
        let (mut attempt, mut turn) = (1, Turn::new(&self.queues, queue_for));
        loop {
            turn.wait().await?;
            let mut tx = Tx::begin(self.database.connection().await?, self.clock.now(), turn).await?;
            let error = match work(&mut tx).await {
                Ok(answer) => return self.commit(tx).await.map(|()| answer),
                Err(error) => error,
            };
            turn = tx.roll_back().await;
            if attempt == ATTEMPTS || !error.is(&codes::CONTENDED) {
                return Err(error);
            }
            attempt += 1;
        }
    }

    /// Runs several reads against one state of the database.
    pub async fn snapshot<T>(&self, mut work: impl AsyncFnMut(&mut Connection) -> Result<T>) -> Result<T> {
        self.transact(None, async |tx| {
            tx.make_snapshot().await?;
            work(tx).await
        })
        .await
    }

    /// The turn is held to the end, so the next command finds the state that this one leaves.
    async fn commit(&self, mut tx: Tx) -> Result<()> {
        tx.commit().await?;
        for (id, log) in tx.saved_logs.drain() {
            if let Ok(log) = log.downcast::<AnyLog>() {
                self.cache.keep(id, *log);
            }
        }
        if tx.revoked_credential {
            self.credential_revoked();
        }
        self.hub.publish(&tx.access_changed, std::mem::take(&mut tx.appended));
        if tx.scheduled_job {
            self.job_scheduled.notify_waiters();
        }
        Ok(())
    }

    /// The caller that a token had a moment ago, or has on a stream that is open.
    pub fn recent_caller(&self, token_hash: &[u8]) -> Option<Caller> {
        self.recent_callers.get(token_hash, self.clock.steady(), |caller| self.hub.watches_seat(caller))
    }

    pub(super) fn credential_revoked(&self) {
        self.recent_callers.revoked();
        self.hub.doubt_credentials();
    }

    /// Frees the memory of what has expired or lies unused.
    pub fn forget_unused(&self) {
        self.recent_callers.forget_expired(self.clock.steady(), |caller| self.hub.watches_seat(caller));
        self.cache.forget_unused();
    }
}
