//! What every service is handed: the database, the clock, chance and the operator's settings.

use std::{
    any::{Any, TypeId},
    collections::HashMap,
    ops::Deref,
    sync::{Arc, Mutex},
    time::Instant,
};

use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;
use serde::{Serialize, de::DeserializeOwned};
use tokio::sync::watch;
use uuid::Uuid;

use crate::{
    auth::{password::Hasher, signing::Signer},
    budget::{Budget, Limits},
    clock::{Clock, Time},
    error::Result,
    limiter::Limiter,
    metrics::Metrics,
    store::{self, Connection, Database, Pooled, Tx, quotas::Quota},
    streams::{Done, Once, Streams},
    sync::lock,
    webhook_sender::WebhookSender,
    workers::Lanes,
};

const BYTES: Limits = Limits { each: 40 << 20, guests: 48 << 20, all: 160 << 20 };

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
    /// Threads that serve requests. The jobs, the Bell and slow requests each have one more.
    pub threads: u16,
    /// Connections to PostgreSQL for each thread.
    pub pool_size: u32,
    /// Whether the database is the cluster that this process has started.
    pub is_embedded: bool,
    /// How far slow work gives way to the rest, in the steps of `nice`.
    pub nice: u8,
    /// Those that differ from their defaults.
    pub quotas: HashMap<Quota, u64>,
    /// The days after which a game that a guest has abandoned is deleted.
    pub keep_guest_games: Option<u16>,
    /// The plain turns that a search for a par may play. A balance report gets as many for each of its minutes.
    pub search_budget: u64,
    /// The event streams that one account or address may have open. Guests have twice that, and all three times.
    pub streams_each: usize,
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
            is_embedded: false,
            nice: 10,
            quotas: HashMap::new(),
            keep_guest_games: None,
            search_budget: herald_domain::par::TURNS_IN_A_MINUTE,
            // A whole hall follows its passes and its tables from one address.
            streams_each: 5_000,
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
    pub(crate) streams: Arc<Streams>,
    pub(crate) signer: Signer,
    pub(crate) hasher: Hasher,
    pub(crate) limiter: Limiter,
    pub(crate) metrics: Metrics,
    pub(crate) webhooks: WebhookSender,
    pub(crate) lanes: Lanes,
    /// The bytes of large requests that are in hand, and of slow requests' answers that are not read yet.
    pub(crate) bodies: Budget,
    pub(crate) answers: Budget,
    pub(crate) open_streams: Budget,
    parts: Mutex<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>,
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
        let database = Database::open(database_url, settings.pool_size, settings.is_embedded).await?;
        let key = store::settings::signing_key(&mut *database.connection().await?, &rand::random::<[u8; 32]>()).await?;

        let chance = settings.seed.map_or_else(|| ChaCha20Rng::from_rng(&mut rand::rng()), ChaCha20Rng::seed_from_u64);
        let each = settings.streams_each;
        Ok(Self(Arc::new(Shared {
            webhooks: WebhookSender::new(settings.allow_private_webhooks),
            streams: Streams::new(database, settings.clock.clone()),
            limiter: Limiter::new(settings.clock.clone()),
            metrics: Metrics::default(),
            instance: Uuid::new_v4(),
            signer: Signer::new(&key)?,
            hasher: Hasher::new(cores().div_ceil(2), settings.nice),
            parts: Mutex::default(),
            chance: Mutex::new(chance),
            lanes: Lanes::new(cores(), settings.nice),
            bodies: Budget::new(BYTES),
            answers: Budget::new(BYTES),
            open_streams: Budget::new(Limits { each, guests: 2 * each, all: 3 * each }),
            stopping: watch::Sender::new(false),
            settings,
        })))
    }

    pub(crate) fn now(&self) -> Time {
        self.settings.clock.now()
    }

    /// See [`Clock::steady`].
    pub(crate) fn steady(&self) -> Instant {
        self.settings.clock.steady()
    }

    /// A generator for one command's shuffles and lots.
    pub(crate) fn rng(&self) -> ChaCha20Rng {
        ChaCha20Rng::from_rng(&mut *lock(&self.chance))
    }

    /// A connection for reading. Hold only one at a time: waiting for a second can starve the pool.
    pub(crate) async fn connection(&self) -> Result<Pooled> {
        self.streams.database.connection().await
    }

    /// What a service keeps in memory for this instance. It is found by its type, so nothing here names a service.
    pub(crate) fn part<T: Default + Send + Sync + 'static>(&self) -> Arc<T> {
        let part = Arc::clone(lock(&self.parts).entry(TypeId::of::<T>()).or_insert_with(|| Arc::new(T::default())));
        part.downcast().unwrap_or_default()
    }

    /// See [`Streams::transact`].
    pub(crate) async fn transact<T>(&self, work: impl AsyncFnMut(&mut Tx) -> Result<T>) -> Result<T> {
        self.streams.transact(None, work).await
    }

    /// See [`Streams::snapshot`].
    pub(crate) async fn snapshot<T>(&self, work: impl AsyncFnMut(&mut Connection) -> Result<T>) -> Result<T> {
        self.streams.snapshot(work).await
    }

    /// See [`Streams::once`].
    pub(crate) async fn once<T: Serialize>(
        &self,
        once: &Once,
        work: impl AsyncFnMut(&mut Tx) -> Result<T>,
    ) -> Result<Done<T>> {
        self.streams.once(once, None, work).await
    }

    /// See [`Streams::once_then`].
    pub(crate) async fn once_then<K: Serialize + DeserializeOwned, T>(
        &self,
        once: &Once,
        work: impl AsyncFnMut(&mut Tx) -> Result<K>,
        finish: impl AsyncFnMut(&mut Tx, K) -> Result<T>,
    ) -> Result<T> {
        self.streams.once_then(once, None, work, finish).await
    }

    /// Runs heavy work at low priority. It is for routes of a slow class.
    pub(crate) async fn compute<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        self.lanes.slow.run(work).await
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
