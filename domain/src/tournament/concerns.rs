//! The events that concern one entrant, so that a phone in a hall need not hear of every other table.

use uuid::Uuid;

use super::{Seating, TableSeating, TournamentEvent};

impl TournamentEvent {
    /// Whether the event is about this entrant or their table, or about everyone.
    pub fn concerns(&self, entrant: Uuid) -> bool {
        match self {
            Self::StaffChanged { .. } | Self::OwnerChanged { .. } | Self::SignUpChanged { .. } | Self::SeedingSet { .. } => false,
            // A phone has heard of its own table, and hears of the next round when that is seated.
            Self::RoundEnded { .. } => false,
            Self::EntrantsAdded { entrants } => entrants.iter().any(|added| added.id == entrant),
            Self::EntrantEdited { entrant_id, .. }
            | Self::EntrantRenamed { entrant_id }
            | Self::EntrantRelinked { entrant_id }
            | Self::EntrantStatusChanged { entrant_id, .. }
            | Self::EntrantRemoved { entrant_id }
            | Self::SeatTokenIssued { entrant_id } => *entrant_id == entrant,
            Self::SeatsChanged { tables, byes, .. } => {
                byes.contains(&entrant) || tables.iter().any(|table| table.entrants.contains(&entrant))
            }
            Self::TableReported { table, .. }
            | Self::TableFinished { table, .. }
            | Self::TableCorrected { table, .. }
            | Self::NoShowsChanged { table, .. }
            | Self::TableAbandoned { table, .. } => table.entrants.contains(&entrant),
            Self::PenaltyGiven { penalty } => penalty.entrant_id == entrant,
            Self::TournamentCreated { .. }
            | Self::SettingsChanged { .. }
            | Self::RoundSeated { .. }
            | Self::RoundReseated { .. }
            | Self::RoundUndone { .. }
            | Self::ClockChanged { .. }
            | Self::Announced { .. }
            | Self::StepPlanned { .. }
            | Self::RollCalled { .. }
            // It does not say whose the penalty was.
            | Self::PenaltyRevoked { .. }
            | Self::TournamentDecided { .. }
            | Self::TournamentFinished
            | Self::TournamentClosed { .. }
            | Self::TournamentReopened => true,
        }
    }

    /// The event if it [`concerns`](Self::concerns) the entrant, with its lists cut down to them and their table.
    /// What comes back is for telling, and cannot be applied.
    pub fn for_entrant(&self, entrant: Uuid) -> Option<Self> {
        let own_ids = |ids: &[Uuid]| ids.iter().copied().filter(|&id| id == entrant).collect();
        let own_tables = |tables: &[TableSeating]| {
            tables.iter().filter(|table| table.entrants.contains(&entrant)).cloned().collect()
        };
        let own_seating = |seating: &Seating| Seating {
            cut: seating.cut.as_deref().map(own_ids),
            tables: own_tables(&seating.tables),
            byes: own_ids(&seating.byes),
            ..*seating
        };
        self.concerns(entrant).then(|| match self {
            Self::EntrantsAdded { entrants } => {
                Self::EntrantsAdded { entrants: entrants.iter().filter(|added| added.id == entrant).cloned().collect() }
            }
            Self::RoundSeated { seating } => Self::RoundSeated { seating: own_seating(seating) },
            Self::RoundReseated { seating, recut, reason } => {
                Self::RoundReseated { seating: own_seating(seating), recut: *recut, reason: reason.clone() }
            }
            Self::SeatsChanged { round, tables, byes, reason } => Self::SeatsChanged {
                round: *round,
                tables: own_tables(tables),
                byes: own_ids(byes),
                reason: reason.clone(),
            },
            other => other.clone(),
        })
    }
}
