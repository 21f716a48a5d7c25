//! Who follows which stream on this instance. Each new event is handed to all of a stream's readers at once.
//!
//! A commit here hands its events over as they are. Anything else leaves a *doubt*: another instance's change, a change
//! of rights, a revoked credential, events out of order. A stream's events are then held back until the relay has asked
//! the database, once for all readers.

use std::{
    collections::{HashMap, HashSet, VecDeque},
    sync::{Arc, Mutex},
};

use serde::de::DeserializeOwned;
use tokio::sync::Notify;
use uuid::Uuid;

use super::memo::Memo;
use crate::{
    auth::{Action, Caller, Credential, Resource, Role},
    error::{Error, Result, codes},
    ids::AccountId,
    store::log::{Appended, Logged, StoredEvent},
    sync::lock,
};

/// Open streams on one instance for one credential.
const STREAMS_PER_CREDENTIAL: usize = 100;
/// A reader who falls further behind reads from the database, so a slow one holds up nobody and keeps little.
const MOST_BATCHES_WAITING: usize = 32;

/// Events of one stream that follow each other, with what their readers have worked out from them.
pub struct EventBatch {
    pub events: Vec<StoredEvent>,
    pub memo: Memo,
}

/// Says whether a batch is worth waking a reader for.
pub type Filter = Box<dyn Fn(&EventBatch) -> bool + Send>;

#[derive(Default)]
pub struct Hub {
    state: Mutex<State>,
    pub doubted: Notify,
    pub published: Notify,
}

#[derive(Default)]
struct State {
    feeds: HashMap<Uuid, Feed>,
    open_streams: HashMap<Option<Credential>, usize>,
    credential_doubts: u64,
    unannounced: HashSet<Uuid>,
    last_key: u64,
}

struct Feed {
    /// Its `head` is the last event that was handed out.
    stream: Resource,
    /// That of its first reader, which tells it from an earlier feed of the same stream.
    key: u64,
    readers: HashMap<u64, Reader>,
    doubts: u64,
}

struct Reader {
    caller: Caller,
    filter: Option<Filter>,
    inbox: Arc<Inbox>,
}

pub struct Inbox {
    pub key: u64,
    pub waiting: Mutex<Waiting>,
    pub filled: Notify,
}

pub struct Waiting {
    /// The events up to here come before `batches`, and only the database has them.
    pub missed_to: u64,
    pub batches: VecDeque<Arc<EventBatch>>,
    /// `None` once the reader may read no more.
    pub access: Option<Resource>,
}

/// A feed with doubts, as it was when the relay set out to settle them.
pub struct Doubted {
    pub stream: Resource,
    pub has_accounts: bool,
    key: u64,
    last_reader: u64,
    doubts: u64,
}

/// What the database says of such a feed.
pub struct Settled {
    pub doubted: Doubted,
    /// `None` if it is gone.
    pub stream: Option<Resource>,
    pub events: Vec<StoredEvent>,
}

impl EventBatch {
    pub fn new(events: Vec<StoredEvent>) -> Arc<Self> {
        Arc::new(Self { events, memo: Memo::default() })
    }

    /// Its events, decoded once for all readers.
    pub fn decoded<E: DeserializeOwned + Send + Sync + 'static>(&self) -> Result<Arc<[Logged<E>]>> {
        self.memo.get((), || self.events.iter().map(StoredEvent::decode).collect())
    }

    pub fn last_sequence(&self) -> u64 {
        self.events.last().map_or(0, |event| event.sequence)
    }
}

