//! The state of a table, and the playing of rounds.

use serde::Serialize;

use super::{Fault, Hand, Holding, Impossible};
use crate::{
    deck::{Class, Seat},
    rebellion::{BySeat, MAX_PLAYERS, MIN_PLAYERS, ROUNDS, Ruleset},
};

/// What a set needs next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SetPhase))]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Rounds,
    Steals,
    Discards,
    Settled,
}

/// How a player's latest set went, which is the last tie-break.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Showing {
    Scored(i16),
    Rebel,
    /// Neither rebel nor victim in a rebellion, or counted without a score.
    Unscored,
    Victim,
}

#[derive(Debug, Clone, Copy)]
pub struct Chair {
    pub hand: Holding,
    pub(super) row: [Class; ROUNDS as usize],
    /// The left and right neighbours in this set.
    pub left: Seat,
    pub right: Seat,
    /// This set's Jester wins over a King.
    pub coups: u8,
    pub steal_due: bool,
    pub discard_due: bool,
    /// A stolen card, kept aside until all steals are drawn so that it is not stolen again.
    pub(super) loot: Holding,
    pub(super) showing: Showing,
    /// The set after which the player went out.
    pub out_after: Option<u8>,
    /// The set in which the player gives up.
    pub resigns_in: Option<u8>,
    /// Whether the player did not turn up.
    pub forfeited: bool,
    /// The place that a result gave outright.
    pub place: Option<u8>,
}

impl Chair {
    /// The hand with any card that has just been stolen for it.
    pub fn held(&self) -> Holding {
        let mut held = self.hand;
        held.merge(self.loot);
        held
    }

    pub fn has_resigned(&self) -> bool {
        self.out_after.is_some() && self.out_after == self.resigns_in
    }

    pub fn is_rebel(&self) -> bool {
        self.coups == 2
    }

