//! Finds the games of a file that are stored already, and those that may be edits of stored ones.

use std::collections::{HashMap, HashSet};

use super::{
    Fate,
    report::{Signature, Survey},
};
use crate::{ids::AccountId, services::dominion::fingerprint, store::dominion::selection::Identity};

/// How many new rows may stand between two that an earlier import had side by side.
const LONGEST_INSERTION: usize = 20;

pub(super) struct Matches {
    /// A suspect is `New` until it is confirmed.
    pub fates: Vec<Fate>,
    /// By the game's index.
    pub suspects: HashMap<usize, Suspect>,
    pub completed: Vec<bool>,
}

/// A stored game that a row may be an edit of. Only the two games' content can tell.
#[derive(Debug, Clone, Copy)]
pub(super) struct Suspect {
    pub stored: Identity,
    pub evidence: Evidence,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Evidence {
    /// The row has its id, or is written as it was.
    Certain,
    /// The row stands in its place in a file that is otherwise the one that it came from.
    SamePlace,
    /// The same, where half of its import is missing, or its import only added to the file's earlier ones.
    LikelyPlace,
    /// The file starts with the scores and turns of its import, of several games.
    SameResults,
    /// The same, of one game.
    OneResult,
}

pub(super) fn find(survey: &Survey, stored: &[Identity], author: AccountId, is_all_new: bool) -> Matches {
    let file = &survey.games[..];
    let (mut fates, mut suspects) = (vec![Fate::New; file.len()], HashMap::new());
    let by_key: HashMap<i64, usize> = match file.iter().any(|game| game.key.is_some()) || !survey.turnless.is_empty() {
        false => HashMap::new(),
        true => (0..)
            .zip(stored)
            .flat_map(|(at, game)| [(game.origin, at), (fingerprint::of_key(game.id.into()), at)])
            .collect(),
    };
    // The row of each stored game.
    let mut rows: Vec<Option<usize>> = vec![None; stored.len()];
    let mut keys = HashSet::new();
    for (index, key) in
        file.iter().enumerate().filter_map(|(index, game)| Some((index, game.key.filter(|_| !is_all_new)?)))
    {
        let is_repeated =
            !keys.insert(key) || by_key.get(&key).is_some_and(|&at| *rows[at].get_or_insert(index) != index);
        if is_repeated || by_key.contains_key(&key) {
            fates[index] = Fate::Duplicate;
        }
    }
    // Each other stored game accounts for one row with its content, as it came in or as it is now: so a file with two
    // equal games adds both, and adds neither the next time.
    claim(file, stored, &mut rows, &mut fates, |game| game.as_written, |stored| Some(stored.origin));
    claim(
        file,
        stored,
        &mut rows,
        &mut fates,
        |game| game.fingerprint,
        |stored| stored.imported_as.or(Some(stored.origin)),
    );
    claim(file, stored, &mut rows, &mut fates, |game| game.fingerprint, |stored| Some(stored.fingerprint));
    for (&stored, index) in stored.iter().zip(&rows).filter_map(|(stored, row)| Some((stored, (*row)?))) {
        if ![stored.fingerprint, stored.imported_as.unwrap_or(stored.origin)].contains(&file[index].fingerprint) {
            suspects.insert(index, Suspect { stored, evidence: Evidence::Certain });
        }
    }

    let mut imported: Vec<_> =
        stored.iter().zip(rows).filter(|(game, _)| game.import.is_some() && game.author() == Some(author)).collect();
    imported.sort_unstable_by_key(|(game, _)| (game.import, game.id));
    // Where the file went on after the last import that it is known to hold.
    let mut grown_from = None;
    for import in imported.chunk_by(|a, b| a.0.import == b.0.import) {
        let is_free = |index: usize| {
            matches!(fates[index], Fate::New) && file[index].key.is_none() && !suspects.contains_key(&index)
        };
        let added = grown_from.and_then(|start| line_up_added(file, import, start, is_free));
        let found = added.unwrap_or_else(|| line_up(file, import, is_free));
        let rows = || import.iter().filter_map(|&(_, row)| row).chain(found.iter().map(|&(index, _)| index));
        grown_from = rows().max().filter(|_| rows().count() * 2 > import.len()).map(|last| last + 1).or(grown_from);
        suspects.extend(found);
    }
    Matches { fates, suspects, completed: survey.turnless.iter().map(|(_, key)| by_key.contains_key(key)).collect() }
}

fn claim(
    file: &[Signature],
    stored: &[Identity],
    rows: &mut [Option<usize>],
    fates: &mut [Fate],
    of_row: fn(&Signature) -> i64,
    of_stored: fn(&Identity) -> Option<i64>,
) {
    if rows.iter().all(Option::is_some) {
        return;
    }
    // The earliest are claimed first, since a log grows at its end.
    let mut free = HashMap::<i64, Vec<usize>>::new();
    for index in (0..file.len()).rev().filter(|&index| matches!(fates[index], Fate::New)) {
        free.entry(of_row(&file[index])).or_default().push(index);
    }
    for (game, row) in stored.iter().zip(rows).filter(|(_, row)| row.is_none()) {
        *row = of_stored(game).and_then(|hash| free.get_mut(&hash)?.pop());
        row.inspect(|&index| fates[index] = Fate::Duplicate);
    }
}

/// The rows from `start` on, if an import that has matched none of them added just such rows.
fn line_up_added(
    file: &[Signature],
    import: &[(&Identity, Option<usize>)],
    start: usize,
    is_free: impl Fn(usize) -> bool,
) -> Option<Vec<(usize, Suspect)>> {
    let pair = |(index, &(&stored, row)): (usize, &(&Identity, Option<usize>))| {
        let is_alike = file.get(index).is_some_and(|game| game.score == stored.score || game.turns == stored.turns);
        (row.is_none() && is_alike && is_free(index))
            .then_some((index, Suspect { stored, evidence: Evidence::LikelyPlace }))
    };
    (start..).zip(import).map(pair).collect()
}

/// Lays an earlier import's games, with the rows that they have matched, along the file. Answers the rows that stand
/// where its other games did, if the file is that import's again.
fn line_up(
    file: &[Signature],
    import: &[(&Identity, Option<usize>)],
    is_free: impl Fn(usize) -> bool,
) -> Vec<(usize, Suspect)> {
    let matched = import.iter().filter(|(_, row)| row.is_some()).count();
    let (mut pairs, mut next, mut done) = (Vec::new(), 0, 0);
    for run in import.chunk_by(|a, b| a.1.is_some() == b.1.is_some()) {
        done += run.len();
        if let Some(&(_, Some(row))) = run.last() {
            next = row + 1;
            continue;
        }
        let end = import.get(done).and_then(|&(_, row)| row).unwrap_or(file.len());
        // A log that has its newest game first grows at its top.
        if done == run.len() && matched > 0 {
            next = end.saturating_sub(run.len() + LONGEST_INSERTION);
        }
        for (left, &(game, _)) in (1..=run.len()).rev().zip(run) {
            let agrees = |index: usize| {
                usize::from(file[index].score == game.score) + usize::from(file[index].turns == game.turns)
            };
            let same = (next..end).take(LONGEST_INSERTION + 1).find(|&index| is_free(index) && agrees(index) == 2);
            let place = if done == run.len() && matched > 0 { next.max(end.saturating_sub(left)) } else { next };
            let similar = Some(place).filter(|&index| index < end && is_free(index) && agrees(index) == 1);
            if let Some(index) = same.or(similar) {
                pairs.push((index, *game, same.is_some()));
                next = index + 1;
            }
        }
    }
    // Most stored games may be of rows that are now skipped, such as those of other games.
    let alike = matched + pairs.iter().filter(|pair| pair.2).count();
    let is_dense = alike * 2 >= next && (alike * 2 >= import.len() || alike >= 3 && alike * 10 >= import.len());
    let evidence = match () {
        () if matched * 2 > import.len() => Evidence::SamePlace,
        () if matched * 2 == import.len() => Evidence::LikelyPlace,
        () if is_dense && alike > 1 => Evidence::SameResults,
        () if is_dense || import.len() == 1 && next == 1 => Evidence::OneResult,
        () => return Vec::new(),
    };
    pairs.into_iter().map(|(index, stored, _)| (index, Suspect { stored, evidence })).collect()
}
