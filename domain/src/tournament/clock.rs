//! The round clock.

use chrono::{DateTime, Datelike, SubsecRound, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

use super::{Refusal, Round, Tournament, TournamentEvent, refusal::within};
use crate::texts::english;

/// A year: long enough for a round that is played by post.
pub(super) const MAX_MINUTES: u32 = 366 * 24 * 60;

/// A round's clock.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(tag = "state", rename_all = "snake_case")]
#[non_exhaustive]
pub enum RoundClock {
    /// The round has no deadline.
    #[default]
    Off,
    Running {
        deadline: DateTime<Utc>,
    },
    Paused {
        seconds_left: u32,
    },
    /// Time was called: each table finishes the set that it was in.
    Called {
        at: DateTime<Utc>,
    },
}

/// What to do with the clock.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ClockAction {
    /// Runs it for `minutes`, or until `deadline`.
    Start,
    Pause,
    Resume,
    /// Adds `minutes`.
    Extend,
    /// Turns it off.
    Clear,
    /// Calls time now.
    CallTime,
}

/// A command for the round clock.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ClockCommand {
    pub action: ClockAction,
    /// For `start` and `extend`.
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 527_040))]
    pub minutes: Option<u32>,
    /// For `start`: an RFC 3339 time with its offset, such as `2030-05-04T15:30:00+09:00`.
    #[serde(default, deserialize_with = "with_offset")]
    pub deadline: Option<DateTime<Utc>>,
    /// For `start`: refuse it if the clock is on already, in place of setting a new time.
    #[serde(default)]
    pub only_if_off: bool,
}

impl ClockCommand {
    pub fn new(action: ClockAction, minutes: Option<u32>) -> Self {
        Self { action, minutes, deadline: None, only_if_off: false }
    }
}

fn with_offset<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<DateTime<Utc>>, D::Error> {
    let cause = "give an RFC 3339 time with its offset from UTC, such as 2030-05-04T15:30:00+09:00";
    let text = Option::<String>::deserialize(deserializer)?;
    let time = text.map(|text| DateTime::parse_from_rfc3339(&text)).transpose();
    Ok(time.map_err(|_| serde::de::Error::custom(cause))?.map(|time| time.to_utc()))
}

impl RoundClock {
    /// Whole seconds until time is called, rounded up.
    pub fn seconds_left(self, now: DateTime<Utc>) -> Option<u32> {
        match self {
            Self::Off => None,
            Self::Running { deadline } => {
                let seconds = ((deadline - now).num_milliseconds() + 999) / 1000;
                Some(u32::try_from(seconds.max(0)).unwrap_or(u32::MAX))
            }
            Self::Paused { seconds_left } => Some(seconds_left),
            Self::Called { .. } => Some(0),
        }
    }

    /// By how many milliseconds `seconds_left` overstates a running clock.
    fn rounding(self, now: DateTime<Utc>) -> Option<u16> {
        let Self::Running { deadline } = self else { return None };
        let left = (deadline - now).num_milliseconds().max(0);
        u16::try_from((-left).rem_euclid(1000)).ok().filter(|&ms| ms > 0)
    }