impl Hub {
    /// Adds a reader who has just been let in.
    pub fn join(&self, caller: &Caller, access: Resource, filter: Option<Filter>) -> Result<Arc<Inbox>> {
        let state = &mut *lock(&self.state);
        state.count_open_stream(caller)?;
        state.last_key += 1;
        let key = state.last_key;
        if state.feeds.get(&access.id).is_some_and(|feed| feed.stream.created_at != access.created_at) {
            state.feeds.remove(&access.id);
        }
        let new = || Feed { stream: access, key, readers: HashMap::new(), doubts: 0 };
        let feed = state.feeds.entry(access.id).or_insert_with(new);
        let waiting = Waiting { missed_to: feed.stream.head, batches: VecDeque::new(), access: Some(access) };
        let inbox = Arc::new(Inbox { key, waiting: Mutex::new(waiting), filled: Notify::new() });
        feed.readers.insert(key, Reader { caller: caller.clone(), filter, inbox: Arc::clone(&inbox) });
        // Something may have happened since the reader was let in.
        feed.doubt(&self.doubted);
        Ok(inbox)
    }

    pub fn leave(&self, caller: &Caller, stream: Uuid, inbox: &Inbox) {
        let state = &mut *lock(&self.state);
        if *caller != Caller::Herald
            && let Some(open @ 2..) = state.open_streams.remove(&caller.credential())
        {
            state.open_streams.insert(caller.credential(), open - 1);
        }
        if let Some(feed) = state.feeds.get_mut(&stream) {
            feed.readers.remove(&inbox.key);
            if feed.readers.is_empty() {
                state.feeds.remove(&stream);
            }
        }
    }

    pub fn open_streams(&self) -> usize {
        lock(&self.state).open_streams.values().sum()
    }

    /// Whether the caller bears a seat token that has a stream open, which the relay would close if it had ended.
    pub fn watches_seat(&self, caller: &Caller) -> bool {
        matches!(caller, Caller::Seat(_)) && lock(&self.state).open_streams.contains_key(&caller.credential())
    }

    /// A stream as far as its readers here have been told, if it has any and nothing is in doubt.
    pub fn followed(&self, id: Uuid) -> Option<Resource> {
        let state = lock(&self.state);
        state.feeds.get(&id).filter(|feed| feed.doubts + state.credential_doubts == 0).map(|feed| feed.stream)
    }

    /// Takes in what a transaction here has committed.
    pub fn publish(&self, access_changed: &[Uuid], appended: Vec<Appended>) {
        if access_changed.is_empty() && appended.is_empty() {
            return;
        }
        if !access_changed.is_empty() {
            self.doubt(|stream| access_changed.contains(&stream.root));
        }
        let state = &mut *lock(&self.state);
        state.unannounced.extend(access_changed);
        for Appended { stream, events } in appended {
            state.unannounced.insert(stream);
            let (Some(feed), Some(first)) = (state.feeds.get_mut(&stream), events.first()) else { continue };
            if feed.doubts + state.credential_doubts == 0 && first.sequence == feed.stream.head + 1 {
                feed.hand_out(events);
            } else {
                feed.doubt(&self.doubted);
            }
        }
        self.published.notify_one();
    }

    /// The streams that the other instances have yet to be told of.
    pub fn take_unannounced(&self) -> Vec<Uuid> {
        lock(&self.state).unannounced.drain().collect()
    }

    /// Has the relay look at each followed stream that `is_meant`.
    pub fn doubt(&self, is_meant: impl Fn(&Resource) -> bool) {
        let mut state = lock(&self.state);
        state.feeds.values_mut().filter(|feed| is_meant(&feed.stream)).for_each(|feed| feed.doubt(&self.doubted));
    }

    pub fn doubt_credentials(&self) {
        let mut state = lock(&self.state);
        if !state.feeds.is_empty() {
            state.credential_doubts += 1;
            self.doubted.notify_one();
        }
    }

    pub fn doubted_feeds(&self) -> Vec<Doubted> {
        let state = lock(&self.state);
        let doubted = state.feeds.values().filter(|feed| feed.doubts > 0).map(|feed| Doubted {
            stream: feed.stream,
            has_accounts: feed.readers.values().any(|reader| reader.caller.actor().account_id().is_some()),
            key: feed.key,
            last_reader: state.last_key,
            doubts: feed.doubts,
        });
        doubted.collect()
    }

