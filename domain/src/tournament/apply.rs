//! The fold. Each event is checked before it changes anything, because an imported log can hold anything.

use std::collections::{BTreeMap, HashMap};

use uuid::Uuid;

use super::{
    Entrant, EntrantStatus, GameKind, MAX_LISTED, Refusal, Round, RoundClock, Seating, Settings, Table, TableResult,
    TableSeating, Tournament, TournamentEvent, autopilot::Course, notices::check_time, round::all_differ,
};
use crate::texts::english;

/// Far more than any format needs: the slowest knockout of 2,048 has about 40 rounds.
const MAX_ROUNDS: usize = 300;
const MAX_PENALTIES: usize = 10_000;
/// Bounds the time that a log takes to fold. It allows 2,000 seatings or swaps in a hall of 2,048.
const MAX_REARRANGED: usize = 1 << 22;

impl Tournament {
    /// Adds one stored event to the state.
    pub fn apply(&mut self, event: TournamentEvent) -> Result<(), Refusal> {
        let rearranged = self.rearranged + self.people_touched_by(&event);
        if rearranged > MAX_REARRANGED {
            return Err(Refusal::Full(english!("refusal.tournament.rearranged", most = MAX_REARRANGED)));
        }
        let changes_course = self.changes_course(&event);
        self.fold(event)?;
        if changes_course {
            self.course = Course::default();
        }
        self.rearranged = rearranged;
        Ok(())
    }

    /// For the events that are short to write and go over a whole round or the whole list.
    fn people_touched_by(&self, event: &TournamentEvent) -> usize {
        use TournamentEvent as E;
        match event {
            E::RoundSeated { .. }
            | E::RoundReseated { .. }
            | E::SeatsChanged { .. }
            | E::SeedingSet { .. }
            | E::SettingsChanged { .. } => self.entrants.len(),
            // It only compares ids, which is far quicker.
            E::EntrantRemoved { .. } => self.entrants.len() * self.rounds.len() / 64,
            _ => 0,
        }
    }

    fn fold(&mut self, event: TournamentEvent) -> Result<(), Refusal> {
        use TournamentEvent as E;
        match event {
            E::TournamentCreated { .. } => return Err(Refusal::invalid("", "a tournament is created only once")),
            E::SettingsChanged { settings } => {
                self.check_settings(&settings)?;
                self.settings = settings;
            }
            E::StaffChanged { account_id, role, door } => {
                self.staff.remove(&account_id);
                self.door.remove(&account_id);
                self.staff.extend(role.map(|role| (account_id, role)));
                self.door.extend(door.then_some(account_id));
            }
            E::OwnerChanged { account_id } => {
                self.staff.remove(&account_id);
                self.door.remove(&account_id);
            }
            E::SignUpChanged { open } => self.sign_up_open = open,
            E::EntrantsAdded { entrants } => self.list(entrants)?,
            E::EntrantEdited { entrant_id, details } => {
                details.validate()?;
                self.entrant_mut(entrant_id)?.details = details;
            }
            E::EntrantRenamed { entrant_id }
            | E::EntrantRelinked { entrant_id }
            | E::SeatTokenIssued { entrant_id } => {
                self.entrant(entrant_id)?;
            }
            E::EntrantStatusChanged { entrant_id, status, .. } => self.entrant_mut(entrant_id)?.status = status,
            E::EntrantRemoved { entrant_id } => self.unlist(entrant_id)?,
            E::SeedingSet { order } => self.reseed(&order)?,
            E::RoundSeated { seating } => {
                if usize::from(seating.round) != self.rounds.len() + 1 || self.next_stage() != Some(seating.stage) {
                    return Err(Refusal::WrongRound(format!("round {} is out of turn", seating.round)));
                }
                if self.rounds.len() >= MAX_ROUNDS {
                    return Err(Refusal::Full(english!("refusal.tournament.rounds", most = MAX_ROUNDS)));
                }
                let round = self.lay_out(seating, None)?;
                self.rounds.push(round);
            }
            E::RoundReseated { seating, recut, .. } => {
                self.last_round(seating.round)?;
                self.reseat(seating, recut)?;
            }
            E::RoundUndone { round, .. } => {
                self.last_round(round)?;
                self.rounds.pop();
            }
            E::SeatsChanged { round, tables, byes, .. } => self.move_people(round, tables, byes)?,
            E::TableReported { round, table, report } => self.table_mut(round, &table)?.set_report(report)?,
            E::TableFinished { round, table, finishes, forfeited } => {
                self.settle(round, table, TableResult::Finished(finishes), forfeited)?
            }
            E::TableCorrected { round, table, finishes, forfeited, .. } => {
                let result = finishes.map_or(TableResult::Playing, TableResult::Finished);
                self.settle(round, table, result, forfeited)?;
            }
            E::TableAbandoned { round, table, forfeited, .. } => {
                self.settle(round, table, TableResult::Abandoned, forfeited)?
            }
            E::NoShowsChanged { round, table, forfeited, .. } => {
                self.settle(round, table, TableResult::Playing, forfeited)?
            }
            E::ClockChanged { round, clock, rounded_up_ms } => {
                let round = self.round_mut(round)?;
                (round.clock, round.rounded_up_ms) = (clock, rounded_up_ms);
            }
            E::PenaltyGiven { penalty } => {
                self.entrant(penalty.entrant_id)?;
                self.round(penalty.round)?;
                if self.penalties.len() >= MAX_PENALTIES {
                    return Err(Refusal::Full(english!("refusal.tournament.penalties", most = MAX_PENALTIES)));
                }
                if penalty.number.checked_sub(1) != Some(self.last_penalty_number) {
                    return Err(Refusal::invalid("/number", "penalties are numbered in turn"));
                }
                self.last_penalty_number = penalty.number;
                self.penalties.push(penalty);
            }
            E::PenaltyRevoked { number } => {
                let index = self.penalties.iter().position(|penalty| penalty.number == number);
                self.penalties.remove(index.ok_or_else(|| Refusal::Unknown(format!("penalty {number}")))?);
            }
            E::Announced { announcement } => self.set_announcement(announcement)?,
            E::StepPlanned { step } => {
                check_time("/step/at", Some(step.at))?;
                self.course.planned = Some(step);
            }
            E::RollCalled { round } => {
                self.last_round(round)?;
                self.course = Course { planned: None, roll_called: true };
            }
            E::RoundEnded { .. } | E::TournamentDecided { .. } | E::TournamentFinished => {}
            E::TournamentClosed { .. } => self.closed = true,
            E::TournamentReopened => self.closed = false,
        }
        Ok(())
    }

