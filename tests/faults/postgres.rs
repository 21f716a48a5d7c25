//! A PostgreSQL that belongs to one test, which may crash, freeze or replicate it.

use std::{
    fs,
    os::unix::{fs::MetadataExt, process::CommandExt},
    path::PathBuf,
    process::Command,
};

use herald::testing::Cluster;
use rustix::process::{Pid, Signal, kill_process};
use tokio::task::spawn_blocking;

use super::proxy::{Proxy, Upstream};
use crate::support::{Database, eventually, scratch_folder, succeeds};

pub struct Postgres {
    cluster: Option<Cluster>,
    /// Herald connects through this, so that the address outlives a crash.
    pub proxy: Proxy,
    folder: tempfile::TempDir,
}

/// Processes that are stopped until this is dropped.
pub struct Frozen(Vec<Pid>);

impl Drop for Frozen {
    fn drop(&mut self) {
        self.0.iter().for_each(|&pid| _ = kill_process(pid, Signal::CONT));
    }
}

impl Postgres {
    pub async fn new() -> Self {
        let mut postgres = Self { cluster: None, proxy: Proxy::start().await, folder: scratch_folder() };
        postgres.start().await;
        postgres
    }

    /// A primary, and a replica for which each of its commits waits.
    pub async fn pair() -> [Self; 2] {
        let primary = Self::new().await;
        for setting in ["synchronous_standby_names = '*'", "wal_keep_size = 256", "wal_retrieve_retry_interval = 100"] {
            primary.database().execute(&format!("ALTER SYSTEM SET {setting}")).await;
        }
        primary.database().execute("SELECT pg_reload_conf()").await;
        let mut replica = Self { cluster: None, proxy: Proxy::start().await, folder: scratch_folder() };
        replica.follow(&primary).await;
        [primary, replica]
    }

    pub fn url(&self) -> String {
        Self::url_of([self])
    }

    pub fn url_of<'a>(hosts: impl IntoIterator<Item = &'a Self>) -> String {
        let hosts: Vec<_> = hosts.into_iter().map(|host| host.proxy.address.to_string()).collect();
        format!("postgresql://herald@{}/postgres?sslmode=disable", hosts.join(","))
    }

    /// The database, reached past the proxy.
    pub fn database(&self) -> Database {
        Database::at(&self.cluster.as_ref().unwrap().url())
    }

    pub async fn start(&mut self) {
        // It refuses until the last process from before the crash is gone.
        let start = async || Cluster::start(&self.data()).await.inspect_err(|error| eprintln!("{error:#}")).ok()?;
        let cluster = eventually("PostgreSQL to start", start).await;
        let url = url::Url::parse(&cluster.url()).unwrap();
        let sockets = url.query_pairs().find(|(name, _)| name == "host").unwrap().1;
        self.proxy.point_at(Some(Upstream::Unix(format!("{sockets}/.s.PGSQL.5432"))));
        self.cluster = Some(cluster);
    }

    /// Gives up its own data, and starts as a replica of `primary`. It must be stopped.
    pub async fn follow(&mut self, primary: &Self) {
        let owner = primary.data().metadata().unwrap();
        let _ = fs::remove_dir_all(self.data());
        fs::create_dir(self.data()).unwrap();
        std::os::unix::fs::chown(self.data(), Some(owner.uid()), Some(owner.gid())).unwrap();
        let mut copy = Command::new(primary.database().programs().await.join("pg_basebackup"));
        copy.env_clear().uid(owner.uid()).gid(owner.gid()).current_dir(self.data());
        copy.args(["--pgdata=postgres", "--write-recovery-conf", "--checkpoint=fast", "--no-sync", "--no-manifest"]);
        copy.args(["--dbname", &primary.url()]);
        spawn_blocking(move || succeeds(&mut copy)).await.unwrap();
        self.start().await;
        let is_followed = async || primary.database().count("pg_stat_replication WHERE sync_state = 'sync'").await == 1;
        eventually("the replica to catch up", async || is_followed().await.then_some(())).await;
    }

    pub async fn promote(&self) {
        self.database().execute("SELECT pg_promote()").await;
    }

    /// `SIGSTOP` for the postmaster and all its children.
    pub fn freeze(&self) -> Frozen {
        let pid_file = fs::read_to_string(self.data().join("postgres/postmaster.pid")).unwrap();
        let postmaster = Pid::from_raw(pid_file.lines().next().unwrap().parse().unwrap()).unwrap();
        // While it is stopped it reaps no child, so no id that is found here can pass to another process.
        kill_process(postmaster, Signal::STOP).unwrap();
        let children = children(postmaster).into_iter().filter(|&pid| kill_process(pid, Signal::STOP).is_ok());
        Frozen(children.chain([postmaster]).collect())
    }

    /// `kill -9` for the postmaster and all its children.
    pub async fn crash(&mut self) {
        for pid in self.freeze().0.drain(..) {
            let _ = kill_process(pid, Signal::KILL);
        }
        self.stop().await;
    }

    pub async fn stop(&mut self) {
        self.proxy.point_at(None);
        self.cluster.take().unwrap().stop().await;
    }

    fn data(&self) -> PathBuf {
        self.folder.path().join("data")
    }
}

fn children(parent: Pid) -> Vec<Pid> {
    let found = succeeds(Command::new("pgrep").args(["-P", &parent.as_raw_nonzero().to_string()]));
    found.lines().filter_map(|line| Pid::from_raw(line.parse().ok()?)).collect()
}
