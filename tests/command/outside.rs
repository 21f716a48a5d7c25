//! An outside PostgreSQL: libpq's settings, held to what `psql` does with them, and the databases that will not do.

use std::{
    fs::{self, File, Permissions},
    net::{TcpListener, TcpStream},
    os::unix::{
        fs::{MetadataExt, PermissionsExt, chown},
        process::CommandExt,
    },
    path::{Path, PathBuf},
    process::{Child, Command},
};

use herald::testing::Cluster;
use rustix::process::{Pid, Signal, kill_process};

use super::DataDir;
use crate::support::{Database, Process, eventually, fails, herald, succeeds};

/// Each user is named for how it is let in.
const USERS: &str = "local all all trust
hostssl all tls 127.0.0.1/32 trust
hostnossl all plain 127.0.0.1/32 trust
hostssl all cert 127.0.0.1/32 cert
host all scram 127.0.0.1/32 scram-sha-256
";

/// A server that the test started, and stops.
struct Daemon(Child);

impl Daemon {
    /// Runs it as the owner of the cluster, since neither PostgreSQL nor PgBouncer runs as root.
    async fn start(command: &mut Command, data: &DataDir, is_ready: impl Fn() -> bool) -> Self {
        let (owner, log) = (data.path().metadata().unwrap(), data.0.path().join("log"));
        command.env("LC_ALL", "C").uid(owner.uid()).gid(owner.gid()).current_dir(data.path());
        let mut daemon = Self(command.stderr(File::create(&log).unwrap()).spawn().unwrap());
        eventually("a server to start", async || {
            assert!(daemon.0.try_wait().unwrap().is_none(), "{}", fs::read_to_string(&log).unwrap());
            is_ready().then_some(())
        })
        .await;
        daemon
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = kill_process(Pid::from_child(&self.0), Signal::INT);
        let _ = self.0.wait();
    }
}

struct Outside {
    data: DataDir,
    programs: PathBuf,
    port: u16,
}

impl Outside {
    async fn new() -> Self {
        let data = DataDir::new();
        let cluster = Cluster::start(&data.path()).await.unwrap().unwrap();
        let database = Database::at(&cluster.url());
        for user in ["tls", "plain", "cert", "scram"] {
            database.execute(&format!("CREATE USER {user} SUPERUSER PASSWORD 'p:ss'")).await;
        }
        succeeds(herald().args(["account", "create", "first", "--database-url", &database.url]));
        let programs = database.programs().await;
        cluster.stop().await;
        fs::write(data.path().join("postgres/pg_hba.conf"), USERS).unwrap();
        Self { data, programs, port: free_port() }
    }

    /// With one of the certificates in its folder, or without TLS.
    async fn start(&self, certificate: &str) -> Daemon {
        let (folder, mut command) = (self.data.path(), Command::new(self.programs.join("postgres")));
        command.args(["-D", "postgres", "-h", "127.0.0.1", "-p", &self.port.to_string(), "-k"]).arg(&folder);
        if certificate != "none" {
            command.args(["--ssl=on", "--ssl_key_file=../server.key", "--ssl_ca_file=../root.crt"]);
            command.arg(format!("--ssl_cert_file=../{certificate}.crt"));
        }
        let status = folder.join("postgres/postmaster.pid");
        Daemon::start(&mut command, &self.data, || fs::read_to_string(&status).is_ok_and(|it| it.contains("ready")))
            .await
    }
}

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

fn cases(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/cases/connections").join(name)
}

/// Reads `this from 17 else that`, by PostgreSQL's version.
fn at(version: u32, outcome: &str) -> &str {
    let Some((new, rest)) = outcome.split_once(" from ") else { return outcome };
    let (since, old) = rest.split_once(" else ").unwrap();
    if version >= since.parse().unwrap() { new } else { old }
}