    fn entrant_mut(&mut self, id: Uuid) -> Result<&mut Entrant, Refusal> {
        self.entrants.get_mut(&id).ok_or_else(|| Refusal::no_entrant(id))
    }

    fn round_mut(&mut self, number: u16) -> Result<&mut Round, Refusal> {
        self.round(number)?;
        Ok(&mut self.rounds[usize::from(number) - 1])
    }

    fn check_settings(&self, new: &Settings) -> Result<(), Refusal> {
        new.validate()?;
        if new.game != self.settings.game {
            return Err(Refusal::Frozen("a tournament keeps its game".into()));
        }
        if !new.is_all_online() && self.entrants.values().any(|entrant| entrant.bot.is_some()) {
            return Err(Refusal::invalid("/mode", english!("refusal.tournament.bots_entered")));
        }
        let Some(last) = self.rounds.last() else { return Ok(()) };
        let (old, index) = (&self.settings, usize::from(last.stage) - 1);
        let (running, changed) = (&old.stages[index], new.stages.get(index));
        let cause = if new.stages.get(..index) != Some(&old.stages[..index]) {
            "a stage that is over cannot change"
        } else if changed.is_none_or(|stage| stage.kind != running.kind) {
            "a stage that has begun keeps its kind"
        } else if changed.and_then(|stage| stage.rounds).is_some_and(|n| usize::from(n) < self.rounds_in(last.stage)) {
            "a stage cannot have fewer rounds than it has seated"
        } else if !running.kind.is_league() && changed.is_some_and(|stage| stage.places() != running.places()) {
            "a knockout that has begun keeps the number who go on"
        } else if new.scoring != old.scoring && self.rounds.iter().skip(1).any(|round| round.cut.is_some()) {
            "the scoring cannot change once a cut has been made"
        } else if new.entry.check_in != old.entry.check_in {
            "check-in cannot be turned on or off once a round is seated"
        } else {
            return Ok(());
        };
        Err(Refusal::Frozen(cause.into()))
    }

    fn list(&mut self, entrants: Vec<Entrant>) -> Result<(), Refusal> {
        if self.entrants.len() + entrants.len() > MAX_LISTED {
            return Err(Refusal::Full(english!("refusal.tournament.listed", most = MAX_LISTED)));
        }
        let (mut number, bots_can_play) = (self.last_entrant_number, self.settings.is_all_online());
        for (index, entrant) in entrants.iter().enumerate() {
            let at = |refusal: Refusal| refusal.under(&format!("/entrants/{index}"));
            entrant.details.validate().map_err(at)?;
            if entrant.bot.is_some() && self.settings.game == GameKind::Bell {
                return Err(at(Refusal::invalid("/bot", english!("refusal.tournament.bot_at_bell"))));
            }
            if entrant.bot.is_some() && !bots_can_play {
                return Err(at(Refusal::invalid("/bot", english!("refusal.tournament.bot_offline"))));
            }
            number += 1;
            if entrant.number != number || self.entrants.contains_key(&entrant.id) {
                return Err(at(Refusal::invalid("", "entrants are numbered in turn, each with an id of their own")));
            }
        }
        if !all_differ(entrants.iter().map(|entrant| &entrant.id)) {
            return Err(Refusal::invalid("/entrants", "two entrants share an id"));
        }
        self.last_entrant_number = number;
        self.entrants.extend(entrants.into_iter().map(|entrant| (entrant.id, entrant)));
        Ok(())
    }

