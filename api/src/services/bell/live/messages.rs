//! What goes over a game's WebSocket. `openapi/asyncapi.json` is generated from these.

use std::sync::Arc;

use herald_domain::{
    bell::{FlipReceipt, GameView, Millis, RingReceipt, Verdict},
    deck::{Class, Seat},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::error::Error;

#[derive(Debug, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum ClientMessage {
    /// Answers a `ping`. Send it at once: the server times the round trip.
    Pong {
        ping: u32,
        /// Your monotonic clock, now.
        client_ms: Millis,
    },
    /// Flips your card when it is your turn. It waits for the open contest, and is harmless to repeat.
    Flip {
        /// The state's `next_contest`.
        contest: u32,
    },
    /// Rings the bell. Both times are on the clock that answers pings.
    Ring {
        /// The contest that it answers. It is never judged in another.
        contest: u32,
        /// When the card appeared on your screen. Used under `reaction` only.
        shown_at_ms: Option<Millis>,
        /// When the bell was pressed. A ring that lacks a time it needs is timed by its arrival.
        pressed_at_ms: Option<Millis>,
    },
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ServerMessage {
    /// The first message on a connection.
    Welcome {
        /// Null for someone who only watches.
        player_id: Option<Uuid>,
    },
    /// The whole game: after `welcome`, after every change, and when a player connects, has been measured or disconnects.
    State { game: Box<GameView> },
    /// A card has been flipped. Draw it at once, and note when.
    Card { contest: u32, card: Class, flipped_by: Seat },
    /// A contest has closed, or its verdict has been called or overruled.
    Verdict { verdict: Verdict },
    /// Asks a player for a `pong`: eight times in a row on connecting, and then every second.
    Ping {
        ping: u32,
        /// The median of your last eight round trips.
        rtt_ms: Option<f64>,
    },
    /// Answers your `flip`.
    FlipReceipt { contest: u32, receipt: FlipReceipt },
    /// Answers your `ring`.
    RingReceipt { contest: u32, receipt: RingReceipt },
    /// Your message was refused. The connection stays open.
    Error {
        /// As in a problem document.
        code: String,
        detail: String,
    },
}

impl From<Error> for ServerMessage {
    fn from(error: Error) -> Self {
        let problem = serde_json::json!(error.problem());
        let field = |name: &str| problem[name].as_str().unwrap_or_default().to_owned();
        Self::Error { code: field("code"), detail: field("detail") }
    }
}

/// Why the server closes a socket.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Goodbye {
    pub code: u16,
    pub reason: &'static str,
}

impl Goodbye {
    pub const SILENT: Self = Self { code: 1001, reason: "Nothing was heard for 30 s. Connect again." };
    pub const BROKEN: Self = Self { code: 1002, reason: "The frame cannot be read." };
    pub const BINARY: Self = Self { code: 1003, reason: "Messages are JSON text." };
    pub const FLOOD: Self = Self { code: 1008, reason: "More than 20 messages a second, beyond a burst of 100." };
    pub const OVERSIZED: Self = Self { code: 1009, reason: "A message has at most 1,024 bytes." };
    pub const RECONNECT: Self = Self { code: 1012, reason: "The game is moving, or you fell behind. Connect again." };
    pub const REPLACED: Self = Self { code: 4001, reason: "This player has connected again elsewhere." };
    pub const REVOKED: Self = Self { code: 4003, reason: "The seat or the credential is gone." };

    pub const ALL: [Self; 8] = [
        Self::SILENT,
        Self::BROKEN,
        Self::BINARY,
        Self::FLOOD,
        Self::OVERSIZED,
        Self::RECONNECT,
        Self::REPLACED,
        Self::REVOKED,
    ];
}

/// What a game's task hands to a socket.
#[derive(Debug, Clone)]
pub enum Outgoing {
    Text(Arc<str>),
    Close(Goodbye),
}

impl From<ServerMessage> for Outgoing {
    fn from(message: ServerMessage) -> Self {
        serde_json::to_string(&message).map_or(Self::Close(Goodbye::RECONNECT), |text| Self::Text(text.into()))
    }
}
