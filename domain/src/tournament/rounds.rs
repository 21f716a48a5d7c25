//! Commands that seat a round, seat it again, or take it back.

use std::collections::HashSet;

use uuid::Uuid;

use super::{
    EntrantStatus, Refusal, Round, Seating, SeatingChoice, StageKind, Tournament, TournamentEvent, field::Field,
};
use crate::text::Reason;

impl Tournament {
    /// What [`Self::seat_round`] would store for the same choice. Its match ids are nil.
    pub fn preview_round(&self, choice: &SeatingChoice) -> Result<Seating, Refusal> {
        self.draw(self.next_field()?, Vec::new(), choice, Uuid::nil)
    }

    /// Seats round `number`, which must be the next. `new_id` names each table's match.
    pub fn seat_round(
        &mut self,
        number: u16,
        choice: &SeatingChoice,
        new_id: impl FnMut() -> Uuid,
    ) -> Result<(), Refusal> {
        let next = self.next_round_number();
        if number != next {
            return Err(Refusal::WrongRound(format!("the next round is {next}, not {number}")));
        }
        let seating = self.draw(self.next_field()?, Vec::new(), choice, new_id)?;
        self.emit(TournamentEvent::RoundSeated { seating })
    }

    /// Draws the last round again for everyone whose match has not `begun`, with late entrants and without drops.
    /// The round's cut stands, unless `recut` makes it again from today's results.
    pub fn reseat_round(
        &mut self,
        number: u16,
        begun: &HashSet<Uuid>,
        (seed, recut): (u32, bool),
        reason: Option<Reason>,
        new_id: impl FnMut() -> Uuid,
    ) -> Result<(), Refusal> {
        let seating = self.draw_again(number, begun, (seed, recut), new_id)?;
        self.emit(TournamentEvent::RoundReseated { seating, recut, reason })?;
        self.stop_idle_clock(number)
    }

    /// What [`Self::reseat_round`] would store. The match ids of its new tables are nil.
    pub fn preview_reseating(&self, number: u16, begun: &HashSet<Uuid>, how: (u32, bool)) -> Result<Seating, Refusal> {
        self.draw_again(number, begun, how, Uuid::nil)
    }

    fn draw_again(
        &self,
        number: u16,
        begun: &HashSet<Uuid>,
        (seed, recut): (u32, bool),
        new_id: impl FnMut() -> Uuid,
    ) -> Result<Seating, Refusal> {
        self.ensure_open()?;
        let round = self.last_round(number)?;
        let kept = round.tables.iter().filter(|table| !table.is_playing() || begun.contains(&table.seating.match_id));
        let kept: Vec<_> = kept.map(|table| table.seating.clone()).collect();
        let played = |tables: Vec<u16>| Refusal::AlreadyPlayed { round: number, tables };

        let mut before = self.clone();
        before.rounds.pop();
        let mut field = before.next_field()?;
        if let Some(cut) = round.cut.as_ref().filter(|_| !recut && number > 1) {
            let is_active = |id: &Uuid| self.entrants[id].status == EntrantStatus::Active;
            field =
                Field { entrants: cut.iter().copied().filter(is_active).collect(), cut: Some(cut.clone()), ..field };
        } else if recut && field.cut.is_some() {
            let unearned =
                |id: &Uuid| self.entrants[id].status == EntrantStatus::Active && !field.entrants.contains(id);
            let tables: Vec<_> = kept.iter().filter(|t| t.entrants.iter().any(unearned)).map(|t| t.number).collect();
            if !tables.is_empty() {
                return Err(played(tables));
            }
        }
        let staying: HashSet<_> = kept.iter().flat_map(|table| &table.entrants).collect();
        field.entrants.retain(|id| !staying.contains(id));
        let is_single = self.stage(round.stage)?.kind == StageKind::SingleTable;
        if kept.len() == round.tables.len() && (is_single || field.entrants.iter().all(|id| round.byes.contains(id))) {
            return Err(played(kept.iter().map(|table| table.number).collect()));
        }
        let choice = SeatingChoice { seed: Some(seed), ..SeatingChoice::default() };
        before.draw(field, kept, &choice, new_id)
    }

    /// Takes back the whole of the last round, with its penalties. It is refused if a table has a result or its match
    /// has `begun`, unless those are to be discarded.
    pub fn undo_round(
        &mut self,
        number: u16,
        begun: &HashSet<Uuid>,
        discard: bool,
        reason: Option<Reason>,
    ) -> Result<(), Refusal> {
        self.ensure_open()?;
        let tables = self.last_round(number)?.tables.iter();
        let played = tables.filter(|table| table.finishes().is_some() || begun.contains(&table.seating.match_id));
        let tables: Vec<_> = played.map(|table| table.seating.number).collect();
        if !tables.is_empty() && !discard {
            return Err(Refusal::AlreadyPlayed { round: number, tables });
        }
        let penalties = self.penalties.iter().filter(|penalty| penalty.round == number).map(|penalty| penalty.number);
        penalties.collect::<Vec<_>>().into_iter().try_for_each(|number| self.revoke_penalty(number))?;
        self.emit(TournamentEvent::RoundUndone { round: number, reason })?;
        // It would only seat the round again.
        self.stop_autopilot()?;
        self.fill_from_waiting_list()
    }

    /// Lets two entrants change places in any round. Results stay with the seats.
    pub fn swap_seats(&mut self, number: u16, pair: [Uuid; 2], reason: Option<Reason>) -> Result<(), Refusal> {
        let mut seating = self.round(number)?.seating();
        seating.swap(pair).map_err(|cause| Refusal::invalid("/entrant_ids", cause))?;
        let mut tables = seating.tables;
        tables.retain(|table| table.entrants.iter().any(|id| pair.contains(id)));
        self.emit(TournamentEvent::SeatsChanged { round: number, tables, byes: seating.byes, reason })
    }

    pub(super) fn last_round(&self, number: u16) -> Result<&Round, Refusal> {
        let round = self.round(number)?;
        if usize::from(number) < self.rounds.len() {
            let cause = format!("only the last round can be undone or seated again, and that is {}", self.rounds.len());
            return Err(Refusal::WrongRound(cause));
        }
        Ok(round)
    }
}
