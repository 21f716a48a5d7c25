//! What a match has come to so far.

use super::Match;
use crate::{
    deck::Seat,
    rebellion::{MatchStatus, Mode, Placing, Player, Record, Tally, record::status_of},
};

impl Match {
    /// How many events the log has.
    pub fn version(&self) -> u32 {
        self.version
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// By seat.
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    pub fn seat_of(&self, entrant_id: uuid::Uuid) -> Option<Seat> {
        self.table.seats().find(|seat| self.players[seat.index()].entrant_id == entrant_id)
    }

    pub fn status(&self) -> MatchStatus {
        match self.reporter() {
            _ if self.void => MatchStatus::Void,
            Some(_) => MatchStatus::InProgress,
            None => status_of(&self.table),
        }
    }

    /// Whether a person has played a card or anything stands on the score sheet.
    pub fn has_started(&self) -> bool {
        let record = &self.sheet.record;
        let is_person = |seat: Seat| self.players[seat.index()].bot.is_none() && self.table[seat].resigns_in.is_none();
        let has_sealed = |seat| is_person(seat) && self.sealed(seat).is_some();
        !record.sets.is_empty() || record.result.is_some() || self.table.seats().any(has_sealed)
    }

    /// By place, then seat. Empty unless the match is finished.
    pub fn placings(&self) -> Vec<Placing> {
        if self.status() == MatchStatus::Finished { self.table.placings() } else { Vec::new() }
    }

    /// What a finished match adds to the statistics.
    pub fn tally(&self) -> Option<Tally> {
        let finished = self.status() == MatchStatus::Finished;
        finished.then(|| Tally::of(&self.sheet.record, self.deal(&self.sheet).ok()?)).flatten()
    }

    /// Whether hands, steals, discards and sealed cards are still private.
    pub(crate) fn has_secrets(&self) -> bool {
        self.online.is_some() && self.status() == MatchStatus::InProgress
    }

    /// The match as a request for a replay, once it has no secrets.
    pub fn record(&self) -> Option<Record> {
        if self.has_secrets() {
            return None;
        }
        let mut record = self.sheet.record.clone();
        for seat in self.table.seats() {
            let chair = &self.table[seat];
            let Some(set) = chair.resigns_in.filter(|_| chair.out_after.is_none() || chair.has_resigned()) else {
                continue;
            };
            let resigned = match (record.sets.get_mut(usize::from(set - 1)), &mut record.result) {
                (Some(page), _) if page.is_played() => &mut page.resigned,
                (_, Some(result)) if result.places.is_empty() => {
                    result.eliminated_after.resize(self.players.len(), None);
                    result.eliminated_after[seat.index()] = Some(set);
                    &mut result.resigned
                }
                _ => continue,
            };
            if !resigned.contains(&seat) {
                resigned.push(seat);
            }
        }
        Some(record)
    }

    /// The player whose report of the finished table waits for an opponent's word.
    pub(super) fn reporter(&self) -> Option<Seat> {
        self.entries.last().filter(|_| self.table.is_over())?.reported_by
    }
}
