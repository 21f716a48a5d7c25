//! Finds the games of a file that are stored already.

use std::collections::{HashMap, HashSet};

use herald_domain::dominion::Playtest;
use uuid::Uuid;

use crate::{error::Result, services::dominion::fingerprint, store::dominion::selection::Identity};

/// What a game in a file is recognized by.
#[derive(Debug, Clone, Copy)]
pub(super) struct Print {
    pub fingerprint: i64,
    /// The hash of its id, where it has one.
    key: Option<i64>,
}

impl Print {
    pub fn new(game: &Playtest, key: Option<Uuid>, author: Uuid) -> Result<Self> {
        Ok(Self { fingerprint: fingerprint::of_game(game, Some(author))?, key: key.map(fingerprint::of_key) })
    }

    pub fn origin(self) -> i64 {
        self.key.unwrap_or(self.fingerprint)
    }
}

/// Ids are matched first. Each other stored game then accounts for one game with its content, as it is now or as it
/// came in: so a file with two equal games adds both, and adds neither the next time.
pub(super) fn find(file: &[Print], stored: &[Identity]) -> Vec<bool> {
    let mut known = vec![false; file.len()];
    let (keys, mut stored_keys): (HashSet<_>, _) =
        (file.iter().filter_map(|print| print.key).collect(), HashSet::new());
    let mut unmatched = Vec::new();
    for game in stored {
        let matched = [fingerprint::of_key(game.id), game.origin].into_iter().filter(|key| keys.contains(key));
        if matched.map(|key| stored_keys.insert(key)).count() == 0 {
            unmatched.push(game);
        }
    }
    let mut by_content = HashMap::<i64, Vec<usize>>::new();
    for (index, print) in file.iter().enumerate() {
        // Inserting also catches an id that the file itself repeats.
        known[index] = print.key.is_some_and(|key| !stored_keys.insert(key));
        if !known[index] {
            by_content.entry(print.fingerprint).or_default().push(index);
        }
    }
    // The earliest are claimed first, since a log grows at its end.
    by_content.values_mut().for_each(|indices| indices.reverse());
    let mut claim =
        |content| by_content.get_mut(&content).and_then(Vec::pop).map(|index| known[index] = true).is_some();
    unmatched.retain(|game| !claim(game.origin));
    for game in unmatched {
        claim(game.fingerprint);
    }
    known
}
