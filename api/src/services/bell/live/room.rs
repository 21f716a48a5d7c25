//! A live game with its audience.

use std::{collections::HashMap, time::Duration};

use herald_domain::bell::{Event, GameView, Live};
use tokio::{
    sync::{mpsc, watch},
    time::Instant,
};
use uuid::Uuid;

use super::{Goodbye, Outgoing, ServerMessage};
use crate::error::Result;

pub(super) struct Room {
    pub live: Live,
    pub names: HashMap<Uuid, String>,
    /// The tournament that this is a table of, which keeps the names.
    pub tournament: Option<Uuid>,
    pub sockets: Vec<Socket>,
    /// The game's version, for clients that wait over HTTP.
    pub version: watch::Sender<u32>,
    epoch: Instant,
}

pub(super) struct Socket {
    pub id: Uuid,
    pub player: Option<Uuid>,
    pub outbox: mpsc::Sender<Outgoing>,
    pub samples: u8,
}

impl Room {
    pub fn new(live: Live, names: HashMap<Uuid, String>) -> Self {
        let version = watch::Sender::new(live.game().version());
        Self { live, names, tournament: None, sockets: Vec::new(), version, epoch: Instant::now() }
    }

    /// An instant on the game's clock.
    pub fn ms(&self, instant: Instant) -> f64 {
        instant.saturating_duration_since(self.epoch).as_secs_f64() * 1000.0
    }

    pub fn now(&self) -> f64 {
        self.ms(Instant::now())
    }

    pub fn wakes_at(&self) -> Option<Instant> {
        let at = self.live.wakes_at(self.now())?;
        Some(self.epoch + Duration::try_from_secs_f64(at / 1000.0).unwrap_or_default())
    }

    pub fn view(&self) -> GameView {
        self.live.view(&self.names, self.now())
    }

    pub fn is_watched(&self) -> bool {
        !self.sockets.is_empty() || self.version.receiver_count() > 0
    }

    /// Applies a stored event and tells everyone. A card's contest is timed from here.
    pub fn publish(&mut self, event: &Event) -> Result<()> {
        let game = self.live.game();
        let (closed_before, turn) = (game.contests_closed(), game.turn());
        self.live.apply(event, self.now())?;
        match *event {
            Event::Flipped { card, .. } => {
                self.broadcast(ServerMessage::Card { contest: closed_before + 1, card, flipped_by: turn });
            }
            Event::Called { contest, .. } | Event::Overruled { contest, .. } => self.broadcast_verdict(contest)?,
            Event::Left { player, .. } => self.close_socket_of(player, Goodbye::REVOKED),
            Event::Table(_) => {
                let players = self.sockets.iter().filter_map(|socket| socket.player);
                let moved: Vec<_> = players.filter(|&player| self.live.game().seat_of(player).is_err()).collect();
                moved.into_iter().for_each(|player| self.close_socket_of(player, Goodbye::RECONNECT));
            }
            _ => {}
        }
        if self.live.game().contests_closed() > closed_before {
            self.broadcast_verdict(closed_before + 1)?;
        }
        self.version.send_replace(self.live.game().version());
        self.broadcast_state();
        Ok(())
    }

    pub fn broadcast_state(&mut self) {
        if !self.sockets.is_empty() {
            self.broadcast(ServerMessage::State { game: Box::new(self.view()) });
        }
    }

    fn broadcast_verdict(&mut self, contest: u32) -> Result<()> {
        self.broadcast(ServerMessage::Verdict { verdict: self.live.game().verdict(contest)? });
        Ok(())
    }
}
