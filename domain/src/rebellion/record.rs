//! The written record of a match, and its walk past the referee.

use serde::{Deserialize, Serialize};

use super::{
    Fault, FinalResult, Hand, Impossible, MatchStatus, NoShow, Phase, Placing, Ruleset, SETS, SetCounts, SetReport,
    options::set_number, referee::Table,
};
use crate::deck::{Class, Seat};

/// A match as it is written down: the request of a replay.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = MatchRecord))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Record {
    #[cfg_attr(feature = "openapi", schema(minimum = 2, maximum = 6))]
    pub players: u8,
    /// The set after which the match ends, where it is shortened or time was called.
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 5, default = 5))]
    #[serde(default = "all_sets", deserialize_with = "set_number")]
    pub last_set: u8,
    #[serde(default, skip_serializing_if = "Ruleset::is_first")]
    #[cfg_attr(feature = "openapi", schema(schema_with = Ruleset::schema))]
    pub ruleset: Ruleset,
    /// Only the last may be incomplete.
    #[cfg_attr(feature = "openapi", schema(max_items = 5))]
    pub sets: Vec<SetRecord>,
    /// How the match ended, in place of the sets that are not listed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<FinalResult>,
    /// Those who did not turn up.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "openapi", schema(max_items = 6))]
    pub no_shows: Vec<NoShow>,
}

fn all_sets() -> u8 {
    SETS
}

/// One set as it is written down.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SetRecord {
    /// Each round lists one card a seat, with null for those who are out.
    #[cfg_attr(feature = "openapi", schema(max_items = 7))]
    pub rounds: Vec<Vec<Option<Class>>>,
    /// Each `seat` is a thief.
    #[cfg_attr(feature = "openapi", schema(max_items = 6))]
    pub steals: Vec<SeatCard>,
    #[cfg_attr(feature = "openapi", schema(max_items = 6))]
    pub discards: Vec<SeatCard>,
    /// Those who resigned or walked away during the set.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "openapi", schema(max_items = 6))]
    pub resigned: Vec<Seat>,
    /// By seat, the hands with which the set really started, where the table had settled wrongly.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(max_items = 6))]
    pub hands: Option<Vec<Option<Hand>>>,
    /// What the players held afterwards, in place of rounds, steals and discards.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counts: Option<SetCounts>,
}

/// A steal or a discard.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct SeatCard {
    pub seat: Seat,
    /// Null where it was not written down, or is a secret.
    #[serde(default)]
    pub card: Option<Class>,
}

/// What the referee makes of a record.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = MatchReplay))]
#[non_exhaustive]
pub struct Replay {
    pub status: MatchStatus,
    /// The settled sets.
    pub sets: Vec<SetReport>,
    /// The set that is being played or comes next, with what is due in it.
    pub current: Option<SetReport>,
    /// By place, then seat. Empty until the match is finished.
    pub placings: Vec<Placing>,
}

impl Record {
    pub fn new(players: u8, sets: Vec<SetRecord>) -> Self {
        Self { players, last_set: all_sets(), ruleset: Ruleset::FIRST, sets, result: None, no_shows: Vec::new() }
    }

    /// Referees the record.
    pub fn replay(&self) -> Result<Replay, Impossible> {
        self.report(self.deal()?)
    }

    pub(super) fn deal(&self) -> Result<Table, Impossible> {
        let mut table = Table::new(self.players, self.last_set, self.ruleset)?;
        table.leave_out(&self.no_shows).map_err(|error| error.under("no_shows"))?;
        Ok(table)
    }

    /// The result, if it gives the places outright.
    pub(super) fn awarded(&self) -> Option<&FinalResult> {
        self.result.as_ref().filter(|result| !result.places.is_empty())
    }

