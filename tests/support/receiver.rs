//! A webhook receiver on loopback.

use std::{
    collections::HashMap,
    sync::{
        Arc, Mutex,
        atomic::{AtomicU16, Ordering},
    },
};

use serde_json::Value;
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream},
};

use super::{eventually, traffic};

#[derive(Clone)]
pub struct Receiver {
    pub url: String,
    status: Arc<AtomicU16>,
    /// More lines for the answer's head.
    headers: Arc<Mutex<String>>,
    received: Arc<Mutex<Vec<Received>>>,
}

#[derive(Debug, Clone)]
pub struct Received {
    pub headers: HashMap<String, String>,
    pub body: String,
}

impl Received {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }
}

impl Receiver {
    /// For `answer`: hangs up on every connection unread, as a program that is down behind a proxy.
    pub const DOWN: u16 = 0;
    /// For `answer`: keeps every connection open, and says nothing.
    pub const SILENT: u16 = 1;

    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/hook", listener.local_addr().unwrap());
        let receiver =
            Self { url, status: Arc::new(AtomicU16::new(204)), headers: Arc::default(), received: Arc::default() };
        let own = receiver.clone();
        tokio::spawn(async move {
            while let Ok((socket, _)) = listener.accept().await {
                tokio::spawn(own.clone().serve(socket));
            }
        });
        receiver
    }

    pub fn answer(&self, status: u16) {
        self.status.store(status, Ordering::Relaxed);
    }

    pub fn ask_to_wait(&self, retry_after: &str) {
        *self.headers.lock().unwrap() = format!("retry-after: {retry_after}\r\n");
    }

    pub fn received(&self) -> Vec<Received> {
        self.received.lock().unwrap().clone()
    }

    /// Waits until at least `count` requests have come, and gives them all.
    pub async fn wait_for(&self, count: usize) -> Vec<Received> {
        eventually("deliveries", async || Some(self.received()).filter(|received| received.len() >= count)).await
    }

    async fn serve(self, socket: TcpStream) -> Option<()> {
        let status = Some(self.status.load(Ordering::Relaxed)).filter(|&status| status != Self::DOWN)?;
        if status == Self::SILENT {
            return std::future::pending().await;
        }
        let mut lines = BufReader::new(socket).lines();
        let mut headers = HashMap::new();
        lines.next_line().await.ok()?;
        while let Some((name, value)) = lines.next_line().await.ok()??.split_once(": ") {
            headers.insert(name.to_lowercase(), value.to_owned());
        }
        let mut socket = lines.into_inner();
        let mut body = vec![0; headers.get("content-length").map_or(0, |length| length.parse().unwrap())];
        socket.read_exact(&mut body).await.ok()?;
        traffic::record("WEBHOOK -", status, None, &body);
        self.received.lock().unwrap().push(Received { headers, body: String::from_utf8(body).unwrap() });
        let more = self.headers.lock().unwrap().clone();
        let answer = format!(
            "HTTP/1.1 {status} -\r\n{more}location: {}\r\ncontent-length: 0\r\nconnection: close\r\n\r\n",
            self.url
        );
        socket.write_all(answer.as_bytes()).await.ok()
    }
}