    fn unlist(&mut self, id: Uuid) -> Result<(), Refusal> {
        self.entrant(id)?;
        if let Some(round) = self.rounds.iter().find(|round| round.field().any(|other| other == id)) {
            let cause = format!("the entrant is in round {}; drop them, or undo that round first", round.number);
            return Err(Refusal::EntrantState(cause));
        }
        self.entrants.remove(&id);
        self.penalties.retain(|penalty| penalty.entrant_id != id);
        Ok(())
    }

    fn reseed(&mut self, order: &[Uuid]) -> Result<(), Refusal> {
        let mut seeds = HashMap::new();
        for ((index, id), seed) in order.iter().enumerate().zip(1..) {
            if !self.entrants.contains_key(id) || seeds.insert(id, seed).is_some() {
                return Err(Refusal::invalid(format!("/order/{index}"), english!("refusal.tournament.order")));
            }
        }
        for entrant in self.entrants.values_mut() {
            entrant.details.seed = seeds.get(&entrant.id).copied();
        }
        Ok(())
    }

    /// The round for a seating. A table that `before` had too keeps its result.
    fn lay_out(&self, seating: Seating, before: Option<&Round>) -> Result<Round, Refusal> {
        seating.validate()?;
        let old: HashMap<_, _> =
            before.iter().flat_map(|round| &round.tables).map(|t| (t.seating.match_id, t)).collect();
        let table = |seating: TableSeating| match old.get(&seating.match_id) {
            None => Ok(Table { seating, result: TableResult::Playing, forfeited: Vec::new(), report: None }),
            Some(old) => {
                let (seats, before) = (seating.entrants.len(), old.seating.entrants.len());
                if seats < before || (seats > before && (!old.is_playing() || old.report.is_some())) {
                    return Err(Refusal::invalid("/tables", english!("refusal.tournament.seats_kept")));
                }
                Ok(Table { seating, ..Table::clone(old) })
            }
        };
        let round = Round {
            number: seating.round,
            stage: before.map_or(seating.stage, |round| round.stage),
            seed: seating.seed,
            cut: seating.cut,
            tables: seating.tables.into_iter().map(table).collect::<Result<_, _>>()?,
            byes: seating.byes,
            clock: before.map_or_else(RoundClock::default, |round| round.clock),
            rounded_up_ms: before.and_then(|round| round.rounded_up_ms),
            absent: before.map_or_else(|| self.absent(), |round| round.absent.clone()),
        };
        round.field().try_for_each(|id| self.entrant(id).map(drop))?;
        Ok(round)
    }

    fn absent(&self) -> BTreeMap<Uuid, EntrantStatus> {
        let absent = self.entrants.values().filter(|entrant| entrant.status != EntrantStatus::Active);
        absent.map(|entrant| (entrant.id, entrant.status)).collect()
    }

    fn reseat(&mut self, seating: Seating, recut: bool) -> Result<(), Refusal> {
        let number = seating.round;
        let mut round = self.lay_out(seating, Some(self.round(number)?))?;
        if recut {
            round.absent = self.absent();
        }
        *self.round_mut(number)? = round;
        Ok(())
    }

    fn move_people(&mut self, round: u16, tables: Vec<TableSeating>, byes: Vec<Uuid>) -> Result<(), Refusal> {
        let mut seating = Seating { byes, ..self.round(round)?.seating() };
        for moved in tables {
            let table = seating.tables.iter_mut().find(|table| table.match_id == moved.match_id);
            *table.ok_or_else(|| Refusal::Unknown(format!("table {}", moved.number)))? = moved.clone();
        }
        self.reseat(seating, false)
    }

    fn table_mut(&mut self, round: u16, seating: &TableSeating) -> Result<&mut Table, Refusal> {
        let table = self.round_mut(round)?.tables.iter_mut().find(|table| table.seating == *seating);
        table.ok_or_else(|| Refusal::Unknown(format!("such table {} in round {round}", seating.number)))
    }

    fn settle(
        &mut self,
        round: u16,
        seating: TableSeating,
        result: TableResult,
        forfeited: Vec<u8>,
    ) -> Result<(), Refusal> {
        let table = self.table_mut(round, &seating)?;
        let report = table.report.clone().filter(|_| result == TableResult::Playing);
        let settled = Table { seating, result, forfeited, report };
        settled.validate()?;
        *table = settled;
        Ok(())
    }
}