    pub(super) fn report(&self, dealt: Table) -> Result<Replay, Impossible> {
        let mut sets = Vec::with_capacity(self.sets.len());
        let table = self.walk(dealt, |table, set| sets.push(SetReport::new(table, set)))?;
        let unwritten = SetRecord::default();
        let running = self.sets.get(sets.len()).unwrap_or(&unwritten);
        let current = (!table.is_over()).then(|| SetReport::new(&table, running));
        Ok(Replay { status: status_of(&table), sets, current, placings: table.placings() })
    }

    /// Plays the record on a freshly dealt table, showing it to `settled` after each set.
    /// The table comes back either over or within a set.
    pub(super) fn walk(
        &self,
        mut table: Table,
        mut settled: impl FnMut(&Table, &SetRecord),
    ) -> Result<Table, Impossible> {
        for (number, set) in (1..=u8::MAX).zip(&self.sets) {
            if let Some(missing) = table.missing() {
                return Err(missing.in_set(table.set));
            }
            set.play(&mut table).map_err(|error| error.in_set(number))?;
            if table.phase == Phase::Settled {
                settled(&table, set);
            }
        }
        if table.phase == Phase::Settled && !table.is_over() {
            table.start_set();
        }
        if let Some(result) = self.awarded() {
            table.award(result).map_err(|error| error.under("result"))?;
        } else if let Some(result) = &self.result {
            if table.is_over() {
                return Err(table.ending().under("result"));
            }
            if let Some(missing) = table.missing().filter(|_| table.rounds > 0) {
                return Err(missing.in_set(table.set));
            }
            table.finish(result).map_err(|error| error.under("result"))?;
        } else if table.present().count() < 2 {
            table.stop();
        }
        Ok(table)
    }
}

/// A match that nobody turned up to is void.
pub(super) fn status_of(table: &Table) -> MatchStatus {
    match table.present().next() {
        _ if !table.is_over() => MatchStatus::InProgress,
        Some(_) => MatchStatus::Finished,
        None => MatchStatus::Void,
    }
}

impl SetRecord {
    fn play(&self, table: &mut Table) -> Result<(), Impossible> {
        if table.set >= table.last_set {
            return Err(Fault::NoSuchSet(table.last_set).into());
        }
        if let Some(hands) = &self.hands {
            table.set_hands(hands).map_err(|error| error.under("hands"))?;
        }
        if table.is_over() {
            return Err(table.ending().into());
        }
        table.start_set();
        table.check_seats(&self.resigned).map_err(|error| error.under("resigned"))?;
        for &seat in &self.resigned {
            table.check_still_in(seat).map_err(|error| error.under("resigned"))?;
            table[seat].resigns_in = Some(table.set);
        }
        match &self.counts {
            Some(_) if self.has_cards() => Err(Fault::RoundsAndCounts.under("counts")),
            Some(counts) => table.count(counts).map_err(|error| error.under("counts")),
            None => self.play_cards(table),
        }
    }

    fn play_cards(&self, table: &mut Table) -> Result<(), Impossible> {
        for (round, cards) in (1..=u8::MAX).zip(&self.rounds) {
            table.play(cards).map_err(|error| error.in_round(round).under(round - 1).under("rounds"))?;
        }
        for (index, steal) in self.steals.iter().enumerate() {
            if let Some(missing) = table.missing().filter(|_| table.phase == Phase::Rounds) {
                return Err(Impossible { seat: Some(steal.seat), ..missing });
            }
            table.steal(steal.seat, steal.card).map_err(|error| error.under(index).under("steals"))?;
        }
        for (index, discard) in self.discards.iter().enumerate() {
            if let Some(missing) = table.missing().filter(|_| table.phase != Phase::Discards) {
                return Err(Impossible { seat: missing.seat.or(Some(discard.seat)), ..missing });
            }
            table.discard(discard.seat, discard.card).map_err(|error| error.under(index).under("discards"))?;
        }
        Ok(())
    }

    pub(super) fn is_played(&self) -> bool {
        self.has_cards() || self.counts.is_some()
    }

    pub(super) fn has_cards(&self) -> bool {
        !(self.rounds.is_empty() && self.steals.is_empty() && self.discards.is_empty())
    }
}
