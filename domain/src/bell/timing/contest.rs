//! One contest, as its rings come in.

use super::{
    Flag, Press, Ranking, Ringer, Terms, TimedRing,
    ranking::{DEAD_HEAT_MS, best_time, count_from_first},
};
use crate::deck::Seat;

/// The race for one card, on the server's clock.
///
/// ```
/// use herald_domain::{bell::{Contest, Press, Ringer, Terms, Timing}, deck::Seat};
///
/// let (near, mut far) = (Ringer::default(), Ringer::default());
/// far.sample(0.0, 9_000.0, 140.0);
/// let after = |ms| Press { shown_at_ms: Some(0.0), pressed_at_ms: Some(ms) };
///
/// let mut contest = Contest::on_card(Terms { timing: Timing::Reaction, cap_ms: 150 }, 1_000.0, 1_500.0);
/// contest.ring(Seat(0), &near, after(425.0), 1_430.0);
/// contest.ring(Seat(1), &far, after(400.0), 1_540.0);
/// assert_eq!(contest.ranking(0).first, Some(Seat(1)));
/// ```
#[derive(Debug, Clone)]
pub struct Contest {
    terms: Terms,
    opened_at: f64,
    /// None at a physical table, where no card is seen and the bell waits for as long as it takes.
    window: Option<f64>,
    rings: Vec<TimedRing>,
    last_arrival: f64,
}

impl Contest {
    /// The contest for a card that is sent at `flipped_at_ms`.
    pub fn on_card(terms: Terms, flipped_at_ms: f64, ring_window_ms: f64) -> Self {
        Self { window: Some(ring_window_ms), ..Self::without_card(terms, flipped_at_ms) }
    }

    pub(in crate::bell) fn without_card(terms: Terms, now: f64) -> Self {
        Self { terms, opened_at: now, window: None, rings: Vec::new(), last_arrival: now }
    }

    pub(in crate::bell) fn opened_at(&self) -> f64 {
        self.opened_at
    }

    pub(in crate::bell) fn has_rung(&self, seat: Seat) -> bool {
        self.rings.iter().any(|ring| ring.seat == seat)
    }

    /// Takes a seat's ring, unless it has had its one.
    pub fn ring(&mut self, seat: Seat, ringer: &Ringer, press: Press, received_at_ms: f64) {
        if !self.has_rung(seat) {
            self.rings.push(self.time(seat, ringer, press, received_at_ms));
            self.last_arrival = self.last_arrival.max(received_at_ms);
        }
    }

    /// Times a ring that came after the close, for the record only.
    pub(in crate::bell) fn time_late(&self, seat: Seat, ringer: &Ringer, press: Press, received_at: f64) -> TimedRing {
        let mut ring = self.time(seat, ringer, press, received_at);
        ring.flags.push(Flag::Late);
        ring.bank_ms = ringer.bank_ms();
        if self.window.is_none() {
            ring.count_from(best_time(&self.rings).unwrap_or(0.0));
        }
        ring
    }

    fn time(&self, seat: Seat, ringer: &Ringer, press: Press, received_at: f64) -> TimedRing {
        let claim = self.terms.claim(ringer, press, self.opened_at);
        self.terms.time(seat, ringer, claim, Some(received_at - self.opened_at), self.window.is_some())
    }

    /// When no silent player can change the result any more. `ringers` are in seat order.
    pub fn closes_at_ms<'a>(&self, ringers: impl IntoIterator<Item = &'a Ringer>) -> Option<f64> {
        let to_beat = best_time(&self.rings).map(|best| best + DEAD_HEAT_MS).or(self.window)?;
        let silent = (0..=u8::MAX).zip(ringers).filter(|&(seat, _)| !self.has_rung(Seat(seat)));
        let last_chances = silent.map(|(_, ringer)| self.opened_at + to_beat + self.terms.reach(ringer));
        Some(last_chances.fold(self.last_arrival, f64::max))
    }

    /// Ranks the rings so far. `lot_seed` settles a dead heat.
    pub fn ranking(&self, lot_seed: u64) -> Ranking {
        let mut rings = self.rings.clone();
        if self.window.is_none() {
            count_from_first(&mut rings);
        }
        Ranking::of(rings, lot_seed)
    }
}
