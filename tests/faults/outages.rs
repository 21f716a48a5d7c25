//! A database that is down or full, and a client that goes away.

use std::{fs, io::Write, path::Path, process::Command};

use herald::testing::{Settings, running_url};
use serde_json::{Value, json};
use tokio::{io::AsyncWriteExt, net::TcpStream};

use super::postgres::Postgres;
use crate::support::{
    Client, Database, Process, Reply, TestApp, eventually, fails, herald, scratch_folder, succeeds, text,
};

pub async fn create(owner: &Client, key: &str) -> Reply {
    owner.header("idempotency-key", key).post("/v1/tournaments", json!({"name": key, "entrants": ["Bo"]})).await
}

#[track_caller]
pub fn assert_unavailable(reply: &Reply) {
    reply.problem(503, "unavailable");
    assert_eq!(reply.header("retry-after"), "1");
}

pub async fn once_it_is_back(owner: &Client, key: &str) -> Value {
    let answered = async || Some(create(owner, key).await).filter(|reply| reply.status != 503);
    eventually("Herald to recover", answered).await.expect(201)
}

#[tokio::test(flavor = "multi_thread")]
async fn while_the_database_is_down_herald_answers_503_and_then_recovers() {
    let mut postgres = Postgres::new().await;
    let app = TestApp::on(Database::at(&postgres.url()), Settings::default()).await;
    let owner = app.user("owner").await;
    let before = create(&owner, "before").await.expect(201);
    postgres.crash().await;

    // If each waited out the pool's five seconds, they would take minutes.
    let started = std::time::Instant::now();
    for _ in 0..20 {
        assert_unavailable(&create(&owner, "during").await);
        assert_unavailable(&owner.get("/readyz").await);
    }
    println!("40 answers of 503 took {:?}", started.elapsed());
    assert!(started.elapsed() < crate::support::PATIENCE);
    owner.get("/healthz").await.expect(200);

    postgres.start().await;
    once_it_is_back(&owner, "during").await;
    assert_eq!(once_it_is_back(&owner, "before").await, before);
    assert_eq!(postgres.database().count("tournaments").await, 2);
    drop(app);
    postgres.stop().await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn herald_keeps_to_the_host_that_takes_writes_and_a_backup_needs_none() {
    let [mut primary, mut replica] = Postgres::pair().await;
    let app = TestApp::on(Database::at(&Postgres::url_of([&replica, &primary])), Settings::default()).await;
    let owner = app.user("owner").await;
    create(&owner, "first").await.expect(201);

    primary.stop().await;
    assert_unavailable(&owner.get("/readyz").await);
    let folder = scratch_folder();
    succeeds(herald().arg("backup").arg(folder.path().join("backup.zip")).args(["--database-url", &replica.url()]));
    assert!(fails(herald().args(["check", "--database-url", &replica.url()])).contains("it is standby"));
    primary.start().await;
    once_it_is_back(&owner, "restarted").await;

    // A switchover that closes no connection.
    let (old, new) = (primary.database(), replica.database());
    old.execute("ALTER SYSTEM SET default_transaction_read_only = on").await;
    new.execute("ALTER SYSTEM RESET synchronous_standby_names").await;
    tokio::join!(old.execute("SELECT pg_reload_conf()"), new.execute("SELECT pg_reload_conf()"));
    replica.promote().await;
    once_it_is_back(&owner, "promoted").await;
    assert_eq!([old.count("tournaments").await, new.count("tournaments").await], [2, 3]);
    drop(app);
    tokio::join!(primary.stop(), replica.stop());
}

#[tokio::test]
async fn a_write_that_finds_the_disk_full_is_a_503_and_stores_nothing() {
    let app = TestApp::start().await;
    let owner = app.user("owner").await;
    let full = "CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
        CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON events INITIALLY DEFERRED
        FOR EACH ROW EXECUTE FUNCTION no_space()";
    app.database.execute(full).await;
    assert_unavailable(&create(&owner, "Cup").await);
    assert_eq!(owner.get("/v1/tournaments").await.expect(200)["items"], json!([]));
    app.database.execute("DROP FUNCTION no_space CASCADE").await;
    create(&owner, "Cup").await.expect(201);
}

/// A small file system in memory, for as long as this lives.
struct Disk<'a>(&'a Path);

