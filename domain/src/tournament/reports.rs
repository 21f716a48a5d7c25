//! Players' reports that wait to be confirmed. They score nothing, and are here for the staff and the table to see.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Finish, Refusal, Table, Tournament, TournamentEvent};

/// How a player says that their table ended.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct TableReport {
    /// The seat of the player who reported.
    pub seat: u8,
    /// By seat.
    pub finishes: Vec<Finish>,
    /// The `version` of the match, which a confirmation names.
    pub version: u32,
    /// Whether players have reported the table differently.
    pub disputed: bool,
}

impl TableReport {
    pub fn new(seat: u8, finishes: Vec<Finish>, version: u32) -> Self {
        Self { seat, finishes, version, disputed: false }
    }
}

impl Tournament {
    /// Notes the report that waits at a table, or that none does. A table with a result has none.
    pub fn record_report(&mut self, match_id: Uuid, mut report: Option<TableReport>) -> Result<(), Refusal> {
        let (round, table) = self.table_of_match(match_id)?;
        if let (Some(new), Some(old)) = (&mut report, &table.report) {
            new.disputed = old.disputed || old.seat != new.seat;
        }
        if !table.is_playing() || table.report == report {
            return Ok(());
        }
        self.emit(TournamentEvent::TableReported { round: round.number, table: table.seating.clone(), report })
    }
}

impl Table {
    pub(super) fn set_report(&mut self, report: Option<TableReport>) -> Result<(), Refusal> {
        let seats = self.seating.entrants.len();
        let fits = |TableReport { seat, finishes, .. }: &TableReport| {
            let is_placed = |finish: &Finish| (1..=seats).contains(&finish.place.into());
            self.is_playing() && usize::from(*seat) < seats && finishes.len() == seats && finishes.iter().all(is_placed)
        };
        if !report.iter().all(fits) {
            return Err(Refusal::invalid("/report", "a report places each seat of a table that has no result"));
        }
        self.report = report;
        Ok(())
    }
}
