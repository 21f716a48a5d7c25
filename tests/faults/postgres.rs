//! A PostgreSQL that belongs to one test, which may crash it.

use std::{fs, path::PathBuf};

use herald::testing::Cluster;
use rustix::process::{Pid, Signal, kill_process};

use super::proxy::{Proxy, Upstream};
use crate::support::{Database, eventually, scratch_folder};

pub struct Postgres {
    cluster: Option<Cluster>,
    /// Herald connects through this, so that the address outlives a crash.
    pub proxy: Proxy,
    folder: tempfile::TempDir,
}

impl Postgres {
    pub async fn new() -> Self {
        let mut postgres = Self { cluster: None, proxy: Proxy::start().await, folder: scratch_folder() };
        postgres.start().await;
        postgres
    }

    pub fn url(&self) -> String {
        format!("postgresql://herald@{}/postgres?sslmode=disable", self.proxy.address)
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

    /// `kill -9` for the postmaster and all its children.
    pub async fn crash(&mut self) {
        let pid_file = fs::read_to_string(self.data().join("postgres/postmaster.pid")).unwrap();
        let postmaster = Pid::from_raw(pid_file.lines().next().unwrap().parse().unwrap()).unwrap();
        // While it is stopped it reaps no child, so no id that is found here can pass to another process.
        kill_process(postmaster, Signal::STOP).unwrap();
        for pid in children(postmaster).chain([postmaster]) {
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

/// Without `/proc` none are found, and they exit by themselves on missing their parent.
fn children(parent: Pid) -> impl Iterator<Item = Pid> {
    let line = format!("\nPPid:\t{}\n", parent.as_raw_nonzero());
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(move |process| {
        fs::read_to_string(process.path().join("status")).ok().filter(|status| status.contains(&line))?;
        Pid::from_raw(process.file_name().to_str()?.parse().ok()?)
    })
}
