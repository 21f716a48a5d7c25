//! Four equal players on unequal networks. Every figure is an assumption, not a field measurement.

use std::ops::Range;

use herald_domain::bell::{Press, Ringer, Timing};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use rand_distr::{Exp1, StandardNormal};

pub struct Profile {
    base_ms: Range<f64>,
    asymmetry: f64,
    mean_jitter_ms: f64,
    spike_chance: f64,
    spike_ms: Range<f64>,
}

pub const LAN: Profile =
    Profile { base_ms: 0.3..1.0, asymmetry: 0.0, mean_jitter_ms: 0.3, spike_chance: 0.001, spike_ms: 5.0..20.0 };
pub const WIFI: Profile =
    Profile { base_ms: 5.0..25.0, asymmetry: 0.1, mean_jitter_ms: 4.0, spike_chance: 0.02, spike_ms: 30.0..200.0 };
pub const MOBILE: Profile =
    Profile { base_ms: 20.0..50.0, asymmetry: 0.2, mean_jitter_ms: 12.0, spike_chance: 0.04, spike_ms: 50.0..400.0 };
pub const FAR: Profile =
    Profile { base_ms: 20.0..150.0, asymmetry: 0.3, mean_jitter_ms: 5.0, spike_chance: 0.02, spike_ms: 100.0..400.0 };

/// One player's device and network, with what the judge remembers of them.
pub struct Player {
    profile: &'static Profile,
    down_ms: f64,
    up_ms: f64,
    clock_offset_ms: f64,
    clock_rate: f64,
    pub ringer: Ringer,
}

/// One player's answer to one card. Times are true, except in `press`.
pub struct Answer {
    pub reaction_ms: f64,
    pub pressed_at: f64,
    pub arrives_at: f64,
    pub press: Press,
}

impl Player {
    pub fn new(profile: &'static Profile, rng: &mut ChaCha8Rng) -> Self {
        let base = rng.random_range(profile.base_ms.clone());
        let asymmetry = profile.asymmetry * rng.random_range(-1.0..1.0);
        Self {
            profile,
            down_ms: base * (1.0 + asymmetry),
            up_ms: base * (1.0 - asymmetry),
            clock_offset_ms: 250.0 * rng.sample::<f64, _>(StandardNormal),
            clock_rate: 1.0 + rng.random_range(-50e-6..50e-6),
            ringer: Ringer::default(),
        }
    }

    fn delay(&self, base_ms: f64, rng: &mut ChaCha8Rng) -> f64 {
        let spikes = rng.random_bool(self.profile.spike_chance);
        let spike = if spikes { rng.random_range(self.profile.spike_ms.clone()) } else { 0.0 };
        base_ms + self.profile.mean_jitter_ms * rng.sample::<f64, _>(Exp1) + spike
    }

    fn read_clock(&self, now: f64, rng: &mut ChaCha8Rng) -> f64 {
        now * self.clock_rate + self.clock_offset_ms + rng.random_range(-0.5..0.5)
    }

    /// Answers a ping, `stall_ms` later than it could have.
    pub fn answer_ping(&mut self, sent_at: f64, stall_ms: f64, rng: &mut ChaCha8Rng) {
        let read_at = sent_at + self.delay(self.down_ms, rng) + stall_ms / 2.0;
        let (reading, received_at) =
            (self.read_clock(read_at, rng), read_at + stall_ms / 2.0 + self.delay(self.up_ms, rng));
        self.ringer.sample(sent_at, reading, received_at);
    }

    /// Under `shared_clock` everyone sees the one screen at the flip.
    pub fn answer_card(&self, timing: Timing, flipped_at: f64, rng: &mut ChaCha8Rng) -> Answer {
        let own_screen = timing == Timing::Reaction;
        let shown_at =
            flipped_at + if own_screen { self.delay(self.down_ms, rng) + rng.random_range(0.0..16.7) } else { 0.0 };
        let reaction_ms = 450.0 + 60.0 * rng.sample::<f64, _>(StandardNormal) + 120.0 * rng.sample::<f64, _>(Exp1);
        let pressed_at = shown_at + reaction_ms;
        let press = Press {
            shown_at_ms: own_screen.then(|| self.read_clock(shown_at, rng)),
            pressed_at_ms: Some(self.read_clock(pressed_at, rng)),
        };
        Answer { reaction_ms, pressed_at, arrives_at: pressed_at + self.delay(self.up_ms, rng), press }
    }
}