    /// How many doubts there are of the readers' credentials, and those credentials, if there is any.
    pub fn doubted_credentials(&self) -> Option<(u64, Vec<Credential>)> {
        let state = lock(&self.state);
        let credentials = || state.open_streams.keys().flatten().copied().collect();
        (state.credential_doubts > 0).then(|| (state.credential_doubts, credentials()))
    }

    pub fn settle_credentials(&self, doubts: u64, ended: &HashSet<Credential>) {
        let mut state = lock(&self.state);
        state.credential_doubts -= doubts;
        for feed in state.feeds.values_mut().filter(|_| !ended.is_empty()) {
            feed.readers.retain(|_, reader| reader.caller.credential().is_none_or(|held| !ended.contains(&held)));
        }
    }

    /// Closes the streams of those who may read no more, and hands the events to the rest.
    /// `roles` is by root and account.
    pub fn settle(&self, Settled { doubted, stream, events }: Settled, roles: &HashMap<(Uuid, AccountId), Role>) {
        let (mut state, id) = (lock(&self.state), doubted.stream.id);
        let Some(feed) = state.feeds.get_mut(&id).filter(|feed| feed.key == doubted.key) else { return };
        let is_same_log = |now: &Resource| now.created_at == feed.stream.created_at && now.head >= feed.stream.head;
        let Some(stream) = stream.filter(is_same_log) else { return drop(state.feeds.remove(&id)) };
        feed.readers.retain(|&key, reader| {
            // Whoever has joined since was let in by something newer than this.
            key > doubted.last_reader || {
                let role = reader.caller.actor().account_id().and_then(|account| roles.get(&(stream.root, account)));
                let access = Resource { role: role.copied(), ..stream };
                let may_read = reader.caller.may(Action::Read, &access);
                lock(&reader.inbox.waiting).access = may_read.then_some(access);
                may_read
            }
        });
        let has_more = events.last().is_some_and(|last| last.sequence < stream.head);
        feed.hand_out(events);
        feed.doubts -= doubted.doubts;
        if has_more {
            feed.doubt(&self.doubted);
        }
    }
}

impl State {
    fn count_open_stream(&mut self, caller: &Caller) -> Result<()> {
        let most = match caller {
            Caller::Herald => return Ok(()),
            // Guests are counted by their address, where the stream is sent.
            Caller::Nobody => usize::MAX,
            _ => STREAMS_PER_CREDENTIAL,
        };
        let open = self.open_streams.entry(caller.credential()).or_default();
        if *open >= most {
            let detail = format!("{most} streams are open already. Close one.");
            return Err(Error::new(&codes::RATE_LIMITED, detail).retry_after(15));
        }
        *open += 1;
        Ok(())
    }
}

impl Feed {
    fn doubt(&mut self, relay: &Notify) {
        self.doubts += 1;
        relay.notify_one();
    }

    fn hand_out(&mut self, events: Vec<StoredEvent>) {
        if events.is_empty() {
            return;
        }
        let batch = EventBatch::new(events);
        self.stream.head = batch.last_sequence();
        for reader in self.readers.values().filter(|reader| reader.filter.as_ref().is_none_or(|wants| wants(&batch))) {
            let mut waiting = lock(&reader.inbox.waiting);
            if waiting.batches.len() < MOST_BATCHES_WAITING {
                waiting.batches.push_back(Arc::clone(&batch));
            } else {
                waiting.batches.clear();
                waiting.missed_to = self.stream.head;
            }
            drop(waiting);
            reader.inbox.filled.notify_one();
        }
    }
}

/// A reader who is taken off a feed is told so.
impl Drop for Reader {
    fn drop(&mut self) {
        lock(&self.inbox.waiting).access = None;
        self.inbox.filled.notify_one();
    }
}
