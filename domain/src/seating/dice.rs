//! The searches' source of chance.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Draws straight from ChaCha's words, because `rand`'s own sampling may change between releases.
pub(super) struct Dice(ChaCha8Rng);

impl Dice {
    /// Each `stream` of a seed is independent of the others.
    pub fn new(seed: u64, stream: usize) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(stream as u64);
        Self(rng)
    }

    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        usize::try_from((u64::from(self.0.next_u32()) * bound as u64) >> 32).unwrap_or(0)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    pub fn permutation(&mut self, length: usize) -> Vec<usize> {
        let mut items: Vec<usize> = (0..length).collect();
        self.shuffle(&mut items);
        items
    }

    /// Whether annealing takes a step that costs `rise`: the chance halves with each `heat` of it.
    #[inline]
    pub fn accepts(&mut self, rise: i64, heat: i64) -> bool {
        if rise <= 0 {
            return true;
        }
        if rise >= heat * 24 {
            return false;
        }
        let (halvings, rest) = (rise / heat, rise % heat);
        let chance = (1_i64 << 32) >> halvings;
        i64::from(self.0.next_u32()) < chance - chance / 2 * rest / heat
    }
}
