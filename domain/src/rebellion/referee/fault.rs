//! Why a record cannot be.

use std::fmt;

use serde::Serialize;

use crate::deck::{Class, Seat};

/// What is wrong with a record.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "kind", content = "value", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fault {
    #[error("a table seats 2 to 6 players")]
    TableSize,
    #[error("the list needs one entry for each of the {0} seats")]
    NotOneEachSeat(u8),
    #[error("the table has no such seat")]
    NoSuchSeat,
    #[error("this seat is named twice")]
    SeatTwice,
    #[error("this seat is out of the match")]
    SeatIsOut,
    #[error("this seat is still in the match, so its entry cannot be null")]
    SeatLeftOut,
    #[error("this seat has no {0} left")]
    CardNotHeld(Class),
    #[error("this seat cannot steal a {0}: its left neighbour has none")]
    CardNotStolen(Class),
    #[error("a rebellion ended the set in round {0}")]
    RoundAfterRebellion(u8),
    #[error("a set has rounds 1 to 7")]
    NoSuchRound,
    #[error("this round has not been entered")]
    RoundMissing,
    #[error("no steal is due: one steal takes three Nobles, no rebellion, and a left neighbour who holds a card")]
    StealNotDue,
    #[error("this seat's steal has not been entered")]
    StealMissing,
    #[error("no discard is due: one discard falls to the lowest score or a rebellion's victim, if they hold a card")]
    DiscardNotDue,
    #[error("this seat's discard has not been entered")]
    DiscardMissing,
    #[error("the match has sets 1 to {0}")]
    NoSuchSet(u8),
    #[error("this set has not been entered")]
    SetMissing,
    #[error("the match ended with set {0}")]
    MatchEnded(u8),
    #[error("a set has either rounds or counts, not both")]
    RoundsAndCounts,
    #[error("{found} cards in all cannot be: at most {most} can be left, since cards only ever leave the game")]
    TooManyCards { found: u32, most: u32 },
    #[error("{found} cards cannot be: this seat can hold {least} to {most} by then")]
    CountOutOfReach { found: u16, least: u16, most: u16 },
    #[error("the hands hold more than the {most} {class} cards that were dealt")]
    TooManyOfClass { class: Class, most: u16 },
    #[error("a player needs 7 cards to start a set")]
    HandTooSmall,
    #[error("a set needs two players")]
    TooFewLeft,
    #[error("a player who holds 7 cards or more is not eliminated; name them in `resigned` if they left")]
    NotEliminated,
    #[error("this seat cannot have gone out after that set")]
    NotOutThen,
    #[error("a set scores from -5 to 3279")]
    ScoreOutOfReach,
    #[error("a seat has a score, or is a rebel, or is a victim, but only one of these")]
    ScoreAndRebellion,
    #[error("this seat is tied with one that has a score, so it needs a score too")]
    ScoreMissing,
    #[error("a place is one more than the number of players above it, as in 1, 1, 3")]
    NotRanked,
    #[error("places settle the order, so only `cards` can come with them")]
    PlacesAndTieBreaks,
    #[error("a player who did not turn up holds no cards")]
    NoShowHoldsCards,
    #[error("the result was given as places, which say who did not play; correct those")]
    PlacesGiven,
}

/// A fault, and where in the record it is.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Impossible {
    pub fault: Fault,
    /// Counted from 1.
    pub set: Option<u8>,
    /// Counted from 1.
    pub round: Option<u8>,
    pub seat: Option<Seat>,
    /// A JSON pointer that starts at the set, or at the record if there is no `set`.
    pub pointer: String,
}

impl Fault {
    pub(crate) fn at(self, seat: Seat) -> Impossible {
        Impossible { seat: Some(seat), ..self.into() }
    }

    /// The fault of one seat's entry in a list that is ordered by seat.
    pub(crate) fn in_list(self, list: &str, seat: Seat) -> Impossible {
        self.at(seat).under(format_args!("{list}/{seat}"))
    }

    pub(crate) fn under(self, field: impl fmt::Display) -> Impossible {
        Impossible::from(self).under(field)
    }
}

impl Impossible {
    pub(crate) fn in_set(self, set: u8) -> Self {
        Self { set: Some(set), ..self }
    }

    pub(crate) fn in_round(self, round: u8) -> Self {
        Self { round: Some(round), ..self }
    }

    pub(crate) fn under(self, field: impl fmt::Display) -> Self {
        Self { pointer: format!("/{field}{}", self.pointer), ..self }
    }

    /// A JSON pointer into the whole [`Record`](crate::rebellion::Record).
    pub fn record_pointer(&self) -> String {
        match self.set {
            Some(set) => format!("/sets/{}{}", set.saturating_sub(1), self.pointer),
            None => self.pointer.clone(),
        }
    }
}

impl From<Fault> for Impossible {
    fn from(fault: Fault) -> Self {
        Self { fault, set: None, round: None, seat: None, pointer: String::new() }
    }
}

impl fmt::Display for Impossible {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = [("set", self.set), ("round", self.round), ("seat", self.seat.map(|seat| seat.0))];
        let places: Vec<_> = places.iter().filter_map(|(name, number)| number.map(|n| format!("{name} {n}"))).collect();
        if places.is_empty() { self.fault.fmt(f) } else { write!(f, "{}: {}", places.join(", "), self.fault) }
    }
}

impl std::error::Error for Impossible {}
