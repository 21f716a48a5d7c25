use std::{
    fs::{self, File},
    io::{Read, Write},
    net::TcpStream,
};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::support::{Database, Process, assert_includes, eventually, fails, herald, scratch_folder};

#[tokio::test]
async fn a_request_in_flight_is_answered_before_herald_stops() {
    let database = Database::new().await;
    let mut server = Process::serve(["--database-url", &database.url]);
    let address = server.url.trim_start_matches("http://").to_owned();
    let body = json!({"username": "late", "password": "long enough"}).to_string();
    let mut socket = TcpStream::connect(&address).unwrap();
    let head = format!("POST /v1/accounts HTTP/1.1\r\nexpect: 100-continue\r\ncontent-length: {}\r\n", body.len());
    write!(socket, "{head}host: herald\r\nconnection: close\r\n\r\n").unwrap();
    socket.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();

    kill_process(Pid::from_raw(server.id().cast_signed()).unwrap(), Signal::TERM).unwrap();
    eventually("the port to close", async || TcpStream::connect(&address).err()).await;
    socket.write_all(body.as_bytes()).unwrap();
    let mut answer = String::new();
    socket.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 201"), "{answer}");
    assert!(server.stop().success());
    assert_eq!(database.count("accounts").await, 1);
}

#[tokio::test]
async fn each_request_is_a_line_of_json_with_its_id_and_without_its_secrets() {
    let (database, folder) = (Database::new().await, scratch_folder());
    let log = folder.path().join("log");
    let mut command = herald();
    command.env_remove("HERALD_LOG").env("DATABASE_URL", &database.url).stderr(File::create(&log).unwrap());
    let mut server = Process::spawn(command.args(["serve", "--listen", "127.0.0.1:0"]));
    let client = server.nobody().bearing("a-secret").header("x-request-id", "mine-1");
    assert_eq!(client.get("/v1/tournaments?ticket=a-secret").await.header("x-request-id"), "mine-1");
    server.stop();

    let log = fs::read_to_string(log).unwrap();
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let line = lines.iter().find(|line| line["span"]["id"] == "mine-1").unwrap();
    assert_includes(line, &json!({"status": 401, "span": {"method": "GET", "path": "/v1/tournaments"}}));
    assert!(!log.contains("a-secret"));
}

#[tokio::test]
async fn a_port_that_is_taken_is_named() {
    let (database, taken) = (Database::new().await, std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let address = taken.local_addr().unwrap().to_string();
    let said = fails(herald().args(["serve", "--database-url", &database.url, "--listen", &address]));
    assert!(said.contains(&format!("cannot listen on {address}")), "{said}");
}
