//! What a tournament tells people: when and where it is, and what its staff announce.

use chrono::{DateTime, Datelike, SubsecRound, Utc};
use serde::{Deserialize, Serialize};

use super::{Refusal, Tournament, TournamentEvent};
use crate::{
    text::{Reason, Text},
    texts::english,
};

const MAX_ANNOUNCEMENTS: u16 = 1000;

/// Where an event is held: one line of up to 200 characters.
pub type Venue = Text<200, false>;
/// What an event says of itself, in up to 2,000 characters.
pub type Description = Text<2000, true>;

/// What staff tell everyone. It stands until the next, or until it is withdrawn.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Announcement {
    pub text: Reason,
    pub at: DateTime<Utc>,
}

/// Refuses a time that a calendar or a database could not hold.
pub(super) fn check_time(pointer: &str, time: Option<DateTime<Utc>>) -> Result<(), Refusal> {
    if time.is_none_or(|time| (1970..9999).contains(&time.year())) {
        return Ok(());
    }
    Err(Refusal::invalid(pointer, english!("refusal.tournament.year")))
}

impl Tournament {
    pub fn announcement(&self) -> Option<&Announcement> {
        self.announcement.as_ref()
    }

    /// Tells everyone something in place of what was announced before, or with `None` only withdraws that.
    pub fn announce(&mut self, text: Option<Reason>, now: DateTime<Utc>) -> Result<(), Refusal> {
        if text.is_none() && self.announcement.is_none() {
            return Ok(());
        }
        let announcement = text.map(|text| Announcement { text, at: now.trunc_subsecs(3) });
        self.emit(TournamentEvent::Announced { announcement })
    }

    pub(super) fn set_announcement(&mut self, announcement: Option<Announcement>) -> Result<(), Refusal> {
        check_time("/announcement/at", announcement.as_ref().map(|announcement| announcement.at))?;
        if announcement.is_some() && self.announcements >= MAX_ANNOUNCEMENTS {
            return Err(Refusal::Full(english!("refusal.tournament.announcements", most = MAX_ANNOUNCEMENTS)));
        }
        self.announcements += u16::from(announcement.is_some());
        self.announcement = announcement;
        Ok(())
    }
}
