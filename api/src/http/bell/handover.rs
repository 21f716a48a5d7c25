//! Passes a connection that opens a Bell game's WebSocket to the Bell's own thread, before any of it is read.
//!
//! A thread that serves requests may be busy drawing a page. A card that it sent late, or a ring that it read late,
//! could change who wins.

use std::{io, time::Duration};

use tokio::{net::TcpStream, sync::mpsc, time::timeout};

/// A WebSocket's handshake follows its connection at once. What stays silent is a connection opened ahead of need.
const FIRST_BYTES_WITHIN: Duration = Duration::from_millis(250);

pub type Arrivals = mpsc::UnboundedReceiver<std::net::TcpStream>;

#[derive(Clone)]
pub struct Handover(mpsc::UnboundedSender<std::net::TcpStream>);

impl Handover {
    pub fn new() -> (Self, Arrivals) {
        let (sender, arrivals) = mpsc::unbounded_channel();
        (Self(sender), arrivals)
    }

    /// Gives any other connection back.
    pub async fn take_if_socket(&self, stream: TcpStream) -> io::Result<Option<TcpStream>> {
        let mut start = [0; 96];
        let length = timeout(FIRST_BYTES_WITHIN, stream.peek(&mut start)).await.unwrap_or(Ok(0))?;
        if !opens_socket(&start[..length]) {
            return Ok(Some(stream));
        }
        // At shutdown nobody takes it, and it closes.
        let _ = self.0.send(stream.into_std()?);
        Ok(None)
    }
}

fn opens_socket(request: &[u8]) -> bool {
    let Some(rest) = request.strip_prefix(b"GET /v1/bell/games/") else { return false };
    rest.split(|byte| b" ?".contains(byte)).next().is_some_and(|path| path.ends_with(b"/socket"))
}

#[cfg(test)]
mod tests {
    use tokio::{
        io::{AsyncReadExt, AsyncWriteExt},
        net::{TcpListener, TcpStream},
    };

    use super::Handover;

    #[tokio::test]
    async fn only_a_sockets_handshake_is_handed_over_and_nothing_is_read_of_any() {
        let (listener, (bell, mut arrivals)) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), Handover::new());
        let game = format!("/v1/bell/games/{}", uuid::Uuid::max());
        for (request, is_socket) in [
            (format!("GET {game}/socket HTTP/1.1"), true),
            (format!("GET {game}/socket?ticket={} HTTP/1.1", "t".repeat(300)), true),
            (format!("GET {game}/live?from=/socket HTTP/1.1"), false),
            (format!("POST {game}/socket HTTP/1.1"), false),
            ("GET / HTTP/1.1".into(), false),
            (String::new(), false),
        ] {
            let mut client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
            client.write_all(request.as_bytes()).await.unwrap();
            let kept = bell.take_if_socket(listener.accept().await.unwrap().0).await.unwrap();
            assert_eq!(kept.is_none(), is_socket, "{request}");
            drop(client);
            let mut stream = kept.unwrap_or_else(|| TcpStream::from_std(arrivals.try_recv().unwrap()).unwrap());
            let mut read = String::new();
            stream.read_to_string(&mut read).await.unwrap();
            assert_eq!(read, request);
        }
    }
}
