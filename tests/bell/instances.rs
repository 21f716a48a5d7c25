//! Two instances on one database.

use serde_json::json;

use super::{
    http_only::play_a_card,
    table::{Table, flip, lone_ring},
};
use crate::support::{Process, TestApp, assert_includes, herald};

/// Keeps a stalled machine from letting the lease run out under a holder that is alive.
const NO_EXPIRY: &str = "CREATE FUNCTION lasting() RETURNS trigger LANGUAGE plpgsql AS
    $$ BEGIN RETURN CASE WHEN NEW.instance = OLD.instance THEN NEW END; END $$;
    CREATE TRIGGER lasting BEFORE UPDATE ON bell_leases FOR EACH ROW EXECUTE FUNCTION lasting()";

#[tokio::test]
async fn a_player_who_reaches_the_instance_without_the_lease_still_plays() {
    let holder = TestApp::start().await;
    holder.database.execute(NO_EXPIRY).await;
    let other = holder.another().await;
    let table = Table::start(&holder.nobody(), json!({})).await;
    let [host, bo] = &table.players;
    let near = host.connect().await;
    play_a_card(&table, &host.client, &bo.client.at(&other.url)).await;

    let mut sockets = [near, bo.connect_at(&other.url).await];
    sockets[1].settle().await;
    lone_ring(&mut sockets, 2, 1).await;
    host.client.at(&other.url).post(&table.at("/end"), json!({})).await.expect(200);
    for socket in &mut sockets {
        socket.next_where("state", |state| state["game"]["status"] == "abandoned").await;
    }
    let _again = bo.connect().await;
    assert_eq!(sockets[1].next("closed").await["code"], 4001, "the reason comes through the relay");
}

#[tokio::test]
async fn the_lease_passes_on_when_its_holder_is_killed() {
    let survivor = TestApp::start().await;
    let doomed =
        Process::spawn(herald().env("DATABASE_URL", &survivor.database.url).args(["serve", "--listen", "127.0.0.1:0"]));
    survivor.database.execute(NO_EXPIRY).await;
    let table = Table::start(&doomed.nobody(), json!({})).await;
    let [host, bo] = &table.players;
    let mut sockets = [host.connect().await, bo.connect_at(&survivor.url).await];
    lone_ring(&mut sockets, 1, 1).await;
    flip(&mut sockets, 2).await;
    doomed.kill();
    assert_eq!(sockets[1].next("closed").await["code"], 1012);
    survivor
        .database
        .execute("DROP TRIGGER lasting ON bell_leases; UPDATE bell_leases SET expires_at = now() + '1 s'")
        .await;

    let mut sockets = [host.connect_at(&survivor.url).await, bo.connect_at(&survivor.url).await];
    let state = json!({"last_verdict": {"contest": 2, "outcome": "void"}, "seats": [{"owes": 0}, {"owes": 1}]});
    assert_includes(&sockets[0].next("state").await["game"], &state);
    lone_ring(&mut sockets, 3, 0).await;
}

#[tokio::test]
async fn an_instance_that_has_lost_the_lease_stores_nothing_more() {
    let app = TestApp::start().await;
    let table = Table::start(&app.nobody(), json!({})).await;
    let mut host = table.players[0].connect().await;
    let stored = app.database.count("events").await;
    app.database.execute("UPDATE bell_leases SET instance = gen_random_uuid()").await;
    let _ = host.outbox.send(json!({"type": "flip", "contest": 1}).to_string().into());
    assert_eq!(host.next("closed").await["code"], 1012);
    assert_eq!(app.database.count("events").await, stored);
}
