//! Finds the server among a URL's hosts, and opens connections to it. The settings are libpq's.

mod conninfo;
mod environment;
mod hosts;
mod link;
mod tls;
mod verifier;

use std::{net::IpAddr, sync::Mutex, time::Duration};

use anyhow::{Context, anyhow, ensure};
use diesel::connection::InstrumentationEvent;
use diesel_async::{AsyncConnection, SimpleAsyncConnection};
use tokio::{
    net::lookup_host,
    sync::watch,
    time::{error::Elapsed, timeout},
};
use tokio_postgres::{config::SslMode, error::SqlState};

use self::{conninfo::Conninfo, hosts::Host, tls::Tls};
pub use self::{environment::with_environment, link::Link};
use crate::sync::lock;

pub type Connection = diesel_async::AsyncPgConnection;

/// A request that is dropped leaves its transaction open, and no lock may outlive it for long. The commands count on
/// seeing what was committed while they waited for a lock.
const SESSION: &str = "SET lock_timeout = '10s'; SET statement_timeout = '60s';
    SET idle_in_transaction_session_timeout = '60s'; SET default_transaction_isolation = 'read committed'";
/// By then a server that runs would have reported its `statement_timeout`.
const STATEMENT_SECONDS: u32 = 65;
/// No timeout of the server's ends a commit that waits for a synchronous replica.
const COMMIT_SECONDS: u32 = 13;

const STATE: &str = "SELECT CASE WHEN pg_is_in_recovery() THEN 'standby'
    WHEN current_setting('transaction_read_only')::boolean THEN 'read-only' ELSE 'writable' END";

pub struct Target {
    hosts: Vec<Host>,
    tls: Tls,
    /// What the server may answer to `STATE`.
    states: &'static [&'static str],
    current: Mutex<Current>,
    cut: watch::Sender<()>,
}

/// What answered last, and is tried first.
#[derive(Clone, Default)]
struct Current {
    host: usize,
    address: Option<IpAddr>,
    history: Option<History>,
}

/// A promotion begins a higher timeline of the same cluster, which tells an old primary from the new.
#[derive(Clone)]
struct History {
    cluster: String,
    timeline: u32,
}

/// Why no host would do.
#[derive(Debug, thiserror::Error)]
#[error("cannot reach PostgreSQL: {}", reasons.join("; "))]
pub struct Unreachable {
    reasons: Vec<String>,
    /// Some host neither answered nor refused.
    pub timed_out: bool,
}

impl Target {
    /// Takes only a host that can be written to.
    pub fn writable(url: &str) -> anyhow::Result<Self> {
        let target = Self::readable(url)?;
        let only_backups =
            "target_session_attrs asks for a server that takes no writes, which will do only for a backup";
        ensure!(target.states.contains(&"writable"), only_backups);
        Ok(Self { states: &["writable"], ..target })
    }

    /// Takes the first host that `target_session_attrs` allows.
    pub fn readable(url: &str) -> anyhow::Result<Self> {
        let info = Conninfo::parse(url).context("cannot read DATABASE_URL")?;
        let wanted = ["any", "read-write", "read-only", "primary", "standby", "prefer-standby"];
        let states: &[_] = match info.choice("target_session_attrs", &wanted)? {
            "read-write" => &["writable"],
            "read-only" => &["read-only", "standby"],
            "primary" => &["writable", "read-only"],
            "standby" => &["standby"],
            _ => &["writable", "read-only", "standby"],
        };
        let hosts = hosts::hosts(&info)?;
        let tls = Tls::new(&info, !hosts.iter().all(Host::is_socket))?;
        Ok(Self { hosts, tls, states, current: Mutex::default(), cut: watch::Sender::new(()) })
    }