    fn after(self, command: ClockCommand, now: DateTime<Utc>, rounded_up: TimeDelta) -> Result<Self, Refusal> {
        use ClockAction as A;
        within("/minutes", command.minutes, 1..=MAX_MINUTES)?;
        let seconds = match (command.action, command.minutes, command.deadline) {
            (A::Start | A::Extend, Some(minutes), None) => minutes * 60,
            (A::Start, None, Some(_)) | (A::Pause | A::Resume | A::Clear | A::CallTime, None, None) => 0,
            (A::Start, ..) => return Err(Refusal::invalid("/minutes", english!("refusal.clock.start"))),
            (A::Extend, ..) => return Err(Refusal::invalid("/minutes", english!("refusal.clock.extend"))),
            _ => return Err(Refusal::invalid("/action", "this action takes neither `minutes` nor a `deadline`")),
        };
        if command.only_if_off && command.action != A::Start {
            return Err(Refusal::invalid("/only_if_off", english!("refusal.clock.only_if_off")));
        }
        let run = |from: DateTime<Utc>, seconds: u32| {
            let deadline = from.checked_add_signed(TimeDelta::seconds(seconds.into())).filter(|at| at.year() < 9999);
            let is_near = |at: &DateTime<Utc>| *at - now <= TimeDelta::minutes(MAX_MINUTES.into());
            let deadline = deadline.filter(is_near).ok_or(Refusal::invalid("", english!("refusal.clock.too_far")))?;
            Ok(Self::Running { deadline })
        };
        match (self, command.action) {
            (Self::Called { .. }, A::CallTime)
            | (Self::Paused { .. }, A::Pause)
            | (Self::Running { .. }, A::Resume) => Ok(self),
            (Self::Called { .. }, _) => {
                Err(Refusal::ClockState("time has been called; to let a table play on, set its match's last set"))
            }
            (_, A::CallTime) => Ok(Self::Called { at: now }),
            (_, A::Clear) => Ok(Self::Off),
            (Self::Running { .. } | Self::Paused { .. }, A::Start) if command.only_if_off => {
                Err(Refusal::ClockState("the clock has been started already"))
            }
            (_, A::Start) if command.deadline.is_some_and(|deadline| deadline <= now) => {
                Err(Refusal::invalid("/deadline", english!("refusal.clock.passed")))
            }
            (_, A::Start) => run(command.deadline.unwrap_or(now), seconds),
            (Self::Off, _) => Err(Refusal::ClockState("the clock has not been started")),
            (Self::Running { .. }, A::Pause) => Ok(Self::Paused { seconds_left: self.seconds_left(now).unwrap_or(0) }),
            (Self::Running { deadline }, A::Extend) => run(deadline, seconds),
            (Self::Paused { seconds_left }, A::Resume) => run(now - rounded_up, seconds_left),
            (Self::Paused { seconds_left }, A::Extend) => {
                let seconds_left = seconds_left.saturating_add(seconds);
                run(now, seconds_left).map(|_| Self::Paused { seconds_left })
            }
        }
    }
}

impl Tournament {
    /// Runs a command on a round's clock. Calling time at the matches is left to the caller.
    pub fn run_clock(&mut self, round: u16, command: ClockCommand, now: DateTime<Utc>) -> Result<(), Refusal> {
        self.ensure_open()?;
        if self.round(round)?.playing().next().is_none() {
            return Err(Refusal::ClockState("no table of this round is still playing"));
        }
        let (&Round { clock: before, rounded_up_ms, .. }, now) = (self.round(round)?, now.trunc_subsecs(3));
        let clock = before.after(command, now, TimeDelta::milliseconds(rounded_up_ms.unwrap_or(0).into()))?;
        let is_paused = matches!(clock, RoundClock::Paused { .. });
        let rounded_up_ms = rounded_up_ms.or(before.rounding(now)).filter(|_| is_paused);
        if clock == before { Ok(()) } else { self.emit(TournamentEvent::ClockChanged { round, clock, rounded_up_ms }) }
    }

    /// The round whose clock runs out first, and when.
    pub fn next_deadline(&self) -> Option<(DateTime<Utc>, u16)> {
        let running = self.rounds.iter().filter_map(|round| match round.clock {
            RoundClock::Running { deadline } if round.playing().next().is_some() => Some((deadline, round.number)),
            _ => None,
        });
        running.min().filter(|_| !self.closed)
    }

    /// Turns off the clock of a round that has all its results, so that it cannot call time on a later correction.
    pub(super) fn stop_idle_clock(&mut self, number: u16) -> Result<(), Refusal> {
        let round = self.round(number)?;
        let is_ticking = matches!(round.clock, RoundClock::Running { .. } | RoundClock::Paused { .. });
        if is_ticking && round.playing().next().is_none() {
            self.emit(TournamentEvent::ClockChanged { round: number, clock: RoundClock::Off, rounded_up_ms: None })?;
        }
        Ok(())
    }
}
