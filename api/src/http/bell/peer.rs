//! The client's end of a WebSocket, and the limits on it. Breaking one closes that socket and no other.

use std::{io, time::Duration};

use actix_web::{HttpRequest, HttpResponse, web::Payload};
use actix_ws::{AggregatedMessage, AggregatedMessageStream, CloseReason, ProtocolError, Session};
use chrono::TimeDelta;
use tokio::time::{Instant, sleep_until, timeout};
use uuid::Uuid;

use crate::{
    app::App,
    error::{Error, Result, codes},
    limiter::Rate,
    services::bell::live::Goodbye,
};

const LONGEST_MESSAGE: usize = 1024;
const MESSAGES: Rate = Rate { burst: 100, interval: TimeDelta::milliseconds(50) };
/// Watchers get no clock samples, so every socket also gets the protocol's own pings, which clients answer unasked.
pub const HEARTBEAT: Duration = Duration::from_secs(5);
const SILENCE: Duration = Duration::from_secs(30);

/// The close frame to send, or none if the client has gone.
pub struct Ending(pub Option<CloseReason>);

impl From<Goodbye> for Ending {
    fn from(goodbye: Goodbye) -> Self {
        Self(Some(CloseReason { code: goodbye.code.into(), description: Some(goodbye.reason.into()) }))
    }
}

pub struct Peer {
    app: App,
    id: Uuid,
    session: Session,
    stream: AggregatedMessageStream,
    heard_at: Instant,
    next_heartbeat: Instant,
}

impl Peer {
    /// Checks the handshake. Nothing is sent until the response is returned.
    pub fn accept(app: &App, request: &HttpRequest, payload: Payload) -> Result<(HttpResponse, Self)> {
        let (response, session, stream) = actix_ws::handle(request, payload)
            .map_err(|error| Error::new(&codes::BAD_REQUEST, format!("This path is a WebSocket: {error}.")))?;
        let stream =
            stream.max_frame_size(LONGEST_MESSAGE).aggregate_continuations().max_continuation_size(LONGEST_MESSAGE);
        let (app, now) = (app.clone(), Instant::now());
        Ok((
            response,
            Self { app, id: Uuid::new_v4(), session, stream, heard_at: now, next_heartbeat: now + HEARTBEAT },
        ))
    }

    /// The next text, with the instant of its arrival. Dropping this future loses no text.
    pub async fn next(&mut self) -> Result<(String, Instant), Ending> {
        loop {
            let message = tokio::select! {
                biased;
                message = self.stream.recv() => message.ok_or(Ending(None))?,
                () = sleep_until(self.next_heartbeat) => {
                    self.beat().await?;
                    continue;
                }
            };
            self.heard_at = Instant::now();
            self.app.limiter.take("messages", self.id, MESSAGES).map_err(|_| Goodbye::FLOOD)?;
            match message {
                Ok(AggregatedMessage::Text(text)) => return Ok((text.into(), self.heard_at)),
                Ok(AggregatedMessage::Ping(bytes)) => sent(self.session.pong(&bytes)).await?,
                Ok(AggregatedMessage::Pong(_)) => {}
                Ok(AggregatedMessage::Close(reason)) => return Err(Ending(reason)),
                Ok(AggregatedMessage::Binary(_)) => return Err(Goodbye::BINARY.into()),
                Err(error) if is_oversized(&error) => return Err(Goodbye::OVERSIZED.into()),
                Err(_) => return Err(Goodbye::BROKEN.into()),
            }
        }
    }

    pub async fn send(&mut self, text: &str) -> Result<(), Ending> {
        sent(self.session.text(text)).await
    }

    pub async fn close(self, ending: Ending) {
        let _ = sent(self.session.close(ending.0)).await;
    }

    async fn beat(&mut self) -> Result<(), Ending> {
        if self.heard_at.elapsed() > SILENCE {
            return Err(Goodbye::SILENT.into());
        }
        self.next_heartbeat = Instant::now() + HEARTBEAT;
        sent(self.session.ping(b"")).await
    }
}

/// A client that stops reading must not hold its task for ever.
async fn sent(sending: impl Future<Output = Result<(), actix_ws::Closed>>) -> Result<(), Ending> {
    timeout(HEARTBEAT, sending).await.ok().and_then(Result::ok).ok_or(Ending(None))
}

fn is_oversized(error: &ProtocolError) -> bool {
    // actix-ws reports a message that outgrows its limit over several frames as an I/O error.
    matches!(error, ProtocolError::Overflow)
        || matches!(error, ProtocolError::Io(error) if error.kind() == io::ErrorKind::Other)
}
