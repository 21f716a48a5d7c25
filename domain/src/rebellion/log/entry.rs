//! The score sheet of a physical table, and what can be written on it.

use serde::{Deserialize, Serialize};

use crate::{
    deck::{Class, Seat},
    rebellion::{
        BySeat, Fault, FinalResult, Hand, Impossible, Mode, NoShow, ROUNDS, Record, SETS, SeatCard, SetCounts,
        SetRecord,
    },
};

/// One entry on a score sheet.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = ScoreSheetEntry))]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Entry {
    /// A set, whole or in part.
    Set {
        set: u8,
        rounds: Vec<Vec<Option<Class>>>,
        steals: Vec<SeatCard>,
        discards: Vec<SeatCard>,
        resigned: Vec<Seat>,
    },
    /// One round's cards, by seat.
    Round { set: u8, round: u8, cards: Vec<Option<Class>> },
    /// A set's steals and discards.
    Settlement { set: u8, steals: Vec<SeatCard>, discards: Vec<SeatCard> },
    /// What the players held after a set.
    Counts { set: u8, counts: SetCounts, resigned: Vec<Seat> },
    /// The hands with which a set really started.
    Hands { set: u8, hands: Vec<Option<Hand>> },
    /// A player left during a set.
    Resignation { set: u8, seat: Seat },
    /// How the match ended.
    Result { result: FinalResult },
    /// All those who did not turn up.
    NoShows { no_shows: Vec<NoShow> },
}

impl Entry {
    /// The set that it is about.
    pub fn set(&self) -> Option<u8> {
        match self {
            Self::Set { set, .. }
            | Self::Round { set, .. }
            | Self::Settlement { set, .. }
            | Self::Counts { set, .. }
            | Self::Hands { set, .. }
            | Self::Resignation { set, .. } => Some(*set),
            Self::Result { .. } | Self::NoShows { .. } => None,
        }
    }

    pub(super) fn suits(&self, mode: Mode) -> bool {
        match self {
            Self::Set { .. } | Self::Round { .. } | Self::Settlement { .. } | Self::Hands { .. } => mode == Mode::Cards,
            Self::Result { result } if !result.places.is_empty() => true,
            Self::NoShows { .. } => true,
            Self::Counts { .. } | Self::Result { .. } => mode == Mode::Counts,
            Self::Resignation { .. } => mode != Mode::Online,
        }
    }

    /// Whether the two can write on the same part of the sheet.
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        let is_apart = |entry: &Self| matches!(entry, Self::Hands { .. } | Self::Resignation { .. });
        let is_whole_set = |entry: &Self| matches!(entry, Self::Set { .. } | Self::Counts { .. });
        self.set() == other.set()
            && match (self, other) {
                (Self::Round { round, .. }, Self::Round { round: other, .. }) => round == other,
                _ if std::mem::discriminant(self) == std::mem::discriminant(other) => true,
                _ => !is_apart(self) && !is_apart(other) && (is_whole_set(self) || is_whole_set(other)),
            }
    }
}

/// What stands written, before the referee has seen it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sheet {
    pub record: Record,
    /// The set in which each player left. It is kept beside the sets, so that entering one does not wipe it out.
    pub left_in: BySeat<Option<u8>>,
}

impl Sheet {
    /// The sheet with one more entry.
    pub fn with(&self, entry: &Entry) -> Result<Self, Impossible> {
        let mut sheet = self.clone();
        match entry.clone() {
            Entry::Set { set, rounds, steals, discards, resigned } => {
                let page = sheet.page(set)?;
                *page = SetRecord { rounds, steals, discards, resigned, hands: page.hands.take(), counts: None };
            }
            Entry::Round { set, round, cards } => {
                write_round(sheet.page(set)?, round, cards).map_err(|e| e.in_set(set))?
            }
            Entry::Settlement { set, steals, discards } => {
                let page = sheet.page(set)?;
                (page.steals, page.discards) = (steals, discards);
            }
            Entry::Counts { set, counts, resigned } => {
                let page = sheet.page(set)?;
                *page = SetRecord { resigned, hands: page.hands.take(), counts: Some(counts), ..SetRecord::default() };
            }
            Entry::Hands { set, hands } => sheet.page(set)?.hands = Some(hands),
            Entry::Resignation { set, seat } => {
                *sheet.left_in.get_mut(seat.index()).ok_or_else(|| Fault::NoSuchSeat.at(seat))? = Some(set);
            }
            Entry::Result { result } => {
                // Rounds that were played without someone still rest on their being left out.
                if sheet.record.sets.is_empty() {
                    let has_place = |seat: Seat| result.places.get(seat.index()).is_some_and(Option::is_some);
                    sheet.record.no_shows.retain(|no_show| !has_place(no_show.seat));
                }
                sheet.record.result = Some(result);
            }
            Entry::NoShows { .. } if sheet.record.awarded().is_some() => return Err(Fault::PlacesGiven.into()),
            Entry::NoShows { no_shows } => sheet.record.no_shows = no_shows,
        }
        Ok(sheet)
    }

    /// A set that is on the sheet, or the next one.
    pub fn page(&mut self, set: u8) -> Result<&mut SetRecord, Impossible> {
        if !(1..=SETS).contains(&set) {
            return Err(Impossible::from(Fault::NoSuchSet(self.record.last_set)).in_set(set));
        }
        let sets = &mut self.record.sets;
        let index = usize::from(set - 1);
        if index == sets.len() {
            sets.push(SetRecord::default());
        }
        let first_missing = u8::try_from(sets.len() + 1).unwrap_or(SETS);
        sets.get_mut(index).ok_or_else(|| Impossible::from(Fault::SetMissing).in_set(first_missing))
    }

    /// Whether everything on `earlier` still stands on this sheet, which may have more.
    pub fn keeps(&self, earlier: &Self) -> bool {
        let (sets, earlier_sets) = (&self.record.sets, &earlier.record.sets);
        let unwritten = SetRecord::default();
        let page = |index| sets.get(index).unwrap_or(&unwritten);
        earlier_sets.iter().enumerate().all(|(index, earlier)| keeps_set(page(index), earlier))
            && (earlier.record.result.is_none() || self.record.result == earlier.record.result)
            && earlier.record.no_shows.iter().all(|no_show| self.record.no_shows.contains(no_show))
            && self.left_in.iter().zip(earlier.left_in).all(|(&now, earlier)| earlier.is_none() || now == earlier)
    }
}

fn write_round(page: &mut SetRecord, round: u8, cards: Vec<Option<Class>>) -> Result<(), Impossible> {
    let written = u8::try_from(page.rounds.len()).unwrap_or(ROUNDS);
    if !(1..=ROUNDS).contains(&round) {
        return Err(Impossible::from(Fault::NoSuchRound).in_round(round));
    }
    match page.rounds.get_mut(usize::from(round - 1)) {
        Some(entered) => *entered = cards,
        None if round == written + 1 => page.rounds.push(cards),
        None => return Err(Impossible::from(Fault::RoundMissing).in_round(written + 1)),
    }
    Ok(())
}

fn keeps_set(set: &SetRecord, earlier: &SetRecord) -> bool {
    fn has_all<T: PartialEq>(list: &[T], earlier: &[T]) -> bool {
        earlier.iter().all(|item| list.contains(item))
    }
    set.rounds.starts_with(&earlier.rounds)
        && has_all(&set.steals, &earlier.steals)
        && has_all(&set.discards, &earlier.discards)
        && has_all(&set.resigned, &earlier.resigned)
        && (earlier.hands.is_none() || set.hands == earlier.hands)
        && (earlier.counts.is_none() || set.counts == earlier.counts)
}
