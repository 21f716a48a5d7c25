//! How many tables of which size.

use super::{MAX_PLAYERS, SeatingError};

/// The tables at hand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Room {
    /// The preferred size, 2 to 6.
    pub table_size: usize,
    /// The largest size: 5 with basic boxes, else 6.
    pub max_table_size: usize,
    /// How many tables or boxes there are, if they may run out.
    pub max_tables: Option<usize>,
}

/// The shape of a round.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// Largest first. They differ by at most one.
    pub sizes: Vec<usize>,
    pub byes: usize,
}

impl Room {
    /// Any number of tables for up to six.
    pub fn new(table_size: usize) -> Self {
        Self { table_size, max_table_size: 6, max_tables: None }
    }

    /// Seats as many as fit, at tables as near the preferred size as they can be.
    ///
    /// ```
    /// use herald_domain::seating::Room;
    ///
    /// assert_eq!(Room::new(4).layout(13).unwrap().sizes, [5, 4, 4]);
    /// ```
    pub fn layout(&self, players: usize) -> Result<Layout, SeatingError> {
        let allowed = 2..=6;
        if !allowed.contains(&self.table_size) || !allowed.contains(&self.max_table_size) || self.max_tables == Some(0)
        {
            return Err(SeatingError::BadRoom);
        }
        if players > MAX_PLAYERS {
            return Err(SeatingError::TooManyPlayers);
        }
        if players < 2 {
            return Err(SeatingError::TooFewPlayers);
        }
        let most = (players / 2).min(self.max_tables.unwrap_or(usize::MAX));
        let seated = players.min(most * self.max_table_size);
        let tables = (seated.div_ceil(self.max_table_size)..=most)
            .min_by_key(|&tables| self.misfit(seated, tables))
            .unwrap_or(most);
        let sizes = (0..tables).map(|table| seated / tables + usize::from(table < seated % tables)).collect();
        Ok(Layout { sizes, byes: players - seated })
    }

    /// How far the worst table is from the preferred size, then how far all the players' tables are.
    fn misfit(&self, seated: usize, tables: usize) -> (usize, usize) {
        let (small, large) = (seated / tables, seated.div_ceil(tables));
        let at_large = seated % tables * large;
        let (small_off, large_off) = (small.abs_diff(self.table_size), large.abs_diff(self.table_size));
        (small_off.max(large_off), (seated - at_large) * small_off + at_large * large_off)
    }
}

/// Fills tables of these sizes with the players in their order.
pub(super) fn deal(players: &[usize], sizes: &[usize]) -> Vec<super::Table> {
    let mut rest = players.iter().copied();
    sizes.iter().map(|&size| rest.by_ref().take(size).collect()).collect()
}
