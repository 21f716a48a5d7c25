//! Commands about what happens at the tables.

use uuid::Uuid;

use super::{Finish, Penalty, Points, Refusal, TableResult, TableSeating, Tournament, TournamentEvent};
use crate::{text::Reason, texts::english};

impl Tournament {
    /// Brings a table into line with its match: who sits there, and the finishes by seat if it is over.
    /// A correction is taken in any round, since seatings and cuts are stored and stay as they are.
    pub fn record_table(
        &mut self,
        match_id: Uuid,
        entrants: Vec<Uuid>,
        finishes: Option<Vec<Finish>>,
        reason: Option<Reason>,
    ) -> Result<(), Refusal> {
        let result = finishes.map_or(TableResult::Playing, TableResult::Finished);
        self.record_outcome(match_id, entrants, result, Vec::new(), reason)
    }

    /// As [`Self::record_table`], with the seats of those who did not turn up. A table is `Abandoned` here if nobody did.
    pub fn record_outcome(
        &mut self,
        match_id: Uuid,
        entrants: Vec<Uuid>,
        result: TableResult,
        forfeited: Vec<u8>,
        reason: Option<Reason>,
    ) -> Result<(), Refusal> {
        use TournamentEvent as E;
        let (round, known) = self.table_of_match(match_id)?;
        if known.is_given_up() {
            return Ok(());
        }
        if self.closed && result == TableResult::Playing {
            return Err(Refusal::Closed);
        }
        let (has_moved, is_first) = (known.seating.entrants != entrants, known.is_playing());
        let has_changed = known.result != result || known.forfeited != forfeited;
        let (round, byes, table) = (round.number, round.byes.clone(), TableSeating { entrants, ..known.seating });
        if has_moved {
            let (tables, reason) = (vec![table.clone()], reason.clone());
            self.emit(E::SeatsChanged { round, tables, byes, reason })?;
        }
        if has_changed {
            self.emit(match result {
                TableResult::Abandoned => E::TableAbandoned { round, table, forfeited, reason },
                TableResult::Playing if is_first => E::NoShowsChanged { round, table, forfeited, reason },
                TableResult::Playing => E::TableCorrected { round, table, finishes: None, forfeited, reason },
                TableResult::Finished(finishes) if is_first => E::TableFinished { round, table, finishes, forfeited },
                TableResult::Finished(finishes) => {
                    E::TableCorrected { round, table, finishes: Some(finishes), forfeited, reason }
                }
            })?;
        }
        self.stop_idle_clock(round)
    }

    /// Gives up a table that will never have a result. Nobody at it scores.
    pub fn abandon_table(&mut self, round: u16, table: u16, reason: Option<Reason>) -> Result<(), Refusal> {
        let known = self.round(round)?.table(table)?;
        match known.result {
            TableResult::Abandoned => Ok(()),
            TableResult::Finished(_) => Err(Refusal::AlreadyPlayed { round, tables: vec![table] }),
            TableResult::Playing => {
                let table = known.seating.clone();
                self.emit(TournamentEvent::TableAbandoned { round, table, forfeited: Vec::new(), reason })?;
                self.stop_idle_clock(round)
            }
        }
    }

    /// Takes points from an entrant in a round that they are in: their latest, unless `round` names one.
    pub fn give_penalty(
        &mut self,
        entrant_id: Uuid,
        round: Option<u16>,
        points: Points,
        reason: Reason,
    ) -> Result<Penalty, Refusal> {
        self.entrant(entrant_id).map_err(|unknown| Refusal::invalid("/entrant_id", unknown.to_string()))?;
        let mut rounds = self.rounds.iter().rev().filter(|known| round.is_none_or(|number| number == known.number));
        let round = rounds.find(|round| round.participants().any(|id| id == entrant_id));
        let round = round.ok_or_else(|| Refusal::invalid("/round", english!("refusal.tournament.penalty_round")))?;
        let penalty = Penalty { number: self.last_penalty_number + 1, entrant_id, round: round.number, points, reason };
        self.emit(TournamentEvent::PenaltyGiven { penalty: penalty.clone() })?;
        Ok(penalty)
    }

    pub fn revoke_penalty(&mut self, number: u32) -> Result<(), Refusal> {
        self.emit(TournamentEvent::PenaltyRevoked { number })
    }
}
