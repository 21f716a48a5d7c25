//! The private PostgreSQL cluster that Herald runs when it is given no `DATABASE_URL`.

mod folder;
mod postmaster;
mod programs;
mod user;

use std::{
    fs::File,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::Context;
use tokio::time::sleep;

pub use self::folder::default_data_dir;
use self::{folder::Folder, postmaster::Postmaster, programs::Programs};

/// A cluster that this process has started. Call `stop` to shut it down cleanly.
pub struct Cluster {
    folder: Folder,
    programs: Programs,
    postmaster: Postmaster,
    sockets: tempfile::TempDir,
    /// Keeps other Heralds out until this process ends, however it ends.
    _lock: File,
}

impl Cluster {
    /// Starts the cluster in `data_dir`, making it first if need be. `None` if another Herald is running it.
    pub async fn start(data_dir: &Path) -> anyhow::Result<Option<Self>> {
        let folder = Folder::open(data_dir)?;
        let Some(lock) = folder.lock()? else { return Ok(None) };
        let programs = Programs::find(folder.major_version()?, &folder.cluster())?;
        folder.initialize(&programs)?;
        postmaster::stop_orphan(&folder.cluster()).await?;
        let sockets = folder.socket_folder()?;
        let postmaster = Postmaster::start(&folder, &programs, sockets.path()).await?;
        Ok(Some(Self { folder, programs, postmaster, sockets, _lock: lock }))
    }

    pub fn url(&self) -> String {
        url(self.sockets.path())
    }

    /// Restarts PostgreSQL whenever it dies, without end.
    pub async fn supervise(&mut self) {
        loop {
            self.postmaster.exited().await;
            tracing::error!("PostgreSQL has stopped; starting it again");
            match Postmaster::start(&self.folder, &self.programs, self.sockets.path()).await {
                Ok(postmaster) => self.postmaster = postmaster,
                Err(error) => {
                    tracing::error!("{error:#}");
                    sleep(Duration::from_secs(1)).await;
                }
            }
        }
    }

    pub async fn stop(mut self) {
        self.postmaster.stop().await;
    }
}

pub fn exists(data_dir: &Path) -> bool {
    data_dir.join(folder::CLUSTER).exists()
}

/// The URL of the cluster that another Herald is running in `data_dir`.
pub fn running_url(data_dir: &Path) -> anyhow::Result<String> {
    let sockets: Option<PathBuf> =
        postmaster::Status::read(&data_dir.join(folder::CLUSTER)).and_then(|status| status.sockets);
    let sockets =
        sockets.with_context(|| format!("the Herald in {} is still starting; try again", data_dir.display()))?;
    Ok(url(&sockets))
}

fn url(sockets: &Path) -> String {
    let host: String = url::form_urlencoded::byte_serialize(sockets.as_os_str().as_encoded_bytes()).collect();
    format!("postgresql:///postgres?user=herald&host={host}")
}
