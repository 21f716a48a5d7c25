//! One cluster for the whole test run, and a database for each test, cloned from a migrated one.

use std::{
    path::PathBuf,
    process::{Command, Stdio},
    sync::{
        LazyLock,
        atomic::{AtomicU32, Ordering},
    },
};

use herald::testing::{App, Server, Settings, running_url};

use super::{
    Process,
    process::{isolate, scratch_folder},
};

/// Nothing drops a static, so a shell stops the cluster when the tests' end closes its standard input.
const KEEPER: &str = r#""$0" serve --listen 127.0.0.1:0 --data-dir "$1/data" & exec >&-; trap '' INT
read -r _; kill $!; wait; rm -rf "$1""#;

static CLUSTER: LazyLock<(Process, String)> = LazyLock::new(|| {
    let folder = scratch_folder().keep();
    let mut keeper = Command::new("sh");
    isolate(&mut keeper);
    keeper.args(["-c", KEEPER, env!("CARGO_BIN_EXE_herald")]).arg(&folder).stdin(Stdio::piped());
    let process = Process::spawn(&mut keeper);
    let url = running_url(&folder.join("data")).unwrap();
    let template = Database { name: "template".into(), url: with_name(&url, "template") };
    let prepare = || {
        Server::block_on(async {
            connect(&url).await.batch_execute("CREATE DATABASE template").await.unwrap();
            let app = App::open(&template.url, Settings::default()).await.unwrap();
            // Each database makes a signing key of its own.
            template.execute("DELETE FROM settings").await;
            drop(app);
        });
    };
    std::thread::scope(|scope| scope.spawn(prepare).join().unwrap());
    (process, url)
});

#[derive(Clone)]
pub struct Database {
    name: String,
    pub url: String,
}

impl Database {
    /// A database that is migrated already.
    pub async fn new() -> Self {
        Self::from_template("template").await
    }

    pub async fn empty() -> Self {
        Self::from_template("template0").await
    }

    /// One that is not in the tests' shared cluster.
    pub fn at(url: &str) -> Self {
        Self { name: url.to_owned(), url: url.to_owned() }
    }

    pub async fn from_template(template: &str) -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let name = format!("test_{}", COUNT.fetch_add(1, Ordering::Relaxed));
        let url = &CLUSTER.1;
        connect(url).await.batch_execute(&format!("CREATE DATABASE {name} TEMPLATE {template}")).await.unwrap();
        Self { url: with_name(url, &name), name }
    }

    pub async fn connect(&self) -> tokio_postgres::Client {
        connect(&self.url).await
    }

    pub async fn execute(&self, sql: &str) {
        self.connect().await.batch_execute(sql).await.unwrap_or_else(|error| panic!("{}: {sql}: {error:?}", self.name));
    }

    /// `rows` is what follows `FROM`, such as `events WHERE sequence > 3`.
    pub async fn count(&self, rows: &str) -> i64 {
        self.connect().await.query_one(&format!("SELECT count(*) FROM {rows}"), &[]).await.unwrap().get(0)
    }

    /// The folder of its server's programs.
    pub async fn programs(&self) -> PathBuf {
        let row = self.connect().await.query_one("SELECT setting FROM pg_config WHERE name = 'BINDIR'", &[]).await;
        row.unwrap().get::<_, String>(0).into()
    }

    pub async fn waiting_for_locks(&self) -> i64 {
        self.count("pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'").await
    }
}

fn with_name(url: &str, name: &str) -> String {
    url.replacen("/postgres?", &format!("/{name}?"), 1)
}

async fn connect(url: &str) -> tokio_postgres::Client {
    let (client, connection) = tokio_postgres::connect(url, tokio_postgres::NoTls).await.unwrap();
    tokio::spawn(connection);
    client
}
