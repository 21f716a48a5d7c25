//! The connection pool, and what the database's failures mean to a client.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    thread::{self, ThreadId},
    time::Duration,
};

use diesel::{
    ConnectionError,
    result::{DatabaseErrorKind, Error as DieselError},
};
use diesel_async::{
    RunQueryDsl, SimpleAsyncConnection,
    pooled_connection::{AsyncDieselConnectionManager, ManagerConfig, PoolableConnection, bb8},
};
use tokio::{sync::Notify, time::timeout};

use super::{
    connect::{Connection, Target},
    migrations,
    sql::functions::pg_backend_pid,
    suitability,
    watchdog::Watchdog,
};
use crate::{
    error::{Error, Result, codes},
    sync::lock,
    texts::message,
    workers,
};

const PING_WITHIN: Duration = Duration::from_secs(4);

pub type Pooled = bb8::PooledConnection<'static, Connection>;

/// Each thread has a pool of its own. A connection is driven by the thread that opened it, so sharing one would cost
/// two wake-ups a query, and at shutdown it would die under another thread's request.
pub struct Database {
    pub(super) target: Arc<Target>,
    watchdog: Watchdog,
    pool_size: u32,
    /// Whether PostgreSQL's processes are Herald's own children, whose priority it can lower.
    is_embedded: bool,
    pools: Mutex<HashMap<ThreadId, bb8::Pool<Connection>>>,
    refusals: Arc<Refusals>,
}

/// The pool keeps its failures to connect to itself, and would let each request wait out its whole timeout.
#[derive(Default)]
struct Refusals {
    happened: Notify,
    last: Mutex<String>,
}

impl Database {
    pub async fn open(url: &str, pool_size: u32, is_embedded: bool) -> anyhow::Result<Self> {
        let target = Arc::new(Target::writable(url)?);
        suitability::check(&target).await?;
        migrations::apply(&target).await?;
        let (watchdog, pools, refusals) = Default::default();
        Ok(Self { target, watchdog, pool_size, is_embedded, pools, refusals })
    }

    /// Keeps requests from waiting on a server that does not answer. It runs without end.
    pub async fn watch(&self) {
        self.watchdog.run(&self.target).await;
    }

    pub async fn connection(&self) -> Result<Pooled> {
        let pool = lock(&self.pools).entry(thread::current().id()).or_insert_with(|| self.new_pool()).clone();
        loop {
            if self.watchdog.is_silent() {
                return Err(Error::unavailable("PostgreSQL does not answer"));
            }
            // While some connection lives, the database is only full, and that one will come free.
            let down = async {
                loop {
                    self.refusals.happened.notified().await;
                    if pool.state().connections == 0 {
                        break Error::unavailable(&*lock(&self.refusals.last));
                    }
                }
            };
            let mut connection = tokio::select! {
                biased;
                connection = pool.get_owned() => connection.map_err(Error::unavailable)?,
                error = down => return Err(error),
            };
            if !connection.is_broken() {
                return Ok(connection);
            }
        }
    }

    fn new_pool(&self) -> bb8::Pool<Connection> {
        let (mut config, shared) = (ManagerConfig::default(), (Arc::clone(&self.target), Arc::clone(&self.refusals)));
        let gives_way = self.is_embedded && workers::is_in_background();
        config.custom_setup = Box::new(move |_| {
            let (target, refusals) = shared.clone();
            Box::pin(async move {
                let mut connection = target.connect().await.map_err(|error| {
                    *lock(&refusals.last) = format!("{error:#}");
                    refusals.happened.notify_waiters();
                    ConnectionError::BadConnection(error.to_string())
                })?;
                if gives_way {
                    let process = diesel::select(pg_backend_pid()).get_result::<i32>(&mut connection).await;
                    workers::share_priority_with(process.map_err(ConnectionError::CouldntSetupConfiguration)?);
                }
                Ok(connection)
            })
        });
        bb8::Pool::builder()
            .max_size(self.pool_size)
            .connection_timeout(Duration::from_secs(5))
            // Each request tries for itself, so the first one after an outage is served.
            .retry_connection(false)
            // That test costs a round trip on every request. `connection` skips closed ones without it.
            .test_on_check_out(false)
            .build_unchecked(AsyncDieselConnectionManager::new_with_config("", config))
    }

    /// How many connections are open, and how many of them are idle.
    pub fn connections(&self) -> (u32, u32) {
        let pools = lock(&self.pools);
        let states = pools.values().map(bb8::Pool::state);
        states.fold((0, 0), |(all, idle), state| (all + state.connections, idle + state.idle_connections))
    }

    pub async fn ping(&self) -> Result<()> {
        let ping = async { Ok(self.connection().await?.batch_execute("SELECT").await?) };
        timeout(PING_WITHIN, ping).await.map_err(|_| Error::unavailable("PostgreSQL is slow to answer"))?
    }
}

impl From<DieselError> for Error {
    fn from(error: DieselError) -> Self {
        let DieselError::DatabaseError(kind, information) = &error else { return Self::internal(error) };
        let state = information.sqlstate().map(|state| state.to_string()).unwrap_or_default();
        match (kind, state.as_str()) {
            (_, "40001" | "40P01") => Self::start_again().because(error),
            // What the row refers to, such as the caller's account, was deleted meanwhile.
            (_, "23503") => Self::start_again().because(error),
            // NUL, which `text` and `jsonb` refuse.
            (_, "22021" | "22P05") => Self::new(&codes::INVALID_FIELD, message!("detail.nul")),
            (DatabaseErrorKind::UnableToSendCommand | DatabaseErrorKind::ReadOnlyTransaction, _)
            | (_, "55P03" | "25P03") => Self::unavailable(error),
            // Lost connections, a full disk, a shutdown or timeout, and I/O errors.
            _ if ["08", "53", "57", "58"].iter().any(|class| state.starts_with(class)) => Self::unavailable(error),
            _ => Self::internal(error),
        }
    }
}
