//! Rings, as they reach a live game.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::Live;
use crate::{
    bell::{Contest, Event, GameStatus, Millis, Press, Refusal, Timing},
    deck::Seat,
};

/// How long after a contest closes a slower ring is still worth recording.
const LATE_RING_MS: f64 = 2000.0;

/// A press of the bell. Both times are on the client's monotonic clock, the one that answers pings.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellRing))]
#[serde(deny_unknown_fields)]
pub struct Ring {
    /// The contest that it answers. It is never judged in another.
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 500))]
    pub contest: u32,
    /// When the card appeared. Used under `reaction` only.
    pub shown_at_ms: Option<Millis>,
    /// When the bell was pressed. A ring that lacks a time it needs is timed by its arrival.
    pub pressed_at_ms: Option<Millis>,
}

/// What became of a ring; never whether the bell was due. `accepted`: it is in the contest. `repeated`: this
/// player's earlier ring stands. `late`: the contest had closed, and the ring costs nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellRingReceipt))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RingReceipt {
    Accepted,
    Repeated,
    Late,
}

/// A contest that this instance is timing, or timed last.
#[derive(Debug, Clone)]
pub(super) struct Timed {
    pub number: u32,
    pub contest: Contest,
    /// When bots will press, soonest last.
    pub bot_presses: Vec<(f64, Seat)>,
    pub judged_at: Option<f64>,
}

impl Live {
    /// Takes a ring that reached the server at `now`.
    pub fn ring(&mut self, player: Uuid, ring: Ring, now: f64) -> Result<RingReceipt, Refusal> {
        self.hear(player, now)?;
        let (seat, number) = (self.game.seat_of(player)?, ring.contest);
        if self.game.status() == GameStatus::Lobby {
            return Err(Refusal::NotStarted);
        }
        if self.game.is_out(seat) {
            return Err(Refusal::Out);
        }
        if !(1..=self.game.open_contest().unwrap_or(self.game.contests_closed())).contains(&number) {
            return Err(Refusal::NoSuchContest(number));
        }
        // On a shared screen a card can be seen before the player's own device hears of it.
        let shown_at = ring.shown_at_ms.filter(|_| self.game.options().terms().timing == Timing::Reaction);
        let press =
            Press { shown_at_ms: shown_at.map(Millis::get), pressed_at_ms: ring.pressed_at_ms.map(Millis::get) };

        self.ring_bots(now);
        let in_time = self.closes_at().is_none_or(|closes_at| now <= closes_at);
        let timed = [&mut self.open, &mut self.previous].into_iter().flatten().find(|timed| timed.number == number);
        if self.game.has_rung(number, seat)
            || timed.as_ref().is_some_and(|timed| timed.contest.has_rung(seat))
            || self.late.iter().any(|(contest, ring)| (*contest, ring.seat) == (number, seat))
        {
            return Ok(RingReceipt::Repeated);
        }
        let Some(timed) = timed else { return Ok(RingReceipt::Late) };
        let ringer = &self.attendees[seat.index()].ringer;
        if in_time && timed.judged_at.is_none() {
            timed.contest.ring(seat, ringer, press, now);
            return Ok(RingReceipt::Accepted);
        }
        if timed.judged_at.is_none_or(|judged_at| now - judged_at <= LATE_RING_MS) {
            self.late.push((number, timed.contest.time_late(seat, ringer, press, now)));
        }
        Ok(RingReceipt::Late)
    }

    /// The oldest late ring whose contest has its verdict.
    pub(super) fn late_ring(&self) -> Option<Event> {
        let (contest, ring) = self.late.iter().find(|(contest, _)| *contest <= self.game.contests_closed())?;
        Some(Event::RangLate { contest: *contest, ring: ring.clone() })
    }

    pub(super) fn closes_at(&self) -> Option<f64> {
        self.open.as_ref()?.contest.closes_at_ms(self.attendees.iter().map(|attendee| &attendee.ringer))
    }

    /// Bots ring at the time that they meant to, however late this is called.
    pub(super) fn ring_bots(&mut self, now: f64) {
        while let Some(closes_at) = self.closes_at()
            && let Some(open) = &mut self.open
            && let Some((at, seat)) = open.bot_presses.pop_if(|(at, _)| *at <= now.min(closes_at))
        {
            let press = Press { shown_at_ms: Some(open.contest.opened_at()), pressed_at_ms: Some(at) };
            open.contest.ring(seat, &self.attendees[seat.index()].ringer, press, at);
        }
    }
}
