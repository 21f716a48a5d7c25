//! Loading a log: from the cache, with only the events that it lacks read from the database.

use std::{
    ops::{Deref, DerefMut},
    sync::Arc,
};

use uuid::Uuid;

use super::{
    access,
    aggregate::{Aggregate, Log},
    cache::AnyLog,
    lru::Weighed,
    memo::Memo,
    tally::TallyKey,
    transact::Streams,
};
use crate::{
    auth::{Action, Caller, Resource},
    error::{Error, Result},
    ids::AccountId,
    shared_body::SharedBody,
    store::{
        Connection, Tx,
        log::{self, StoredEvent},
        streams,
    },
    workers::{is_in_background, off_thread},
};

/// Going over more bytes of events than this would hold up the thread's other requests.
const WORKED_ON_IN_PLACE: usize = 32 << 10;

/// A log that is shared with its other readers, and how one caller stands to it.
pub struct Reading<A: Aggregate> {
    pub log: Arc<Log<A>>,
    pub access: Resource,
}

/// A log that nobody else changes until the transaction ends, and how the caller stands to it.
pub struct Locked<A: Aggregate> {
    pub log: Log<A>,
    pub access: Resource,
}

impl<A: Aggregate> Deref for Reading<A> {
    type Target = Log<A>;

    fn deref(&self) -> &Log<A> {
        &self.log
    }
}

impl<A: Aggregate> Deref for Locked<A> {
    type Target = Log<A>;

    fn deref(&self) -> &Log<A> {
        &self.log
    }
}

impl<A: Aggregate> DerefMut for Locked<A> {
    fn deref_mut(&mut self) -> &mut Log<A> {
        &mut self.log
    }
}

impl<A: Aggregate> Reading<A> {
    /// Runs work that grows with the log, on another thread if the log is long.
    pub async fn compute<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Log<A>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let log = Arc::clone(&self.log);
        if log.size + A::size_of(&log.rows) > WORKED_ON_IN_PLACE {
            off_thread(move || work(&log)).await
        } else {
            work(&log)
        }
    }
}

impl Streams {
    /// The log as it stands, for a caller who may do `action`. It takes connections, so do not hold one.
    pub async fn read<A: Aggregate>(&self, caller: &Caller, action: Action, id: A::Id) -> Result<Reading<A>> {
        let id = id.into();
        let seen_before = self.cache.shared::<A>(id).map(|log| (log.created_at, log.version));
        let access = access::access(&mut *self.database.connection().await?, caller, action, A::KIND, id).await?;
        if seen_before > Some((access.created_at, access.head)) {
            self.cache.forget_all();
        }
        self.read_as(access).await
    }

    /// As `read`, but a player who follows the log gets it as their stream has it, with no round trip. A change on another
    /// instance may be missing until that stream tells of it, so this is for a page that then loads itself again.
    pub async fn read_followed<A: Aggregate>(&self, caller: &Caller, action: Action, id: A::Id) -> Result<Reading<A>> {
        let is_own = caller.holder(id.into()).is_some() && self.hub.watches_seat(caller);
        match self.hub.followed(id.into()).filter(|stream| is_own && stream.noun == A::KIND.noun()) {
            Some(stream) if caller.may(action, &stream) => self.read_as(Resource { role: None, ..stream }).await,
            _ => self.read(caller, action, id).await,
        }
    }

    /// As `read`, for a caller who has been let in.
    pub async fn read_as<A: Aggregate>(&self, access: Resource) -> Result<Reading<A>> {
        let known = || self.cache.shared::<A>(access.id).filter(|log| log.created_at == access.created_at);
        let current = || known().filter(|log| log.version >= access.head).map(|log| Reading { log, access });
        if let Some(reading) = current() {
            return Ok(reading);
        }
        // A hall's readers would wait for whoever holds this.
        let _loading = if is_in_background() { None } else { Some(self.cache.loading(access.id).lock_owned().await) };
        if let Some(reading) = current() {
            return Ok(reading);
        }
        let log = catch_up(&mut *self.database.connection().await?, &access, known()).await?;
        self.cache.share(access.id, AnyLog::of(&log));
        Ok(Reading { log, access })
    }

    /// What this instance last saw of a log, unchecked: it may be behind, or gone.
    pub fn last_seen<A: Aggregate>(&self, id: A::Id) -> Option<Arc<Log<A>>> {
        self.cache.shared(id.into())
    }

    /// Whether an account has been let in to change `root` or a log under it. It may have lost that right since.
    pub fn was_let_in(&self, root: Uuid, account: AccountId) -> bool {
        self.cache.with_accounts(root, |accounts| accounts.contains(&account))
    }

    pub fn note_let_in(&self, root: Uuid, account: AccountId) {
        self.cache.with_accounts(root, |accounts| accounts.insert(account));
    }

    /// Locks and loads a log for a caller who may do `action`.
    pub async fn lock<A: Aggregate>(
        &self,
        tx: &mut Tx,
        caller: &Caller,
        action: Action,
        id: A::Id,
    ) -> Result<Locked<A>> {
        let access = access::lock(tx, caller, action, A::KIND, id.into()).await?;
        Ok(Locked { log: self.load_locked(tx, &access).await?.edit(), access })
    }

