//! What an event touches, for an audit log's "before" and "after".

use serde_json::{Value, json};

use super::{Tournament, TournamentEvent};

impl Tournament {
    /// The part of the state that `event` is about, as it stands now; null where that does not exist.
    pub fn subject_of(&self, event: &TournamentEvent) -> Value {
        use TournamentEvent as E;
        let table = |match_id| self.table_of_match(match_id).ok().map(|(_, table)| table);
        let penalty = |number| self.penalties.iter().find(|penalty| penalty.number == number);
        match event {
            E::TournamentCreated { .. } | E::SettingsChanged { .. } => json!(self.settings),
            E::StaffChanged { account_id, .. } if self.door.contains(account_id) => {
                json!({"account_id": account_id, "role": "door"})
            }
            E::OwnerChanged { .. } => Value::Null,
            E::StaffChanged { account_id, .. } => json!({"account_id": account_id, "role": self.staff.get(account_id)}),
            E::SignUpChanged { .. } => json!({"open": self.sign_up_open}),
            E::EntrantsAdded { entrants } => {
                json!(entrants.iter().filter_map(|entrant| self.entrants.get(&entrant.id)).collect::<Vec<_>>())
            }
            E::EntrantEdited { entrant_id, .. }
            | E::EntrantRenamed { entrant_id }
            | E::EntrantRelinked { entrant_id }
            | E::EntrantStatusChanged { entrant_id, .. }
            | E::EntrantRemoved { entrant_id }
            | E::SeatTokenIssued { entrant_id } => json!(self.entrants.get(entrant_id)),
            E::SeedingSet { .. } => {
                let mut seeded = self.entrants();
                seeded.retain(|entrant| entrant.details.seed.is_some());
                seeded.sort_by_key(|entrant| entrant.seeding_key());
                json!(seeded.iter().map(|entrant| entrant.id).collect::<Vec<_>>())
            }
            E::RoundSeated { seating } | E::RoundReseated { seating, .. } => json!(self.round(seating.round).ok()),
            E::RoundUndone { round, .. } => json!(self.round(*round).ok()),
            E::SeatsChanged { round, tables, .. } => json!({
                "tables": tables.iter().map(|seating| table(seating.match_id)).collect::<Vec<_>>(),
                "byes": self.round(*round).ok().map(|round| &round.byes),
            }),
            E::TableReported { table: seating, .. }
            | E::TableFinished { table: seating, .. }
            | E::TableCorrected { table: seating, .. }
            | E::NoShowsChanged { table: seating, .. }
            | E::TableAbandoned { table: seating, .. } => json!(table(seating.match_id)),
            E::ClockChanged { round, .. } => json!(self.round(*round).ok().map(|round| round.clock)),
            E::Announced { .. } => json!(self.announcement),
            E::StepPlanned { .. } | E::RollCalled { .. } => json!(self.next_step()),
            E::RoundEnded { round } => json!({"round": round}),
            E::TournamentDecided { winners } => {
                json!(winners.iter().filter_map(|winner| self.entrants.get(winner)).collect::<Vec<_>>())
            }
            E::PenaltyGiven { penalty: given } => json!(penalty(given.number)),
            E::PenaltyRevoked { number } => json!(penalty(*number)),
            E::TournamentFinished | E::TournamentClosed { .. } | E::TournamentReopened => {
                json!({"status": self.status(), "closed": self.closed})
            }
        }
    }
}
