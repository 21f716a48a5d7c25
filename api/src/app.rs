//! What every service is handed: the database, the clock, chance and the operator's settings.

use std::{
    ops::Deref,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;
use tokio::sync::{Notify, watch};
use uuid::Uuid;

use crate::{
    auth::{password::Hasher, recent::Recent, signing::Signer},
    budget::BodyBudget,
    clock::{Clock, Time},
    error::Result,
    limiter::Limiter,
    live::Hub,
    metrics::Metrics,
    services::{bell, matches, tournaments, webhooks},
    store::{self, Database, Pooled},
    workers::Lanes,
};

/// The operator's choices.
#[derive(Debug, Clone)]
pub struct Settings {
    pub open_sign_up: bool,
    /// Requests a second for one credential, or for one address without any. 0 is no limit.
    pub rate_limit: u32,
    /// Take the client's address from the last entry of `X-Forwarded-For`.
    pub behind_proxy: bool,
    pub allow_private_webhooks: bool,
    /// How other instances reach this one, where the address that it listens on does not say.
    pub advertise_url: Option<url::Url>,
    /// If set, `/metrics` needs it as a bearer token.
    pub metrics_token: Option<String>,
    /// Threads that serve requests. One more runs the jobs, and another the Bell.
    pub threads: u16,
    /// Connections to PostgreSQL for each thread.
    pub pool_size: u32,
    pub clock: Clock,
    /// Makes shuffles and lots repeat, for tests. Secrets never depend on it.
    pub seed: Option<u64>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            open_sign_up: true,
            rate_limit: 500,
            behind_proxy: false,
            allow_private_webhooks: false,
            advertise_url: None,
            metrics_token: None,
            threads: cores().min(4).try_into().unwrap_or(1),
            pool_size: 8,
            clock: Clock::default(),
            seed: None,
        }
    }
}

/// One instance of Herald. Clones share it.
#[derive(Clone)]
pub struct App(Arc<Shared>);

pub struct Shared {
    pub(crate) settings: Settings,
    /// Tells this instance from others on the same database. New at each start.
    pub(crate) instance: Uuid,
    pub(crate) database: Database,
    pub(crate) queues: store::Queues,
    pub(crate) signer: Signer,
    pub(crate) hasher: Hasher,
    pub(crate) limiter: Limiter,
    pub(crate) recent: Recent,
    pub(crate) metrics: Metrics,
    pub(crate) webhooks: webhooks::Sender,
    pub(crate) hub: Hub,
    pub(crate) job_scheduled: Notify,
    pub(crate) bell: bell::Tables,
    pub(crate) matches: matches::Remembered,
    pub(crate) desk: tournaments::Desk,
    pub(crate) standings: tournaments::Served,
    pub(crate) lanes: Lanes,
    pub(crate) bodies: BodyBudget,
    chance: Mutex<ChaCha20Rng>,
    stopping: watch::Sender<bool>,
}

impl Deref for App {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl App {
    /// Connects to the database and brings it up to date.
    pub async fn open(database_url: &str, settings: Settings) -> anyhow::Result<Self> {
        let database = Database::open(database_url, settings.pool_size).await?;
        let key = store::settings::signing_key(&mut *database.connection().await?, &rand::random::<[u8; 32]>()).await?;

        let chance = settings.seed.map_or_else(|| ChaCha20Rng::from_rng(&mut rand::rng()), ChaCha20Rng::seed_from_u64);
        Ok(Self(Arc::new(Shared {
            webhooks: webhooks::Sender::new(settings.allow_private_webhooks),
            settings,
            recent: Recent::default(),
            metrics: Metrics::default(),
            instance: Uuid::new_v4(),
            database,
            queues: Default::default(),
            signer: Signer::new(&key)?,
            hasher: Hasher::new(cores().div_ceil(2)),
            limiter: Limiter::default(),
            hub: Hub::default(),
            job_scheduled: Notify::new(),
            bell: Default::default(),
            matches: Default::default(),
            desk: Default::default(),
            standings: Default::default(),
            chance: Mutex::new(chance),
            lanes: Lanes::new(cores()),
            bodies: BodyBudget::default(),
            stopping: watch::Sender::new(false),
        })))
    }

    pub(crate) fn now(&self) -> Time {
        self.settings.clock.now()
    }

    /// A generator for one command's shuffles and lots.
    pub(crate) fn rng(&self) -> ChaCha20Rng {
        ChaCha20Rng::from_rng(&mut *lock(&self.chance))
    }

    /// A connection for reading. Hold only one at a time: waiting for a second can starve the pool.
    pub(crate) async fn connection(&self) -> Result<Pooled> {
        self.database.connection().await
    }

    /// Runs heavy work off the async threads, in the lane for files and fits.
    pub(crate) async fn compute<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        self.lanes.study.run(work).await
    }

    /// Resolves once shutdown has begun. Whatever runs without end must watch it.
    pub(crate) async fn stopping(&self) {
        // The sender lives as long as `self`, so this cannot fail.
        let _ = self.stopping.subscribe().wait_for(|&stopping| stopping).await;
    }

    pub(crate) fn begin_stopping(&self) {
        self.stopping.send_replace(true);
    }
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// A new id. Ids made later sort later, so lists page by id.
pub(crate) fn new_id() -> Uuid {
    Uuid::now_v7()
}

/// Locks in-memory state, which no panic can leave half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
