//! Judging one contest from timestamps that clients collected.

use serde::{Deserialize, Serialize};

use super::{
    DEFAULT_CAP_MS, MAX_CAP_MS, Millis, Press, Ranking, Ringer, Terms, TimedRing, Timing, link::Sample,
    ranking::count_from_first,
};
use crate::{
    bell::{
        Invalid,
        referee::{IllegalFlip, MAX_PLAYERS, is_due},
    },
    deck::{CARDS_PER_CLASS, Class, Seat},
};

const MAX_RINGS: usize = 50;
const MAX_SAMPLES: usize = 64;

/// One contest, as its players' devices recorded it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellJudgeRequest))]
#[cfg_attr(feature = "openapi", schema(examples(json!({
    "table": ["citizen", "noble"], "flipped_at_ms": 1_800_000_000_000_u64,
    "rings": [{"seat": 0, "pressed_at_ms": 5412.3, "received_at_ms": 1_800_000_000_431_u64, "clock_samples":
        [{"client_sent_ms": 900, "server_ms": 1_799_999_995_910_u64, "client_received_ms": 920}]}]
}))))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct JudgeRequest {
    /// `shared_clock` unless given.
    pub timing: Option<Timing>,
    /// The cards that lie face up, oldest first.
    #[cfg_attr(feature = "openapi", schema(max_items = 100))]
    pub table: Vec<Class>,
    /// When the top card was flipped, on the server's clock.
    pub flipped_at_ms: Option<Millis>,
    /// The longest round trip that is allowed for in full; 150 unless given.
    #[cfg_attr(feature = "openapi", schema(maximum = 320))]
    pub cap_ms: Option<u16>,
    /// In any order. Only a seat's earliest press counts.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(max_items = 50))]
    pub rings: Vec<JudgedRing>,
}

/// One press of the bell.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellJudgedRing))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct JudgedRing {
    pub seat: Seat,
    /// When the bell was pressed, on the client's clock.
    pub pressed_at_ms: Millis,
    /// When the card appeared, on the client's clock. Required under `reaction`.
    pub shown_at_ms: Option<Millis>,
    /// When the ring arrived, on the server's clock. With `flipped_at_ms`, it bounds the claim.
    pub received_at_ms: Option<Millis>,
    /// The latest eight are used. Without any, the two clocks are taken to agree.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(max_items = 64))]
    pub clock_samples: Vec<ClockSample>,
}

/// One call of `GET /v1/time`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellClockSample))]
#[serde(deny_unknown_fields)]
pub struct ClockSample {
    pub client_sent_ms: Millis,
    pub server_ms: Millis,
    pub client_received_ms: Millis,
}

/// What the first ring came to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellJudgeOutcome))]
#[serde(rename_all = "snake_case")]
pub enum JudgeOutcome {
    Won,
    FalseAlarm,
    NoRing,
}

/// The verdict on one contest.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellJudgement))]
#[non_exhaustive]
pub struct Judgement {
    pub outcome: JudgeOutcome,
    #[serde(flatten)]
    pub ranking: Ranking,
}

/// Says who rang first and whether the bell was due. The order of the rings makes no difference.
pub fn judge(request: &JudgeRequest) -> Result<Judgement, Invalid> {
    let timing = request.timing.unwrap_or(Timing::SharedClock);
    let terms = Terms { timing, cap_ms: request.cap_ms.unwrap_or(DEFAULT_CAP_MS) };
    request.check(terms)?;
    let flipped = request.flipped_at_ms.map(Millis::get);
    let from_card = flipped.is_some() || timing == Timing::Reaction;

    let mut timed: Vec<_> = request.rings.iter().map(|ring| (ring, ring.time(terms, flipped, from_card))).collect();
    timed.sort_by(|(a, a_timed), (b, b_timed)| {
        (a.seat.cmp(&b.seat).then(a.pressed_at_ms.get().total_cmp(&b.pressed_at_ms.get())))
            // Copies of one press may differ in any other field, and the list's order must not choose among them.
            .then_with(|| a_timed.latest_ms.unwrap_or(f64::MAX).total_cmp(&b_timed.latest_ms.unwrap_or(f64::MAX)))
            .then_with(|| format!("{a_timed:?}").cmp(&format!("{b_timed:?}")))
    });
    timed.dedup_by_key(|(ring, _)| ring.seat);

    // The lot is seeded by the presses, so that asking again cannot change it.
    let lot_seed = timed.iter().fold(flipped.unwrap_or(0.0).to_bits(), |seed, (ring, _)| {
        (seed.rotate_left(23) ^ ring.pressed_at_ms.get().to_bits()).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    });
    let mut rings: Vec<_> = timed.into_iter().map(|(_, timed)| timed).collect();
    if !from_card {
        count_from_first(&mut rings);
    }
    let ranking =
        if request.table.is_empty() { Ranking { rings, ..Ranking::default() } } else { Ranking::of(rings, lot_seed) };
    let outcome = match ranking.first {
        None => JudgeOutcome::NoRing,
        Some(_) if is_due(&request.table) => JudgeOutcome::Won,
        Some(_) => JudgeOutcome::FalseAlarm,
    };
    Ok(Judgement { outcome, ranking })
}

