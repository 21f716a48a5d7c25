//! The state that a log adds up to.

use chrono::{DateTime, Utc};
use uuid::Uuid;

use super::{Entry, MatchEvent, Refusal, command::MAX_EVENTS, entry::Sheet, online::Online};
use crate::{
    deck::Seat,
    rebellion::{BySeat, Fault, Impossible, MatchOptions, Mode, NoShow, Player, Record, referee::Table},
};

/// A match in any mode.
#[derive(Debug, Clone)]
pub struct Match {
    pub(super) mode: Mode,
    pub(super) options: MatchOptions,
    pub(super) players: Vec<Player>,
    pub(super) version: u32,
    pub(super) sheet: Sheet,
    /// The entries that can still be undone, oldest first.
    pub(super) entries: Vec<Written>,
    /// The set in which each player resigned online or was taken out, which no undo takes back.
    pub(super) resigned_in: BySeat<Option<u8>>,
    /// The set in which time was called.
    pub(super) time_called: Option<u8>,
    /// The sheet, refereed: either over or within a set.
    pub(super) table: Table,
    /// Present if the match was opened online, so that its secrets outlast a switch to counts.
    pub(super) online: Option<Online>,
    pub(super) void: bool,
}

#[derive(Debug, Clone)]
pub struct Written {
    pub version: u32,
    pub entry: Entry,
    /// The player whose word this is, until someone confirms it.
    pub reported_by: Option<Seat>,
    sheet_before: Sheet,
    /// The entrants whose resignations it took back, with their sets.
    resigned_before: Vec<(Uuid, u8)>,
}

impl Match {
    /// Starts a match from the first event of its log.
    pub fn open(event: &MatchEvent, at: DateTime<Utc>) -> Result<Self, Refusal> {
        let MatchEvent::Opened { mode, options, players } = event else { return Err(Refusal::BadLog) };
        let count = u8::try_from(players.len()).unwrap_or(u8::MAX);
        let record = Record { last_set: options.sets, ruleset: options.ruleset, ..Record::new(count, Vec::new()) };
        let mut table = record.deal()?;
        table.start_set();
        if has_twins(players) {
            return Err(Refusal::NotTheseEntrants);
        }
        Ok(Self {
            mode: *mode,
            options: *options,
            players: players.clone(),
            version: 1,
            sheet: Sheet { record, left_in: BySeat::default() },
            entries: Vec::new(),
            resigned_in: BySeat::default(),
            time_called: None,
            table,
            online: (*mode == Mode::Online).then(|| Online::new(at)),
            void: false,
        })
    }

