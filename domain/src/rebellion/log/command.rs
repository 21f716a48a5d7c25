//! What can be asked of a match, and why it may refuse.

use uuid::Uuid;

use super::{Entry, Match, MatchEvent, Move};
use crate::{
    deck::Seat,
    rebellion::{Impossible, MatchStatus, Mode, Player},
    text::Reason,
};

/// Every command reads the whole log, so it must stay short. A full online match of six has under 300 events.
pub(super) const MAX_EVENTS: u32 = 1_000;

/// A request to change a match. `by` is the player who asks, or `None` for staff.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Command {
    Move {
        seat: Seat,
        choice: Move,
    },
    /// A player gives up. At a physical table it is an entry like any other, and can be undone.
    Resign {
        seat: Seat,
        by: Option<Seat>,
    },
    /// A player is taken out. Nothing happens if they are out or the match is over.
    Remove {
        seat: Seat,
    },
    Enter {
        entry: Entry,
        reason: Option<Reason>,
        by: Option<Seat>,
    },
    Undo {
        reason: Option<Reason>,
        by: Option<Seat>,
    },
    /// Agrees with a player's report as it stood at `version`.
    Confirm {
        version: u32,
        by: Option<Seat>,
    },
    /// The same entrants sat in another order.
    Rearrange {
        entrants: Vec<Uuid>,
        reason: Option<Reason>,
    },
    /// The seats go to these players, who may come from other tables.
    Reseat {
        players: Vec<Player>,
        reason: Option<Reason>,
    },
    /// Ends the match with `set`, or with the running set if it is not over.
    CallTime {
        set: Option<u8>,
        reason: Option<Reason>,
    },
    SwitchToCounts {
        reason: Reason,
    },
    Void {
        reason: Reason,
    },
    /// Takes back a resignation. Nothing happens if the match is over or has gone on without the player.
    Return {
        seat: Seat,
    },
    /// Exactly these players did not turn up. The others play on, or are ranked, without them.
    NoShows {
        seats: Vec<Seat>,
        reason: Option<Reason>,
        by: Option<Seat>,
    },
}

/// What a command comes to.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Decision {
    /// It is so already, as when a request is sent twice.
    Unchanged,
    /// Something new.
    Add(MatchEvent),
    /// A change to what was in, which only someone who has seen the latest version should make.
    Overrule(MatchEvent),
}

/// Why a command or an event was refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    #[error(transparent)]
    Impossible(#[from] Impossible),
    #[error("this cannot be done in a match that is in `{}` mode", .0.name())]
    WrongMode(Mode),
    #[error("the match is void")]
    Void,
    #[error("the match is over")]
    Over,
    #[error("a move has either `round` and `card`, or `discard`")]
    MalformedMove,
    #[error("the move is not for the set and round that are being played")]
    WrongRound,
    #[error("the match is not waiting for this seat")]
    NotYourTurn,
    #[error("this seat has made another move here, and a move cannot be changed")]
    AlreadyMoved,
    #[error("that set is over, and the next has begun")]
    SetIsPast,
    #[error("there is no entry to undo")]
    NothingToUndo,
    #[error("only staff can do this")]
    StaffOnly,
    #[error("no report is waiting to be confirmed")]
    NothingToConfirm,
    #[error("a report is confirmed by an opponent, not by the player who made it")]
    OwnReport,
    #[error("the match has changed since that version; look at the report again")]
    ReportChanged,
    #[error("the list must name each entrant of this table once")]
    NotTheseEntrants,
    #[error("the match has reached its limit of {MAX_EVENTS} events")]
    TooManyEvents,
    #[error("the event cannot come at this point of a match's log")]
    BadLog,
}

