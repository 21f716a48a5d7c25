//! Which database a command uses.

use std::path::PathBuf;

use crate::{
    app::{App, Settings},
    cluster::{self, Cluster},
    store::with_environment,
};

#[derive(clap::Args)]
#[group(id = "database")]
pub struct Args {
    /// Where Herald keeps its own PostgreSQL cluster [default: ~/.local/share/herald, or /var/lib/herald for root]
    #[arg(long, env = "HERALD_DATA_DIR", value_name = "DIR", global = true)]
    data_dir: Option<PathBuf>,
    /// Use this PostgreSQL database, and no data folder
    #[arg(long, env = "DATABASE_URL", value_name = "URL", hide_env_values = true, global = true)]
    database_url: Option<String>,
}

pub enum Source {
    Outside(String),
    Started(Box<Cluster>),
    /// Another Herald is running the cluster in this folder.
    Taken(PathBuf),
}

impl Args {
    pub async fn source(&self) -> anyhow::Result<Source> {
        if let Some(url) = self.outside() {
            return Ok(Source::Outside(with_environment(url)?));
        }
        let folder = self.folder()?;
        Ok(Cluster::start(&folder).await?.map_or(Source::Taken(folder), |cluster| Source::Started(Box::new(cluster))))
    }

    /// Keeps a mistyped folder from being made into a new, empty cluster and reported sound.
    pub fn require_existing(&self) -> anyhow::Result<()> {
        if self.outside().is_none() {
            let folder = self.folder()?;
            anyhow::ensure!(cluster::exists(&folder), "there is no Herald data in {}", folder.display());
        }
        Ok(())
    }

    fn outside(&self) -> Option<&str> {
        self.database_url.as_deref().filter(|url| !url.is_empty())
    }

    fn folder(&self) -> anyhow::Result<PathBuf> {
        self.data_dir.clone().map_or_else(cluster::default_data_dir, Ok)
    }

    /// Runs `work` beside a running Herald if there is one, or else with the cluster started just for it.
    pub async fn with_app<T>(&self, work: impl AsyncFnOnce(&App) -> anyhow::Result<T>) -> anyhow::Result<T> {
        let source = self.source().await?;
        let outcome = async { work(&App::open(&source.url()?, Settings::default()).await?).await }.await;
        source.close().await;
        outcome
    }
}

impl Source {
    pub fn url(&self) -> anyhow::Result<String> {
        match self {
            Self::Outside(url) => Ok(url.clone()),
            Self::Started(cluster) => Ok(cluster.url()),
            Self::Taken(folder) => cluster::running_url(folder),
        }
    }

    /// Keeps a cluster that this process started alive. It never returns.
    pub async fn supervise(&mut self) {
        match self {
            Self::Started(cluster) => cluster.supervise().await,
            Self::Outside(_) | Self::Taken(_) => std::future::pending().await,
        }
    }

    pub async fn close(self) {
        if let Self::Started(cluster) = self {
            cluster.stop().await;
        }
    }
}
