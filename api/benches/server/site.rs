//! A Herald as an operator would run it: on its own cluster, with every request logged and counted against a limit.

use std::{
    fs::{self, File},
    path::PathBuf,
    process::Command,
    time::Duration,
};

use herald::testing::running_url;

use crate::support::{Client, Process, herald, scratch_folder};

/// The watchdog, the search for due jobs, notices to other instances, and the sweep of what has expired.
const BY_TIMERS: [&str; 6] = [
    "pg_is_in_recovery",
    "SKIP LOCKED",
    "pg_notify",
    "FROM \"idempotency_records\"",
    "FROM \"webhook_deliveries\"",
    "\"sessions\".\"expires_at\" <",
];

/// A statement with its parameters as SQL literals.
pub struct Sent {
    pub sql: String,
    pub values: Vec<String>,
}

pub struct Site {
    pub server: Process,
    folder: tempfile::TempDir,
}

impl Site {
    pub fn start() -> Self {
        Self::within(scratch_folder())
    }

    pub fn within(folder: tempfile::TempDir) -> Self {
        Self::of(herald(), folder)
    }

    pub fn of(mut command: Command, folder: tempfile::TempDir) -> Self {
        command
            .env_remove("HERALD_LOG")
            .env_remove("HERALD_NICE")
            .stderr(File::create(folder.path().join("herald.log")).unwrap());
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

    pub async fn connect(&self) -> tokio_postgres::Client {
        let (client, connection) = tokio_postgres::connect(&self.database_url(), tokio_postgres::NoTls).await.unwrap();
        tokio::spawn(connection);
        client
    }

    /// The statements that PostgreSQL gets during `work`, by its own log, but for those of Herald's timers.
    pub async fn overhear(&self, work: impl Future) -> Vec<Sent> {
        let log = async |what: &str| {
            self.execute(&[&format!("ALTER SYSTEM SET log_statement = '{what}'"), "SELECT pg_reload_conf()"]).await;
            tokio::time::sleep(Duration::from_millis(300)).await;
        };
        let read = || fs::read(self.path("data/postgres.log")).unwrap();
        log("all").await;
        let before = read().len();
        work.await;
        let logged = String::from_utf8_lossy(&read()[before..]).replace("\n\t", " ");
        log("none").await;

        let mut sent = Vec::<Sent>::new();
        for line in logged.lines() {
            if let Some((_, entry)) = line.split_once("LOG:  ") {
                let is_statement = entry.starts_with("execute ") || entry.starts_with("statement: ");
                let sql = entry.split_once(": ").filter(|_| is_statement).map(|(_, sql)| sql.to_owned());
                sent.extend(sql.map(|sql| Sent { sql, values: Vec::new() }));
            } else if let (Some((_, values)), Some(last)) = (line.split_once("arameters: $"), sent.last_mut()) {
                last.values = values.split(", $").filter_map(|value| Some(value.split_once(" = ")?.1.into())).collect();
            }
        }
        sent.retain(|statement| !BY_TIMERS.iter().any(|part| statement.sql.contains(part)));
        sent
    }

    /// Runs each statement in a transaction of its own.
    pub async fn execute(&self, statements: &[&str]) {
        let client = self.connect().await;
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