impl Match {
    /// Turns a command into an event, which the referee sees when it is [applied](Self::apply).
    pub fn decide(&self, command: Command) -> Result<Decision, Refusal> {
        let is_housekeeping = matches!(command, Command::Void { .. } | Command::Remove { .. } | Command::Return { .. })
            || matches!(command, Command::CallTime { set: None, .. });
        if self.void {
            return if is_housekeeping { Ok(Decision::Unchanged) } else { Err(Refusal::Void) };
        }
        if self.version >= MAX_EVENTS && !is_housekeeping {
            return Err(Refusal::TooManyEvents);
        }
        let (table, over) = (&self.table, self.table.is_over());
        let is_leaving = |seat: Seat| seat.0 < table.players && table[seat].resigns_in.is_some();
        let overrule_if =
            |changes_result, event| if changes_result { Decision::Overrule(event) } else { Decision::Add(event) };
        Ok(match command {
            Command::Move { seat, choice } => return self.decide_move(seat, choice),
            Command::Resign { seat, by: Some(by) } if seat != by => return Err(Refusal::StaffOnly),
            Command::Resign { seat, .. } if is_leaving(seat) => Decision::Unchanged,
            Command::Resign { seat, by } if self.mode != Mode::Online => {
                let entry = Entry::Resignation { set: table.set, seat };
                Decision::Add(MatchEvent::Entered {
                    entry,
                    supersedes: None,
                    reason: None,
                    reported_by: by,
                    returned: Vec::new(),
                })
            }
            Command::Remove { seat }
                if over || table.check_still_in(seat).is_err() || self.resigned_in[seat.index()].is_some() =>
            {
                Decision::Unchanged
            }
            Command::Resign { seat, .. } | Command::Remove { seat } => {
                Decision::Add(MatchEvent::Resigned { set: table.set, seat })
            }
            Command::Return { seat } if self.may_return(seat) => Decision::Add(MatchEvent::Returned { seat }),
            Command::Return { .. } => Decision::Unchanged,
            Command::NoShows { seats, reason, by } => return self.decide_no_shows(seats, reason, by),
            Command::Enter { entry, reason, by } => return self.decide_entry(entry, reason, by),
            Command::Undo { reason, by } => {
                let last = self.entries.last().ok_or(Refusal::NothingToUndo)?;
                if by.is_some() && last.reported_by != by {
                    return Err(Refusal::StaffOnly);
                }
                Decision::Overrule(MatchEvent::Undone { supersedes: last.version, reason })
            }
            Command::Confirm { .. } if self.status() != MatchStatus::InProgress => Decision::Unchanged,
            Command::Confirm { version, .. } if version != self.version => return Err(Refusal::ReportChanged),
            Command::Confirm { by, .. } => Decision::Add(MatchEvent::Confirmed { seat: by }),
            Command::Rearrange { entrants, reason } => {
                let players: Option<_> =
                    entrants.iter().map(|&id| Some(self.players[self.seat_of(id)?.index()])).collect();
                return self.decide(Command::Reseat { players: players.ok_or(Refusal::NotTheseEntrants)?, reason });
            }
            Command::Reseat { players, .. } if players == self.players => Decision::Unchanged,
            Command::Reseat { players, reason } => overrule_if(over, MatchEvent::Reseated { players, reason }),
            Command::CallTime { set: None, .. } if over => Decision::Unchanged,
            Command::CallTime { set, reason } => match set.unwrap_or(table.set) {
                set if set == self.time_called.unwrap_or(self.options.sets) => Decision::Unchanged,
                set => overrule_if(over, MatchEvent::TimeCalled { set, reason }),
            },
            Command::SwitchToCounts { .. } if self.mode == Mode::Counts => Decision::Unchanged,
            Command::SwitchToCounts { reason } => Decision::Add(MatchEvent::SwitchedToCounts { reason }),
            Command::Void { reason } => Decision::Add(MatchEvent::Voided { reason }),
        })
    }

    fn decide_entry(&self, entry: Entry, reason: Option<Reason>, by: Option<Seat>) -> Result<Decision, Refusal> {
        if !entry.suits(self.mode) {
            return Err(Refusal::WrongMode(self.mode));
        }
        let sheet = self.sheet.with(&entry)?;
        // Without a reason the entry may be a retry, which must change nothing.
        let returned = if reason.is_some() && by.is_none() { self.returned_by(&entry, &sheet) } else { Vec::new() };
        let keeps_all = returned.is_empty() && sheet.keeps(&self.sheet);
        if keeps_all && self.sheet.keeps(&sheet) {
            // The same facts in another order are a repeat. With one of them twice, they are for the referee.
            sheet.record.walk(self.deal(&sheet)?, |_, _| {})?;
            return Ok(Decision::Unchanged);
        }
        self.check_may_report(by)?;
        if by.is_some() && matches!(entry, Entry::Hands { .. }) {
            return Err(Refusal::StaffOnly);
        }
        // Adding to a settled set, such as who resigned in it, changes its outcome as much as replacing it does.
        let changes_outcome = match entry.set() {
            Some(set) => self.is_settled(set),
            None => self.table.is_over() && sheet.record.awarded().is_some(),
        };
        let supersedes = (!keeps_all || changes_outcome).then(|| self.overruled_by(&entry));
        let event = MatchEvent::Entered { entry, supersedes, reason, reported_by: by, returned };
        Ok(if supersedes.is_some() { Decision::Overrule(event) } else { Decision::Add(event) })
    }

    /// Players report only a physical table that has no result yet.
    pub(super) fn check_may_report(&self, by: Option<Seat>) -> Result<(), Refusal> {
        let is_open = self.mode != Mode::Online && self.status() == MatchStatus::InProgress;
        if by.is_none() || is_open { Ok(()) } else { Err(Refusal::StaffOnly) }
    }

    pub(super) fn is_settled(&self, set: u8) -> bool {
        set < self.table.set || (set == self.table.set && self.table.is_over())
    }

    /// The version of the latest event that a correction overrules.
    pub(super) fn overruled_by(&self, entry: &Entry) -> u32 {
        let overruled = self.entries.iter().rfind(|written| written.entry.overlaps(entry));
        let before_entries = self.entries.first().map_or(self.version, |first| first.version - 1);
        overruled.map_or(before_entries, |written| written.version)
    }
}
