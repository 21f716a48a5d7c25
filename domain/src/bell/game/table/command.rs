//! What a tournament, its staff and its players ask of a table.

use uuid::Uuid;

use super::{Chair, EnteredResult, Table, TableEvent};
use crate::{
    bell::{Event, Game, GameStatus, Refusal},
    deck::Seat,
    text::Reason,
};

const MAX_CHANGES: usize = 200;

/// A request to change a table. `by` is the player who asks, or `None` for staff.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableCommand {
    Reseat {
        players: Vec<Uuid>,
        reason: Option<Reason>,
    },
    /// The player has opened their seat.
    Arrive(Uuid),
    /// The player is placed last, and the others play on.
    Withdraw(Uuid),
    Return(Uuid),
    NoShow {
        player: Uuid,
        absent: bool,
        reason: Option<Reason>,
    },
    /// Whoever has not opened their seat at a dealt game forfeits.
    CallRoll,
    CallTime,
    /// Voids a contest that was open when time was called, and that nobody is timing.
    CloseContest,
    /// What a player has reported is confirmed when someone else enters the same.
    Enter {
        result: EnteredResult,
        by: Option<Uuid>,
        reason: Option<Reason>,
    },
    /// Agrees with the report that has this `version`.
    Confirm {
        version: u32,
        by: Option<Uuid>,
    },
    CallOff(Reason),
}

impl Table {
    fn seats_where(&self, holds: impl Fn(Seat, &Chair) -> bool) -> Vec<Seat> {
        (0..=u8::MAX).map(Seat).zip(&self.chairs).filter(|(seat, chair)| holds(*seat, chair)).map(|it| it.0).collect()
    }

    fn no_shows(&self, seats: Vec<Seat>, reason: Option<Reason>) -> Option<TableEvent> {
        (seats != self.seats_where(|_, chair| chair.forfeited)).then_some(TableEvent::NoShows { seats, reason })
    }
}

impl Game {
    pub(in crate::bell::game) fn decide_at_table(&self, command: TableCommand) -> Result<Option<Event>, Refusal> {
        use TableCommand as C;
        let table = self.table.as_ref().ok_or(Refusal::NoTable)?;
        let is_entry = matches!(command, C::Reseat { .. } | C::NoShow { .. } | C::Enter { .. } | C::Confirm { .. });
        if table.called_off {
            return if is_entry { Err(Refusal::CalledOff) } else { Ok(None) };
        }
        if table.changes >= MAX_CHANGES && (is_entry || matches!(command, C::Return(_))) {
            return Err(Refusal::TooManyChanges(MAX_CHANGES));
        }
        let is_on = !self.status.is_over();
        let seat_if = |player, holds: fn(&Chair) -> bool| {
            self.seat_of(player).ok().filter(|seat| is_on && holds(&table.chairs[seat.index()]))
        };
        let event = match command {
            C::Reseat { players, .. } if self.people().eq(players.iter().copied()) => None,
            C::Reseat { players, reason } => {
                self.check_seating(&players)?;
                Some(TableEvent::Reseated { players, reason })
            }
            C::Arrive(_) | C::CallRoll | C::CallTime if !self.is_dealt() || !is_on => None,
            C::Arrive(player) => seat_if(player, |chair| !chair.arrived).map(|seat| TableEvent::Arrived { seat }),
            C::Withdraw(player) => seat_if(player, |chair| !chair.withdrawn).map(|seat| TableEvent::Withdrew { seat }),
            C::Return(player) => seat_if(player, |chair| chair.withdrawn).map(|seat| TableEvent::Returned { seat }),
            C::NoShow { player, absent, reason } => {
                let own = self.seat_of(player)?;
                table.no_shows(
                    table.seats_where(|seat, chair| if seat == own { absent } else { chair.forfeited }),
                    reason,
                )
            }
            C::CallRoll => table.no_shows(table.seats_where(|_, chair| chair.forfeited || !chair.arrived), None),
            C::CallTime => (!table.time_called).then_some(TableEvent::TimeCalled),
            C::CloseContest => return Ok(self.is_closing().then_some(Event::Voided)),
            C::Enter { result, by, reason } => self.enter(table, result, by, reason)?,
            C::Confirm { .. } if !is_on => None,
            C::Confirm { version, by } => {
                let report = table.report.as_ref().ok_or(Refusal::NothingToConfirm)?;
                if report.version != version {
                    return Err(Refusal::ReportChanged);
                }
                if by.map(|player| self.seat_of(player)).transpose()? == Some(report.seat) {
                    return Err(Refusal::OwnReport);
                }
                Some(TableEvent::Confirmed)
            }
            C::CallOff(reason) => Some(TableEvent::CalledOff { reason }),
        };
        Ok(event.map(Event::Table))
    }

    fn enter(
        &self,
        table: &Table,
        result: EnteredResult,
        by: Option<Uuid>,
        reason: Option<Reason>,
    ) -> Result<Option<TableEvent>, Refusal> {
        let reported_by = by.map(|player| self.seat_of(player)).transpose()?;
        let keeps_forfeits = table.chairs.iter().zip(&result.places).all(|(it, place)| it.forfeited == place.is_none());
        if table.result.as_ref() == Some(&result) && keeps_forfeits {
            return Ok(None);
        }
        if by.is_some() && (self.is_dealt() || self.status.is_over()) {
            return Err(Refusal::StaffOnly);
        }
        self.check_result(table, &result)?;
        Ok(match table.report.as_ref().filter(|report| report.result == result && !self.status.is_over()) {
            Some(report) => (reported_by != Some(report.seat)).then_some(TableEvent::Confirmed),
            None => Some(TableEvent::Entered { result, reported_by, reason }),
        })
    }

    /// Whether a table is to start now: at once with real cards, and otherwise when all who are still in have come.
    pub fn is_ready(&self) -> bool {
        let have_come = |table: &Table| {
            let staying = || table.chairs.iter().filter(|chair| chair.is_in());
            !self.is_dealt() || staying().all(|chair| chair.arrived)
        };
        self.status == GameStatus::Lobby && self.table.as_ref().is_some_and(have_come)
    }

    /// Whether time has been called, and only the open contest keeps the game from ending.
    pub fn is_closing(&self) -> bool {
        self.open_card.is_some() && self.table.as_ref().is_some_and(|table| table.time_called)
    }
}
