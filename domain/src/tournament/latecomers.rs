//! Fitting someone into a round that is already seated, without moving anybody.

use std::collections::HashSet;

use uuid::Uuid;

use super::{Entrant, EntrantStatus, Refusal, Round, Table, TableSeating, Tournament, TournamentEvent};
use crate::text::Reason;

impl Tournament {
    /// Those who could play in the round that is under way and have neither a seat nor a bye, in entry order.
    pub fn unseated(&self) -> Vec<Uuid> {
        let Some(round) = self.rounds.last().filter(|round| round.playing().next().is_some()) else {
            return Vec::new();
        };
        let seated: HashSet<_> = round.participants().collect();
        self.due_in(round).into_iter().filter(|id| !seated.contains(id)).collect()
    }

    fn due_in(&self, round: &Round) -> Vec<Uuid> {
        let mut entrants = self.entrants();
        if round.number == 1 || (round.stage == 1 && self.is_league(1)) {
            entrants.retain(|entrant| self.is_present(entrant));
        } else {
            let first = self.rounds.iter().find(|first| first.stage == round.stage && self.is_league(round.stage));
            let qualified: HashSet<_> = first.unwrap_or(round).field().collect();
            entrants.retain(|entrant| entrant.status == EntrantStatus::Active && qualified.contains(&entrant.id));
        }
        entrants.into_iter().map(|entrant| entrant.id).collect()
    }

    /// Gives an entrant a seat in the last round at a table whose match has not `begun`: the one with that `table`
    /// number, or else the smallest. They sit after the others, or at a full table in the seat of a no-show.
    /// It gives the table, which is as it was if they sat there already.
    pub fn seat_latecomer(
        &mut self,
        number: u16,
        entrant_id: Uuid,
        table: Option<u16>,
        begun: &HashSet<Uuid>,
        reason: Option<Reason>,
    ) -> Result<TableSeating, Refusal> {
        self.ensure_open()?;
        let round = self.last_round(number)?;
        let entrant = self.entrant(entrant_id).map_err(|cause| Refusal::invalid("/entrant_id", cause.to_string()))?;
        if let Some(TableSeating { number: own, .. }) = round.table_of(entrant_id).map(|own| &own.seating) {
            if table.is_some_and(|asked| asked != *own) {
                return Err(Refusal::EntrantState(format!("the entrant sits at table {own}; swap seats to move them")));
            }
            return Ok(round.table(*own)?.seating.clone());
        }
        if !self.due_in(round).contains(&entrant_id) {
            let cause = "only an entrant who is active, checked in and through any cut can be seated";
            return Err(Refusal::EntrantState(cause.into()));
        }
        let chosen = self.free_table(round, entrant, table, begun)?;
        let mut seating = chosen.seating.clone();
        match chosen.forfeited.first().filter(|_| seating.entrants.len() >= self.settings.usable_room().max_seats()) {
            Some(&seat) => seating.entrants[usize::from(seat)] = entrant_id,
            None => seating.entrants.push(entrant_id),
        }
        let byes = round.byes.iter().copied().filter(|&id| id != entrant_id).collect();
        self.emit(TournamentEvent::SeatsChanged { round: number, tables: vec![seating.clone()], byes, reason })?;
        Ok(seating)
    }

    fn free_table<'a>(
        &self,
        round: &'a Round,
        entrant: &Entrant,
        asked: Option<u16>,
        begun: &HashSet<Uuid>,
    ) -> Result<&'a Table, Refusal> {
        let is_waiting = |table: &Table| table.is_playing() && !begun.contains(&table.seating.match_id);
        let has_room =
            |table: &&Table| is_waiting(table) && table.present().count() < self.settings.usable_room().max_seats();
        if let Some(number) = asked {
            let table = round.table(number).map_err(|cause| Refusal::invalid("/table", cause.to_string()))?;
            if !is_waiting(table) {
                return Err(Refusal::AlreadyPlayed { round: round.number, tables: vec![number] });
            }
            return Some(table).filter(has_room).ok_or(Refusal::NoFreeSeat);
        }
        let earlier = self.rounds.iter().filter_map(|round| round.table_of(entrant.id));
        let met: HashSet<_> = earlier.flat_map(Table::present).collect();
        let shares_label = |id: &Uuid| {
            let labels = &self.entrants[id].details.keep_apart;
            labels
                .iter()
                .any(|label| entrant.details.keep_apart.iter().any(|own| own.to_lowercase() == label.to_lowercase()))
        };
        let cost = |table: &&Table| {
            let is_elsewhere = entrant.details.fixed_table.is_some_and(|fixed| fixed != table.seating.number);
            let rematches = table.present().filter(|id| met.contains(id)).count();
            (is_elsewhere, table.present().count(), rematches, table.present().filter(shares_label).count())
        };
        round.tables.iter().filter(has_room).min_by_key(cost).ok_or(Refusal::NoFreeSeat)
    }
}
