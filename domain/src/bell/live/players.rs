//! Who is there, and what their clocks say.

use std::collections::VecDeque;

use serde::Serialize;
use uuid::Uuid;

use super::Live;
use crate::bell::{Event, Millis, Refusal, Ringer, TableEvent, game::Player};

/// How long after their last word a player still counts as present.
const PRESENCE_MS: f64 = 15_000.0;
/// Long enough to load the page again on a poor connection.
const AWAY_AFTER_MS: f64 = 20_000.0;
const PINGS_AWAITED: usize = 4;

/// What Herald has measured of a player's connection.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellClockReading))]
#[non_exhaustive]
pub struct ClockReading {
    /// Answer this at once, with your clock's reading, to add a sample.
    pub ping: u32,
    /// The median of the last eight round trips.
    pub rtt_ms: Option<f64>,
}

#[derive(Debug, Clone)]
pub(super) struct Attendee {
    pub player: Player,
    pub ringer: Ringer,
    heard_at: Option<f64>,
    /// Unlike `heard_at`, it outlasts their connection.
    silent_since: f64,
    pings_sent: u32,
    awaited: VecDeque<(u32, f64)>,
}

impl Attendee {
    pub fn new(player: Player, now: f64) -> Self {
        let mut ringer = Ringer::default();
        if player.bot.is_some() {
            // A bot reads the server's own clock.
            ringer.sample(0.0, 0.0, 0.0);
        }
        Self { player, ringer, heard_at: None, silent_since: now, pings_sent: 0, awaited: VecDeque::new() }
    }

    /// Whether a person is there. Bots do not keep a game going.
    pub(crate) fn is_present(&self, now: f64) -> bool {
        self.heard_at.is_some_and(|heard_at| now - heard_at <= PRESENCE_MS)
    }
}

impl Live {
    /// Notes that a player is there. The first one back to an empty game starts the countdown.
    pub fn hear(&mut self, player: Uuid, now: f64) -> Result<(), Refusal> {
        let seat = self.game.seat_of(player)?;
        if !self.is_attended(now) {
            self.count_down(now);
        }
        let attendee = &mut self.attendees[seat.index()];
        (attendee.heard_at, attendee.silent_since) = (Some(now), now);
        Ok(())
    }

    /// Notes that a player's connection has closed.
    pub fn lose(&mut self, player: Uuid) {
        if let Ok(attendee) = self.attendee(player) {
            attendee.heard_at = None;
        }
    }

    /// Starts timing a round trip to a player.
    pub fn ping(&mut self, player: Uuid, now: f64) -> Result<ClockReading, Refusal> {
        let attendee = self.attendee(player)?;
        attendee.pings_sent = attendee.pings_sent.wrapping_add(1);
        if attendee.awaited.len() == PINGS_AWAITED {
            attendee.awaited.pop_front();
        }
        attendee.awaited.push_back((attendee.pings_sent, now));
        Ok(ClockReading { ping: attendee.pings_sent, rtt_ms: attendee.ringer.rtt_ms() })
    }

    /// Ends a round trip. The client says only what its clock read; the trip's length is the server's own measure.
    pub fn pong(&mut self, player: Uuid, ping: u32, client_ms: Millis, now: f64) -> Result<(), Refusal> {
        self.hear(player, now)?;
        let attendee = self.attendee(player)?;
        let place = attendee.awaited.iter().position(|&(awaited, _)| awaited == ping);
        let (_, sent_at) = place.and_then(|place| attendee.awaited.remove(place)).ok_or(Refusal::UnknownPing)?;
        attendee.ringer.sample(sent_at, client_ms.get(), now);
        Ok(())
    }

    /// The next change in who is away, and when it is due if no message comes first.
    pub(super) fn next_absence(&self, now: f64) -> Option<(f64, Event)> {
        let changes = self.game.seats().zip(&self.attendees).filter_map(|((seat, _), attendee)| {
            let was_away = self.game.is_away(seat)?;
            let at =
                if was_away { attendee.is_present(now).then_some(now)? } else { attendee.silent_since + AWAY_AFTER_MS };
            Some((at, Event::Table(TableEvent::Away { seat, away: !was_away })))
        });
        changes.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    pub(super) fn is_attended(&self, now: f64) -> bool {
        self.attendees.iter().any(|attendee| attendee.is_present(now))
    }

    fn attendee(&mut self, player: Uuid) -> Result<&mut Attendee, Refusal> {
        Ok(&mut self.attendees[self.game.seat_of(player)?.index()])
    }
}
