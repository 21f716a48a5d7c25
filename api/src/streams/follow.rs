//! One reader's place in a stream.

use std::sync::Arc;

use serde::Serialize;
use uuid::Uuid;

use super::{
    access::access,
    hub::{EventBatch, Filter, Inbox},
    transact::Streams,
};
use crate::{
    auth::{Action, Caller, Resource},
    error::{Error, Result},
    store::{log, streams::Kind},
    sync::lock,
};

const EVENTS_AT_A_TIME: u64 = 200;

/// A stream's events in order, for as long as the reader may read them.
pub struct Subscription {
    streams: Arc<Streams>,
    caller: Caller,
    inbox: Arc<Inbox>,
    /// As of the last batch.
    access: Resource,
    read_to: u64,
}

/// Turns events into what one reader is sent. What readers have in common belongs in the batch's memo.
pub trait Presenter {
    fn present(&mut self, batch: &EventBatch, caller: &Caller, access: &Resource) -> Result<News>;
}

#[derive(Clone)]
pub struct News {
    pub messages: Arc<[Message]>,
    /// Nothing is to follow, so the stream closes.
    pub has_ended: bool,
}

pub struct Message {
    /// The sequence number to resume after, once this message has been received.
    pub id: u64,
    pub json: String,
}

/// A subscription whose events are presented.
pub struct Follower {
    subscription: Subscription,
    presenter: Box<dyn Presenter>,
    has_ended: bool,
}

impl Message {
    pub fn new(id: u64, data: &impl Serialize) -> Result<Self> {
        Ok(Self { id, json: serde_json::to_string(data)? })
    }
}

impl Streams {
    /// Follows a stream from after the sequence number `after`.
    pub async fn subscribe(
        self: &Arc<Self>,
        caller: &Caller,
        kind: Kind,
        id: Uuid,
        after: u64,
        filter: Option<Filter>,
    ) -> Result<Subscription> {
        let revocations = self.recent_callers.revocations();
        let access = access(&mut *self.database.connection().await?, caller, Action::Read, kind, id).await?;
        let inbox = self.hub.join(caller, access, filter)?;
        if self.recent_callers.revocations() != revocations {
            self.hub.doubt_credentials();
        }
        Ok(Subscription { streams: Arc::clone(self), caller: caller.clone(), inbox, access, read_to: after })
    }

    pub fn open_streams(&self) -> usize {
        self.hub.open_streams()
    }
}

impl Subscription {
    /// The next events. It fails once the stream is gone or the reader may read no more. Dropping the future loses nothing.
    pub async fn next(&mut self) -> Result<Arc<EventBatch>> {
        let gone = |access: Resource| Error::not_found(access.noun);
        let batch = loop {
            let (missed, waiting) = {
                let mut waiting = lock(&self.inbox.waiting);
                self.access = waiting.access.ok_or_else(|| gone(self.access))?;
                let missed = waiting.missed_to.saturating_sub(self.read_to);
                (missed, if missed == 0 { waiting.batches.pop_front() } else { None })
            };
            match waiting {
                None if missed == 0 => self.inbox.filled.notified().await,
                None => {
                    let count = missed.min(EVENTS_AT_A_TIME);
                    let connection = &mut *self.streams.database.connection().await?;
                    break EventBatch::new(log::read_after(connection, self.access.id, self.read_to, count).await?);
                }
                Some(batch) if batch.last_sequence() <= self.read_to => {}
                Some(batch) if batch.events.first().is_some_and(|first| first.sequence > self.read_to) => break batch,
                // The reader has resumed in the middle of it.
                Some(batch) => {
                    break EventBatch::new(
                        batch.events.iter().filter(|it| it.sequence > self.read_to).cloned().collect(),
                    );
                }
            }
        };
        self.read_to = batch.events.last().ok_or_else(|| gone(self.access))?.sequence;
        Ok(batch)
    }

    pub fn presented_by(self, presenter: impl Presenter + 'static) -> Follower {
        Follower { subscription: self, presenter: Box::new(presenter), has_ended: false }
    }

    fn is_behind(&self) -> bool {
        let waiting = lock(&self.inbox.waiting);
        self.read_to < waiting.missed_to.max(self.access.head) || !waiting.batches.is_empty()
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        self.streams.hub.leave(&self.caller, self.access.id, &self.inbox);
    }
}

impl Follower {
    /// The next messages, or `None` when the stream is to close. Dropping the future loses nothing.
    pub async fn next(&mut self) -> Option<Arc<[Message]>> {
        while !self.has_ended || self.subscription.is_behind() {
            let batch = self.subscription.next().await.ok()?;
            let news = self.presenter.present(&batch, &self.subscription.caller, &self.subscription.access);
            let news = news.inspect_err(|error| tracing::error!(%error, "an event cannot be presented")).ok()?;
            self.has_ended = news.has_ended;
            if !news.messages.is_empty() {
                return Some(news.messages);
            }
        }
        None
    }
}
