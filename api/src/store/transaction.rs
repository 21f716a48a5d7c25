//! An open transaction, and what has to happen once it has committed.

use std::{
    any::Any,
    collections::HashMap,
    ops::{Deref, DerefMut},
};

use diesel_async::{AnsiTransactionManager, SimpleAsyncConnection, TransactionManager};
use futures_util::future::join_all;
use uuid::Uuid;

use super::{
    connect::Connection,
    database::Pooled,
    event::{Appended, StoredEvent},
    sql::{AnyStatement, Statement, execute, pipelined},
    turns::Turn,
};
use crate::{
    clock::Time,
    error::{Error, Result},
};

/// It stands in for a `Connection`.
pub struct Tx {
    connection: Pooled,
    /// When the command began.
    pub now: Time,
    pub(super) turn: Turn,
    queued: Vec<AnyStatement<'static>>,
    /// What follows in other streams from the next events.
    pub(super) following: Vec<(Uuid, StoredEvent)>,
    pub appended: Vec<Appended>,
    /// The streams whose readers may have lost or gained a right.
    pub access_changed: Vec<Uuid>,
    /// The states that it leaves, for the cache.
    pub saved_logs: HashMap<Uuid, Box<dyn Any + Send>>,
    pub scheduled_job: bool,
    pub revoked_credential: bool,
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

impl Tx {
    pub async fn begin(mut connection: Pooled, now: Time, turn: Turn) -> Result<Self> {
        AnsiTransactionManager::begin_transaction(&mut *connection).await?;
        let (queued, following, appended, access_changed, saved_logs, scheduled_job, revoked_credential) =
            Default::default();
        Ok(Self {
            connection,
            now,
            turn,
            queued,
            following,
            appended,
            access_changed,
            saved_logs,
            scheduled_job,
            revoked_credential,
        })
    }

    /// Makes all its reads see one state of the database. It has to come first.
    pub async fn make_snapshot(&mut self) -> Result<()> {
        Ok(self.batch_execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY").await?)
    }

    /// Leaves a statement to go in one round trip with the next events. Until then no read sees it.
    pub(super) fn queue(&mut self, statement: impl Statement + 'static) {
        self.queued.push(Box::new(statement));
    }

    /// Sends `first` and the queued statements in one round trip. All are heard out, and the earliest failure is given.
    pub(super) async fn with_queued<T>(&mut self, first: impl AsyncFnOnce(&Connection) -> Result<T>) -> Result<T> {
        let queued = std::mem::take(&mut self.queued).into_iter().map(|statement| execute(statement, self));
        let queued = async { join_all(queued).await.into_iter().try_for_each(|changed| changed.map(drop)) };
        Ok(pipelined(first(self), queued).await?.0)
    }

    pub async fn commit(&mut self) -> Result<()> {
        if !(self.queued.is_empty() && self.following.is_empty()) {
            return Err(Error::internal("what was queued has not been sent"));
        }
        Ok(AnsiTransactionManager::commit_transaction(&mut **self).await?)
    }

    /// Gives the connection back, and keeps the turn for another attempt.
    pub async fn roll_back(mut self) -> Turn {
        // If this fails the pool discards the connection, which rolls back too.
        let _ = AnsiTransactionManager::rollback_transaction(&mut *self).await;
        self.turn
    }
}
