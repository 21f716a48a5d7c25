//! A WebSocket client that answers pings, on a clock of its own. The benchmark uses it too.

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::{
    sync::mpsc,
    time::{Instant, timeout},
};
use tokio_tungstenite::{
    connect_async_with_config,
    tungstenite::{Error, Message},
};

use crate::support::PATIENCE;

#[derive(Clone, Copy)]
pub struct Clock {
    started: Instant,
    ahead_ms: f64,
}

impl Clock {
    pub fn ahead_by(hours: f64) -> Self {
        Self { started: Instant::now(), ahead_ms: hours * 3.6e6 }
    }

    pub fn now(self) -> f64 {
        self.started.elapsed().as_secs_f64() * 1000.0 + self.ahead_ms
    }
}

/// Each message gains `seen_at_ms`. The end of the connection is a message too: `{"type": "closed", "code": …}`.
pub struct Socket {
    pub clock: Clock,
    pub outbox: mpsc::UnboundedSender<Message>,
    inbox: mpsc::UnboundedReceiver<Value>,
}

impl Socket {
    /// Gives the HTTP status if the handshake is refused.
    pub async fn open(url: &str, path: &str, clock: Clock) -> Result<Self, u16> {
        let address = format!("{}{path}", url.replacen("http", "ws", 1));
        let mut stream = match connect_async_with_config(address, None, true).await {
            Err(Error::Http(refusal)) => return Err(refusal.status().as_u16()),
            connected => connected.unwrap().0,
        };
        let ((outbox, mut to_send), (deliver, inbox)) = (mpsc::unbounded_channel(), mpsc::unbounded_channel());
        tokio::spawn(async move {
            let code = loop {
                let outgoing = tokio::select! {
                    biased;
                    incoming = stream.next() => match incoming {
                        Some(Ok(Message::Text(text))) => {
                            let mut message: Value = serde_json::from_str(&text).unwrap();
                            message["seen_at_ms"] = json!(clock.now());
                            let pong = json!({"type": "pong", "ping": message["ping"], "client_ms": clock.now()});
                            let is_ping = message["type"] == "ping";
                            let _ = deliver.send(message);
                            is_ping.then(|| Message::text(pong.to_string()))
                        }
                        Some(Ok(Message::Close(frame))) => break frame.map(|frame| u16::from(frame.code)),
                        Some(Ok(_)) => None,
                        Some(Err(_)) | None => break None,
                    },
                    outgoing = to_send.recv() => match outgoing {
                        None => return,
                        outgoing => outgoing,
                    },
                };
                if let Some(outgoing) = outgoing {
                    // The close frame that explains a failure may still be there to read.
                    let _ = stream.send(outgoing).await;
                }
            };
            let _ = deliver.send(json!({"type": "closed", "code": code}));
        });
        Ok(Self { clock, outbox, inbox })
    }

    pub fn send(&self, message: Value) {
        self.outbox.send(Message::text(message.to_string())).unwrap();
    }

    /// Skips to the next message of that type.
    pub async fn next(&mut self, kind: &str) -> Value {
        self.next_where(kind, |_| true).await
    }

    pub async fn next_where(&mut self, kind: &str, wanted: impl Fn(&Value) -> bool) -> Value {
        let found = timeout(PATIENCE, async {
            loop {
                let message = self.inbox.recv().await.unwrap();
                if message["type"] == kind && wanted(&message) {
                    return message;
                }
                assert_ne!(message["type"], "closed", "while waiting for `{kind}`: {message}");
            }
        });
        found.await.unwrap_or_else(|_| panic!("gave up waiting for `{kind}`"))
    }

    /// Waits until the server has eight samples of this clock.
    pub async fn settle(&mut self) {
        for _ in 0..9 {
            self.next("ping").await;
        }
    }
}
