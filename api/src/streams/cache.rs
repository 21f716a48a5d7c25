//! The states and views that this instance has lately used.
//!
//! Only what is committed gets here, and a log only grows, so nothing here is ever wrong, only behind. Each use compares
//! it with the stream's head in the database.

use std::{any::Any, collections::HashSet, sync::Arc, time::Duration};

use tokio::sync::{Mutex, OnceCell};
use uuid::Uuid;

use super::{
    aggregate::{Aggregate, Log},
    lru::{Lru, Weighed},
    tally::{Tally, TallyKey},
};
use crate::{clock::Time, error::Result, ids::AccountId, shared_body::SharedBody};

const BYTES_OF_STATES: usize = 64 << 20;
const BYTES_OF_VIEWS: usize = 16 << 20;
const BYTES_OF_TALLIES: usize = 48 << 20;
const KEPT_UNUSED_FOR: Duration = Duration::from_secs(30 * 60);

pub struct Cache {
    states: Lru<Uuid, States>,
    views: Lru<(Uuid, String), View>,
    pub tallies: Lru<TallyKey, Tally>,
}

/// A log of any kind.
#[derive(Clone)]
pub struct AnyLog {
    log: Arc<dyn Any + Send + Sync>,
    /// The later of two has the greater.
    age: (Time, u64),
    weight: usize,
    is_large: bool,
}

#[derive(Default)]
struct States {
    /// What readers share. A command on a small log copies it, and puts the copy in its place.
    shared: Option<AnyLog>,
    /// A large log is too much to copy for each command, so commands pass on one of their own.
    for_commands: Option<AnyLog>,
    /// Held by the reader who brings `shared` up to date, for the others to wait on.
    loading: Arc<Mutex<()>>,
    /// The staff who have been seen at work on it.
    accounts: HashSet<AccountId>,
}

#[derive(Default)]
struct View {
    age: (Time, u64),
    moment: Option<u32>,
    body: Arc<OnceCell<SharedBody>>,
    name_length: usize,
}

impl AnyLog {
    pub fn of<A: Aggregate>(log: &Arc<Log<A>>) -> Self {
        // What readers work out from a large log takes several times the room of its events.
        let (is_large, age) = (A::KIND.is_large(), (log.created_at, log.version));
        let weight = 2048 + A::size_of(&log.rows) + log.size * if is_large { 4 } else { 1 };
        Self { log: log.clone(), age, weight, is_large }
    }

    pub fn typed<A: Aggregate>(self) -> Option<Arc<Log<A>>> {
        self.log.downcast().ok()
    }
}

impl Weighed for States {
    fn weight(&self) -> usize {
        256 + self.shared.iter().chain(&self.for_commands).map(|log| log.weight).sum::<usize>()
    }
}

impl Weighed for View {
    fn weight(&self) -> usize {
        // A quarter more for the compressed form.
        256 + self.name_length + self.body.get().map_or(0, |body| body.plain().len() * 5 / 4)
    }
}

impl Default for Cache {
    fn default() -> Self {
        Self { states: Lru::new(BYTES_OF_STATES), views: Lru::new(BYTES_OF_VIEWS), tallies: Lru::new(BYTES_OF_TALLIES) }
    }
}

impl Cache {
    pub fn shared<A: Aggregate>(&self, id: Uuid) -> Option<Arc<Log<A>>> {
        self.states.with(id, |states| states.shared.clone())?.typed()
    }

    pub fn take_for_command<A: Aggregate>(&self, id: Uuid) -> Option<Arc<Log<A>>> {
        self.states.with(id, |states| states.for_commands.take())?.typed()
    }

    pub fn loading(&self, id: Uuid) -> Arc<Mutex<()>> {
        self.states.with(id, |states| Arc::clone(&states.loading))
    }

    pub fn with_accounts<T>(&self, id: Uuid, visit: impl FnOnce(&mut HashSet<AccountId>) -> T) -> T {
        self.states.with(id, |states| visit(&mut states.accounts))
    }

    pub fn share(&self, id: Uuid, log: AnyLog) {
        // What it replaces is freed once the cache is unlocked.
        let _old = self.states.with(id, |states| match &states.shared {
            Some(known) if known.age >= log.age => None,
            _ => states.shared.replace(log),
        });
    }

    /// Keeps what a command has committed.
    pub fn keep(&self, id: Uuid, log: AnyLog) {
        if log.is_large {
            self.states.with(id, |states| states.for_commands = Some(log));
        } else {
            self.share(id, log);
        }
    }

    /// For a database that has gone back in time, as after a failover. Its versions will mean something else.
    pub fn forget_all(&self) {
        self.states.forget_unused_for(Duration::ZERO);
        self.views.forget_unused_for(Duration::ZERO);
        self.tallies.forget_unused_for(Duration::ZERO);
    }

    pub fn forget_unused(&self) {
        self.states.forget_unused_for(KEPT_UNUSED_FOR);
        self.views.forget_unused_for(KEPT_UNUSED_FOR);
        self.tallies.forget_unused_for(KEPT_UNUSED_FOR);
    }

    pub async fn view<A: Aggregate>(
        &self,
        log: &Log<A>,
        name: String,
        moment: Option<u32>,
        build: impl AsyncFnOnce() -> Result<SharedBody>,
    ) -> Result<SharedBody> {
        let (age, name_length, key) = ((log.created_at, log.version), name.len(), (log.id, name));
        let place = self.views.with(key.clone(), |view| {
            if view.age < age || (view.age == age && view.moment != moment) {
                *view = View { age, moment, body: Arc::default(), name_length };
            }
            // A reader who has been overtaken builds for themselves.
            if view.age == age { Arc::clone(&view.body) } else { Arc::default() }
        });
        if let Some(body) = place.get() {
            return Ok(body.clone());
        }
        let body = place.get_or_try_init(|| build()).await?.clone();
        self.views.with(key, |_now_heavier| ());
        Ok(body)
    }
}
