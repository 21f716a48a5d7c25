//! The game's side of its WebSockets. It never waits for one: a socket that falls behind is dropped.

use herald_domain::bell::Ring;
use tokio::{sync::mpsc, time::Instant};
use uuid::Uuid;

use super::{
    ClientMessage, Goodbye, Outgoing, ServerMessage, Table, Visit,
    room::{Room, Socket},
};
use crate::{
    auth::only_players,
    error::{Error, Result, codes},
    texts::message,
};

const OUTBOX: usize = 256;
const MAX_WATCHERS: usize = 50;
/// Enough to fill the clock filter.
const FIRST_SAMPLES: u8 = 8;

/// One socket's line to a game.
pub struct Connection {
    id: Uuid,
    table: Table,
    outbox: mpsc::Receiver<Outgoing>,
}

impl Table {
    /// A player has one socket, since samples and rings must come from one clock. A new one replaces the old.
    pub async fn connect(&self, visit: Visit) -> Result<Connection> {
        let (id, (sender, outbox)) = (Uuid::new_v4(), mpsc::channel(OUTBOX));
        self.on_visit(visit, move |room| room.seat(Socket { id, player: visit.player, outbox: sender, samples: 0 }))
            .await?;
        Ok(Connection { id, table: self.clone(), outbox })
    }
}

impl Connection {
    pub async fn next(&mut self) -> Outgoing {
        self.outbox.recv().await.unwrap_or(Outgoing::Close(Goodbye::RECONNECT))
    }

    /// Hands over a client's message, or the reason that it could not be read.
    pub async fn receive(&self, message: Result<ClientMessage>, arrived: Instant) -> Result<()> {
        let id = self.id;
        self.table.tell(move |room| room.receive(id, message, arrived)).await
    }

    pub async fn close(self) {
        drop(self.outbox);
        // A game that has stopped has no sockets left to forget.
        let _ = self.table.tell(Room::forget_closed_sockets).await;
    }
}

impl Room {
    fn seat(&mut self, socket: Socket) -> Result<()> {
        let (id, player) = (socket.id, socket.player);
        if let Some(player) = player {
            self.close_socket_of(player, Goodbye::REPLACED);
        } else if self.sockets.iter().filter(|socket| socket.player.is_none()).count() >= MAX_WATCHERS {
            return Err(Error::new(&codes::LIMIT_REACHED, message!("detail.bell.watchers", most = MAX_WATCHERS)));
        }
        self.sockets.push(socket);
        self.send(id, ServerMessage::Welcome { player_id: player });
        match player {
            Some(player) => {
                self.broadcast_state();
                self.ping(id, player);
            }
            None => self.send(id, ServerMessage::State { game: Box::new(self.view()) }),
        }
        Ok(())
    }

    fn receive(&mut self, id: Uuid, message: Result<ClientMessage>, arrived: Instant) {
        if let Err(error) = message.and_then(|message| self.obey(id, message, self.ms(arrived))) {
            self.send(id, error.into());
        }
    }

    fn obey(&mut self, id: Uuid, message: ClientMessage, now: f64) -> Result<()> {
        let Some(socket) = self.sockets.iter_mut().find(|socket| socket.id == id) else { return Ok(()) };
        let player = socket.player.ok_or_else(only_players)?;
        match message {
            ClientMessage::Pong { ping, client_ms } => {
                self.live.pong(player, ping, client_ms, now)?;
                socket.samples = socket.samples.saturating_add(1);
                match socket.samples {
                    ..FIRST_SAMPLES => self.ping(id, player),
                    FIRST_SAMPLES => self.broadcast_state(),
                    _ => {}
                }
            }
            ClientMessage::Flip { contest } => {
                let receipt = self.live.flip(player, contest, now)?;
                self.send(id, ServerMessage::FlipReceipt { contest, receipt });
            }
            ClientMessage::Ring { contest, shown_at_ms, pressed_at_ms } => {
                let receipt = self.live.ring(player, Ring { contest, shown_at_ms, pressed_at_ms }, now)?;
                self.send(id, ServerMessage::RingReceipt { contest, receipt });
            }
        }
        Ok(())
    }

    pub(super) fn ping_sockets(&mut self) {
        self.forget_closed_sockets();
        let players: Vec<_> = self.sockets.iter().filter_map(|socket| Some((socket.id, socket.player?))).collect();
        players.into_iter().for_each(|(id, player)| self.ping(id, player));
    }

    fn ping(&mut self, id: Uuid, player: Uuid) {
        if let Ok(reading) = self.live.ping(player, self.now()) {
            self.send(id, ServerMessage::Ping { ping: reading.ping, rtt_ms: reading.rtt_ms });
        }
    }

    fn forget_closed_sockets(&mut self) {
        let closed = self.sockets.extract_if(.., |socket| socket.outbox.is_closed());
        let lost: Vec<_> = closed.filter_map(|socket| socket.player).collect();
        if !lost.is_empty() {
            lost.into_iter().for_each(|player| self.live.lose(player));
            self.broadcast_state();
        }
    }

    pub(super) fn close_socket_of(&mut self, player: Uuid, goodbye: Goodbye) {
        for socket in self.sockets.extract_if(.., |socket| socket.player == Some(player)) {
            let _ = socket.outbox.try_send(Outgoing::Close(goodbye.clone()));
        }
    }

    fn send(&mut self, id: Uuid, message: ServerMessage) {
        self.deliver(message, |socket| socket.id == id);
    }

    pub(super) fn broadcast(&mut self, message: ServerMessage) {
        self.deliver(message, |_| true);
    }

    fn deliver(&mut self, message: ServerMessage, to: impl Fn(&Socket) -> bool) {
        let message = Outgoing::from(message);
        let is_full = |socket: &Socket| {
            matches!(socket.outbox.try_send(message.clone()), Err(mpsc::error::TrySendError::Full(_)))
        };
        self.sockets.retain(|socket| !(to(socket) && is_full(socket)));
    }
}

#[cfg(test)]
mod tests {
    use herald_domain::bell::{Event, Game, Live, Options};

    use super::*;

    #[test]
    fn a_socket_may_leave_256_messages_unread() {
        let game = Game::replay([&Event::Created { options: Options::default() }]).unwrap();
        let mut room = Room::new(Live::resume(game, [0; 32], 0.0), Default::default());
        let (outbox, unread) = mpsc::channel(OUTBOX);
        room.seat(Socket { id: Uuid::nil(), player: None, outbox, samples: 0 }).unwrap();
        while room.is_watched() {
            room.broadcast_state();
        }
        assert!(unread.len() == 256 && unread.is_closed());
    }
}