    /// The log of a stream that the transaction has locked.
    pub async fn load_locked<A: Aggregate>(&self, tx: &mut Tx, stream: &Resource) -> Result<Arc<Log<A>>> {
        let (id, is_this_log) = (stream.id, |log: &Arc<Log<A>>| log.created_at == stream.created_at);
        if tx.appended.iter().any(|appended| appended.stream == id) {
            // What this transaction wrote may yet be rolled back, so the cache must not hear of it.
            let saved = tx.saved_logs.remove(&id).and_then(|log| log.downcast::<AnyLog>().ok()?.typed());
            return catch_up(tx, stream, saved).await;
        }
        let own = self.cache.take_for_command(id).filter(is_this_log);
        let is_own = own.is_some();
        let mut known = own.or_else(|| self.cache.shared(id).filter(is_this_log));
        if known.take_if(|log| log.version > stream.head).is_some() {
            self.cache.forget_all();
        }
        let log = catch_up(tx, stream, known).await?;
        if !is_own {
            // A command that fails takes its state with it, and the next then starts from this.
            self.cache.share(id, AnyLog::of(&log));
        }
        Ok(log)
    }

    /// Bytes that are built once for each version of a log and shared by all who ask under the same `name`.
    /// `moment` is for one that shows a countdown: it is built again when that differs.
    pub async fn view<A: Aggregate>(
        &self,
        log: &Log<A>,
        name: String,
        moment: Option<u32>,
        build: impl AsyncFnOnce() -> Result<SharedBody>,
    ) -> Result<SharedBody> {
        self.cache.view(log, name, moment, build).await
    }

    /// A value that is worked out from many logs, and shared for as long as it `is_current`. `build` gets the stale one.
    pub async fn tally<T: Weighed + Send + Sync + 'static>(
        &self,
        key: TallyKey,
        is_current: impl Fn(&T) -> bool,
        build: impl AsyncFnOnce(Option<Arc<T>>) -> Result<Arc<T>>,
    ) -> Result<Arc<T>> {
        self.cache.tallies.current(key, is_current, build).await
    }
}

/// A log from its first event, whatever is cached: for a snapshot, or for checking.
pub async fn load<A: Aggregate>(connection: &mut Connection, stream: &Resource) -> Result<Arc<Log<A>>> {
    catch_up(connection, stream, None).await
}

/// Locks and loads many logs that have no `rows`, in the order of their ids. The caller has been let in by their root.
pub async fn lock_all<A: Aggregate<Rows = ()>>(tx: &mut Tx, ids: &[Uuid]) -> Result<Vec<Log<A>>> {
    streams::lock_all(tx, ids).await?;
    Ok(replay_all(tx, ids).await?.into_iter().map(Log::edit).collect())
}

/// Many logs with two statements, and without their `rows`.
pub async fn replay_all<A: Aggregate>(connection: &mut Connection, ids: &[Uuid]) -> Result<Vec<Arc<Log<A>>>> {
    let (mut stored, mut logs) = (log::read_many(connection, ids).await?, Vec::new());
    for stream in &streams::resources(connection, ids).await? {
        logs.push(Arc::new(fold(stream, None, stored.remove(&stream.id).unwrap_or_default()).await?.log));
        tokio::task::coop::consume_budget().await;
    }
    Ok(logs)
}

async fn catch_up<A: Aggregate>(
    connection: &mut Connection,
    stream: &Resource,
    mut known: Option<Arc<Log<A>>>,
) -> Result<Arc<Log<A>>> {
    if let Some(log) = known.take_if(|log| log.version >= stream.head) {
        return Ok(log);
    }
    loop {
        let stored = log::read_after(connection, stream.id, known.as_ref().map_or(0, |log| log.version), u64::MAX);
        let (stored, is_whole) = (stored.await?, known.is_none());
        if let Some(log) = known.take_if(|_| stored.is_empty()) {
            return Ok(log);
        }
        let Folded { mut log, events } = fold(stream, known, stored).await?;
        // Rows that were read may be newer than the events. They are not if no further event turns up.
        if !A::load_rows(connection, &mut log, (!is_whole).then_some(&events)).await? {
            return Ok(Arc::new(log));
        }
        known = Some(Arc::new(log));
    }
}

struct Folded<A: Aggregate> {
    log: Log<A>,
    events: Vec<A::Event>,
}

async fn fold<A: Aggregate>(stream: &Resource, known: Option<Arc<Log<A>>>, new: Vec<StoredEvent>) -> Result<Folded<A>> {
    let (&Resource { id, root, created_at, .. }, noun) = (stream, A::KIND.noun());
    let size: usize = new.iter().map(StoredEvent::size).sum();
    let bytes_gone_over = size + known.as_ref().map_or(0, |log| log.size * usize::from(Arc::strong_count(log) > 1));
    let work = move || {
        let corrupt = |error| Error::internal(format!("the log of {noun} {id} does not replay: {error}"));
        let (mut log, mut events) = (known.map(Arc::unwrap_or_clone), Vec::new());
        for stored in &new {
            let event = stored.decode::<A::Event>()?.event;
            match &mut log {
                Some(log) => log.state.apply(&event, stored.at).map_err(corrupt)?,
                None => log = Some(Log::new(id, root, created_at, A::start(&event, stored.at).map_err(corrupt)?)),
            }
            events.push(event);
        }
        // Without events, it was deleted after the caller was let in.
        let (log, last) = log.zip(new.last()).ok_or_else(|| Error::not_found(noun))?;
        let (version, size) = (last.sequence, log.size + size);
        Ok(Folded { log: Log { version, size, projected: None, memo: Memo::default(), ..log }, events })
    };
    if bytes_gone_over > WORKED_ON_IN_PLACE { off_thread(work).await } else { work() }
}