    /// Rebuilds a match from its log, refereeing every event.
    pub fn replay<'a>(log: impl IntoIterator<Item = (&'a MatchEvent, DateTime<Utc>)>) -> Result<Self, Refusal> {
        let mut log = log.into_iter();
        let (first, at) = log.next().ok_or(Refusal::BadLog)?;
        let mut game = Self::open(first, at)?;
        log.try_for_each(|(event, at)| game.apply(event, at))?;
        Ok(game)
    }

    /// Adds an event. One that is refused changes nothing.
    pub fn apply(&mut self, event: &MatchEvent, at: DateTime<Utc>) -> Result<(), Refusal> {
        if self.void {
            return Err(Refusal::Void);
        }
        // Twice what commands stop at, so that a full log can still be played out, resigned from or voided.
        if self.version >= 2 * MAX_EVENTS {
            return Err(Refusal::TooManyEvents);
        }
        match event {
            MatchEvent::Opened { .. } => return Err(Refusal::BadLog),
            MatchEvent::Sealed { .. } | MatchEvent::Stolen { .. } | MatchEvent::Discarded { .. } => {
                self.play(event, at)?;
                // Going back to an earlier sheet would lose this move.
                self.entries.clear();
            }
            &MatchEvent::Resigned { set, seat } => {
                self.check_may_resign(seat, set)?;
                self.resigned_in[seat.index()] = Some(set);
                self.table[seat].resigns_in = Some(set);
            }
            &MatchEvent::Returned { seat } => {
                self.rearrange(at, |game| game.take_back(game.sheet.clone(), &[seat]).map(drop))?;
                self.entries.iter_mut().for_each(|written| written.sheet_before.left_in[seat.index()] = None);
            }
            MatchEvent::Entered { entry, reported_by, returned, .. } => {
                self.rearrange(at, |game| game.enter(entry, *reported_by, returned))?
            }
            MatchEvent::Undone { supersedes, .. } => self.rearrange(at, |game| game.undo(*supersedes))?,
            MatchEvent::Confirmed { seat } => {
                if *seat == Some(self.reporter().ok_or(Refusal::NothingToConfirm)?) {
                    return Err(Refusal::OwnReport);
                }
                self.entries.iter_mut().for_each(|written| written.reported_by = None);
            }
            MatchEvent::Reseated { players, .. } => self.reseat(players, at)?,
            &MatchEvent::TimeCalled { set, .. } => self.call_time(set)?,
            MatchEvent::SwitchedToCounts { .. } => self.switch_to_counts()?,
            MatchEvent::Voided { .. } => self.void = true,
        }
        self.version += 1;
        Ok(())
    }

    fn enter(&mut self, entry: &Entry, reported_by: Option<Seat>, returned: &[Seat]) -> Result<(), Refusal> {
        if !entry.suits(self.mode) {
            return Err(Refusal::WrongMode(self.mode));
        }
        if let &Entry::Resignation { set, seat } = entry {
            self.check_may_resign(seat, set)?;
        }
        let (resigned_in, version) = (self.resigned_in, self.version + 1);
        let sheet_before = self.take_back(self.sheet.with(entry)?, returned)?;
        let resignation = |seat: &Seat| Some((self.players[seat.index()].entrant_id, resigned_in[seat.index()]?));
        let resigned_before = returned.iter().filter_map(resignation).collect();
        self.entries.push(Written { version, entry: entry.clone(), reported_by, sheet_before, resigned_before });
        Ok(())
    }

    fn undo(&mut self, version: u32) -> Result<(), Refusal> {
        let last = self.entries.last().filter(|last| last.version == version).ok_or(Refusal::NothingToUndo)?;
        let mut resigned_in = self.resigned_in;
        for (seat, set) in last.resigned_before.iter().filter_map(|&(id, set)| Some((self.seat_of(id)?, set))) {
            resigned_in[seat.index()] = Some(set);
        }
        self.rewrite_with(last.sheet_before.clone(), resigned_in)?;
        self.entries.pop();
        Ok(())
    }

    fn check_may_resign(&self, seat: Seat, set: u8) -> Result<(), Refusal> {
        if self.table.is_over() {
            return Err(Refusal::Over);
        }
        self.table.check_still_in(seat).map_err(|error| error.under("seat"))?;
        if set == self.table.set { Ok(()) } else { Err(Refusal::BadLog) }
    }

    fn reseat(&mut self, players: &[Player], at: DateTime<Utc>) -> Result<(), Refusal> {
        if self.mode == Mode::Online && self.has_started() {
            return Err(Refusal::WrongMode(Mode::Online));
        }
        let is_waiting = !self.has_started() && !self.table.is_over();
        let fits = players.len() == self.players.len() || (is_waiting && players.len() > self.players.len());
        if !fits || has_twins(players) {
            return Err(Refusal::NotTheseEntrants);
        }
        // What was entered belongs to the chair, but being taken out of the tournament belongs to the person.
        let mut next = Self { players: players.to_vec(), ..self.clone() };
        for (resigned_in, player) in next.resigned_in.iter_mut().zip(players) {
            *resigned_in = self.seat_of(player.entrant_id).and_then(|old| self.resigned_in[old.index()]);
        }
        if self.mode == Mode::Online {
            // A bot may have sealed a card for a seat that is no longer its own.
            next.online = Some(Online::new(at));
        }
        // So does not having turned up, until there is play to stay with the chair.
        let befores = next.entries.iter_mut().map(|written| &mut written.sheet_before);
        for Sheet { record, .. } in befores.chain([&mut next.sheet]).filter(|_| is_waiting) {
            let moved = |no_show: &NoShow| {
                let id = self.players[no_show.seat.index()].entrant_id;
                let seat = players.iter().position(|player| player.entrant_id == id)?;
                Some(NoShow { seat: Seat(seat.try_into().ok()?), ..*no_show })
            };
            record.no_shows = record.no_shows.iter().filter_map(moved).collect();
            record.players = players.len().try_into().unwrap_or(u8::MAX);
        }
        next.rewrite(next.sheet.clone(), self.time_called)?;
        *self = next;
        Ok(())
    }

    fn call_time(&mut self, set: u8) -> Result<(), Refusal> {
        if !(1..=self.options.sets).contains(&set) {
            return Err(Fault::NoSuchSet(self.options.sets).under("set").into());
        }
        if self.mode == Mode::Online && (self.table.is_over() || set < self.table.set) {
            return Err(if self.table.is_over() { Refusal::Over } else { Refusal::SetIsPast });
        }
        self.rewrite(self.sheet.clone(), Some(set)).map(drop)
    }

    /// Keeps the settled sets and drops the cards of a set that is under way. What came before cannot be undone.
    fn switch_to_counts(&mut self) -> Result<(), Refusal> {
        let mut sheet = self.sheet.clone();
        if !self.table.is_over()
            && let Some(running) = sheet.record.sets.get_mut(usize::from(self.table.set - 1))
        {
            (running.rounds, running.steals, running.discards) = Default::default();
        }
        self.rewrite(sheet, self.time_called)?;
        self.entries.clear();
        self.mode = Mode::Counts;
        Ok(())
    }

    /// Referees another sheet from the start and, if it can be, swaps it for the present one.
    pub(super) fn rewrite(&mut self, mut sheet: Sheet, time_called: Option<u8>) -> Result<Sheet, Refusal> {
        // At a table that reports only its result, nobody told Herald which set was running when time was called.
        let only_result = sheet.record.sets.is_empty() && sheet.record.result.is_some();
        sheet.record.last_set = time_called.filter(|_| !only_result).unwrap_or(self.options.sets);
        self.table = sheet.record.walk(self.deal(&sheet)?, |_, _| {})?;
        self.time_called = time_called;
        Ok(std::mem::replace(&mut self.sheet, sheet))
    }

    pub(super) fn deal(&self, sheet: &Sheet) -> Result<Table, Impossible> {
        let mut table = sheet.record.deal()?;
        for seat in table.seats() {
            table[seat].resigns_in = table[seat].resigns_in.into_iter().chain(self.leaves_in(sheet, seat)).min();
        }
        Ok(table)
    }
}

fn has_twins(players: &[Player]) -> bool {
    (1..players.len()).any(|seat| players[..seat].iter().any(|other| other.entrant_id == players[seat].entrant_id))
}
