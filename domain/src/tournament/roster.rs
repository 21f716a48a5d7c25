//! Commands about who takes part.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use uuid::Uuid;

use super::{Entrant, EntrantDetails, EntrantStatus, MAX_ENTRANTS, NewEntrant, Refusal, Tournament, TournamentEvent};
use crate::{text::Reason, texts::english};

impl Tournament {
    /// Enters people in order. Those past the cap join the waiting list; late entrants count as checked in.
    pub fn add_entrants(&mut self, new: Vec<NewEntrant>) -> Result<(), Refusal> {
        self.ensure_entry_open()?;
        let active = self.count(EntrantStatus::Active);
        if self.settings.entry.cap.is_none() && active + new.len() > MAX_ENTRANTS {
            return Err(full());
        }
        let free = self.cap().saturating_sub(active);
        let mut lots = ChaCha8Rng::seed_from_u64(self.seed.into());
        lots.set_word_pos(self.last_entrant_number.into());
        let numbered = new.into_iter().enumerate().zip(self.last_entrant_number + 1..);
        let entrants: Vec<_> = numbered
            .map(|((index, NewEntrant { id, bot, mut details }), number)| {
                details.checked_in |= bot.is_some() || !self.rounds.is_empty();
                let status = if index < free { EntrantStatus::Active } else { EntrantStatus::Waiting };
                Entrant { id, number, lot: lots.next_u32() % 1_000_000, status, bot, details }
            })
            .collect();
        if entrants.is_empty() { Ok(()) } else { self.emit(TournamentEvent::EntrantsAdded { entrants }) }
    }

    /// Records that a sign-up link was made or withdrawn.
    pub fn set_sign_up(&mut self, open: bool) -> Result<(), Refusal> {
        if open && (self.closed || !self.rounds.is_empty()) {
            return Err(Refusal::EntryClosed("sign-up ends when round 1 is seated; staff enter latecomers".into()));
        }
        if open || self.sign_up_open { self.emit(TournamentEvent::SignUpChanged { open }) } else { Ok(()) }
    }

    pub fn edit_entrant(&mut self, entrant_id: Uuid, details: EntrantDetails) -> Result<(), Refusal> {
        if self.entrant(entrant_id)?.details == details {
            return Ok(());
        }
        self.emit(TournamentEvent::EntrantEdited { entrant_id, details })
    }

    /// Records that an entrant has a new name. The name itself stays out of the log.
    pub fn note_rename(&mut self, entrant_id: Uuid) -> Result<(), Refusal> {
        self.emit(TournamentEvent::EntrantRenamed { entrant_id })
    }

    /// Records that an entrant now counts as another of the organizer's players.
    pub fn note_relink(&mut self, entrant_id: Uuid) -> Result<(), Refusal> {
        self.emit(TournamentEvent::EntrantRelinked { entrant_id })
    }

    /// Records that an entrant has a new seat token.
    pub fn note_token(&mut self, entrant_id: Uuid) -> Result<(), Refusal> {
        if self.entrant(entrant_id)?.bot.is_some() {
            return Err(Refusal::EntrantState("a bot has no seat token".into()));
        }
        self.emit(TournamentEvent::SeatTokenIssued { entrant_id })
    }

    /// Takes out someone who is in no round, such as a second entry of one person.
    pub fn remove_entrant(&mut self, entrant_id: Uuid) -> Result<(), Refusal> {
        self.emit(TournamentEvent::EntrantRemoved { entrant_id })?;
        self.fill_from_waiting_list()
    }

    /// Makes these entrants seeds 1, 2 and so on.
    pub fn set_seeding(&mut self, order: Vec<Uuid>) -> Result<(), Refusal> {
        self.ensure_open()?;
        self.emit(TournamentEvent::SeedingSet { order })
    }

    /// Leaves an entrant out of later rounds. Their results stand.
    pub fn drop_entrant(&mut self, id: Uuid, reason: Option<Reason>) -> Result<(), Refusal> {
        self.ensure_open()?;
        if self.entrant(id)?.status == EntrantStatus::Disqualified {
            return Err(Refusal::EntrantState("the entrant is disqualified".into()));
        }
        self.set_status(id, EntrantStatus::Dropped, reason)
    }

    /// Leaves an entrant out of later rounds and ranks them last. Their opponents' results stand.
    pub fn disqualify(&mut self, id: Uuid, reason: Reason) -> Result<(), Refusal> {
        self.set_status(id, EntrantStatus::Disqualified, Some(reason))
    }

    /// Makes an entrant active, whatever the cap: a return, a lifted disqualification or an admission.
    /// Missed rounds score nothing, and a cut that was made without them stands.
    pub fn admit(&mut self, id: Uuid, reason: Option<Reason>) -> Result<(), Refusal> {
        match self.entrant(id)?.status {
            EntrantStatus::Active => return Ok(()),
            EntrantStatus::Waiting => self.ensure_entry_open()?,
            EntrantStatus::Dropped => self.ensure_open()?,
            EntrantStatus::Disqualified => {}
        }
        if self.count(EntrantStatus::Active) >= MAX_ENTRANTS {
            return Err(full());
        }
        self.set_status(id, EntrantStatus::Active, reason)
    }

    fn set_status(&mut self, entrant_id: Uuid, status: EntrantStatus, reason: Option<Reason>) -> Result<(), Refusal> {
        if self.entrant(entrant_id)?.status == status {
            return Ok(());
        }
        self.emit(TournamentEvent::EntrantStatusChanged { entrant_id, status, reason })?;
        self.fill_from_waiting_list()
    }

    /// Gives free places to those who have waited longest. Once play has begun they may have gone home, so staff decide.
    pub(super) fn fill_from_waiting_list(&mut self) -> Result<(), Refusal> {
        if self.closed || !self.rounds.is_empty() {
            return Ok(());
        }
        let free = self.cap().saturating_sub(self.count(EntrantStatus::Active));
        let waiting = self.entrants().into_iter().filter(|entrant| entrant.status == EntrantStatus::Waiting);
        for entrant_id in waiting.take(free).map(|entrant| entrant.id).collect::<Vec<_>>() {
            self.emit(TournamentEvent::EntrantStatusChanged {
                entrant_id,
                status: EntrantStatus::Active,
                reason: None,
            })?;
        }
        Ok(())
    }

    fn cap(&self) -> usize {
        self.settings.entry.cap.map_or(MAX_ENTRANTS, usize::from)
    }

    /// Whether a newcomer could still get a seat.
    pub fn takes_newcomers(&self) -> bool {
        let in_opening_league = self.current_stage() == 1 && self.settings.stages[0].kind.is_league();
        let seats_to_come = || self.next_stage() == Some(1) || self.ensure_all_reported().is_err();
        self.rounds.is_empty() || (in_opening_league && seats_to_come())
    }

    fn ensure_entry_open(&self) -> Result<(), Refusal> {
        self.ensure_open()?;
        if self.takes_newcomers() {
            return Ok(());
        }
        let cause =
            "late entry is possible only while a first mixer or swiss stage runs; otherwise undo the round first";
        Err(Refusal::EntryClosed(cause.into()))
    }

    /// Whether an entrant is there to be seated.
    pub(super) fn is_present(&self, entrant: &Entrant) -> bool {
        entrant.status == EntrantStatus::Active && (entrant.details.checked_in || !self.settings.entry.check_in)
    }
}

fn full() -> Refusal {
    Refusal::Full(english!("refusal.tournament.entrants", most = MAX_ENTRANTS))
}
