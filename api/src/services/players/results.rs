//! What one version of one tournament adds to its players' histories.

use std::collections::HashMap;

use crate::{
    services::{prelude::*, tournaments::TournamentSummary},
    store::tournaments::players::{EntryRow, EventRow, PlacedSeat, ResultRows, Version},
};

/// The player that a claimed entry counts as in its account's record, whatever each organizer takes it for.
pub const CLAIMANT: Uuid = Uuid::nil();

pub struct Results {
    pub version: Version,
    pub summary: TournamentSummary,
    pub rated: bool,
    /// How many are in the final standings.
    pub ranked: usize,
    pub entries: Vec<Entry>,
    /// Those that have a result, by round.
    pub tables: Vec<Table>,
}

pub struct Entry {
    pub id: Uuid,
    pub player_id: Uuid,
    pub name: String,
    pub linked_by_hand: bool,
    /// In the final standings.
    pub rank: Option<i64>,
}

pub struct Table {
    pub match_id: Uuid,
    pub round: i32,
    pub seats: Box<[Seat]>,
}

#[derive(Clone, Copy)]
pub struct Seat {
    /// A position in `entries`.
    pub entry: usize,
    pub place: u8,
    pub by_bot: bool,
}

impl Results {
    pub fn all(versions: &[Version], rows: ResultRows) -> Result<Vec<Self>> {
        let (mut entries, mut seats) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        rows.entries.into_iter().for_each(|row| entries.entry(row.tournament_id).or_default().push(row));
        rows.seats.into_iter().for_each(|row| seats.entry(row.tournament_id).or_default().push(row));
        let of = |event: EventRow| {
            let version = *versions.iter().find(|version| version.id == event.id)?;
            let (entries, seats) = (entries.remove(&event.id), seats.remove(&event.id));
            Some(Self::of(version, event, entries.unwrap_or_default(), seats.unwrap_or_default()))
        };
        rows.events.into_iter().filter_map(of).collect()
    }

    fn of(version: Version, event: EventRow, entries: Vec<EntryRow>, mut seats: Vec<PlacedSeat>) -> Result<Self> {
        let ranks: HashMap<_, _> = event.ranking.into_iter().zip(event.ranks).collect();
        let positions: HashMap<_, _> = entries.iter().enumerate().map(|(position, row)| (row.id, position)).collect();
        let entry = |EntryRow { id, player_id, name, linked_by_hand, .. }| {
            let player_id = if version.claimed == Some(id) { CLAIMANT } else { player_id };
            Entry { id, player_id, name, linked_by_hand, rank: ranks.get(&id).copied() }
        };
        let seat = |row: &PlacedSeat| {
            let (entry, place) = (*positions.get(&row.entrant_id)?, row.place.try_into().unwrap_or(u8::MAX));
            Some(Seat { entry, place, by_bot: row.by_bot })
        };
        let table = |rows: &[PlacedSeat]| Table {
            match_id: rows[0].match_id,
            round: rows[0].round,
            seats: rows.iter().filter_map(seat).collect(),
        };
        seats.sort_unstable_by_key(|row| (row.round, row.match_id, row.seat));
        Ok(Self {
            version,
            summary: serde_json::from_str(&event.summary)?,
            rated: event.rated,
            ranked: ranks.len(),
            entries: entries.into_iter().map(entry).collect(),
            tables: seats.chunk_by(|one, next| one.match_id == next.match_id).map(table).collect(),
        })
    }
}

impl Table {
    pub fn seat_of(&self, entry: usize) -> Option<Seat> {
        self.seats.iter().copied().find(|seat| seat.entry == entry)
    }
}
