//! What an organizer should look at.

use std::collections::HashSet;

use serde::Serialize;
use uuid::Uuid;

use super::{EntrantStatus, StageKind, Tournament};

/// Something that stops nothing, but may need a decision.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(tag = "code", rename_all = "snake_case")]
#[non_exhaustive]
pub enum TournamentWarning {
    /// By today's results, others would have qualified for this round. The cut stands until staff make it again.
    CutDisputed { round: u16, should_be_in: Vec<Uuid>, should_be_out: Vec<Uuid> },
    /// These entrants have the same name: namesakes, or one person entered twice.
    SharedName { entrant_ids: Vec<Uuid> },
    /// The entrant could not be given their fixed table in the latest round.
    FixedTableMissed { round: u16, entrant_id: Uuid },
    /// There are more entrants than the single table seats, so round 1 needs another format.
    TableTooSmall { entrants: usize, seats: usize },
}

impl Tournament {
    /// Every warning but those about names, which a tournament does not know.
    pub fn warnings(&self) -> Vec<TournamentWarning> {
        let mut warnings: Vec<_> = (1..self.rounds.len()).filter_map(|index| self.dispute(index)).collect();
        if let Some(round) = self.rounds.last() {
            for table in round.playing().map(|table| &table.seating) {
                let is_elsewhere =
                    |id: &&Uuid| self.entrants[id].details.fixed_table.is_some_and(|n| n != table.number);
                let missed = |&entrant_id| TournamentWarning::FixedTableMissed { round: round.number, entrant_id };
                warnings.extend(table.entrants.iter().filter(is_elsewhere).map(missed));
            }
        }
        let (entrants, seats) = (self.count(EntrantStatus::Active), self.settings.usable_room().max_seats());
        if self.rounds.is_empty() && self.settings.stages[0].kind == StageKind::SingleTable && entrants > seats {
            warnings.push(TournamentWarning::TableTooSmall { entrants, seats });
        }
        warnings
    }

    fn dispute(&self, index: usize) -> Option<TournamentWarning> {
        let (round, cut) = (self.rounds[index].number, self.rounds[index].cut.as_ref()?);
        let due = self.due_cut(index);
        let only_in = |these: &[Uuid], those: &[Uuid]| {
            let those: HashSet<_> = those.iter().collect();
            these.iter().filter(|id| !those.contains(id)).copied().collect::<Vec<_>>()
        };
        let (should_be_in, should_be_out) = (only_in(&due, cut), only_in(cut, &due));
        let differs = !should_be_in.is_empty() || !should_be_out.is_empty();
        differs.then_some(TournamentWarning::CutDisputed { round, should_be_in, should_be_out })
    }
}
