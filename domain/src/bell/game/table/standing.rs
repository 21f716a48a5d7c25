//! How a table stands, and its placings.

use std::cmp::Reverse;

use serde::Serialize;

use super::{EnteredResult, Table};
use crate::{
    bell::{Game, GameStatus},
    deck::Seat,
};

/// A game as one table of a tournament.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellTable))]
#[non_exhaustive]
pub struct TableView {
    pub round: u16,
    /// The table's number in the room.
    pub number: u16,
    /// False where the table has a real bell, and Herald takes no rings.
    pub phones: bool,
    /// Whether a dealt game ends, or has ended, because time was called.
    pub time_called: bool,
    /// Whether the tournament has given the table up.
    pub called_off: bool,
    pub seats: Vec<TableSeat>,
    /// By seat. Empty until the game is finished.
    pub placings: Vec<Placing>,
    /// A player's result, which counts once an opponent or staff confirm it.
    pub report: Option<WaitingReport>,
}

/// How one player stands to their table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellTableSeat))]
#[non_exhaustive]
pub struct TableSeat {
    /// At a dealt game: whether they have opened their seat.
    pub arrived: bool,
    /// In an event that runs itself, they have been silent for long. Until they are back, they are placed after the rest.
    pub away: bool,
    /// They have left the tournament, and are placed after those who stayed.
    pub withdrawn: bool,
    /// They did not turn up, and have the last place and no cards.
    pub forfeited: bool,
}

/// How one seat ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellPlacing))]
#[non_exhaustive]
pub struct Placing {
    /// From 1. Players who are level share a place: 1, 1, 3.
    pub place: u8,
    /// The cards won. 0 for everyone where the result came without counts.
    pub cards: u16,
}

/// A result that waits to be confirmed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellReport))]
#[non_exhaustive]
pub struct WaitingReport {
    /// Who reported it.
    pub seat: Seat,
    /// What a confirmation names.
    pub version: u32,
    /// By seat.
    pub placings: Vec<Placing>,
}

impl Table {
    fn rank(&self, result: &EnteredResult, is_absent: impl Fn(usize) -> bool) -> Vec<Placing> {
        let cards = |seat: usize| result.cards.get(seat).copied().filter(|_| !is_absent(seat)).unwrap_or(0);
        // Higher is better, and `None` is below any.
        let merit = |seat: usize| {
            (!is_absent(seat)).then(|| match result.places.get(seat) {
                Some(place) => (place.map(Reverse), None),
                None => (None, (!self.chairs[seat].withdrawn).then(|| (!self.chairs[seat].away, cards(seat)))),
            })
        };
        let seats = 0..self.chairs.len();
        let place = |seat: usize| 1 + seats.clone().map(|other| u8::from(merit(other) > merit(seat))).sum::<u8>();
        seats.clone().map(|seat| Placing { place: place(seat), cards: cards(seat) }).collect()
    }
}

impl Game {
    /// `None` for a game outside a tournament.
    pub fn table(&self) -> Option<TableView> {
        let table = self.table.as_ref()?;
        let have_all_left = self.status == GameStatus::Abandoned;
        let has_forfeited = |seat: usize| (table.chairs[seat].forfeited || have_all_left) && !table.called_off;
        let won = self.referee.counts().into_iter().filter(|_| self.is_dealt()).map(|count| count.won.into());
        let played = EnteredResult { cards: won.collect(), places: Vec::new() };
        let placings = (self.status == GameStatus::Finished)
            .then(|| table.rank(table.result.as_ref().unwrap_or(&played), has_forfeited));
        let report = table.report.as_ref().filter(|_| !self.status.is_over()).map(|report| {
            let is_absent = |seat: usize| report.result.places.get(seat).map_or(has_forfeited(seat), Option::is_none);
            WaitingReport {
                seat: report.seat,
                version: report.version,
                placings: table.rank(&report.result, is_absent),
            }
        });
        let seats = table.chairs.iter().enumerate().map(|(seat, chair)| TableSeat {
            arrived: chair.arrived,
            away: chair.away,
            withdrawn: chair.withdrawn,
            forfeited: has_forfeited(seat),
        });
        Some(TableView {
            round: table.terms.round,
            number: table.terms.number,
            phones: table.terms.phones,
            time_called: table.time_called,
            called_off: table.called_off,
            seats: seats.collect(),
            placings: placings.unwrap_or_default(),
            report,
        })
    }
}
