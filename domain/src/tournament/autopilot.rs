//! An online event that runs itself. What Herald does next follows from the state, and when is in the log.

use std::collections::HashSet;

use chrono::{DateTime, SubsecRound, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{
    EntrantStatus, GameKind, Refusal, Round, Settings, Stage, Table, Tournament, TournamentEvent, TournamentStatus,
    refusal::within,
};
use crate::texts::english;

const FORFEITS_UNTIL_DROPPED: usize = 2;
/// A Bell game stands still once all its players have left, so only the round's clock is sure to end it.
const BELL_MINUTES: u32 = 30;
const A_DAY: u32 = 24 * 60 * 60;

/// How an online event runs without staff.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Autopilot {
    /// From the end of one round to the seating of the next.
    #[cfg_attr(feature = "openapi", schema(maximum = 86_400))]
    pub pause_seconds: u32,
    /// How long a player has to come to their table. Who has not forfeits it, and is dropped the second time.
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 86_400))]
    pub grace_seconds: u32,
}

impl Default for Autopilot {
    fn default() -> Self {
        Self { pause_seconds: 60, grace_seconds: 180 }
    }
}

/// `seat_round` seats the round. At `call_roll`, those who have not come to their table forfeit it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AutopilotAction {
    SeatRound,
    CallRoll,
}

/// What Herald will do next in an event that runs itself, and when.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct AutopilotStep {
    pub action: AutopilotAction,
    pub round: u16,
    pub at: DateTime<Utc>,
}

/// What the autopilot remembers of the latest round.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Course {
    pub planned: Option<AutopilotStep>,
    pub roll_called: bool,
}

impl Settings {
    /// The minutes that the clock starts with when a round of `stage` is seated.
    pub fn round_minutes_of(&self, stage: &Stage) -> Option<u32> {
        let unattended = self.autopilot.filter(|_| self.game == GameKind::Bell);
        stage.round_minutes.or(unattended.map(|autopilot| autopilot.grace_seconds.div_ceil(60) + BELL_MINUTES))
    }

    pub(super) fn validate_autopilot(&self) -> Result<(), Refusal> {
        let Some(Autopilot { pause_seconds, grace_seconds }) = self.autopilot else { return Ok(()) };
        within("/autopilot/pause_seconds", pause_seconds, 0..=A_DAY)?;
        within("/autopilot/grace_seconds", grace_seconds, 1..=A_DAY)?;
        if self.is_all_online() {
            Ok(())
        } else {
            Err(Refusal::invalid("/autopilot", english!("refusal.tournament.autopilot")))
        }
    }
}

fn forfeited(table: &Table) -> impl Iterator<Item = Uuid> {
    table.forfeited.iter().map(|&seat| table.seating.entrants[usize::from(seat)])
}

impl Round {
    /// Those who did not turn up.
    pub fn no_shows(&self) -> HashSet<Uuid> {
        self.tables.iter().flat_map(forfeited).collect()
    }
}

impl Tournament {
    /// Whether the event gives people something new to come to, so that a pause or a grace period starts again.
    pub(super) fn changes_course(&self, event: &TournamentEvent) -> bool {
        use TournamentEvent as E;
        match event {
            E::SettingsChanged { settings } => settings.autopilot != self.settings.autopilot,
            E::RoundSeated { .. }
            | E::RoundReseated { .. }
            | E::RoundUndone { .. }
            | E::SeatsChanged { .. }
            | E::NoShowsChanged { .. }
            | E::TableCorrected { finishes: None, .. }
            | E::TournamentReopened => true,
            _ => false,
        }
    }

    /// What the autopilot has to do next, and in which round.
    pub fn next_action(&self) -> Option<(AutopilotAction, u16)> {
        self.settings.autopilot.filter(|_| self.status() != TournamentStatus::Finished)?;
        match self.rounds.last() {
            None => self.settings.starts_at.map(|_| (AutopilotAction::SeatRound, 1)),
            Some(round) if round.playing().next().is_some() => {
                (!self.course.roll_called).then_some((AutopilotAction::CallRoll, round.number))
            }
            Some(round) => self.ensure_all_reported().ok().map(|()| (AutopilotAction::SeatRound, round.number + 1)),
        }
    }

    /// The next action, once it has its time.
    pub fn next_step(&self) -> Option<AutopilotStep> {
        let (action, round) = self.next_action()?;
        if self.rounds.is_empty() {
            return Some(AutopilotStep { action, round, at: self.settings.starts_at? });
        }
        self.course.planned.filter(|step| (step.action, step.round) == (action, round))
    }

    /// When the autopilot next has work: a step to take or, long ago, one to plan. Round 1 waits until two are there.
    pub fn autopilot_due(&self) -> Option<DateTime<Utc>> {
        self.next_action()?;
        let can_play = !self.rounds.is_empty() || self.entrants.values().filter(|it| self.is_present(it)).count() > 1;
        can_play.then(|| self.next_step().map_or(DateTime::UNIX_EPOCH, |step| step.at))
    }

    /// Gives the next action its time: a pause or a grace period from `now`.
    pub fn plan_step(&mut self, now: DateTime<Utc>) -> Result<(), Refusal> {
        let Some((autopilot, (action, round))) = self.settings.autopilot.zip(self.next_action()) else { return Ok(()) };
        let seconds = match action {
            AutopilotAction::SeatRound => autopilot.pause_seconds,
            AutopilotAction::CallRoll => autopilot.grace_seconds,
        };
        let at = now.trunc_subsecs(3) + TimeDelta::seconds(seconds.into());
        self.emit(TournamentEvent::StepPlanned { step: AutopilotStep { action, round, at } })
    }

    /// Records that a round's tables have been asked who is missing. Of those who were not `known` to be, it drops
    /// whoever has now forfeited twice.
    pub fn note_roll_call(&mut self, round: u16, known: &HashSet<Uuid>) -> Result<(), Refusal> {
        let missed: Vec<_> = self.rounds.iter().map(Round::no_shows).collect();
        let mut gone: Vec<_> = self.round(round)?.tables.iter().flat_map(forfeited).collect();
        gone.retain(|id| {
            let forfeits = missed.iter().filter(|absent| absent.contains(id)).count();
            !known.contains(id)
                && forfeits >= FORFEITS_UNTIL_DROPPED
                && self.entrants[id].status == EntrantStatus::Active
        });
        self.emit(TournamentEvent::RollCalled { round })?;
        gone.into_iter().try_for_each(|id| self.drop_entrant(id, None))
    }

    /// Leaves the tournament to its staff.
    pub fn stop_autopilot(&mut self) -> Result<(), Refusal> {
        self.change_settings(Settings { autopilot: None, ..self.settings.clone() })
    }
}
