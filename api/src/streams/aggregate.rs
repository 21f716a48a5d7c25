//! What one kind of log has to say for itself, and a log as services hold it.

use std::sync::Arc;

use serde::{Serialize, de::DeserializeOwned};
use uuid::Uuid;

use super::memo::Memo;
use crate::{
    auth::{Actor, Resource},
    clock::Time,
    error::Result,
    store::{Connection, Tx, log::Logged, streams::Kind},
};

/// The state that one kind of log adds up to.
pub trait Aggregate: Clone + Send + Sync + 'static {
    const KIND: Kind;

    type Id: Copy + Into<Uuid>;
    type Event: Clone + Serialize + DeserializeOwned + Send + Sync;
    /// What is kept beside the log and cached with it, such as names. It may change only together with an event.
    type Rows: Clone + Default + Send + Sync;
    /// The little that `project` compares with what it was, so that it writes only what has changed.
    type Summary: Clone + Send + Sync;

    fn start(first: &Self::Event, at: Time) -> Result<Self>;

    fn apply(&mut self, event: &Self::Event, at: Time) -> Result<()>;

    /// For a state whose commands apply their own events: those that it has not handed over yet.
    fn take_events(&mut self) -> Vec<Self::Event> {
        Vec::new()
    }

    /// Reads the rows that the events in `since` touch, or with none all. It says whether it read any.
    async fn load_rows(_: &mut Connection, _: &mut Log<Self>, _since: Option<&[Self::Event]>) -> Result<bool> {
        Ok(false)
    }

    /// About how many bytes the rows take, where they may far outweigh the events.
    fn size_of(_: &Self::Rows) -> usize {
        0
    }

    fn summarize(log: &Log<Self>) -> Self::Summary;

    /// Writes the rows and jobs that follow from new events. It runs before those are appended, so that what it queues goes
    /// with them. `herald check --repair` calls it too.
    async fn project(tx: &mut Tx, changes: &[Change<'_, Self>]) -> Result<()>;

    /// Each way in which what is stored differs from what `project` would write.
    async fn compare(connection: &mut Connection, log: &Log<Self>, stream: &Resource) -> Result<Vec<String>>;

    /// Puts back what `project` builds on, before a repair.
    async fn prepare_repair(_: &mut Tx, _: &Log<Self>) -> Result<()> {
        Ok(())
    }
}

/// A log's state at one version.
#[derive(Clone)]
pub struct Log<A: Aggregate> {
    pub id: Uuid,
    /// The tournament of a table; otherwise the same as `id`.
    pub root: Uuid,
    /// A log that is deleted and imported again has the same id, and another of these.
    pub created_at: Time,
    /// The sequence number of the last event.
    pub version: u64,
    pub state: A,
    pub rows: A::Rows,
    /// What the stored rows were written from. Without it, the next save writes them all.
    pub projected: Option<A::Summary>,
    /// What readers have worked out from this version.
    pub memo: Memo,
    pub(super) unsaved: Vec<Logged<A::Event>>,
    /// The bytes of its events, by which its memory and the cost of going over it are judged.
    pub(super) size: usize,
}

/// What one command did to one log.
pub struct Change<'a, A: Aggregate> {
    pub log: &'a Log<A>,
    pub events: &'a [Logged<A::Event>],
    /// `None` for a new log and for a repair: everything is to be written.
    pub before: Option<&'a A::Summary>,
    pub after: &'a A::Summary,
}

impl<A: Aggregate> Log<A> {
    /// A log that has no event yet.
    pub fn new(id: Uuid, root: Uuid, created_at: Time, state: A) -> Self {
        let (rows, memo, unsaved) = Default::default();
        Self { id, root, created_at, version: 0, state, rows, projected: None, memo, unsaved, size: 0 }
    }

    /// A new log with its first event.
    pub fn start(id: Uuid, root: Uuid, actor: Actor, at: Time, first: A::Event) -> Result<Self> {
        let mut log = Self::new(id, root, at, A::start(&first, at)?);
        log.record(actor, at, first);
        Ok(log)
    }

    /// A stored log, to be changed. It is copied only if someone else holds it too.
    pub fn edit(self: Arc<Self>) -> Self {
        let mut log = Arc::unwrap_or_clone(self);
        log.memo = Memo::default();
        if log.projected.is_none() {
            log.projected = Some(A::summarize(&log));
        }
        log
    }

    /// Applies an event, which the next save appends.
    pub fn push(&mut self, actor: Actor, at: Time, event: A::Event) -> Result<()> {
        self.state.apply(&event, at).map(|()| self.record(actor, at, event))
    }

    /// As `push`, for an event that the state has applied already.
    pub fn record(&mut self, actor: Actor, at: Time, event: A::Event) {
        self.version += 1;
        self.unsaved.push(Logged { sequence: self.version, actor, at, event });
    }

    /// The tournament that this is a table of.
    pub fn parent(&self) -> Option<Uuid> {
        Some(self.root).filter(|&root| root != self.id)
    }
}