#[tokio::test]
async fn the_settings_mean_what_they_mean_to_psql() {
    let outside = Outside::new().await;
    let (folder, port) = (outside.data.path(), outside.port.to_string());
    succeeds(Command::new(cases("make-files")).arg(&port).current_dir(&folder));
    chown(folder.join("server.key"), Some(folder.metadata().unwrap().uid()), None).unwrap();
    let version: u32 = fs::read_to_string(folder.join("postgres/PG_VERSION")).unwrap().trim().parse().unwrap();

    let (table, mut server, mut wrong) = (fs::read_to_string(cases("table.txt")).unwrap(), None, Vec::new());
    for line in table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(certificate) = line.strip_prefix("server ") {
            drop(server.take());
            server = Some(outside.start(certificate).await);
            continue;
        }
        let line = line.replace("PORT_", &port).replace("FOLDER", folder.to_str().unwrap());
        let columns: Vec<_> = line.split('|').map(str::trim).collect();
        let (variables, url, expected, of_psql) =
            (columns[0], columns[1], at(version, columns[2]), at(version, columns[3]));
        let run = |command: &mut Command| {
            command.envs([("HOME", "."), ("PGHOST", "localhost"), ("PGPORT", &port), ("PGDATABASE", "postgres")]);
            command.envs(variables.split_whitespace().map(|pair| pair.split_once('=').unwrap()));
            let output = command.current_dir(&folder).output().unwrap();
            (output.status.success(), String::from_utf8(output.stderr).unwrap())
        };
        let (works, said) = run(herald().args(["check", "--database-url", url]));
        if works != (expected == "works") || !works && !said.contains(expected) {
            wrong.push(format!("{line}\n  Herald: {works} {said}"));
        }
        let (works, said) = run(Command::new(outside.programs.join("psql")).env_clear().args(["-Xwc", "", url]));
        if works != (of_psql == "works") {
            wrong.push(format!("{line}\n  psql: {works} {said}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_embedded_cluster_heeds_no_variable_that_is_meant_for_another_server() {
    let data = DataDir::new();
    let variables = [("PGPORT", "1"), ("PGSERVICE", "none"), ("PGCHANNELBINDING", "require"), ("PGOPTIONS", "-x")];
    succeeds(herald().envs(variables).args(["account", "create", "first"]).args(data.args()));
}

#[tokio::test]
async fn pgbouncer_works_in_session_mode_and_is_refused_in_the_others() {
    let outside = Outside::new().await;
    let (_server, folder) = (outside.start("none").await, outside.data.path());
    let direct = Database::at(&format!("postgresql://plain@127.0.0.1:{}/postgres", outside.port));
    for (mode, in_turn) in [("transaction", 0), ("transaction", 1), ("statement", 0), ("session", 0)] {
        let port = free_port();
        let settings = format!(
            "[databases]\npostgres = host=127.0.0.1 port={} user=plain\n[pgbouncer]\nlisten_addr = 127.0.0.1\n\
             listen_port = {port}\nunix_socket_dir =\nauth_type = any\npool_mode = {mode}\nserver_round_robin = {in_turn}",
            outside.port
        );
        fs::write(folder.join("pgbouncer.ini"), settings).unwrap();
        fs::set_permissions(folder.join("pgbouncer.ini"), Permissions::from_mode(0o644)).unwrap();
        let mut command = Command::new("pgbouncer");
        command.env("PATH", std::env::var("PATH").unwrap() + ":/usr/sbin").arg("pgbouncer.ini");
        let _pooler =
            Daemon::start(&mut command, &outside.data, || TcpStream::connect(("127.0.0.1", port)).is_ok()).await;
        let pooled = Database::at(&format!("postgresql://plain@127.0.0.1:{port}/postgres"));
        // With two sessions in its pool, taking turns could look like having one each.
        tokio::join!(pooled.execute("SELECT pg_sleep(0.1)"), pooled.execute("SELECT pg_sleep(0.1)"));

        if mode == "session" {
            let server = Process::serve(["--database-url", &pooled.url]);
            server.nobody().sign_up("owner").await.get("/v1/accounts/me").await.expect(200);
        } else {
            let said = fails(herald().args(["serve", "--listen=127.0.0.1:0", "--database-url", &pooled.url]));
            assert!(said.contains("set pool_mode = session"), "{mode}: {said}");
            assert_eq!(direct.count("pg_locks WHERE locktype = 'advisory'").await, 0);
        }
    }
}

#[tokio::test]
async fn a_database_in_latin1_is_refused_before_anything_is_made_in_it() {
    let database = Database::from_template("template0 ENCODING LATIN1").await;
    let said = fails(herald().args(["serve", "--listen=127.0.0.1:0", "--database-url", &database.url]));
    assert!(said.contains("encoding is LATIN1"), "{said}");
    assert_eq!(database.count("pg_tables WHERE schemaname = 'public'").await, 0);

    let server = Process::serve(["--database-url", &Database::from_template("template0 ENCODING SQL_ASCII").await.url]);
    let (owner, new) = (server.nobody().sign_up("owner").await, serde_json::json!({"name": "궁정 대회"}));
    owner.post("/v1/tournaments", new).await.expect(201);
    assert_eq!(owner.get("/v1/tournaments").await.expect(200)["items"][0]["name"], "궁정 대회");
}

#[tokio::test]
async fn the_databases_own_timeouts_end_no_backup_restore_or_migration() {
    let (source, copy, data) = (Database::new().await, Database::empty().await, DataDir::new());
    let file = data.0.path().join("backup.zip");
    let blocker = source.connect().await;
    blocker.batch_execute("BEGIN; LOCK events").await.unwrap();
    let timeouts =
        ["statement_timeout", "lock_timeout", "idle_in_transaction_session_timeout"].map(|it| format!("-c {it}=300"));
    let command = |name, database: &Database| {
        let mut command = herald();
        command.env("PGOPTIONS", timeouts.join(" ")).env("DATABASE_URL", &database.url).arg(name).arg(&file);
        command
    };
    let outlasts = async |mut command: Command, database: &Database, blocker: tokio_postgres::Client| {
        let running = tokio::task::spawn_blocking(move || succeeds(&mut command));
        let waits = "pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'
            AND query_start < now() - interval '0.6 s'";
        eventually("it to wait", async || (running.is_finished() || database.count(waits).await == 1).then_some(()))
            .await;
        drop(blocker);
        running.await.unwrap();
    };
    outlasts(command("backup", &source), &source, blocker).await;
    let blocker = copy.connect().await;
    blocker.batch_execute("BEGIN; CREATE TABLE events ()").await.unwrap();
    outlasts(command("restore", &copy), &copy, blocker).await;
}
