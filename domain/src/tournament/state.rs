//! A tournament as it stands, and the commands that concern it as a whole.

use std::collections::BTreeMap;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{
    Announcement, Entrant, EntrantStatus, Penalty, Refusal, Round, Settings, StaffRole, Stage, StageKind, Table,
    TournamentEvent, autopilot::Course,
};
use crate::text::Reason;

/// How far a tournament has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TournamentStatus {
    /// No round has been seated.
    Registration,
    InProgress,
    /// Every round has its results, or the organizer has closed it.
    Finished,
}

/// The state that a tournament's events add up to.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tournament {
    pub(super) settings: Settings,
    pub(super) seed: u32,
    pub(super) entrants: BTreeMap<Uuid, Entrant>,
    pub(super) last_entrant_number: u32,
    pub(super) rounds: Vec<Round>,
    pub(super) penalties: Vec<Penalty>,
    pub(super) last_penalty_number: u32,
    pub(super) staff: BTreeMap<Uuid, StaffRole>,
    pub(super) door: BTreeSet<Uuid>,
    pub(super) sign_up_open: bool,
    pub(super) closed: bool,
    pub(super) announcement: Option<Announcement>,
    pub(super) announcements: u16,
    pub(super) course: Course,
    /// How many people its seatings, swaps and seedings have gone over, in all.
    pub(super) rearranged: usize,
    unstored: Vec<TournamentEvent>,
}

impl Tournament {
    /// A new tournament. `seed` draws its lots and, unless a round is given another, its seatings.
    pub fn create(settings: Settings, seed: u32) -> Result<Self, Refusal> {
        let created = TournamentEvent::TournamentCreated { settings, seed };
        Ok(Self { unstored: vec![created.clone()], ..Self::replay([created])? })
    }

    /// Folds a log. One that no tournament could have written is refused, so it may come from anywhere.
    pub fn replay(events: impl IntoIterator<Item = TournamentEvent>) -> Result<Self, Refusal> {
        let mut events = events.into_iter();
        let Some(TournamentEvent::TournamentCreated { settings, seed }) = events.next() else {
            return Err(Refusal::invalid("", "a log starts with `tournament_created`"));
        };
        settings.validate()?;
        let mut tournament = Self {
            settings,
            seed,
            entrants: BTreeMap::new(),
            last_entrant_number: 0,
            rounds: Vec::new(),
            penalties: Vec::new(),
            last_penalty_number: 0,
            staff: BTreeMap::new(),
            door: BTreeSet::new(),
            sign_up_open: false,
            closed: false,
            announcement: None,
            announcements: 0,
            course: Course::default(),
            rearranged: 0,
            unstored: Vec::new(),
        };
        events.try_for_each(|event| tournament.apply(event))?;
        Ok(tournament)
    }

    /// The events of the commands run since the last call.
    pub fn take_events(&mut self) -> Vec<TournamentEvent> {
        std::mem::take(&mut self.unstored)
    }

