//! The size, depth and pace of one request.

use serde_json::json;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use super::signed_in;
use crate::support::{TestApp, eventually};

const MIB: usize = 1 << 20;

/// Sends these bytes and no more, and gives the answer's status.
pub async fn status_of(app: &TestApp, request: &str) -> String {
    let mut socket = TcpStream::connect(app.url.replace("http://", "")).await.unwrap();
    socket.write_all(request.as_bytes()).await.unwrap();
    let mut line = [0; 12];
    socket.read_exact(&mut line).await.unwrap();
    String::from_utf8_lossy(&line[9..]).into()
}

pub fn post(path: &str, headers: &str) -> String {
    format!("POST {path} HTTP/1.1\r\nhost: herald\r\n{headers}\r\n\r\n")
}

#[tokio::test]
async fn a_body_has_1_mib_and_an_upload_32() {
    let (app, user) = signed_in().await;
    let cup = r#"{"name": "Cup"}"#;
    user.upload("/v1/tournaments", cup.to_owned() + &" ".repeat(MIB - cup.len())).await.expect(201);
    let bearer = format!("authorization: Bearer {}", user.token.as_ref().unwrap());
    for (path, limit) in
        [("/v1/tournaments", MIB), ("/v1/tournaments/import", 32 * MIB), ("/v1/dominion/playtests/import", 32 * MIB)]
    {
        assert_eq!(status_of(&app, &post(path, &format!("{bearer}\r\ncontent-length: {}", limit + 1))).await, "413");
    }
    let unannounced = format!("{:x}\r\n{}", MIB + 1, " ".repeat(MIB + 1));
    assert_eq!(status_of(&app, &(post("/v1/bell/judge", "transfer-encoding: chunked") + &unannounced)).await, "413");
    user.header("content-encoding", "gzip").upload("/v1/tournaments", cup).await.problem(400, "bad_request");
}

#[tokio::test]
async fn a_head_has_96_headers_and_128_kib() {
    let app = TestApp::start().await;
    let with =
        |headers: usize| format!("GET /healthz HTTP/1.1\r\nhost: herald\r\n{}\r\n", "a: b\r\n".repeat(headers - 1));
    assert_eq!([status_of(&app, &with(96)).await, status_of(&app, &with(97)).await], ["200", "431"]);
    let unending = format!("{:a<1$}", "GET /healthz HTTP/1.1\r\na: ", usize::from(u16::MAX));
    assert_eq!(status_of(&app, &format!("{unending}{}", "a".repeat((128 << 10) - unending.len()))).await, "431");
}

#[tokio::test]
async fn nesting_without_end_is_refused_everywhere() {
    let (_app, user) = signed_in().await;
    for (open, close) in [("[", "]"), (r#"{"a":"#, "}")] {
        let deep = format!("{}1{}", open.repeat(100_000), close.repeat(100_000));
        for (path, field) in [
            ("/v1/tournaments", "entrants"),
            ("/v1/rebellion/replay", "sets"),
            ("/v1/dominion/rules", "changes"),
            ("/v1/dominion/fit", "games"),
            ("/v1/tournaments/import", "events"),
            ("/v1/dominion/playtests/import", "deck"),
            (&format!("/v1/dominion/solo-sessions/{}/moves", uuid::Uuid::nil()), "cards"),
        ] {
            let reply = user.upload(path, format!(r#"{{"{field}": {deep}}}"#)).await;
            assert!([400, 422].contains(&reply.status), "{path} answered {}", reply.status);
        }
    }
}

#[tokio::test]
async fn parameters_and_keys_are_bounded() {
    let (_app, user) = signed_in().await;
    let cards = |count| format!("/v1/dominion/playtests?card={}", vec!["Moat"; count].join(","));
    for (most, more) in [
        ("/v1/tournaments?limit=200", "/v1/tournaments?limit=201"),
        ("/v1/dominion/formula?residuals=10000", "/v1/dominion/formula?residuals=10001"),
        (&cards(30), &cards(31)),
    ] {
        user.get(most).await.expect(200);
        user.get(more).await.problem(422, "invalid_parameter");
    }
    let keyed = async |length| {
        user.header("idempotency-key", &"k".repeat(length)).post("/v1/tournaments", json!({"name": "Cup"})).await
    };
    keyed(255).await.expect(201);
    keyed(256).await.problem(400, "bad_request");
}

#[tokio::test]
async fn large_bodies_take_40_mib_for_a_caller_and_48_for_all_guests() {
    let app = TestApp::with(|settings| settings.behind_proxy = true).await;
    let (user, other) = (app.user("owner").await, app.user("other").await);
    let bearer = &*format!("authorization: Bearer {}", user.token.as_ref().unwrap());
    let games = r#"{"games": []}"#.to_owned() + &" ".repeat(2 * MIB);
    let [first, second, third] = ["2", "3", "4"].map(|end| format!("x-forwarded-for: 127.0.0.{end}"));
    let upload = async |(header, mebibytes): (&str, usize)| {
        let mut socket = TcpStream::connect(app.url.replace("http://", "")).await.unwrap();
        let head = post("/v1/tournaments/import", &format!("{header}\r\ncontent-length: {}", mebibytes * MIB));
        let _ = socket.write_all((head + &" ".repeat(mebibytes * MIB - 1)).as_bytes()).await;
        socket
    };
    for (uploads, refused) in [([(&*first, 32), (&*second, 16)], &*third), ([(bearer, 32), (bearer, 8)], bearer)] {
        let mut unfinished = [upload(uploads[0]).await, upload(uploads[1]).await];
        let over = post("/v1/dominion/fit", &format!("{refused}\r\ncontent-length: {}", games.len())) + &games;
        eventually("a refusal", async || {
            // A try that gets in before an upload's last bytes takes their room, and that upload is refused instead.
            for (socket, again) in unfinished.iter_mut().zip(uploads) {
                if !socket.try_read(&mut [0]).is_err_and(|error| error.kind() == std::io::ErrorKind::WouldBlock) {
                    *socket = upload(again).await;
                }
            }
            (status_of(&app, &over).await == "429").then_some(())
        })
        .await;
        // What is still arriving holds no turn.
        user.post("/v1/dominion/playtests/import", json!([{"score": 1, "turns": 1}])).await.expect(200);
        other.upload("/v1/dominion/fit", games.clone()).await.expect(200);
    }
    let fit = async || user.try_send(reqwest::Method::POST, "/v1/dominion/fit", Some(games.clone().into())).await;
    eventually("room again", async || fit().await.ok().filter(|reply| reply.status == 200)).await;
}
