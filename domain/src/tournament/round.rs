//! A round, its tables and their results.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{EntrantStatus, Points, Refusal, RoundClock, TableReport};
use crate::{text::Reason, texts::english};

/// Who sits where in one round: a decision that is stored, never worked out again.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = RoundSeating))]
#[non_exhaustive]
pub struct Seating {
    /// Counted from 1 through the whole tournament.
    pub round: u16,
    /// Counted from 1.
    pub stage: u8,
    /// The seed that the seating was drawn with.
    pub seed: u32,
    /// Who qualified for this round, best first, where it starts a later stage or belongs to a knockout.
    pub cut: Option<Vec<Uuid>>,
    pub tables: Vec<TableSeating>,
    pub byes: Vec<Uuid>,
}

/// Who sits at one table.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct TableSeating {
    /// The table's number in the room, from 1.
    pub number: u16,
    pub match_id: Uuid,
    /// By seat.
    #[serde(rename = "entrant_ids")]
    pub entrants: Vec<Uuid>,
}

/// How one seat ended its match.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SeatFinish))]
pub struct Finish {
    /// From 1. Players who are level share a place.
    pub place: u8,
    /// Cards held at the end, or at elimination. Where nobody has any, the table was not counted.
    pub cards: u16,
}

/// What has come of a table.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "status", content = "finishes", rename_all = "snake_case")]
pub enum TableResult {
    Playing,
    /// By seat.
    Finished(Vec<Finish>),
    /// Given up without a result: nobody scores.
    Abandoned,
}

/// One table of a round.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Table {
    #[serde(flatten)]
    pub seating: TableSeating,
    #[serde(flatten)]
    pub result: TableResult,
    /// The seats of those who did not turn up, in order. Their finishes have the last place and no cards.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub forfeited: Vec<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub report: Option<TableReport>,
}

/// A round as it stands.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Round {
    pub number: u16,
    pub stage: u8,
    pub seed: u32,
    pub cut: Option<Vec<Uuid>>,
    /// By table number.
    pub tables: Vec<Table>,
    pub byes: Vec<Uuid>,
    pub clock: RoundClock,
    /// What a paused clock shows over the time that is really left.
    #[serde(skip)]
    pub(super) rounded_up_ms: Option<u16>,
    /// Those who were not active when the cut was made, so that later drops leave earlier standings alone.
    #[serde(skip)]
    pub(super) absent: BTreeMap<Uuid, EntrantStatus>,
}

/// Points taken from an entrant.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = TournamentPenalty))]
#[non_exhaustive]
pub struct Penalty {
    /// Counted from 1 through the tournament.
    pub number: u32,
    pub entrant_id: Uuid,
    /// The round that it counts in.
    pub round: u16,
    /// How many points are taken.
    pub points: Points,
    pub reason: Reason,
}

impl Table {
    /// The finishes by seat, once the table has a result.
    pub fn finishes(&self) -> Option<&[Finish]> {
        match &self.result {
            TableResult::Finished(finishes) => Some(finishes),
            TableResult::Playing | TableResult::Abandoned => None,
        }
    }

    pub fn is_playing(&self) -> bool {
        self.result == TableResult::Playing
    }

    /// Whether staff gave the table up, which is final. One that nobody turned up to can still be corrected.
    pub fn is_given_up(&self) -> bool {
        self.result == TableResult::Abandoned && self.forfeited.is_empty()
    }

    /// Whether the player in this seat did not turn up.
    pub fn is_forfeited(&self, seat: usize) -> bool {
        self.forfeited.iter().any(|&other| usize::from(other) == seat)
    }

    /// The finish of a seat that was played against someone: not a forfeit, and not the bye of one who came alone.
    pub fn played(&self, seat: usize) -> Option<Finish> {
        self.finishes()?.get(seat).copied().filter(|_| !self.is_forfeited(seat) && self.present().count() > 1)
    }

    /// Those who turned up, as far as is known.
    pub(super) fn present(&self) -> impl Iterator<Item = Uuid> {
        self.seating.entrants.iter().enumerate().filter(|&(seat, _)| !self.is_forfeited(seat)).map(|(_, &id)| id)
    }

