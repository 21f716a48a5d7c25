//! Changing a log: its events, its webhooks and all that follows from them, in the caller's transaction.

use std::sync::Arc;

use serde::Serialize;
use uuid::Uuid;

use super::{
    aggregate::{Aggregate, Change, Log},
    cache::AnyLog,
    load::Locked,
    once::{Done, Once},
    transact::Streams,
};
use crate::{
    auth::{Action, Actor, Caller, Visibility},
    error::{Error, Result},
    ids::AccountId,
    store::{
        Tx,
        log::{self, NewEvents},
        streams,
    },
};

/// Who asks for a change to which log, and the right that it takes.
#[derive(Clone, Copy)]
pub struct Command<'a, Id> {
    pub caller: &'a Caller,
    pub action: Action,
    pub once: &'a Once,
    pub id: Id,
}

impl Streams {
    /// One command on one log: `decide` works on it under its lock, and `answer` reads it once that is stored.
    pub async fn change<A: Aggregate, K, T: Serialize>(
        &self,
        Command { caller, action, once, id }: Command<'_, A::Id>,
        mut decide: impl AsyncFnMut(&mut Tx, &mut Locked<A>) -> Result<K>,
        answer: impl Fn(&Log<A>, K) -> Result<T>,
    ) -> Result<Done<T>> {
        self.once(once, A::KIND.is_large().then_some(id.into()), async |tx| {
            let mut locked = self.lock(tx, caller, action, id).await?;
            let decided = decide(tx, &mut locked).await?;
            answer(&*save(tx, caller.actor(), locked.log).await?, decided)
        })
        .await
    }
}

/// Makes the stream of a new log that stands alone. `save` then stores its events.
pub async fn create<A: Aggregate>(
    tx: &mut Tx,
    log: &Log<A>,
    owner: Option<AccountId>,
    visibility: Visibility,
) -> Result<()> {
    streams::create(tx, A::KIND, log.id, owner, visibility).await
}

/// Stores what was done to a log that is locked or new. Events that the state has applied itself are `actor`'s.
/// The cache and the readers hear of it after the commit.
pub async fn save<A: Aggregate>(tx: &mut Tx, actor: Actor, log: Log<A>) -> Result<Arc<Log<A>>> {
    only(save_all(tx, actor, vec![log]).await?)
}

/// As `save`, with as many statements for a whole hall's tables as for one.
pub async fn save_all<A: Aggregate>(tx: &mut Tx, actor: Actor, logs: Vec<Log<A>>) -> Result<Vec<Arc<Log<A>>>> {
    let mut events = NewEvents::default();
    let saved = project(tx, actor, logs, &mut events).await?;
    log::write(tx, events).await.map(|()| saved)
}

/// As `save`, for a table and its tournament in one round trip. It gives the table.
pub async fn save_with_root<A: Aggregate>(
    tx: &mut Tx,
    actor: Actor,
    log: Log<A>,
    root: Log<impl Aggregate>,
) -> Result<Arc<Log<A>>> {
    let mut events = NewEvents::default();
    let saved = only(project(tx, actor, vec![log], &mut events).await?)?;
    project(tx, actor, vec![root], &mut events).await?;
    log::write(tx, events).await.map(|()| saved)
}

/// A log as this transaction has saved it, if it has.
pub fn saved<A: Aggregate>(tx: &Tx, id: Uuid) -> Option<Arc<Log<A>>> {
    tx.saved_logs.get(&id)?.downcast_ref::<AnyLog>()?.clone().typed()
}

fn only<T>(mut saved: Vec<T>) -> Result<T> {
    saved.pop().ok_or_else(|| Error::internal("no log was saved"))
}

/// All of a save but the writing of its `events`.
async fn project<A: Aggregate>(
    tx: &mut Tx,
    actor: Actor,
    mut logs: Vec<Log<A>>,
    events: &mut NewEvents,
) -> Result<Vec<Arc<Log<A>>>> {
    for log in &mut logs {
        log.state.take_events().into_iter().for_each(|event| log.record(actor, tx.now, event));
        for logged in &log.unsaved {
            log.size += events.push(log.id, logged.actor, logged.at, &logged.event)?;
        }
    }
    let summaries: Vec<_> = logs.iter().map(A::summarize).collect();
    let changed = logs.iter().zip(&summaries).filter(|(log, _)| !log.unsaved.is_empty());
    let changes =
        changed.map(|(log, after)| Change { log, events: &log.unsaved, before: log.projected.as_ref(), after });
    A::project(tx, &changes.collect::<Vec<_>>()).await?;
    let saved = logs.into_iter().zip(summaries).map(|(log, summary)| {
        let log = Arc::new(Log { projected: Some(summary), unsaved: Vec::new(), ..log });
        tx.saved_logs.insert(log.id, Box::new(AnyLog::of(&log)));
        log
    });
    Ok(saved.collect())
}
