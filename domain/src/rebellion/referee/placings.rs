//! The order of the players when the match is over.

use serde::{Deserialize, Serialize};

use super::{Fault, Impossible, Table, table::Showing};
use crate::deck::Seat;

/// Where one player finished.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Placing {
    pub seat: Seat,
    /// From 1. Players who are level share a place: 1, 1, 3.
    pub place: u8,
    /// The cards held at the end, or on going out.
    pub cards: u16,
}

impl Table {
    /// By place, then seat. Empty until the match is over.
    pub fn placings(&self) -> Vec<Placing> {
        if !self.is_over() {
            return Vec::new();
        }
        let standing = |seat| (self.standing(seat), self.tie_break(seat));
        let placing = |seat| Placing {
            seat,
            place: 1 + self.seats().map(|other| u8::from(standing(other) > standing(seat))).sum::<u8>(),
            cards: self[seat].hand.size().into(),
        };
        let mut placings: Vec<_> = self.seats().map(placing).collect();
        placings.sort_by_key(|placing| placing.place);
        placings
    }

    /// Counts may come with some scores only, but a tie that one score would decide needs the other too.
    pub(super) fn check_ties(&self, seats: impl Iterator<Item = Seat>) -> Result<(), Impossible> {
        let rival_has_score = |seat| {
            self.seats().any(|other| self.standing(other) == self.standing(seat) && self[other].score().is_some())
        };
        let mut decided = seats.filter(|&seat| self.is_over() || self[seat].out_after.is_some());
        match decided.find(|&seat| self[seat].score().is_none() && rival_has_score(seat)) {
            Some(seat) => Err(Fault::ScoreMissing.in_list("scores", seat)),
            None => Ok(()),
        }
    }

    fn standing(&self, seat: Seat) -> (u8, bool, u8) {
        let chair = &self[seat];
        (chair.out_after.unwrap_or(u8::MAX), !chair.has_resigned(), chair.hand.size())
    }

    /// Only those who played the same last set are compared by this, so a score never meets a rebellion.
    fn tie_break(&self, seat: Seat) -> i16 {
        match self[seat].showing {
            Showing::Scored(score) => score,
            Showing::Rebel => 1,
            Showing::Unscored => 0,
            Showing::Victim => -1,
        }
    }
}
