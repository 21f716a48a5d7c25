//! A database that gives no answer. These sleep for long, so `scripts/test` runs them beside other work.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use herald::testing::Settings;
use serde_json::json;

use super::{
    outages::{assert_unavailable, create, once_it_is_back},
    postgres::Postgres,
};
use crate::support::{Client, Database, TestApp, eventually, fails, herald, text};

/// Ten of these requests queue for one tournament, and there are more than a pool has connections.
async fn all_are_refused_in_time(owner: &Client, cup: &str) {
    let started = Instant::now();
    let entrants = format!("/v1/tournaments/{cup}/entrants");
    let entries = (0..10).map(|n| owner.post(&entrants, json!({"entrants": [format!("P{n}")]})));
    let reads = (0..30).map(|_| owner.get("/v1/tournaments"));
    let readiness = async {
        assert_unavailable(&owner.get("/readyz").await);
        started.elapsed()
    };
    let (entries, reads, readiness) = tokio::join!(join_all(entries), join_all(reads), readiness);
    for reply in entries.iter().chain(&reads) {
        reply.problem(503, "unavailable");
    }
    println!("/readyz took {readiness:?}, and the last request {:?}", started.elapsed());
    assert!(readiness < Duration::from_secs(5) && started.elapsed() < Duration::from_secs(15));
    owner.get("/healthz").await.expect(200);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[ignore = "sleeps"]
async fn a_frozen_database() {
    let mut postgres = Postgres::new().await;
    let app = TestApp::on(Database::at(&postgres.url()), Settings::default()).await;
    let owner = app.user("owner").await;
    let cup = create(&owner, "before").await.expect(201);
    let mut stream = owner.events(&format!("/v1/tournaments/{}/stream", text(&cup["id"]))).await;

    let frozen = postgres.freeze();
    all_are_refused_in_time(&owner, text(&cup["id"])).await;
    assert_unavailable(&create(&owner, "during").await);
    drop(frozen);

    once_it_is_back(&owner, "during").await;
    owner.get("/readyz").await.expect(200);
    assert_eq!(postgres.database().count("entrants").await, 2);
    let renamed = owner.patch(&format!("/v1/tournaments/{}", text(&cup["id"])), json!({"name": "after"})).await;
    while stream.next().await.unwrap().0 != renamed.expect(200)["version"] {}
    drop(app);
    postgres.stop().await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[ignore = "sleeps"]
async fn a_primary_that_stays_silent_while_its_replica_is_promoted() {
    let [mut primary, mut replica] = Postgres::pair().await;
    let app = TestApp::on(Database::at(&Postgres::url_of([&primary, &replica])), Settings::default()).await;
    let owner = app.user("owner").await;
    let cup = create(&owner, "before").await.expect(201);

    let frozen = primary.freeze();
    all_are_refused_in_time(&owner, text(&cup["id"])).await;
    replica.database().execute("ALTER SYSTEM RESET synchronous_standby_names").await;
    replica.database().execute("SELECT pg_reload_conf()").await;
    replica.promote().await;
    once_it_is_back(&owner, "after").await;

    // The old primary takes writes again, and Herald must not go back to it, even while the new one is down.
    drop(frozen);
    let keys: Vec<_> = (0..20).map(|n| n.to_string()).collect();
    join_all(keys.iter().map(|key| once_it_is_back(&owner, key))).await;
    replica.stop().await;
    for _ in 0..20 {
        assert_unavailable(&owner.get("/readyz").await);
    }
    replica.start().await;
    once_it_is_back(&owner, "last").await;
    assert_eq!(replica.database().count("tournaments").await, 23);
    drop(app);
    tokio::join!(primary.stop(), replica.stop());
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[ignore = "sleeps"]
async fn a_commit_whose_synchronous_replica_is_away() {
    let [mut primary, mut replica] = Postgres::pair().await;
    let app = TestApp::on(Database::at(&primary.url()), Settings::default()).await;
    let owner = app.user("owner").await;
    replica.stop().await;
    assert_unavailable(&create(&owner, "Cup").await);

    replica.start().await;
    once_it_is_back(&owner, "Cup").await;
    eventually("the replica", async || (replica.database().count("tournaments").await == 1).then_some(())).await;
    assert_eq!(primary.database().count("tournaments").await, 1);
    drop(app);
    tokio::join!(primary.stop(), replica.stop());
}

#[tokio::test]
#[ignore = "sleeps"]
async fn a_lock_for_migrating_that_is_never_given_back() {
    let holder = Database::new().await;
    let client = holder.connect().await;
    let lock = "SELECT pg_backend_pid() FROM pg_advisory_lock(x'686572616c64'::bigint)";
    let process: i32 = client.query_one(lock, &[]).await.unwrap().get(0);
    let said = fails(herald().args(["serve", "--listen=127.0.0.1:0", "--log=warn", "--database-url", &holder.url]));
    assert!(
        said.contains("waiting up to 60 s") && said.contains(&format!("pg_terminate_backend({process})")),
        "{said}"
    );
}
