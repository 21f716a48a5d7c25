//! Nothing is waited for without end. These take up to a minute of sleep, so `scripts/test` runs them beside other work.

use serde_json::json;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};
use tokio_tungstenite::connect_async;

use super::{
    create,
    requests::{post, status_of},
    signed_in,
};
use crate::support::{PATIENCE, Receiver, TestApp, eventually};

#[tokio::test]
#[ignore = "sleeps"]
async fn a_stalled_request() {
    let app = TestApp::start().await;
    let body = post("/v1/bell/judge", "content-length: 9") + "{";
    let (head, body) = tokio::join!(status_of(&app, "GET /healthz HTTP/1.1\r\n"), status_of(&app, &body));
    assert_eq!([head, body], ["408", "408"]);
}

#[tokio::test]
#[ignore = "sleeps"]
async fn a_lock_and_a_connection() {
    let app = TestApp::with(|settings| (settings.threads, settings.pool_size) = (1, 1)).await;
    let user = app.user("owner").await;
    let cup = format!("/v1/tournaments/{}", create(&user, "/v1/tournaments", json!({"name": "Cup"})).await);
    let holder = app.database.connect().await;
    holder.batch_execute("BEGIN; SELECT FROM streams FOR UPDATE").await.unwrap();
    let (lock, ()) = tokio::join!(user.patch(&cup, json!({"name": "Locked"})), async {
        eventually("the edit to wait", async || (app.database.waiting_for_locks().await > 0).then_some(())).await;
        user.get(&cup).await.problem(503, "unavailable");
    });
    lock.problem(503, "unavailable");
    assert_eq!(user.get(&cup).await.expect(200)["name"], "Cup");
}

#[tokio::test]
#[ignore = "sleeps"]
async fn a_statement() {
    let (app, user) = signed_in().await;
    let slow = "CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(600); END';
        CREATE TRIGGER stall BEFORE INSERT ON playtests EXECUTE FUNCTION stall()";
    app.database.execute(slow).await;
    let request = user.request(reqwest::Method::POST, "/v1/dominion/playtests").body(r#"{"score": 1, "turns": 1}"#);
    assert_eq!(request.timeout(2 * PATIENCE).send().await.unwrap().status(), 503);
}

#[tokio::test]
#[ignore = "sleeps"]
async fn a_webhooks_receiver() {
    let app = TestApp::with(|settings| settings.allow_private_webhooks = true).await;
    let (user, receiver) = (app.user("owner").await, Receiver::start().await);
    receiver.answer(Receiver::SILENT);
    let cup = create(&user, "/v1/tournaments", json!({"name": "Cup"})).await;
    let hook = create(&user, "/v1/webhooks", json!({"tournament_id": cup, "url": receiver.url})).await;
    user.post(&format!("/v1/webhooks/{hook}/test"), json!({})).await.expect(201);
    let attempt = eventually("an attempt", async || {
        let log = user.get(&format!("/v1/webhooks/{hook}/deliveries")).await.expect(200);
        log["items"][0]["attempts"].get(0).cloned()
    });
    assert_eq!(attempt.await["error"], "No answer came within 15 s.");
}

#[tokio::test]
#[ignore = "sleeps"]
async fn a_silent_socket() {
    let (app, user) = signed_in().await;
    let game = create(&user, "/v1/bell/games", json!({"player_name": "Bo"})).await;
    let (mut socket, _) =
        connect_async(format!("{}/v1/bell/games/{game}/socket", app.url.replace("http", "ws"))).await.unwrap();
    // The library would answer Herald's pings, so the bytes are read from under it.
    let mut heard = Vec::new();
    tokio::time::timeout(PATIENCE, socket.get_mut().read_to_end(&mut heard)).await.unwrap().unwrap();
    assert!(String::from_utf8_lossy(&heard).ends_with("Nothing was heard for 30 s. Connect again."));
}

#[tokio::test]
#[ignore = "sleeps"]
async fn an_answer_that_is_not_read() {
    let (app, user) = signed_in().await;
    create(&user, "/v1/dominion/playtests", json!({"score": 1, "turns": 1, "notes": "n".repeat(10_000)})).await;
    let copy = "CREATE TEMPORARY TABLE copies AS SELECT playtests.* FROM playtests, generate_series(1, 2200);
        UPDATE copies SET id = gen_random_uuid(); INSERT INTO playtests SELECT * FROM copies";
    app.database.execute(copy).await;
    let (export, token) = ("/v1/dominion/playtests/export?format=json", user.token.as_ref().unwrap());
    let mut socket = TcpStream::connect(app.url.replace("http://", "")).await.unwrap();
    let request = format!("GET {export} HTTP/1.1\r\nhost: herald\r\nauthorization: Bearer {token}\r\n\r\n");
    socket.write_all(request.as_bytes()).await.unwrap();
    socket.read_u8().await.unwrap();
    let given_up = tokio::time::sleep(PATIENCE * 3 / 5);

    // It has given up its turn, and holds over half of the account's bytes.
    user.get("/v1/players").await.expect(200);
    user.get(export).await.problem(429, "rate_limited");
    given_up.await;
    let mut heard = Vec::new();
    let _ = tokio::time::timeout(PATIENCE, socket.read_to_end(&mut heard)).await.unwrap();
    assert!(heard.len() < 20_000_000, "{} bytes", heard.len());
}
