//! The order of the players when the match is over.

use serde::{Deserialize, Serialize};

use super::{
    Fault, Impossible, Table,
    table::{Chair, Showing},
};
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
    /// True for a player who did not turn up, who has the last place and no cards. Left out for the others.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub forfeited: bool,
}

impl Table {
    /// By place, then seat. Empty until the match is over, and if nobody turned up.
    pub fn placings(&self) -> Vec<Placing> {
        let present = self.present().count();
        if !self.is_over() || present == 0 {
            return Vec::new();
        }
        let standing = |seat| (self.standing(seat), self.tie_break(seat));
        let placing = |seat| {
            let Chair { forfeited, place, hand, .. } = self[seat];
            let above = self.present().map(|other| u8::from(forfeited || standing(other) > standing(seat)));
            let cards = if forfeited || present == 1 { 0 } else { hand.size().into() };
            Placing { seat, place: place.unwrap_or(1 + above.sum::<u8>()), cards, forfeited }
        };
        let mut placings: Vec<_> = self.seats().map(placing).collect();
        placings.sort_by_key(|placing| placing.place);
        placings
    }

    /// Counts may come with some scores only, but a tie that one score would decide needs the other too.
    pub(super) fn check_ties(&self, seats: impl Iterator<Item = Seat>) -> Result<(), Impossible> {
        let rival_has_score = |seat| {
            self.present().any(|other| self.standing(other) == self.standing(seat) && self[other].score().is_some())
        };
        let mut decided =
            seats.filter(|&seat| !self[seat].forfeited && (self.is_over() || self[seat].out_after.is_some()));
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
