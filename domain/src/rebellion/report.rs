//! A set, explained: each score item by item, and where every card went.

use serde::Serialize;

use super::{Duel, EarnedBonus, Fate, Hand, Phase, Score, SeatCard, SetRecord, referee::Table};
use crate::deck::{Class, Seat};

/// One set, settled or still running.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct SetReport {
    /// From 1.
    pub number: u8,
    pub phase: Phase,
    /// The round to play next, from 1. Null once the rounds are over.
    pub next_round: Option<u8>,
    /// The revealed rounds: one card a seat, with null for those who are out. Empty for a counted set.
    pub rounds: Vec<Vec<Option<Class>>>,
    pub rebellions: Vec<Rebellion>,
    /// The steals that have been made.
    pub steals: Vec<Steal>,
    /// The discards that have been made.
    pub discards: Vec<SeatCard>,
    /// The steals that are still to be made.
    pub steals_due: Vec<Steal>,
    /// Who has still to discard, once the steals are made.
    pub discards_due: Vec<Seat>,
    /// Those who play the set, by seat.
    pub seats: Vec<SeatReport>,
}

/// A second Jester win over the same neighbour's King.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Rebellion {
    pub rebel: Seat,
    pub victim: Seat,
}

/// A card drawn blind from the left neighbour.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Steal {
    /// The thief.
    pub seat: Seat,
    pub from: Seat,
    /// Null where it is not drawn yet, was not written down, or is a secret.
    pub card: Option<Class>,
}

/// One player's part in a set.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct SeatReport {
    pub seat: Seat,
    /// The left neighbour in this set, whom the seat duels.
    pub left: Seat,
    /// Null until round 7 is played, after a rebellion, and where counts came without it.
    pub score: Option<i16>,
    /// The score item by item, so far. Null after a rebellion and for a counted set.
    pub points: Option<Score>,
    /// The bonuses in `points`, each by name.
    pub bonuses: Vec<EarnedBonus>,
    /// By round.
    pub duels: Vec<Duel>,
    /// By round, what each adds to `points.wins`. Empty after a rebellion.
    pub round_points: Vec<i16>,
    /// By round, where the seat's card goes. While rounds remain, a rebellion can still change it.
    pub fates: Vec<Fate>,
    /// The left neighbour's cards that the seat takes, as spoils or in a rebellion.
    pub spoils: Vec<Class>,
    /// The size of the hand: after the settlement, once the set is settled.
    pub cards: u8,
    /// That hand. Null where it is a secret, or where a class was left out and it is not certain.
    pub hand: Option<Hand>,
    /// Where the hand is not certain, the most that it can have of each class.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hand_at_most: Option<Hand>,
    /// Whether the player is out after this set, for want of cards or by resigning.
    pub eliminated: bool,
    pub resigned: bool,
}

impl SetReport {
    pub(super) fn new(table: &Table, record: &SetRecord) -> Self {
        let steal = |seat, card| Steal { seat, from: table[seat].left, card };
        let rebels = table.circle().filter(|&seat| match &record.counts {
            Some(counts) => counts.rebels.contains(&seat),
            None => table[seat].is_rebel(),
        });
        Self {
            number: table.set,
            phase: table.phase,
            next_round: (table.phase == Phase::Rounds).then_some(table.rounds + 1),
            rounds: record.rounds.clone(),
            rebellions: rebels.map(|rebel| Rebellion { rebel, victim: table[rebel].left }).collect(),
            steals: record.steals.iter().map(|made| steal(made.seat, made.card)).collect(),
            discards: record.discards.clone(),
            steals_due: table.circle().filter(|&seat| table[seat].steal_due).map(|seat| steal(seat, None)).collect(),
            discards_due: table.circle().filter(|&seat| table[seat].discard_due).collect(),
            seats: table.circle().map(|seat| SeatReport::new(table, seat, record.counts.is_some())).collect(),
        }
    }

    /// As much of the record as this report shows.
    pub(super) fn record(&self) -> SetRecord {
        SetRecord {
            rounds: self.rounds.clone(),
            steals: self.steals.iter().map(|steal| SeatCard { seat: steal.seat, card: steal.card }).collect(),
            discards: self.discards.clone(),
            resigned: self.seats.iter().filter(|seat| seat.resigned).map(|seat| seat.seat).collect(),
            ..SetRecord::default()
        }
    }
}

impl SeatReport {
    fn new(table: &Table, seat: Seat, counted: bool) -> Self {
        let (chair, rebellion) = (&table[seat], table.has_rebellion());
        let (row, left_row) = (table.row(seat), table.row(chair.left));
        let fates = |seat| (0..row.len()).map(move |round| table.fate(seat, round, rebellion));
        let spoils = fates(chair.left).zip(left_row).filter(|(fate, _)| *fate == Fate::Captured);
        let scored = (!rebellion && !counted).then(|| table.scored_row(seat));
        let hand = chair.held().exact();
        Self {
            seat,
            left: chair.left,
            score: chair.score(),
            points: scored.as_ref().map(Score::of),
            bonuses: scored.iter().flat_map(|row| row.bonuses()).collect(),
            duels: row.iter().zip(left_row).map(|(&card, &left)| Duel::between(card, left)).collect(),
            round_points: Score::by_round(row, left_row).filter(|_| !rebellion).collect(),
            fates: fates(seat).collect(),
            spoils: spoils.map(|(_, &card)| card).collect(),
            cards: chair.held().size(),
            hand,
            hand_at_most: (hand.is_none() && !counted).then(|| chair.held().at_most()),
            eliminated: chair.out_after.is_some(),
            resigned: chair.resigns_in == Some(table.set),
        }
    }
}