    /// Checks what every result holds to, wherever it came from.
    pub(super) fn validate(&self) -> Result<(), Refusal> {
        let (seats, present) = (self.seating.entrants.len(), self.present().count());
        let fits_forfeits = match &self.result {
            TableResult::Playing => true,
            TableResult::Abandoned => present == 0 || present == seats,
            TableResult::Finished(finishes) => {
                let is_ranked = |finish: &Finish| {
                    usize::from(finish.place) == 1 + finishes.iter().filter(|other| other.place < finish.place).count()
                };
                if finishes.len() != seats || !finishes.iter().all(is_ranked) {
                    return Err(Refusal::invalid("/finishes", "a result gives each seat a place, such as 1, 1, 3"));
                }
                let is_last = |finish: &Finish| usize::from(finish.place) > present && finish.cards == 0;
                present > 0 && (0..seats).all(|seat| self.is_forfeited(seat) == is_last(&finishes[seat]))
            }
        };
        if fits_forfeits && self.forfeited.is_sorted() && present + self.forfeited.len() == seats {
            return Ok(());
        }
        Err(Refusal::invalid(
            "/forfeited",
            "forfeited seats are listed in order, and share the last place with no cards",
        ))
    }
}

impl Round {
    pub fn table(&self, number: u16) -> Result<&Table, Refusal> {
        let table = self.tables.iter().find(|table| table.seating.number == number);
        table.ok_or_else(|| Refusal::Unknown(format!("table {number} in round {}", self.number)))
    }

    /// The table where an entrant sits.
    pub fn table_of(&self, entrant: Uuid) -> Option<&Table> {
        self.tables.iter().find(|table| table.seating.entrants.contains(&entrant))
    }

    /// The tables that have no result yet.
    pub fn playing(&self) -> impl Iterator<Item = &Table> {
        self.tables.iter().filter(|table| table.is_playing())
    }

    /// Everyone with a seat or a bye.
    pub(crate) fn participants(&self) -> impl Iterator<Item = Uuid> {
        self.tables.iter().flat_map(|table| &table.seating.entrants).chain(&self.byes).copied()
    }

    /// Everyone with a seat, a bye or a place in the cut. Some come twice.
    pub(super) fn field(&self) -> impl Iterator<Item = Uuid> {
        self.participants().chain(self.cut.iter().flatten().copied())
    }

    /// Whether everyone sits at one table, which in a knockout makes it the final.
    pub(super) fn is_one_table(&self) -> bool {
        self.tables.len() == 1 && self.byes.is_empty()
    }

    /// The seating as it stands now.
    pub(crate) fn seating(&self) -> Seating {
        Seating {
            round: self.number,
            stage: self.stage,
            seed: self.seed,
            cut: self.cut.clone(),
            tables: self.tables.iter().map(|table| table.seating.clone()).collect(),
            byes: self.byes.clone(),
        }
    }
}

impl Seating {
    /// Lets two entrants change places, be those seats or byes.
    pub(super) fn swap(&mut self, [a, b]: [Uuid; 2]) -> Result<(), String> {
        let places = self.tables.iter_mut().flat_map(|table| &mut table.entrants).chain(&mut self.byes);
        match places.filter(|id| **id == a || **id == b).collect::<Vec<_>>().as_mut_slice() {
            [first, second] => {
                std::mem::swap(*first, *second);
                Ok(())
            }
            _ => Err(english!("refusal.round.swap", round = self.round)),
        }
    }

    /// Checks what every seating holds to, wherever it came from.
    pub(super) fn validate(&self) -> Result<(), Refusal> {
        let seated = self.tables.iter().flat_map(|table| &table.entrants).chain(&self.byes);
        let cause = if self.tables.is_empty() || self.tables.iter().any(|t| !(2..=6).contains(&t.entrants.len())) {
            "a round has at least one table, and a table seats two to six"
        } else if !all_differ(seated) || !all_differ(self.cut.iter().flatten()) {
            "an entrant is in the round twice"
        } else if !self.tables.is_sorted_by(|a, b| a.number < b.number) || self.tables[0].number == 0 {
            "tables have rising numbers from 1"
        } else if !all_differ(self.tables.iter().map(|table| &table.match_id)) {
            "two tables share a match"
        } else {
            return Ok(());
        };
        Err(Refusal::invalid("/tables", cause))
    }
}

pub(super) fn all_differ<'a>(mut ids: impl Iterator<Item = &'a Uuid>) -> bool {
    let mut seen = HashSet::new();
    ids.all(|id| seen.insert(id))
}
