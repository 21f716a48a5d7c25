//! Following tournaments and studies.

use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::TcpSocket,
    time::timeout,
};

use super::*;
use crate::support::{PATIENCE, TestApp, assert_includes};

#[tokio::test]
async fn a_stream_resumes_on_another_instance_and_equals_the_polled_events() {
    let app = TestApp::start().await;
    let (owner, other) = (app.user("owner").await, app.another().await);
    let (_, cup) = tournament(&owner).await;
    let mut first = owner.events(&format!("{cup}/stream")).await;
    let mut seen = vec![first.next().await.unwrap(), first.next().await.unwrap()];
    drop(first);

    enter(&owner, &cup, "Chi").await;
    let mut resumed = owner.at(&other.url).header("last-event-id", "2").events(&format!("{cup}/stream")).await;
    seen.push(resumed.next().await.unwrap());
    enter(&owner, &cup, "Dee").await;
    seen.push(resumed.next().await.unwrap());
    let (ids, events): (Vec<_>, Vec<_>) = seen.into_iter().unzip();
    assert_eq!(ids, [1, 2, 3, 4]);

    let page = owner.get(&format!("{cup}/events?limit=3")).await.expect(200);
    assert_eq!(page["items"], json!(events[..3]));
    for query in [format!("cursor={}", text(&page["next_cursor"])), "after=3".into()] {
        let rest = owner.get(&format!("{cup}/events?{query}")).await.expect(200);
        assert_eq!(rest, json!({"items": events[3..], "next_cursor": null}));
    }
    owner.header("last-event-id", "soon").get(&format!("{cup}/stream")).await.problem(400, "bad_request");
}

#[tokio::test]
async fn a_ticket_follows_a_study_until_its_key_is_revoked() {
    let app = TestApp::start().await;
    let owner = app.user("owner").await;
    let (study, (bot, key_path)) = (study(&owner).await, key(&owner, json!({"scopes": ["read"]})).await);
    let path = format!("/v1/dominion/studies/{study}/stream");
    let ticket = bot.post("/v1/tickets", json!({"path": path})).await.expect(200);
    let mut stream = app.nobody().events(&format!("{path}?last_event_id=1&ticket={}", text(&ticket["ticket"]))).await;

    log_in_study(&owner, &study, 41).await;
    let logged =
        json!({"sequence": 2, "actor": {"kind": "account"}, "event": {"type": "playtest_logged", "score": 41}});
    assert_includes(&stream.next().await.unwrap().1, &logged);
    owner.delete(&key_path).await.expect(204);
    log_in_study(&owner, &study, 42).await;
    assert_eq!(stream.next().await, None);
}

#[tokio::test]
async fn a_spectators_stream_closes_when_the_tournament_turns_private() {
    let app = TestApp::start().await;
    let owner = app.user("owner").await;
    let (_, cup) = tournament(&owner).await;
    owner.patch(&cup, json!({"visibility": "public"})).await.expect(200);
    let mut stream = app.nobody().events(&format!("{cup}/stream?last_event_id=3")).await;
    owner.patch(&cup, json!({"visibility": "private"})).await.expect(200);
    assert_eq!(stream.next().await, None);
}

#[tokio::test]
async fn a_reader_who_reads_nothing_holds_up_nobody_and_then_gets_all_and_a_heartbeat() {
    // Some megabytes more than the sockets between the two can hold.
    const BACKLOG: usize = 50_000;
    let app = TestApp::start().await;
    let owner = app.user("owner").await;
    let study = study(&owner).await;
    log_in_study(&owner, &study, 41).await;
    app.database
        .execute(&format!(
            "INSERT INTO events SELECT stream_id, n, version, actor, at, body
             FROM events, generate_series(3, {BACKLOG}) AS n WHERE sequence = 2; UPDATE streams SET head = {BACKLOG}"
        ))
        .await;

    let (path, socket) = (format!("/v1/dominion/studies/{study}/stream"), TcpSocket::new_v4().unwrap());
    socket.set_recv_buffer_size(65_536).unwrap();
    let mut stalled = socket.connect(app.url.trim_start_matches("http://").parse().unwrap()).await.unwrap();
    let request = format!("GET {path} HTTP/1.0\r\nauthorization: Bearer {}\r\n\r\n", owner.token.as_ref().unwrap());
    stalled.write_all(request.as_bytes()).await.unwrap();
    stalled.readable().await.unwrap();

    let mut quick = owner.events(&format!("{path}?last_event_id={BACKLOG}")).await;
    for score in 0..50 {
        log_in_study(&owner, &study, score).await;
        assert_eq!(quick.next().await.unwrap().1["event"]["score"], score);
    }

    let (mut lines, mut ids) = (BufReader::new(stalled).lines(), Vec::<usize>::new());
    loop {
        let line = timeout(PATIENCE, lines.next_line()).await.unwrap().unwrap().unwrap();
        ids.extend(line.strip_prefix("id: ").map(|id| id.parse::<usize>().unwrap()));
        if line == ": heartbeat" && ids.len() >= BACKLOG + 50 {
            break;
        }
    }
    assert!(ids.into_iter().eq(1..=BACKLOG + 50));
}

#[tokio::test]
async fn a_heartbeat_is_an_event_for_a_reader_who_asks() {
    let app = TestApp::start().await;
    let owner = app.user("owner").await;
    let (_, cup) = tournament(&owner).await;
    let path = format!("{cup}/stream?last_event_id=2&heartbeat=true");
    let (mut stream, mut read) = (owner.request(reqwest::Method::GET, &path).send().await.unwrap(), Vec::new());
    while !read.ends_with(b"}\n\n") {
        read.extend(timeout(PATIENCE, stream.chunk()).await.unwrap().unwrap().unwrap());
    }
    assert_eq!(String::from_utf8(read).unwrap(), "retry: 1000\n\nevent: heartbeat\ndata: {}\n\n");
    owner.get(&format!("{cup}/stream?heartbeat=often")).await.problem(422, "invalid_parameter");
}