    pub(super) fn emit(&mut self, event: TournamentEvent) -> Result<(), Refusal> {
        let before = self.progress();
        self.apply(event.clone())?;
        self.unstored.push(event);
        self.unstored.extend(self.progress().milestones_since(&before));
        Ok(())
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn seed(&self) -> u32 {
        self.seed
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    pub fn is_sign_up_open(&self) -> bool {
        self.sign_up_open && self.rounds.is_empty() && !self.closed
    }

    pub fn status(&self) -> TournamentStatus {
        let all_played = || self.next_stage().is_none() && self.rounds.iter().all(|round| round.playing().count() == 0);
        if self.closed || all_played() {
            TournamentStatus::Finished
        } else if self.rounds.is_empty() {
            TournamentStatus::Registration
        } else {
            TournamentStatus::InProgress
        }
    }

    /// Everyone, in entry order.
    pub fn entrants(&self) -> Vec<&Entrant> {
        let mut entrants: Vec<_> = self.entrants.values().collect();
        entrants.sort_unstable_by_key(|entrant| entrant.number);
        entrants
    }

    pub fn entrant(&self, id: Uuid) -> Result<&Entrant, Refusal> {
        self.entrants.get(&id).ok_or_else(|| Refusal::no_entrant(id))
    }

    /// How many entrants have this status.
    pub fn count(&self, status: EntrantStatus) -> usize {
        self.entrants.values().filter(|entrant| entrant.status == status).count()
    }

    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    pub fn round(&self, number: u16) -> Result<&Round, Refusal> {
        let round = usize::from(number).checked_sub(1).and_then(|index| self.rounds.get(index));
        round.ok_or_else(|| Refusal::Unknown(format!("round {number}")))
    }

    /// The table that plays a match, with its round.
    pub(crate) fn table_of_match(&self, match_id: Uuid) -> Result<(&Round, &Table), Refusal> {
        let mut tables =
            self.rounds.iter().rev().flat_map(|round| round.tables.iter().map(move |table| (round, table)));
        let found = tables.find(|(_, table)| table.seating.match_id == match_id);
        found.ok_or_else(|| Refusal::Unknown(format!("table for match {match_id}")))
    }

    /// The penalties in force, oldest first.
    pub fn penalties(&self) -> &[Penalty] {
        &self.penalties
    }

    /// The stage with this number, counted from 1.
    pub fn stage(&self, number: u8) -> Result<&Stage, Refusal> {
        let stage = usize::from(number).checked_sub(1).and_then(|index| self.settings.stages.get(index));
        stage.ok_or_else(|| Refusal::Unknown(format!("stage {number}")))
    }

    /// The number of the stage that the last round belongs to; 1 before any round.
    pub fn current_stage(&self) -> u8 {
        self.rounds.last().map_or(1, |round| round.stage)
    }

    pub(super) fn rounds_in(&self, stage: u8) -> usize {
        self.rounds.iter().filter(|round| round.stage == stage).count()
    }

    /// The stage that the next round belongs to, if there is one.
    pub fn next_stage(&self) -> Option<u8> {
        let Some(last) = self.rounds.last() else { return Some(1) };
        let stage = self.stage(last.stage).ok()?;
        let is_over = match stage.kind {
            StageKind::SingleTable => true,
            StageKind::Knockout => last.is_one_table(),
            StageKind::Mixer | StageKind::Swiss => self.rounds_in(last.stage) >= stage.rounds.unwrap_or(1).into(),
        };
        Some(last.stage + u8::from(is_over)).filter(|&number| self.stage(number).is_ok())
    }

    pub(super) fn ensure_open(&self) -> Result<(), Refusal> {
        if self.closed { Err(Refusal::Closed) } else { Ok(()) }
    }

    pub(super) fn ensure_all_reported(&self) -> Result<(), Refusal> {
        self.rounds.iter().try_for_each(|round| {
            let tables: Vec<_> = round.playing().map(|table| table.seating.number).collect();
            if tables.is_empty() { Ok(()) } else { Err(Refusal::StillPlaying { round: round.number, tables }) }
        })
    }

    /// Replaces the settings, except those that played rounds rest on.
    pub fn change_settings(&mut self, settings: Settings) -> Result<(), Refusal> {
        if settings != self.settings {
            self.emit(TournamentEvent::SettingsChanged { settings })?;
            self.fill_from_waiting_list()?;
        }
        Ok(())
    }

    /// Takes the tournament out of its season, if it has one.
    pub fn leave_season(&mut self) -> Result<(), Refusal> {
        if self.settings.season_id.is_none() {
            return Ok(());
        }
        self.emit(TournamentEvent::SettingsChanged { settings: Settings { season_id: None, ..self.settings.clone() } })
    }

    /// Records an account's new role, or that it has none.
    pub fn set_staff(&mut self, account_id: Uuid, role: Option<StaffRole>) -> Result<(), Refusal> {
        self.emit(TournamentEvent::StaffChanged { account_id, role, door: false })
    }

    /// Records that an account only checks in and enters people, whatever role it had.
    pub fn put_at_door(&mut self, account_id: Uuid) -> Result<(), Refusal> {
        self.emit(TournamentEvent::StaffChanged { account_id, role: None, door: true })
    }

    pub fn is_on_staff(&self, account_id: Uuid) -> bool {
        self.staff.contains_key(&account_id) || self.door.contains(&account_id)
    }

    /// Records who owns the tournament now. An owner has no role besides.
    pub fn note_owner(&mut self, account_id: Uuid) -> Result<(), Refusal> {
        self.emit(TournamentEvent::OwnerChanged { account_id })
    }

    /// Ends the tournament with the standings as they are. Tables still playing stop it, unless `abandon` gives them up.
    pub fn close(&mut self, abandon: bool, reason: Option<Reason>) -> Result<(), Refusal> {
        if self.closed {
            return Ok(());
        }
        if !abandon {
            self.ensure_all_reported()?;
        }
        let playing = self.rounds.iter().flat_map(|r| r.playing().map(|table| (r.number, table.seating.number)));
        for (round, table) in playing.collect::<Vec<_>>() {
            self.abandon_table(round, table, reason.clone())?;
        }
        self.emit(TournamentEvent::TournamentClosed { reason })
    }

    /// Takes back a closing. Abandoned tables stay so.
    pub fn reopen(&mut self) -> Result<(), Refusal> {
        if self.closed { self.emit(TournamentEvent::TournamentReopened) } else { Ok(()) }
    }
}
