//! Players who stay at one table.
//!
//! A search only keeps those with the same table together and the others apart. The tables get their numbers
//! afterwards, so that a fixed player's opponents come to them and the seating is no worse for it.

use std::collections::{BTreeMap, BTreeSet};

use super::Table;

/// The players fixed to each table.
pub(super) struct Pins(BTreeMap<usize, Vec<usize>>);

/// How one player is held in one round.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hold {
    Free,
    /// The only player fixed to this table number.
    Alone(usize),
    /// One of several fixed to this table number.
    Together(usize),
}

impl Hold {
    fn table(self) -> Option<usize> {
        match self {
            Self::Free => None,
            Self::Alone(table) | Self::Together(table) => Some(table),
        }
    }
}

impl Pins {
    pub fn new(fixed: &[(usize, usize)], tables: usize) -> Self {
        let mut seen = BTreeSet::new();
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for &(player, table) in fixed.iter().filter(|&&(player, table)| table < tables && seen.insert(player)) {
            groups.entry(table).or_default().push(player);
        }
        Self(groups)
    }

    /// Gives each group a table of its own, and says how each player is held. Empty if nobody is fixed.
    pub fn gather(&self, tables: &mut [Table], players: usize) -> Vec<Hold> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let mut places = vec![None; players];
        for (index, table) in tables.iter().enumerate() {
            for (seat, &player) in table.iter().enumerate() {
                places[player] = Some((index, seat));
            }
        }
        let mut holds = vec![Hold::Free; players];
        let mut taken = vec![false; tables.len()];
        let mut groups: Vec<_> = self.0.iter().collect();
        groups.sort_by_key(|(_, group)| std::cmp::Reverse(group.len()));
        for (&number, group) in groups {
            let present: Vec<usize> = group.iter().copied().filter(|&player| places[player].is_some()).collect();
            let Some((near, _)) = present.first().and_then(|&player| places[player]) else { continue };
            let misfit = |&index: &usize| (present.len().saturating_sub(tables[index].len()), index.abs_diff(near));
            let Some(home) = (0..tables.len()).filter(|&index| !taken[index]).min_by_key(misfit) else { break };
            taken[home] = true;
            for (seat, &player) in present.iter().enumerate().take(tables[home].len()) {
                let Some((from, from_seat)) = places[player] else { continue };
                let displaced = std::mem::replace(&mut tables[home][seat], player);
                tables[from][from_seat] = displaced;
                places.swap(player, displaced);
                holds[player] = if present.len() == 1 { Hold::Alone(number) } else { Hold::Together(number) };
            }
        }
        holds
    }
}

/// Whether `player` may take the seat of `leaving` at another table.
pub(super) fn may_join(holds: &[Hold], player: usize, table: &[usize], leaving: usize) -> bool {
    match holds[player] {
        Hold::Free => true,
        Hold::Alone(_) => table.iter().all(|&other| other == leaving || holds[other] == Hold::Free),
        Hold::Together(_) => false,
    }
}

/// Moves the tables with fixed players to their numbers. The others keep their order.
pub(super) fn number_tables(tables: Vec<Table>, holds: &[Hold]) -> Vec<Table> {
    let mut numbered = vec![None; tables.len()];
    let mut others = Vec::new();
    for table in tables {
        match table.iter().find_map(|&player| holds.get(player)?.table()) {
            Some(number) => numbered[number] = Some(table),
            None => others.push(table),
        }
    }
    let mut others = others.into_iter();
    numbered.into_iter().filter_map(|table| table.or_else(|| others.next())).collect()
}
