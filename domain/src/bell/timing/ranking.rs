//! From timed rings to a first place.

use rand::{SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::{TimedRing, rounded};
use crate::deck::Seat;

pub(super) const DEAD_HEAT_MS: f64 = 2.0;

/// Who rang first, and the evidence.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellRanking))]
#[non_exhaustive]
pub struct Ranking {
    /// Null when no ring counts.
    pub first: Option<Seat>,
    /// The gap between the two lowest times. Null when fewer than two rings count.
    pub margin_ms: Option<f64>,
    /// The uncertainties of the first two overlap, or they are in a dead heat.
    pub close_call: bool,
    /// The lowest times were within 2 ms, and a lot chose among them.
    pub dead_heat: bool,
    /// Each seat's one ring, in seat order.
    pub rings: Vec<TimedRing>,
}

impl Ranking {
    pub(super) fn of(mut rings: Vec<TimedRing>, lot_seed: u64) -> Self {
        rings.sort_by_key(|ring| ring.seat);
        let mut order: Vec<_> = rings.iter().filter_map(|ring| Some((ring.counted_time()?, ring))).collect();
        order.sort_by(|a, b| a.0.total_cmp(&b.0));
        let [(best, leader), (second, runner_up), ..] = order[..] else {
            return Self { first: order.first().map(|(_, ring)| ring.seat), rings, ..Self::default() };
        };
        let margin = rounded(second - best);
        let dead_heat = margin <= DEAD_HEAT_MS;
        let close_call = dead_heat || margin <= leader.uncertainty_ms + runner_up.uncertainty_ms;
        order.retain(|(time, _)| rounded(time - best) <= DEAD_HEAT_MS);
        let first = if dead_heat { order.choose(&mut ChaCha8Rng::seed_from_u64(lot_seed)) } else { order.first() };
        Self { first: first.map(|(_, ring)| ring.seat), margin_ms: Some(margin), close_call, dead_heat, rings }
    }
}

pub(super) fn best_time(rings: &[TimedRing]) -> Option<f64> {
    rings.iter().filter_map(TimedRing::counted_time).min_by(f64::total_cmp)
}

/// With no flip to count from, the earliest press is time 0.
pub(super) fn count_from_first(rings: &mut [TimedRing]) {
    if let Some(origin) = best_time(rings) {
        rings.iter_mut().for_each(|ring| ring.count_from(origin));
    }
}
