//! Reads Server-Sent Events.

use serde_json::Value;

use super::{PATIENCE, traffic};

pub struct Events {
    response: reqwest::Response,
    unread: Vec<u8>,
}

impl Events {
    pub fn new(response: reqwest::Response) -> Self {
        Self { response, unread: Vec::new() }
    }

    /// The next event's id and data, or `None` once the stream has closed.
    pub async fn next(&mut self) -> Option<(u64, Value)> {
        tokio::time::timeout(PATIENCE, self.read()).await.expect("no event came")
    }

    async fn read(&mut self) -> Option<(u64, Value)> {
        loop {
            while let Some(end) = self.unread.windows(2).position(|pair| pair == b"\n\n") {
                let block = String::from_utf8(self.unread.drain(..end + 2).collect()).unwrap();
                let field = |name| block.lines().find_map(|line| line.strip_prefix(name));
                if let Some(data) = field("data: ") {
                    let request = format!("GET {}", self.response.url().path());
                    traffic::record(&request, 200, Some("text/event-stream"), data.as_bytes());
                    return Some((field("id: ").unwrap().parse().unwrap(), serde_json::from_str(data).unwrap()));
                }
            }
            self.unread.extend(self.response.chunk().await.ok()??);
        }
    }
}
