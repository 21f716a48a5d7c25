//! A bare HTTP/1.1 client. It shares the cores with what it measures, so it does as little as `wrk` would.

use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
};

pub struct Wire {
    socket: BufReader<TcpStream>,
    buffer: Vec<u8>,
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
        Self { socket: BufReader::new(socket), buffer: Vec::new() }
    }

    /// Sends a request that must succeed, and gives the answer's body. That of a stream is left for `line`.
    pub async fn call(&mut self, request: &str) -> &[u8] {
        self.socket.write_all(request.as_bytes()).await.unwrap();
        let succeeded = self.line().await.unwrap().starts_with("HTTP/1.1 20");
        let mut length = 0;
        while let Some((name, value)) = self.line().await.unwrap().split_once(": ") {
            if name == "content-length" {
                length = value.parse().unwrap();
            }
        }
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
