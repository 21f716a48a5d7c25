//! From the last round of a set to its eliminations.

use serde::Serialize;

use super::{Duel, Fault, Impossible, NOBLES_TO_STEAL, Phase, Score, Table, table::Showing};
use crate::{
    deck::{Class, Seat},
    rebellion::{ROUNDS, bonuses::Row},
};

/// Where a played card goes when the set ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = CardFate))]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    /// To the right neighbour, as spoils or in a rebellion.
    Captured,
    /// Out of the game, because it drew with a neighbour.
    Discarded,
    /// Back to the hand.
    Returned,
}

impl Table {
    /// The fate of a seat's card of one round, counted from 0, as things stand.
    pub fn fate(&self, seat: Seat, round: usize, rebellion: bool) -> Fate {
        let chair = &self[seat];
        let (card, left, right) = (chair.row[round], self[chair.left].row[round], self[chair.right].row[round]);
        if rebellion {
            if self[chair.right].is_rebel() { Fate::Captured } else { Fate::Returned }
        } else if Duel::between(right, card) == Duel::Won {
            Fate::Captured
        } else if card == left || card == right {
            Fate::Discarded
        } else {
            Fate::Returned
        }
    }

    /// What a seat is scored on.
    pub fn scored_row(&self, seat: Seat) -> Row<'_> {
        Row::new(self.row(seat), self.row(self[seat].left), self.ruleset)
    }

    pub(super) fn settle_rows(&mut self) {
        self.move_rows(false);
        let mut lowest = i16::MAX;
        for seat in self.circle() {
            let score = Score::total(&self.scored_row(seat));
            lowest = lowest.min(score);
            self[seat].showing = Showing::Scored(score);
            self[seat].steal_due =
                self.played(seat, Class::Noble) >= NOBLES_TO_STEAL && self[self[seat].left].hand.size() > 0;
        }
        for seat in self.circle() {
            // Steals change a hand's size by the same whatever they draw, so all that is due is known at once.
            let chair = &self[seat];
            let after_steals = chair.hand.size() + u8::from(chair.steal_due) - u8::from(self[chair.right].steal_due);
            self[seat].discard_due = chair.score() == Some(lowest) && after_steals > 0;
        }
        self.move_on();
    }

    pub(super) fn settle_rebellion(&mut self) {
        self.move_rows(true);
        for seat in self.circle() {
            if self[seat].is_rebel() {
                let victim = self[seat].left;
                self[seat].showing = Showing::Rebel;
                self[victim].showing = Showing::Victim;
                self[victim].discard_due = self[victim].hand.size() > 0;
            }
        }
        self.move_on();
    }

    fn move_rows(&mut self, rebellion: bool) {
        for seat in self.circle() {
            for round in 0..usize::from(self.rounds) {
                let (card, right) = (self[seat].row[round], self[seat].right);
                match self.fate(seat, round, rebellion) {
                    Fate::Captured => self[right].hand.add(card),
                    Fate::Returned => self[seat].hand.add(card),
                    Fate::Discarded => {}
                }
            }
        }
    }

    /// Draws a thief's card from their left neighbour. Its class may be unknown.
    pub fn steal(&mut self, thief: Seat, card: Option<Class>) -> Result<(), Impossible> {
        if !self.circle().any(|seat| seat == thief && self[seat].steal_due) {
            return Err(self.not_due(thief, Fault::StealNotDue));
        }
        let victim = self[thief].left;
        self[thief].loot = self[victim]
            .hand
            .take(card)
            .ok_or_else(|| card.map_or(Fault::StealNotDue, Fault::CardNotStolen).at(thief).under("card"))?;
        self[thief].steal_due = false;
        self.move_on();
        Ok(())
    }

    /// Takes a loser's discard out of the game. Its class may be unknown.
    pub fn discard(&mut self, loser: Seat, card: Option<Class>) -> Result<(), Impossible> {
        if !self.circle().any(|seat| seat == loser && self[seat].discard_due) {
            return Err(self.not_due(loser, Fault::DiscardNotDue));
        }
        if self[loser].hand.take(card).is_none() {
            return Err(card.map_or(Fault::DiscardNotDue, Fault::CardNotHeld).at(loser).under("card"));
        }
        self[loser].discard_due = false;
        self.move_on();
        Ok(())
    }

    fn not_due(&self, seat: Seat, fault: Fault) -> Impossible {
        if seat.0 < self.players { fault } else { Fault::NoSuchSeat }.at(seat).under("seat")
    }

    /// What the set lacks to be settled, if anything.
    pub fn missing(&self) -> Option<Impossible> {
        let first = |due: fn(&Self, Seat) -> bool| self.circle().find(|&seat| due(self, seat));
        match self.phase {
            Phase::Rounds => Some(Fault::RoundMissing.under("rounds").in_round(self.rounds + 1)),
            Phase::Steals => Some(Fault::StealMissing.at(first(|table, seat| table[seat].steal_due)?).under("steals")),
            Phase::Discards => {
                Some(Fault::DiscardMissing.at(first(|table, seat| table[seat].discard_due)?).under("discards"))
            }
            Phase::Settled => None,
        }
    }

    fn move_on(&mut self) {
        if self.circle().any(|seat| self[seat].steal_due) {
            self.phase = Phase::Steals;
            return;
        }
        for seat in self.circle() {
            let loot = std::mem::take(&mut self[seat].loot);
            self[seat].hand.merge(loot);
        }
        if self.circle().any(|seat| self[seat].discard_due) {
            self.phase = Phase::Discards;
        } else {
            self.eliminate();
        }
    }

    pub(super) fn eliminate(&mut self) {
        self.phase = Phase::Settled;
        let (set, another_follows) = (self.set, self.set < self.last_set);
        for seat in self.circle() {
            let chair = &mut self[seat];
            if chair.resigns_in == Some(set) || (another_follows && chair.hand.size() < ROUNDS) {
                chair.out_after = Some(set);
            }
        }
    }
}
