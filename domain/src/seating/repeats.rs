//! Counting repeats, and how few there can be.

use serde::{Deserialize, Serialize};

use super::{Layout, Round};

/// How often the same people meet again.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SeatingRepeats))]
#[non_exhaustive]
pub struct Repeats {
    /// Each time that two players share a table after their first.
    pub pairs: usize,
    /// Each time that an attacker has the same target after the first.
    pub attacks: usize,
}

/// Counts the repeats in these rounds. Every number is taken as one person.
pub fn count_repeats(rounds: &[Round]) -> Repeats {
    let tables = || rounds.iter().flat_map(|round| &round.tables);
    Repeats {
        pairs: duplicates(tables().flat_map(|table| pairs(table)).map(|(a, b)| (a.min(b), a.max(b))).collect()),
        attacks: duplicates(tables().flat_map(|table| attacks(table)).collect()),
    }
}

fn duplicates(mut meetings: Vec<(usize, usize)>) -> usize {
    meetings.sort_unstable();
    meetings.windows(2).filter(|two| two[0] == two[1]).count()
}

/// Every two players at a table, once.
pub(super) fn pairs(table: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    table.iter().enumerate().flat_map(|(seat, &a)| table[..seat].iter().map(move |&b| (a, b)))
}

/// Every attacker at a table, with their target.
pub(super) fn attacks(table: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    table.iter().copied().zip(table.iter().skip(1).chain(table.first()).copied())
}

impl Layout {
    /// No plan of this many rounds has fewer repeats. The bound comes from counting, and cannot always be reached.
    pub fn fewest_repeats(&self, rounds: usize) -> Repeats {
        let among = |people: usize| people * people.saturating_sub(1) / 2;
        let seated: usize = self.sizes.iter().sum();
        let possible = among(seated + self.byes);
        let meetings = rounds * self.sizes.iter().map(|&size| among(size)).sum::<usize>();
        // A table with more seats than the first round had tables must hold people who met there.
        let origins = (self.sizes.len() + self.byes).max(1);
        let crowded = |&size: &usize| {
            let (each, fuller) = (size / origins, size % origins);
            fuller * among(each + 1) + (origins - fuller) * among(each)
        };
        let forced = rounds.saturating_sub(1) * self.sizes.iter().map(crowded).sum::<usize>();
        Repeats {
            pairs: meetings.saturating_sub(possible).max(forced),
            attacks: (rounds * seated).saturating_sub(2 * possible),
        }
    }
}