impl<'a> Disk<'a> {
    fn mount(folder: &'a Path) -> Self {
        succeeds(Command::new("mount").args(["-t", "tmpfs", "-o", "size=100m,mode=755", "tmpfs"]).arg(folder));
        Self(folder)
    }

    fn fill(&self) {
        let mut file = fs::File::options().create(true).append(true).open(self.0.join("ballast")).unwrap();
        while file.write_all(&[1; 4096]).is_ok() {}
    }
}

impl Drop for Disk<'_> {
    fn drop(&mut self) {
        let _ = Command::new("umount").arg(self.0).status();
    }
}

#[tokio::test]
#[ignore = "mounts a file system, which takes root on Linux"]
async fn on_a_really_full_disk_herald_answers_503_and_recovers_once_there_is_room() {
    let folder = scratch_folder();
    let (disk, data) = (Disk::mount(folder.path()), folder.path().join("data"));
    let server = Process::serve(["--data-dir", data.to_str().unwrap()]);
    let (owner, database) = (server.nobody().sign_up("owner").await, Database::at(&running_url(&data).unwrap()));
    let mut stored = 0;
    let mut write_until_refused = async || loop {
        disk.fill();
        match create(&owner, &format!("Cup {stored}")).await {
            reply if reply.status == 201 => stored += 1,
            reply => break assert_unavailable(&reply),
        }
    };
    write_until_refused().await;
    owner.get("/v1/tournaments").await.expect(200);

    // Once its write-ahead log needs a new file, PostgreSQL itself stops.
    let switch = "SELECT pg_switch_wal(); SELECT pg_logical_emit_message(false, 'more', repeat('x', 20000000))";
    let witness = database.connect().await;
    assert!(witness.batch_execute(switch).await.is_err() && witness.batch_execute("SELECT").await.is_err());
    write_until_refused().await;

    fs::remove_file(folder.path().join("ballast")).unwrap();
    once_it_is_back(&owner, &format!("Cup {stored}")).await;
    assert_eq!(database.count("tournaments").await, stored + 1);
    succeeds(herald().args(["check", "--data-dir"]).arg(&data));
}

#[tokio::test]
async fn a_request_that_is_dropped_leaves_no_open_transaction_and_no_lock() {
    let app = TestApp::start().await;
    let owner = app.user("owner").await;
    let path = format!("/v1/tournaments/{}/entrants", text(&create(&owner, "Cup").await.expect(201)["id"]));
    let sessions = async |state: &str| {
        app.database.count(&format!("pg_stat_activity WHERE datname = current_database() AND {state}")).await
    };

    // The request gets as far as writing its event, with its key and its tournament locked.
    let blocker = app.database.connect().await;
    blocker.batch_execute("BEGIN; LOCK events IN EXCLUSIVE MODE").await.unwrap();
    let (body, token) = (json!({"entrants": ["Chi"]}), owner.token.as_ref().unwrap());
    let head = format!("host: herald\r\nauthorization: Bearer {token}\r\nidempotency-key: chi");
    let request = format!("POST {path} HTTP/1.1\r\n{head}\r\ncontent-length: {}\r\n\r\n{body}", body.to_string().len());
    let mut socket = TcpStream::connect(app.url.replace("http://", "")).await.unwrap();
    socket.write_all(request.as_bytes()).await.unwrap();
    eventually("the request to wait", async || (sessions("wait_event_type = 'Lock'").await == 1).then_some(())).await;
    socket.set_zero_linger().unwrap();
    drop(socket);
    owner.get("/readyz").await.expect(200);
    blocker.batch_execute("ROLLBACK").await.unwrap();

    // A lock that was left would make this a 503 after ten seconds.
    owner.header("idempotency-key", "chi").post(&path, body).await.expect(201);
    assert_eq!(app.database.count("entrants").await, 2);
    eventually("the transaction's end", async || (sessions("state LIKE 'idle in%'").await == 0).then_some(())).await;
}
