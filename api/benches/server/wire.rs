//! A bare HTTP/1.1 client. It shares the cores with what it measures, so it does as little as `wrk` would.

use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
};

pub struct Wire {
    socket: BufReader<TcpStream>,
    buffer: Vec<u8>,
    /// Of the last answer, if it had one.
    pub etag: Option<String>,
    pub is_compressed: bool,
}

pub fn request(method: &str, path: &str, token: &str, body: &str) -> String {
    let length = body.len();
    format!(
        "{method} {path} HTTP/1.1\r\nhost: herald\r\nauthorization: Bearer {token}\r\ncontent-length: {length}\r\n\r\n{body}"
    )
}

impl Wire {
    pub async fn connect(url: &str) -> Self {
        let socket = TcpStream::connect(url.trim_start_matches("http://")).await.unwrap();
        socket.set_nodelay(true).unwrap();
        Self { socket: BufReader::new(socket), buffer: Vec::new(), etag: None, is_compressed: false }
    }

    /// Sends a request that must succeed, and gives the answer's body. That of a stream is left for `line`.
    pub async fn call(&mut self, request: &str) -> &[u8] {
        self.socket.write_all(request.as_bytes()).await.unwrap();
        let status = self.line().await.unwrap();
        let succeeded = status.starts_with("HTTP/1.1 20") || status.starts_with("HTTP/1.1 304");
        let (mut length, mut etag, mut is_compressed) = (0, None, false);
        while let Some((name, value)) = self.line().await.unwrap().split_once(": ") {
            match name {
                "content-length" => length = value.parse().unwrap(),
                "content-encoding" => is_compressed = value == "gzip",
                "etag" => etag = Some(value.to_owned()),
                _ => {}
            }
        }
        (self.etag, self.is_compressed) = (etag, is_compressed);
        self.buffer.clear();
        self.buffer.reserve(length);
        let mut body = (&mut self.socket).take(length as u64);
        while self.buffer.len() < length {
            assert_ne!(body.read_buf(&mut self.buffer).await.unwrap(), 0, "the answer broke off");
        }
        assert!(succeeded, "{request}\nanswered {}", String::from_utf8_lossy(&self.buffer));
        &self.buffer
    }

    /// `None` once the connection has closed.
    pub async fn line(&mut self) -> Option<&str> {
        self.buffer.clear();
        let length = self.socket.read_until(b'\n', &mut self.buffer).await.unwrap();
        (length > 0).then(|| str::from_utf8(&self.buffer).unwrap().trim_end())
    }
}
