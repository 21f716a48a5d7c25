//! Online matches as this instance last saw them, so that a move need not read the whole log again.
//!
//! A log only grows, so a committed state is never wrong, only behind. Losing one costs a read.

use std::{collections::HashMap, sync::Mutex};

use herald_domain::rebellion::{Match, MatchStatus, Mode};
use uuid::Uuid;

use crate::app::lock;

/// Four times the tables of the largest tournament, and a few megabytes.
const CAPACITY: usize = 4096;

#[derive(Default)]
pub struct Recent(Mutex<HashMap<Uuid, Match>>);

impl Recent {
    /// A state from which the log, which ends at `head`, goes on.
    pub(super) fn get(&self, id: Uuid, head: u64) -> Option<Match> {
        lock(&self.0).get(&id).filter(|game| u64::from(game.version()) <= head).cloned()
    }

    /// Keeps a state that has been committed.
    pub(super) fn keep(&self, id: Uuid, game: Match) {
        let mut games = lock(&self.0);
        // A match with no sealed card yet can be exported, deleted and imported, and then go on differently.
        if game.mode() != Mode::Online || game.status() != MatchStatus::InProgress || !game.has_started() {
            games.remove(&id);
            return;
        }
        if games.len() >= CAPACITY {
            // Most are abandoned by then, and the others come back with their next move.
            games.clear();
        }
        games.insert(id, game);
    }
}
