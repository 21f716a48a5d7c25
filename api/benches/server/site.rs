//! A Herald as an operator would run it: on its own cluster, with every request logged and counted against a limit.

use std::{
    fs::{self, File},
    path::PathBuf,
};

use herald::testing::running_url;

use crate::support::{Client, Process, herald, scratch_folder};

pub struct Site {
    pub server: Process,
    folder: tempfile::TempDir,
}

impl Site {
    pub fn start() -> Self {
        Self::within(scratch_folder())
    }

    pub fn within(folder: tempfile::TempDir) -> Self {
        let mut command = herald();
        command.env_remove("HERALD_LOG").stderr(File::create(folder.path().join("herald.log")).unwrap());
        command.args(["serve", "--listen", "127.0.0.1:0", "--rate-limit", "1000000", "--data-dir"]);
        Self { server: Process::spawn(command.arg(folder.path().join("data"))), folder }
    }

    /// Gives the folder back, to start again within it.
    pub fn stop(mut self) -> tempfile::TempDir {
        self.server.stop();
        self.folder
    }

    pub fn url(&self) -> &str {
        &self.server.url
    }

    pub async fn user(&self, username: &str) -> Client {
        self.server.nobody().sign_up(username).await
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn database_url(&self) -> String {
        running_url(&self.path("data")).unwrap()
    }

    /// Runs each statement in a transaction of its own.
    pub async fn execute(&self, statements: &[&str]) {
        let (client, connection) = tokio_postgres::connect(&self.database_url(), tokio_postgres::NoTls).await.unwrap();
        tokio::spawn(connection);
        for statement in statements {
            client.batch_execute(statement).await.unwrap();
        }
    }

    /// What Herald has resident (`VmRSS`), or the most that it has had (`VmHWM`). Only Linux tells.
    pub fn megabytes(&self, field: &str) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.server.id())).unwrap_or_default();
        let kibibytes = status.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().nth(1));
        kibibytes.map_or(f64::NAN, |kibibytes| kibibytes.parse::<f64>().unwrap() * 1024.0 / 1e6)
    }
}