    pub fn score(&self) -> Option<i16> {
        if let Showing::Scored(score) = self.showing { Some(score) } else { None }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Table {
    pub players: u8,
    pub last_set: u8,
    pub ruleset: Ruleset,
    /// The set being played, or just settled. 0 before the first.
    pub set: u8,
    /// How many of its rounds have been played.
    pub rounds: u8,
    pub phase: Phase,
    /// Who plays this set, a bit for each seat.
    circle: u8,
    chairs: BySeat<Chair>,
}

impl Table {
    /// A table that has been dealt its cards and is about to [start](Self::start_set) set 1.
    pub fn new(players: u8, last_set: u8, ruleset: Ruleset) -> Result<Self, Impossible> {
        if !(MIN_PLAYERS..=MAX_PLAYERS).contains(&players) {
            return Err(Fault::TableSize.under("players"));
        }
        let chair = Chair {
            hand: Holding::exactly(Hand::DEALT),
            row: [Class::King; ROUNDS as usize],
            left: Seat(0),
            right: Seat(0),
            coups: 0,
            steal_due: false,
            discard_due: false,
            loot: Holding::default(),
            showing: Showing::Unscored,
            out_after: None,
            resigns_in: None,
            forfeited: false,
            place: None,
        };
        Ok(Self { players, last_set, ruleset, set: 0, rounds: 0, phase: Phase::Settled, circle: 0, chairs: [chair; _] })
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        (0..self.players).map(Seat)
    }

    /// Those who play this set, whether or not it puts them out.
    pub fn circle(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        let circle = self.circle;
        self.seats().filter(move |seat| circle >> seat.0 & 1 == 1)
    }

    pub fn survivors(&self) -> impl Iterator<Item = Seat> + Clone {
        self.seats().filter(|&seat| self[seat].out_after.is_none())
    }

    pub fn row(&self, seat: Seat) -> &[Class] {
        &self[seat].row[..usize::from(self.rounds)]
    }

    pub fn played(&self, seat: Seat, class: Class) -> usize {
        self.row(seat).iter().filter(|&&card| card == class).count()
    }

    pub fn has_rebellion(&self) -> bool {
        self.circle().any(|seat| self[seat].is_rebel())
    }

    pub fn is_over(&self) -> bool {
        self.phase == Phase::Settled && (self.set >= self.last_set || self.survivors().count() < 2)
    }

    /// Why nothing can follow, once the match is over.
    pub fn ending(&self) -> Fault {
        if self.set == 0 { Fault::TooFewLeft } else { Fault::MatchEnded(self.set) }
    }

    pub fn check_still_in(&self, seat: Seat) -> Result<(), Impossible> {
        match self.chairs[..usize::from(self.players)].get(seat.index()) {
            None => Err(Fault::NoSuchSeat.at(seat)),
            Some(chair) if chair.out_after.is_some() => Err(Fault::SeatIsOut.at(seat)),
            Some(_) => Ok(()),
        }
    }

    /// Checks a list that has an entry for each player who is still in, and `None` for the others.
    pub(super) fn check_by_seat<T>(&self, entries: &[Option<T>]) -> Result<(), Impossible> {
        self.check_length(entries)?;
        for (seat, entry) in self.seats().zip(entries) {
            if entry.is_some() != self[seat].out_after.is_none() {
                return Err(if entry.is_some() { Fault::SeatIsOut } else { Fault::SeatLeftOut }.at(seat).under(seat));
            }
        }
        Ok(())
    }

    /// Checks a list of seats of this table, in which none is named twice.
    pub fn check_seats(&self, seats: &[Seat]) -> Result<(), Impossible> {
        for (index, &seat) in seats.iter().enumerate() {
            if seat.0 >= self.players || seats[..index].contains(&seat) {
                return Err(if seat.0 < self.players { Fault::SeatTwice } else { Fault::NoSuchSeat }.at(seat));
            }
        }
        Ok(())
    }

    pub(super) fn check_length<T>(&self, entries: &[T]) -> Result<(), Impossible> {
        if entries.len() == usize::from(self.players) {
            Ok(())
        } else {
            Err(Fault::NotOneEachSeat(self.players).into())
        }
    }

    /// Closes the circle and clears the rows. The set before must be settled, and the match not over.
    pub fn start_set(&mut self) {
        self.set += 1;
        self.rounds = 0;
        self.phase = Phase::Rounds;
        self.circle = self.survivors().map(|seat| 1 << seat.0).sum();
        for (seat, left) in self.circle().zip(self.circle().cycle().skip(1)) {
            self[seat].left = left;
            self[left].right = seat;
            self[seat].coups = 0;
            self[seat].showing = Showing::Unscored;
        }
    }

    /// Plays a round: one card for each seat, and `None` for those who are out.
    pub fn play(&mut self, cards: &[Option<Class>]) -> Result<(), Impossible> {
        if self.phase != Phase::Rounds {
            let early = self.rounds < ROUNDS;
            return Err(if early { Fault::RoundAfterRebellion(self.rounds) } else { Fault::NoSuchRound }.into());
        }
        self.check_by_seat(cards)?;
        let plays = self.seats().zip(cards).filter_map(|(seat, &card)| Some((seat, card?)));
        if let Some((seat, card)) = plays.clone().find(|&(seat, card)| !self[seat].hand.may_hold(card)) {
            return Err(Fault::CardNotHeld(card).at(seat).under(seat));
        }
        let (round, mut rebellion) = (usize::from(self.rounds), false);
        for (seat, card) in plays {
            let chair = &mut self[seat];
            chair.hand.remove(card);
            chair.row[round] = card;
            chair.coups += u8::from(card == Class::Jester && cards[chair.left.index()] == Some(Class::King));
            rebellion |= chair.is_rebel();
        }
        self.rounds += 1;
        if rebellion {
            self.settle_rebellion();
        } else if self.rounds == ROUNDS {
            self.settle_rows();
        }
        Ok(())
    }
}

impl std::ops::Index<Seat> for Table {
    type Output = Chair;

    fn index(&self, seat: Seat) -> &Chair {
        &self.chairs[seat.index()]
    }
}

impl std::ops::IndexMut<Seat> for Table {
    fn index_mut(&mut self, seat: Seat) -> &mut Chair {
        &mut self.chairs[seat.index()]
    }
}
