//! One command, one transaction.

use std::ops::{Deref, DerefMut};

use diesel_async::{AnsiTransactionManager, SimpleAsyncConnection, TransactionManager};

use super::{Connection, Pooled, log::Change, turns::Turn};
use crate::{
    app::App,
    clock::Time,
    error::{Error, Result, codes},
};

const ATTEMPTS: usize = 5;

/// An open transaction. It stands in for a `Connection`, and remembers whom to wake once it has committed.
pub struct Tx {
    connection: Pooled,
    /// When the command began. Its events all bear this time.
    pub now: Time,
    pub(super) turn: Turn,
    pub(super) changes: Vec<Change>,
    pub(super) scheduled_job: bool,
    pub(super) revoked_credential: bool,
}

impl Deref for Tx {
    type Target = Connection;

    fn deref(&self) -> &Connection {
        &self.connection
    }
}

impl DerefMut for Tx {
    fn deref_mut(&mut self) -> &mut Connection {
        &mut self.connection
    }
}

impl Error {
    /// Rolls the transaction back and runs its closure again, as after a deadlock.
    pub fn start_again() -> Self {
        Self::new(&codes::CONTENDED, "This request kept colliding with others. Send it again.").retry_after(1)
    }
}

impl App {
    /// Runs `work` in a transaction, which commits if it succeeds. After a deadlock `work` runs again.
    pub(crate) async fn transact<T>(&self, mut work: impl AsyncFnMut(&mut Tx) -> Result<T>) -> Result<T> {
        let (mut attempt, mut turn) = (1, Turn::new(&self.queues));
        loop {
            let mut tx = self.begin(turn).await?;
            match work(&mut tx).await {
                Ok(answer) => return self.commit(tx).await.map(|()| answer),
                Err(error) => {
                    // If this fails the pool discards the connection, which rolls back too.
                    let _ = AnsiTransactionManager::rollback_transaction(&mut *tx).await;
                    if attempt == ATTEMPTS || !error.is(&codes::CONTENDED) {
                        return Err(error);
                    }
                }
            }
            turn = tx.turn;
            drop(tx.connection);
            turn.wait().await?;
            attempt += 1;
        }
    }

    /// Runs several reads against one state of the database.
    pub(crate) async fn snapshot<T>(&self, mut work: impl AsyncFnMut(&mut Connection) -> Result<T>) -> Result<T> {
        self.transact(async |tx| {
            tx.batch_execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY").await?;
            work(tx).await
        })
        .await
    }

    async fn begin(&self, turn: Turn) -> Result<Tx> {
        let mut connection = self.connection().await?;
        AnsiTransactionManager::begin_transaction(&mut *connection).await?;
        Ok(Tx {
            connection,
            now: self.now(),
            turn,
            changes: Vec::new(),
            scheduled_job: false,
            revoked_credential: false,
        })
    }

    async fn commit(&self, mut tx: Tx) -> Result<()> {
        AnsiTransactionManager::commit_transaction(&mut *tx).await?;
        if tx.revoked_credential {
            self.recent.revoked();
        }
        self.hub.publish(tx.changes);
        if tx.scheduled_job {
            self.job_scheduled.notify_waiters();
        }
        Ok(())
    }
}
