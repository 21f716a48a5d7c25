use std::{fs, os::unix::fs::PermissionsExt, process::Command};

use rustix::process::{Pid, Signal, geteuid, kill_process};
use serde_json::{Value, json};

use super::DataDir;
use crate::support::{Process, assert_includes, eventually, fails, herald, succeeds, text};

impl DataDir {
    fn pid_file(&self) -> std::path::PathBuf {
        self.path().join("postgres/postmaster.pid")
    }

    fn postmaster(&self) -> Option<Pid> {
        Pid::from_raw(fs::read_to_string(self.pid_file()).ok()?.lines().next()?.parse().ok()?)
    }

    fn refusal(&self) -> String {
        fails(herald().args(["serve", "--listen", "127.0.0.1:0"]).args(self.args()))
    }
}

#[tokio::test]
async fn after_kill_9_in_the_middle_of_a_tournament_every_acknowledged_write_is_there() {
    let case: Value = serde_json::from_str(include_str!("../cases/rebellion.jsonl").lines().nth(1).unwrap()).unwrap();
    let data = DataDir::new();
    let server = Process::serve(data.args());
    let owner = server.nobody().sign_up("owner").await;
    let cup = owner.post("/v1/tournaments", json!({"name": "Cup", "entrants": ["A", "B", "C", "D", "E"]})).await;
    let cup = format!("/v1/tournaments/{}", text(&cup.expect(201)["id"]));
    let round = owner.post(&format!("{cup}/rounds"), json!({"number": 1})).await.expect(201);
    let table = format!("/v1/matches/{}", text(&round["tables"][0]["match_id"]));
    let set = |number: usize| (format!("{table}/sets/{number}"), case["request"]["sets"][number - 1].clone());
    let mut acknowledged = Value::Null;
    for (path, set) in (1..=3).map(set) {
        acknowledged = owner.put(&path, set).await.expect(200);
    }
    let orphan = data.postmaster();
    server.kill();

    let mut server = Process::serve(data.args());
    assert_ne!(data.postmaster(), orphan);
    let owner = owner.at(&server.url);
    assert_eq!(owner.get(&table).await.expect(200), acknowledged);
    for (path, set) in (4..=5).map(set) {
        acknowledged = owner.put(&path, set).await.expect(200);
    }
    assert_includes(&acknowledged, &case["answer"]);
    assert_eq!(owner.get(&format!("{cup}/standings")).await.expect(200)["status"], "finished");

    assert!(server.stop().success());
    assert_eq!(data.postmaster(), None, "PostgreSQL stops with Herald");
}

#[tokio::test]
async fn a_running_cluster_keeps_a_second_server_out_lets_other_commands_in_and_is_restarted_if_it_dies() {
    let data = DataDir::new();
    let server = Process::serve(data.args());
    assert!(data.refusal().contains("another Herald is already using"));
    succeeds(herald().args(["account", "create", "designer"]).args(data.args()));

    let first = data.postmaster().unwrap();
    kill_process(first, Signal::KILL).unwrap();
    eventually("another postmaster", async || data.postmaster().filter(|&pid| pid != first)).await;
    let nobody = server.nobody();
    let taken = json!({"username": "designer", "password": "long enough"});
    let answer = async || Some(nobody.post("/v1/accounts", taken.clone()).await).filter(|reply| reply.status != 503);
    eventually("the database", answer).await.problem(409, "username_taken");
}

#[test]
fn a_process_that_only_has_the_old_servers_number_is_left_alone_and_another_version_is_refused() {
    let data = DataDir::new();
    let mut server = Process::serve(data.args());
    let left_behind = fs::read_to_string(data.pid_file()).unwrap();
    server.stop();
    let mut bystander = Command::new("sleep").arg("300").spawn().unwrap();
    fs::write(data.pid_file(), format!("{}\n{}", bystander.id(), left_behind.split_once('\n').unwrap().1)).unwrap();
    Process::serve(data.args()).stop();
    let ended = bystander.try_wait().unwrap();
    bystander.kill().unwrap();
    bystander.wait().unwrap();
    assert_eq!(ended, None);

    fs::write(data.path().join("postgres/PG_VERSION"), "99\n").unwrap();
    let refusal = data.refusal();
    assert!(refusal.contains("made by PostgreSQL 99") && refusal.contains("Upgrading PostgreSQL"), "{refusal}");
}

#[test]
fn a_folder_that_cannot_be_used_is_named_and_never_loosened() {
    let data = DataDir::new();
    // Root can enter any folder, but the user that it hands the cluster to cannot.
    let mode = if geteuid().is_root() { 0o700 } else { 0o500 };
    fs::set_permissions(data.0.path(), fs::Permissions::from_mode(mode)).unwrap();
    assert!(data.refusal().contains(data.0.path().to_str().unwrap()));
    assert_eq!(data.0.path().metadata().unwrap().permissions().mode() & 0o777, mode);
}

#[test]
fn without_postgresql_it_says_what_to_install() {
    let data = DataDir::new();
    assert!(fails(herald().env("HERALD_PG_BIN", data.0.path()).arg("demo").args(data.args())).contains("apt install"));
}
