//! A game's chance.

use serde::{Deserialize, Serialize};

/// SplitMix64, whose whole state is one word: cheap to seed for each game, and to store.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Stream(u64);

impl Stream {
    #[inline]
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        usize::try_from((u128::from(self.next()) * bound as u128) >> 64).unwrap_or(0)
    }

    /// An independent stream for each `number`.
    #[inline]
    pub fn branch(mut self, number: u64) -> Self {
        Self(Self(self.next() ^ number).next())
    }
}

/// A stream for each use, so that with one seed all players meet the same markers and rolls, however they play.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Luck {
    pub shuffles: Stream,
    pub markers: Stream,
    /// Each turn's step 2 branches from this.
    pub turns: Stream,
    pub step_two: Stream,
    pub die_tables: Stream,
}

impl Luck {
    pub fn new(seed: u64, game: u64) -> Self {
        let mut root = Stream(seed).branch(game);
        let [shuffles, markers, turns, die_tables] = [(); 4].map(|()| Stream(root.next()));
        Self { shuffles, markers, turns, step_two: turns, die_tables }
    }
}
