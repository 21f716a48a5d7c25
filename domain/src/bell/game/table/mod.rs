//! A game as one table of a tournament: who has come, who has left, and the result that counts.

mod command;
mod standing;

pub use command::TableCommand;
use serde::{Deserialize, Serialize};
pub use standing::{Placing, TableSeat, TableView, WaitingReport};
use uuid::Uuid;

use super::{Cards, Event, Game, GameStatus, Player, Refusal};
use crate::{
    bell::{
        Ranking, TimedRing,
        referee::{MAX_PLAYERS, MIN_PLAYERS, pile},
    },
    deck::Seat,
    text::Reason,
};

/// Above what the longest game can store, so that an imported log is bounded too.
const MAX_EVENTS: u32 = 10_000;

/// One fact about a table.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "change", rename_all = "snake_case")]
#[non_exhaustive]
pub enum TableEvent {
    /// Makes a table of a game that has just been created. The players are by seat.
    Opened {
        terms: TableTerms,
        players: Vec<Uuid>,
    },
    /// The seats go to these players. What was played stays with the seats.
    #[non_exhaustive]
    Reseated {
        players: Vec<Uuid>,
        reason: Option<Reason>,
    },
    /// The player has opened their seat at a dealt game.
    #[non_exhaustive]
    Arrived {
        seat: Seat,
    },
    #[non_exhaustive]
    Withdrew {
        seat: Seat,
    },
    #[non_exhaustive]
    Returned {
        seat: Seat,
    },
    /// At a dealt game that has no staff, the player has been silent for long, or is back.
    #[non_exhaustive]
    Away {
        seat: Seat,
        away: bool,
    },
    /// Exactly these players did not turn up.
    #[non_exhaustive]
    NoShows {
        seats: Vec<Seat>,
        reason: Option<Reason>,
    },
    /// A dealt game ends once its open contest has closed.
    TimeCalled,
    /// A result from staff or, until it is confirmed, from the player in `reported_by`.
    #[non_exhaustive]
    Entered {
        result: EnteredResult,
        reported_by: Option<Seat>,
        reason: Option<Reason>,
    },
    Confirmed,
    #[non_exhaustive]
    CalledOff {
        reason: Reason,
    },
}

/// What is fixed when a table opens.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TableTerms {
    pub round: u16,
    pub number: u16,
    /// Without phones the table has a real bell, and Herald takes no rings.
    pub phones: bool,
    /// Whether only a player who is there can win, since no staff will drop the others.
    pub awaits_arrival: bool,
}

/// A result as someone entered it. One of its lists may be empty.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EnteredResult {
    /// By seat, the cards won.
    pub cards: Vec<u16>,
    /// By seat, with `None` for those who did not play. They stand above the cards.
    pub places: Vec<Option<u8>>,
}

#[derive(Debug, Clone, Copy, Default)]
struct Chair {
    arrived: bool,
    away: bool,
    withdrawn: bool,
    forfeited: bool,
}

impl Chair {
    fn is_in(&self) -> bool {
        !self.withdrawn && !self.forfeited
    }
}

#[derive(Debug, Clone)]
struct Report {
    result: EnteredResult,
    seat: Seat,
    version: u32,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Table {
    terms: TableTerms,
    chairs: Vec<Chair>,
    started: bool,
    time_called: bool,
    called_off: bool,
    result: Option<EnteredResult>,
    report: Option<Report>,
    changes: usize,
}

impl Table {
    pub fn takes_rings(&self) -> bool {
        self.terms.phones
    }

    /// Whether it is over whatever the cards say.
    fn is_decided(&self) -> bool {
        let staying = || self.chairs.iter().filter(|chair| chair.is_in());
        let is_there = |chair: &Chair| (chair.arrived && !chair.away) || !self.terms.awaits_arrival;
        let is_walkover = staying().count() < 2 && staying().all(is_there);
        self.called_off || self.result.is_some() || is_walkover
    }

    /// Whether nobody is left who could win.
    fn is_deserted(&self) -> bool {
        !self.is_decided() && self.chairs.iter().all(|chair| chair.away || !chair.is_in())
    }

    fn chair(&mut self, seat: Seat) -> Result<&mut Chair, Refusal> {
        self.chairs.get_mut(seat.index()).ok_or(Refusal::NotSeated)
    }