    /// A connection for requests, on which nothing is waited for without end.
    pub async fn connect(&self) -> anyhow::Result<Connection> {
        let Link { client, countdown, .. } = self.link().await?;
        countdown.start(COMMIT_SECONDS);
        let mut connection = Connection::try_from(client).await?;
        connection.batch_execute(SESSION).await?;
        countdown.stop();
        let mut is_committing = false;
        connection.set_instrumentation(move |event: InstrumentationEvent<'_>| match event {
            InstrumentationEvent::CommitTransaction { .. } => is_committing = true,
            InstrumentationEvent::StartQuery { .. } => {
                countdown.start(if std::mem::take(&mut is_committing) { COMMIT_SECONDS } else { STATEMENT_SECONDS });
            }
            InstrumentationEvent::FinishQuery { .. } => countdown.stop(),
            _ => {}
        });
        Ok(connection)
    }

    /// A connection of the driver's own, with the server's settings.
    pub async fn link(&self) -> Result<Link, Unreachable> {
        let (current, mut failure) =
            (lock(&self.current).clone(), Unreachable { reasons: Vec::new(), timed_out: false });
        let mut hosts: Vec<_> = self.hosts.iter().enumerate().collect();
        hosts.sort_by_key(|(index, _)| *index != current.host);
        for (index, host) in hosts {
            let mut note = |error: anyhow::Error| {
                let is_timeout = error.chain().any(|cause| {
                    let kind = cause.downcast_ref::<std::io::Error>().map(std::io::Error::kind);
                    cause.is::<Elapsed>() || kind == Some(std::io::ErrorKind::TimedOut)
                });
                failure.timed_out |= is_timeout;
                let cause = if is_timeout { anyhow!("no answer within connect_timeout") } else { error };
                failure.reasons.push(format!("{} port {}: {cause:#}", host.name, host.port));
            };
            let mut addresses = in_time(host, addresses(host)).await.map_err(&mut note).unwrap_or_default();
            addresses.sort_by_key(|address| *address != current.address);
            for address in addresses {
                match in_time(host, self.move_to(current.host, index, address)).await {
                    Ok(link) => return Ok(link),
                    Err(error) => note(error),
                }
            }
        }
        failure.reasons.dedup();
        Err(failure)
    }

    /// Whether the server is still one that `link` would take.
    pub async fn still_takes(&self, link: &Link) -> Result<bool, tokio_postgres::Error> {
        Ok(self.states.contains(&&*link.ask(STATE).await?))
    }

    /// Ends every connection that is open.
    pub fn cut_all(&self) {
        self.cut.send_replace(());
    }

    /// Opens a connection, and makes its host the current one. `from` was that when the search began.
    async fn move_to(&self, from: usize, index: usize, address: Option<IpAddr>) -> anyhow::Result<Link> {
        let host = &self.hosts[index];
        let link = self.open(host, address).await?;
        let history = if self.hosts.len() > 1 { history(&link).await } else { None };
        {
            let mut current = lock(&self.current);
            ensure!(current.host == from || current.host == index, "another host has answered meanwhile");
            if let (Some(own), Some(known)) = (&history, &current.history) {
                ensure!(own.cluster != known.cluster || own.timeline >= known.timeline, "a promotion has replaced it");
            }
            let history = history.or_else(|| current.history.clone());
            if std::mem::replace(&mut *current, Current { host: index, address, history }).host == index {
                return Ok(link);
            }
        }
        // An instance must never write to two servers at once.
        tracing::info!(host = host.name, port = host.port, "using another of the database's hosts");
        self.cut_all();
        self.open(host, address).await
    }

    async fn open(&self, host: &Host, address: Option<IpAddr>) -> anyhow::Result<Link> {
        let (mut config, tls) = (host.config.clone(), &self.tls);
        match address {
            Some(address) => config.hostaddr(address).ssl_mode(tls.mode).ssl_negotiation(tls.negotiation),
            None => config.ssl_mode(SslMode::Disable),
        };
        let opened = match config.connect(tls.connector.clone()).await {
            // `pg_hba.conf` may let this user in only without TLS.
            Err(error)
                if config.get_ssl_mode() == SslMode::Prefer
                    && error.code() == Some(&SqlState::INVALID_AUTHORIZATION_SPECIFICATION) =>
            {
                config.ssl_mode(SslMode::Disable).connect(tls.connector.clone()).await.map_err(|_| error)?
            }
            opened => opened?,
        };
        let link = Link::drive(opened, self.cut.subscribe());
        // If the caller gives up meanwhile, this ends the connection.
        link.countdown.start(STATEMENT_SECONDS);
        let state = link.ask(STATE).await?;
        link.countdown.stop();
        ensure!(self.states.contains(&&*state), "it is {state}, and not {}", self.states.join(" or "));
        Ok(link)
    }
}

/// None for a replica, and where a provider hides the write-ahead log.
async fn history(link: &Link) -> Option<History> {
    let query = "SELECT left(pg_walfile_name(pg_current_wal_lsn()), 8) || system_identifier FROM pg_control_system()";
    link.countdown.start(STATEMENT_SECONDS);
    let answer = link.ask(query).await;
    link.countdown.stop();
    let (timeline, cluster) = answer.as_ref().ok()?.split_at_checked(8)?;
    Some(History { cluster: cluster.into(), timeline: u32::from_str_radix(timeline, 16).ok()? })
}

/// A socket has none.
async fn addresses(host: &Host) -> anyhow::Result<Vec<Option<IpAddr>>> {
    if host.is_socket() || host.address.is_some() {
        return Ok(vec![host.address]);
    }
    Ok(lookup_host((&*host.name, host.port)).await?.map(|found| Some(found.ip())).collect())
}

/// The driver's own timeout ends with TCP's handshake, which the kernel completes even for a frozen server.
async fn in_time<T>(host: &Host, work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    timeout(host.config.get_connect_timeout().copied().unwrap_or(Duration::MAX), work).await?
}
