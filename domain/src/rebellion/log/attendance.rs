//! Players who never came, and players who left and came back.

use super::{Decision, Entry, Match, MatchEvent, Refusal, entry::Sheet};
use crate::{
    deck::Seat,
    rebellion::{BySeat, MatchStatus, NoShow, SetRecord},
    text::Reason,
};

impl Match {
    /// The seats of those who did not turn up, in order. A match that was called off has none.
    pub fn no_shows(&self) -> Vec<Seat> {
        self.table.seats().filter(|&seat| !self.void && self.table[seat].forfeited).collect()
    }

    /// In an online match that is under way: the people who have made no move of their own, and have not forfeited.
    pub fn yet_to_come(&self) -> Vec<Seat> {
        let Some(online) = self.live() else { return Vec::new() };
        self.table
            .present()
            .filter(|seat| self.players[seat.index()].bot.is_none() && !online.came[seat.index()])
            .collect()
    }

    pub(super) fn decide_no_shows(
        &self,
        mut seats: Vec<Seat>,
        reason: Option<Reason>,
        by: Option<Seat>,
    ) -> Result<Decision, Refusal> {
        self.table.check_seats(&seats).map_err(|error| error.under("seats"))?;
        seats.sort_unstable();
        if seats == self.no_shows() {
            return Ok(Decision::Unchanged);
        }
        self.check_may_report(by)?;
        let (table, record) = (&self.table, &self.sheet.record);
        let after_set = if record.result.is_none() && !record.sets.iter().any(SetRecord::is_played) {
            Some(0)
        } else if table.is_over() || self.players.len() - seats.len() < 2 {
            None
        } else {
            Some(table.set - u8::from(table.rounds == 0))
        };
        let known = |seat| record.no_shows.iter().copied().find(|no_show| no_show.seat == seat);
        let no_shows = seats.into_iter().map(|seat| known(seat).unwrap_or(NoShow { seat, after_set })).collect();
        let entry = Entry::NoShows { no_shows };
        let supersedes = table.is_over().then(|| self.overruled_by(&entry));
        let event = MatchEvent::Entered { entry, supersedes, reason, reported_by: by, returned: Vec::new() };
        Ok(if table.is_over() { Decision::Overrule(event) } else { Decision::Add(event) })
    }

    /// The set in which a player resigned or walked away, as noted apart from the sets.
    pub(super) fn leaves_in(&self, sheet: &Sheet, seat: Seat) -> Option<u8> {
        sheet.left_in[seat.index()].into_iter().chain(self.resigned_in[seat.index()]).min()
    }

    /// Whether the player has resigned, and nothing has been played without them since.
    pub(super) fn may_return(&self, seat: Seat) -> bool {
        self.status() == MatchStatus::InProgress
            && seat.0 < self.table.players
            && self.leaves_in(&self.sheet, seat).is_some()
            && self.clone().take_back(self.sheet.clone(), &[seat]).is_ok()
    }

    /// A correction says in full who resigned in the part of the match that it is about. These are left unnamed by it,
    /// and what follows on `sheet` can stand with them.
    pub(super) fn returned_by(&self, correction: &Entry, sheet: &Sheet) -> Vec<Seat> {
        let is_played = |set: u8| sheet.record.sets.get(usize::from(set) - 1).is_some_and(SetRecord::is_played);
        let is_unnamed = |seat: &Seat, left_in: u8| match correction {
            Entry::Set { set, resigned, .. } | Entry::Counts { set, resigned, .. } => {
                *set == left_in && self.is_settled(*set) && !resigned.contains(seat)
            }
            Entry::Result { result } if result.places.is_empty() => {
                self.sheet.record.result.is_some() && !is_played(left_in) && !result.resigned.contains(seat)
            }
            _ => false,
        };
        let seats = self.table.seats();
        let mut seats: Vec<_> =
            seats.filter(|seat| self.leaves_in(sheet, *seat).is_some_and(|set| is_unnamed(seat, set))).collect();
        seats.retain(|&seat| self.clone().take_back(sheet.clone(), &[seat]).is_ok());
        seats
    }

    /// Puts `sheet` in place, with these players' resignations taken back, and gives the sheet that was there.
    pub(super) fn take_back(&mut self, mut sheet: Sheet, seats: &[Seat]) -> Result<Sheet, Refusal> {
        self.table.check_seats(seats)?;
        let mut resigned_in = self.resigned_in;
        for seat in seats {
            (resigned_in[seat.index()], sheet.left_in[seat.index()]) = (None, None);
        }
        self.rewrite_with(sheet, resigned_in)
    }

    pub(super) fn rewrite_with(&mut self, sheet: Sheet, resigned_in: BySeat<Option<u8>>) -> Result<Sheet, Refusal> {
        let before = std::mem::replace(&mut self.resigned_in, resigned_in);
        self.rewrite(sheet, self.time_called).inspect_err(|_| self.resigned_in = before)
    }
}