    fn accept(&mut self, result: EnteredResult) {
        self.chairs.iter_mut().zip(&result.places).for_each(|(chair, place)| chair.forfeited = place.is_none());
        (self.result, self.report) = (Some(result), None);
    }
}

impl Game {
    /// Whether the player in this seat has dropped out of their tournament or did not turn up.
    pub(in crate::bell) fn is_out(&self, seat: Seat) -> bool {
        self.table.as_ref().and_then(|table| table.chairs.get(seat.index())).is_some_and(|chair| !chair.is_in())
    }

    /// Whether the seat counts as away, if its player's silence matters now.
    pub(in crate::bell) fn is_away(&self, seat: Seat) -> Option<bool> {
        let is_on = self.is_dealt() && self.status == GameStatus::InProgress;
        let table = self.table.as_ref().filter(|table| table.terms.awaits_arrival && is_on)?;
        table.chairs.get(seat.index()).filter(|chair| chair.is_in()).map(|chair| chair.away)
    }

    fn is_dealt(&self) -> bool {
        self.options.cards == Cards::Dealt
    }

    /// A table's log may come from a file, so what a live game never writes is refused.
    pub(super) fn check_at_table(&self, event: &Event) -> Result<(), Refusal> {
        let Some(table) = &self.table else { return Ok(()) };
        let is_seat = |seat: Seat| seat.index() < self.players.len();
        let is_ring = |ring: &TimedRing| is_seat(ring.seat) && ring.bank_ms.abs() < 1000.0;
        let fits = match event {
            Event::Table(_) => !table.called_off,
            Event::Started => self.status == GameStatus::Lobby,
            Event::Flipped { .. } => self.is_dealt(),
            Event::Judged { ranking } => {
                let is_in_order = ranking.rings.is_sorted_by(|a, b| a.seat < b.seat);
                ranking.first.is_none_or(is_seat) && is_in_order && ranking.rings.iter().all(is_ring)
            }
            Event::Voided => self.open_contest().is_some(),
            Event::RangLate { contest, ring } => is_ring(ring) && !self.has_rung(*contest, ring.seat),
            Event::Called { .. } => !self.is_dealt(),
            Event::Overruled { overruling, .. } => overruling.first.is_none_or(is_seat),
            _ => false,
        };
        if fits && self.version < MAX_EVENTS { Ok(()) } else { Err(Refusal::OutOfPlace) }
    }

    pub(super) fn apply_at_table(&mut self, event: &TableEvent) -> Result<(), Refusal> {
        let mut table = match (self.table.clone(), event) {
            (None, &TableEvent::Opened { terms, .. }) if self.version == 1 && self.options.checked().is_ok() => {
                Table { terms, ..Table::default() }
            }
            (None, _) | (_, TableEvent::Opened { .. }) => return Err(Refusal::OutOfPlace),
            (Some(table), _) => table,
        };
        match event {
            TableEvent::Opened { players, .. } | TableEvent::Reseated { players, .. } => {
                self.check_seating(players)?;
                table.chairs = (0..players.len()).map(|seat| self.chair_of(&table, players[seat], seat)).collect();
                table.report.take_if(|_| players.len() != self.players.len());
                self.players = players.iter().map(|&id| Player { id, bot: None }).collect();
            }
            &TableEvent::Arrived { seat } => table.chair(seat)?.arrived = true,
            &TableEvent::Away { seat, away } => table.chair(seat)?.away = away,
            &TableEvent::Withdrew { seat } => table.chair(seat)?.withdrawn = true,
            &TableEvent::Returned { seat } => table.chair(seat)?.withdrawn = false,
            TableEvent::NoShows { seats, .. } => {
                table.chairs.iter_mut().for_each(|chair| chair.forfeited = false);
                seats.iter().try_for_each(|&seat| table.chair(seat).map(|chair| chair.forfeited = true))?;
            }
            TableEvent::TimeCalled => table.time_called = true,
            TableEvent::Entered { result, reported_by, .. } => {
                self.check_result(&table, result)?;
                match *reported_by {
                    None => table.accept(result.clone()),
                    Some(seat) => {
                        table.chair(seat)?;
                        table.report = Some(Report { result: result.clone(), seat, version: self.version + 1 });
                    }
                }
            }
            TableEvent::Confirmed => {
                let report = table.report.take().ok_or(Refusal::NothingToConfirm)?;
                table.accept(report.result);
            }
            TableEvent::CalledOff { .. } => table.called_off = true,
        }
        table.changes += usize::from(!matches!(event, TableEvent::Away { .. }));
        self.table = Some(table);
        Ok(())
    }

