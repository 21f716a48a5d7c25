//! Timing one ring: the client's claim, held between what the server measured itself.

use serde::{Deserialize, Serialize};

use super::{
    link::{Link, Sample},
    rounded,
};
use crate::deck::Seat;

pub(in crate::bell) const DEFAULT_CAP_MS: u16 = 150;
pub(in crate::bell) const MAX_CAP_MS: u16 = 320;
const FULL_BANK_MS: f64 = 200.0;
const BANK_REFILL_MS: f64 = 10.0;
const FRAME_MS: f64 = 17.0;
const FASTEST_REACTION_MS: f64 = 100.0;

/// How a ring is timed. `reaction`: from the moment that the player's own screen showed the card.
/// `shared_clock`: from the flip, on the server's clock, for players who all see one table or screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellTiming))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Timing {
    Reaction,
    SharedClock,
}

/// Something that the judge noticed about a ring.
///
/// `bad_times`: its times were missing or impossible, so its arrival timed it. `clamped`: the bounds moved its
/// claim. `false_start`: under 100 ms, so it neither wins nor pays. `late`: it came after the contest had closed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellFlag))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Flag {
    BadTimes,
    Clamped,
    FalseStart,
    Late,
}

/// One ring, with the evidence for its time.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellTimedRing))]
#[non_exhaustive]
pub struct TimedRing {
    pub seat: Seat,
    /// The time that counts. Null when the ring has neither a usable claim nor a time of arrival.
    pub time_ms: Option<f64>,
    /// The time by the client's own timestamps.
    pub claim_ms: Option<f64>,
    /// The lowest time that the judge would believe.
    pub earliest_ms: Option<f64>,
    /// The highest: from the flip until the ring reached the server.
    pub latest_ms: Option<f64>,
    /// How far the time may be off, either way.
    pub uncertainty_ms: f64,
    /// The median round trip to this player.
    pub rtt_ms: f64,
    /// How much lag the player can still be forgiven, after this ring.
    pub bank_ms: f64,
    pub flags: Vec<Flag>,
}

impl TimedRing {
    /// The time, if the ring can win or pay.
    pub fn counted_time(&self) -> Option<f64> {
        self.time_ms.filter(|_| !self.flags.iter().any(|flag| matches!(flag, Flag::FalseStart | Flag::Late)))
    }

    pub(super) fn count_from(&mut self, origin: f64) {
        for ms in [&mut self.time_ms, &mut self.claim_ms, &mut self.earliest_ms, &mut self.latest_ms] {
            *ms = ms.map(|ms| rounded(ms - origin));
        }
    }
}

/// A client's own timestamps for a ring.
#[derive(Debug, Clone, Copy, Default)]
pub struct Press {
    pub shown_at_ms: Option<f64>,
    pub pressed_at_ms: Option<f64>,
}

/// What the judge remembers of a player between contests: clock samples and the bank.
#[derive(Debug, Clone)]
pub struct Ringer {
    pub(super) link: Link,
    bank_ms: f64,
}

impl Default for Ringer {
    fn default() -> Self {
        Self { link: Link::default(), bank_ms: FULL_BANK_MS }
    }
}

impl Ringer {
    /// Records a round trip that the server timed, in the course of which the client read its clock.
    pub fn sample(&mut self, sent_at_ms: f64, client_ms: f64, received_at_ms: f64) {
        let rtt = (received_at_ms - sent_at_ms).max(0.0);
        self.link.push_after_any_step(Sample { client: client_ms, server: sent_at_ms + rtt / 2.0, rtt });
    }

    /// The median round trip, once there is a sample.
    pub(crate) fn rtt_ms(&self) -> Option<f64> {
        self.link.rtt().map(rounded)
    }

    pub(super) fn bank_ms(&self) -> f64 {
        self.bank_ms
    }

    /// Carries the bank forward from one of this player's judged rings.
    pub fn settle(&mut self, ring: &TimedRing) {
        self.bank_ms = ring.bank_ms;
    }
}

/// The terms on which rings are timed.
#[derive(Debug, Clone, Copy)]
pub struct Terms {
    pub timing: Timing,
    /// The longest round trip that is allowed for in full.
    pub cap_ms: u16,
}

impl Terms {
    /// The part of a round trip that lies between the flip and a ring's arrival, and is not the player's doing.
    fn transit(self, rtt: f64) -> f64 {
        match self.timing {
            Timing::Reaction => rtt,
            Timing::SharedClock => rtt / 2.0,
        }
    }

    fn allowance(self, ringer: &Ringer) -> f64 {
        let slack = match self.timing {
            Timing::Reaction => 40.0,
            Timing::SharedClock => 25.0,
        };
        self.transit(ringer.link.rtt().unwrap_or(0.0).min(self.cap_ms.into())) + slack
    }

    /// How far before its arrival this player's ring can be timed.
    pub(super) fn reach(self, ringer: &Ringer) -> f64 {
        self.allowance(ringer) + ringer.bank_ms
    }

    /// What the client's timestamps say, unless they are missing or impossible.
    pub(super) fn claim(self, ringer: &Ringer, press: Press, flipped_at: f64) -> Option<f64> {
        let pressed = press.pressed_at_ms.filter(|&pressed| press.shown_at_ms.is_none_or(|shown| shown <= pressed))?;
        match self.timing {
            Timing::Reaction => Some(pressed - press.shown_at_ms?),
            Timing::SharedClock => {
                // A press from before the flip shows that the phone's clock has stepped back.
                let sample = ringer.link.best()?;
                Some(sample.since(flipped_at, pressed)).filter(|&claim| rounded(claim + sample.rtt / 2.0) >= 0.0)
            }
        }
    }

    /// `from_card` says that the times count from a card's appearance, so that one can be too quick.
    pub(super) fn time(
        self,
        seat: Seat,
        ringer: &Ringer,
        claim: Option<f64>,
        elapsed: Option<f64>,
        from_card: bool,
    ) -> TimedRing {
        let rtt = ringer.link.rtt().unwrap_or(0.0);
        let earliest = elapsed.map(|elapsed| elapsed - self.reach(ringer));
        // Timing by arrival is bounded like a claim: else slow samples and no times would beat any lie.
        let asked = claim.or(elapsed.map(|elapsed| elapsed - self.transit(rtt))).map(rounded);
        let time =
            asked.map(|asked| rounded(earliest.zip(elapsed).map_or(asked, |(low, high)| asked.clamp(low, high))));
        let false_start = from_card && time.is_some_and(|time| time < FASTEST_REACTION_MS);
        let bank = match time.zip(elapsed) {
            Some((time, elapsed)) if !false_start => {
                let forgiven = (elapsed - self.allowance(ringer) - time).max(0.0);
                (ringer.bank_ms - forgiven + BANK_REFILL_MS).clamp(0.0, FULL_BANK_MS)
            }
            _ => ringer.bank_ms,
        };
        let flags =
            [(claim.is_none(), Flag::BadTimes), (time != asked, Flag::Clamped), (false_start, Flag::FalseStart)];
        TimedRing {
            seat,
            time_ms: time,
            claim_ms: claim.map(rounded),
            earliest_ms: earliest.map(rounded),
            latest_ms: elapsed.map(rounded),
            uncertainty_ms: match self.timing {
                Timing::Reaction => FRAME_MS,
                Timing::SharedClock => ringer.link.best().map_or(0.0, |sample| rounded(sample.rtt / 2.0)),
            },
            rtt_ms: rounded(rtt),
            bank_ms: rounded(bank),
            flags: flags.into_iter().filter_map(|(raised, flag)| raised.then_some(flag)).collect(),
        }
    }
}