impl JudgeRequest {
    pub fn new(table: Vec<Class>, rings: Vec<JudgedRing>) -> Self {
        Self { timing: None, table, flipped_at_ms: None, cap_ms: None, rings }
    }

    fn check(&self, terms: Terms) -> Result<(), Invalid> {
        Invalid::unless_within("cap_ms", terms.cap_ms, 0..=MAX_CAP_MS)?;
        let mut seen = [0; 5];
        for (index, &card) in self.table.iter().enumerate() {
            seen[card as usize] += 1;
            if seen[card as usize] > CARDS_PER_CLASS {
                return Err(Invalid::at(format!("/table/{index}"), IllegalFlip::NoneLeft(card).to_string()));
            }
        }
        if self.rings.len() > MAX_RINGS {
            return Err(Invalid::at("/rings", format!("a contest has at most {MAX_RINGS} rings")));
        }
        for (index, ring) in self.rings.iter().enumerate() {
            let refuse = |field: &str, why: &str| Err(Invalid::at(format!("/rings/{index}/{field}"), why));
            if ring.seat.0 >= MAX_PLAYERS {
                return refuse("seat", &format!("the seats are 0 to {}", MAX_PLAYERS - 1));
            }
            if terms.timing == Timing::Reaction && ring.shown_at_ms.is_none() {
                return refuse("shown_at_ms", "`reaction` timing needs each ring's `shown_at_ms`");
            }
            if ring.clock_samples.len() > MAX_SAMPLES {
                return refuse("clock_samples", &format!("a ring has at most {MAX_SAMPLES} clock samples"));
            }
            if let Some(backwards) = ring.clock_samples.iter().position(|sample| sample.read().rtt < 0.0) {
                let field = format!("clock_samples/{backwards}/client_received_ms");
                return refuse(&field, "this sample's answer came before its request was sent");
            }
        }
        Ok(())
    }
}

impl JudgedRing {
    pub fn new(seat: Seat, pressed_at_ms: Millis) -> Self {
        Self { seat, pressed_at_ms, shown_at_ms: None, received_at_ms: None, clock_samples: Vec::new() }
    }

    fn time(&self, terms: Terms, flipped: Option<f64>, from_card: bool) -> TimedRing {
        let mut samples: Vec<_> = self.clock_samples.iter().map(ClockSample::read).collect();
        samples.sort_by(|a, b| a.client.total_cmp(&b.client));
        if samples.is_empty() {
            samples.push(Sample { client: 0.0, server: 0.0, rtt: 0.0 });
        }
        let mut ringer = Ringer::default();
        samples.into_iter().for_each(|sample| ringer.link.push(sample));
        let press =
            Press { shown_at_ms: self.shown_at_ms.map(Millis::get), pressed_at_ms: Some(self.pressed_at_ms.get()) };
        let claim = terms.claim(&ringer, press, flipped.unwrap_or(0.0));
        let elapsed = self.received_at_ms.zip(flipped).map(|(received, flipped)| received.get() - flipped);
        terms.time(self.seat, &ringer, claim, elapsed, from_card)
    }
}

impl ClockSample {
    fn read(&self) -> Sample {
        let (sent, received) = (self.client_sent_ms.get(), self.client_received_ms.get());
        Sample { client: sent.midpoint(received), server: self.server_ms.get(), rtt: received - sent }
    }
}