    /// Works a table's status out again after any event, since a correction can reopen it.
    pub(super) fn settle_table(&mut self, event: &Event) {
        let Some(mut table) = self.table.take() else { return };
        table.started |= matches!(event, Event::Started);
        if table.is_decided() && self.open_card.is_some() {
            self.close(Ranking::default(), true);
        }
        let is_played_out =
            self.is_dealt() && self.open_card.is_none() && (table.time_called || self.referee.is_over());
        let have_all_forfeited = table.chairs.iter().all(|chair| chair.forfeited);
        self.status = if table.called_off || have_all_forfeited || (is_played_out && table.is_deserted()) {
            GameStatus::Abandoned
        } else if table.is_decided() || is_played_out {
            GameStatus::Finished
        } else if table.started {
            GameStatus::InProgress
        } else {
            GameStatus::Lobby
        };
        self.table = Some(table);
    }

    /// Whether a table has been dealt or has taken a ring, or a result has been entered.
    pub fn has_begun(&self) -> bool {
        let has_begun =
            |table: &Table| (table.started && self.is_dealt()) || table.result.is_some() || table.report.is_some();
        !self.closed.is_empty() || self.table.as_ref().is_some_and(has_begun)
    }

    fn is_waiting(&self) -> bool {
        !self.has_begun() && !self.status.is_over()
    }

    fn check_seating(&self, players: &[Uuid]) -> Result<(), Refusal> {
        if self.is_dealt() && self.table.as_ref().is_some_and(|table| table.started) {
            return Err(Refusal::AlreadyStarted);
        }
        let most = if self.is_waiting() { MAX_PLAYERS.into() } else { self.players.len() };
        let fits = (self.players.len().max(MIN_PLAYERS.into())..=most).contains(&players.len());
        let has_twins = || (1..players.len()).any(|seat| players[..seat].contains(&players[seat]));
        if fits && !has_twins() { Ok(()) } else { Err(Refusal::OutOfPlace) }
    }

    /// Having come or left belongs to the person. So does a forfeit, until there is play to stay with the chair.
    fn chair_of(&self, table: &Table, player: Uuid, seat: usize) -> Chair {
        let own = self.seat_of(player).map(|old| table.chairs[old.index()]).unwrap_or_default();
        if self.is_waiting() { own } else { Chair { forfeited: table.chairs[seat].forfeited, ..own } }
    }

    fn check_result(&self, table: &Table, EnteredResult { cards, places }: &EnteredResult) -> Result<(), Refusal> {
        let seats = self.players.len();
        let is_ranked =
            |&place: &u8| usize::from(place) == 1 + places.iter().flatten().filter(|&&it| it < place).count();
        if !places.is_empty() && (places.len() != seats || !places.iter().flatten().all(is_ranked)) {
            return Err(Refusal::ImpossiblePlaces(seats));
        }
        if places.is_empty() && self.is_dealt() {
            return Err(Refusal::NeedsPhysicalCards);
        }
        let is_absent = |seat: usize| places.get(seat).map_or(table.chairs[seat].forfeited, Option::is_none);
        let dealt_to = (0..seats).map(|seat| u8::from(self.is_dealt() || !is_absent(seat))).sum::<u8>();
        let most = u32::from(dealt_to) * u32::from(pile(dealt_to));
        if cards.len() == seats && (0..seats).any(|seat| is_absent(seat) && cards[seat] > 0) {
            return Err(Refusal::NoShowHoldsCards);
        }
        let is_complete = cards.len() == seats || (cards.is_empty() && !places.is_empty());
        if is_complete && cards.iter().map(|&count| u64::from(count)).sum::<u64>() <= most.into() {
            Ok(())
        } else {
            Err(Refusal::ImpossibleCounts { seats, most })
        }
    }
}
