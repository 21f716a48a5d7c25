//! The rules of the cards: sums, the bell, false alarms, debts and the end.

use std::collections::VecDeque;

use serde::Serialize;

use crate::deck::{CARDS_PER_CLASS, Class, Seat};

pub(super) const MIN_PLAYERS: u8 = 2;
pub(super) const MAX_PLAYERS: u8 = 5;

/// What the first ring on a card came to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellFlipOutcome))]
#[serde(rename_all = "snake_case")]
pub enum FlipOutcome {
    None,
    Won,
    FalseAlarm,
}

/// Where one seat's cards are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellSeatCount))]
#[non_exhaustive]
pub struct SeatCount {
    pub seat: Seat,
    /// Cards still face down.
    pub pile: u8,
    /// Cards won, after paying for false alarms.
    pub won: u8,
    /// Cards still owed for false alarms.
    pub owes: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(super) enum IllegalFlip {
    #[error("the game ended when a pile ran out")]
    GameOver,
    #[error("the deck has only {CARDS_PER_CLASS} {0} cards")]
    NoneLeft(Class),
}

/// How many cards each player is dealt.
pub(super) fn pile(players: u8) -> u8 {
    if players == MAX_PLAYERS { 20 } else { 25 }
}

pub(super) fn sum(table: &[Class]) -> u16 {
    table.iter().map(|card| u16::from(card.points())).sum()
}

pub(super) fn is_due(table: &[Class]) -> bool {
    !table.is_empty() && (sum(table).is_multiple_of(5) || table.ends_with(&[Class::King, Class::Jester]))
}

/// The seats that have the most of something.
pub(super) fn leaders(counts: impl Iterator<Item = u8> + Clone) -> Vec<Seat> {
    let most = counts.clone().max();
    (0..).zip(counts).filter(|&(_, count)| Some(count) == most).map(|(seat, _)| Seat(seat)).collect()
}

#[derive(Debug, Clone)]
struct Hand {
    pile: u8,
    won: u8,
    creditors: VecDeque<usize>,
}

#[derive(Debug, Clone)]
pub(super) struct Referee {
    hands: Vec<Hand>,
    turn: Seat,
    table: Vec<Class>,
    unseen: [u8; 5],
    last_card_rings: bool,
}

impl Referee {
    pub fn new(players: u8, last_card_rings: bool) -> Self {
        Self {
            hands: vec![Hand { pile: pile(players), won: 0, creditors: VecDeque::new() }; players.into()],
            turn: Seat(0),
            table: Vec::new(),
            unseen: [CARDS_PER_CLASS; 5],
            last_card_rings,
        }
    }

    /// Lays `card` on the table, and says whose it was.
    pub fn flip(&mut self, card: Class) -> Result<Seat, IllegalFlip> {
        if self.is_over() {
            return Err(IllegalFlip::GameOver);
        }
        let unseen = &mut self.unseen[card as usize];
        *unseen = unseen.checked_sub(1).ok_or(IllegalFlip::NoneLeft(card))?;
        let seat = self.turn;
        self.hands[seat.index()].pile -= 1;
        self.table.push(card);
        self.turn = if seat.index() + 1 == self.hands.len() { Seat(0) } else { Seat(seat.0 + 1) };
        Ok(seat)
    }

    /// Settles the first ring on the top card.
    pub fn ring(&mut self, seat: Seat) -> FlipOutcome {
        if !self.takes_rings() {
            return FlipOutcome::None;
        }
        let (ringer, players) = (seat.index(), self.hands.len());
        let outcome = if is_due(&self.table) {
            self.hands[ringer].won += self.table.drain(..).map(|_| 1).sum::<u8>();
            FlipOutcome::Won
        } else {
            self.hands[ringer].creditors.extend((1..players).map(|step| (ringer + step) % players));
            FlipOutcome::FalseAlarm
        };
        while self.hands[ringer].won > 0
            && let Some(creditor) = self.hands[ringer].creditors.pop_front()
        {
            self.hands[ringer].won -= 1;
            self.hands[creditor].won += 1;
        }
        outcome
    }

    pub(crate) fn takes_rings(&self) -> bool {
        !self.table.is_empty() && (self.last_card_rings || !self.is_over())
    }

    pub fn is_over(&self) -> bool {
        self.hands.iter().any(|hand| hand.pile == 0)
    }

    pub fn turn(&self) -> Seat {
        self.turn
    }

    pub fn table(&self) -> &[Class] {
        &self.table
    }

    /// Every card of the box that has not been face up.
    pub fn unseen(&self) -> Vec<Class> {
        Class::ALL.into_iter().flat_map(|card| std::iter::repeat_n(card, self.unseen[card as usize].into())).collect()
    }

    pub fn counts(&self) -> Vec<SeatCount> {
        (0..)
            .zip(&self.hands)
            .map(|(seat, hand)| SeatCount {
                seat: Seat(seat),
                pile: hand.pile,
                won: hand.won,
                owes: hand.creditors.len(),
            })
            .collect()
    }

    pub fn winners(&self) -> Vec<Seat> {
        if self.is_over() { leaders(self.hands.iter().map(|hand| hand.won)) } else { Vec::new() }
    }
}

#[cfg(test)]
mod tests;
