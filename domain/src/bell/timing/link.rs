//! What is known about one client's clock and connection.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::median;

const SAMPLES_KEPT: usize = 8;
/// How far two samples may disagree, beyond their uncertainty, and still be of one clock.
const STEP_MS: f64 = 50.0;
/// Some 31,000 years. Beyond it a float cannot tell milliseconds apart well enough.
const MAX_READING_MS: f64 = 1e15;

/// A clock reading in milliseconds, from any origin. Fractions are kept.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Millis(f64);

impl Millis {
    pub const fn get(self) -> f64 {
        self.0
    }
}

impl TryFrom<f64> for Millis {
    type Error = &'static str;

    fn try_from(ms: f64) -> Result<Self, Self::Error> {
        if ms.abs() <= MAX_READING_MS { Ok(Self(ms)) } else { Err("a time must be from -1e15 to 1e15 milliseconds") }
    }
}

#[cfg(feature = "openapi")]
impl utoipa::PartialSchema for Millis {
    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
        utoipa::openapi::ObjectBuilder::new()
            .schema_type(utoipa::openapi::Type::Number)
            .description(Some("A clock reading in milliseconds, from any origin. Fractions are kept."))
            .minimum(Some(-MAX_READING_MS))
            .maximum(Some(MAX_READING_MS))
            .into()
    }
}

#[cfg(feature = "openapi")]
impl utoipa::ToSchema for Millis {}

/// Readings of the two clocks that are taken for the same instant, give or take half of `rtt`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Sample {
    pub client: f64,
    pub server: f64,
    pub rtt: f64,
}

impl Sample {
    /// A client's reading, as the time since `origin` on the server's clock.
    pub fn since(self, origin: f64, client: f64) -> f64 {
        (client - self.client) + (self.server - origin)
    }
}

/// The latest samples of one client's clock: RFC 5905's clock filter.
#[derive(Debug, Clone, Default)]
pub(super) struct Link(VecDeque<Sample>);

impl Link {
    pub fn push(&mut self, sample: Sample) {
        if self.0.len() == SAMPLES_KEPT {
            self.0.pop_front();
        }
        self.0.push_back(sample);
    }

    /// A reloaded page or a phone that slept has another clock, of which the old samples say nothing.
    pub(crate) fn push_after_any_step(&mut self, sample: Sample) {
        self.0.retain(|old| old.since(sample.server, sample.client).abs() <= old.rtt.midpoint(sample.rtt) + STEP_MS);
        self.push(sample);
    }

    /// The sample with the shortest round trip; the latest of them, since clocks drift.
    pub fn best(&self) -> Option<Sample> {
        self.0.iter().rev().copied().min_by(|a, b| a.rtt.total_cmp(&b.rtt))
    }

    pub fn rtt(&self) -> Option<f64> {
        median(self.0.iter().map(|sample| sample.rtt))
    }
}
