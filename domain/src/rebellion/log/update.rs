//! Events as one viewer may see them, cut from that viewer's view.

use chrono::{DateTime, Utc};
use serde::Serialize;

use super::{Awaited, Match, MatchEvent, MatchView, PendingReport, PlayerView, Refusal, SeatView, Viewer};
use crate::{
    deck::{Class, Seat},
    rebellion::{MatchStatus, Placing, SetReport},
};

/// One event of a match's stream, with how the match stood just after it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct MatchUpdate {
    pub version: u32,
    pub at: DateTime<Utc>,
    pub event: MatchEvent,
    /// By seat, the cards of the round that this event revealed.
    pub revealed: Option<Vec<Option<Class>>>,
    pub status: MatchStatus,
    pub seats: Vec<SeatView>,
    /// All settled sets. Left out after a move that did not change them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sets: Option<Vec<SetReport>>,
    pub current: Option<SetReport>,
    pub placings: Vec<Placing>,
    pub pending_report: Option<PendingReport>,
    pub waiting_for: Vec<Awaited>,
    pub you: Option<PlayerView>,
}

impl Match {
    /// Tells `viewer` of the event that was applied last.
    pub fn update(&self, event: &MatchEvent, at: DateTime<Utc>, viewer: Viewer) -> MatchUpdate {
        let view = self.view(viewer);
        let within_set = match *event {
            MatchEvent::Sealed { set, .. } | MatchEvent::Stolen { set, .. } | MatchEvent::Discarded { set, .. } => {
                view.sets.len() < usize::from(set)
            }
            _ => false,
        };
        let revealed = match *event {
            MatchEvent::Sealed { set, round, .. } => view.round(set, round).map(<[_]>::to_vec),
            _ => None,
        };
        MatchUpdate {
            version: view.version,
            at,
            event: view.censor(event),
            revealed,
            status: view.status,
            seats: view.seats,
            sets: (!within_set).then_some(view.sets),
            current: view.current,
            placings: view.placings,
            pending_report: view.pending_report,
            waiting_for: view.waiting_for,
            you: view.you,
        }
    }

    /// Adds the next event to a match that may not have been opened yet, for whoever follows a log as it grows.
    pub fn follow<'a>(game: &'a mut Option<Self>, event: &MatchEvent, at: DateTime<Utc>) -> Result<&'a Self, Refusal> {
        match game {
            Some(game) => game.apply(event, at).map(|()| &*game),
            None => Ok(game.insert(Self::open(event, at)?)),
        }
    }
}

impl MatchView {
    /// The event with its card only if this view shows that card too.
    pub fn censor(&self, event: &MatchEvent) -> MatchEvent {
        let mut event = event.clone();
        if self.status != MatchStatus::InProgress {
            return event;
        }
        match &mut event {
            MatchEvent::Sealed { set, round, seat, card, .. } => *card = self.sealed_card(*set, *round, *seat),
            MatchEvent::Stolen { set, seat, card } => {
                *card = self.set(*set).and_then(|set| set.steals.iter().find(|steal| steal.seat == *seat)?.card);
            }
            MatchEvent::Discarded { set, seat, card, .. } => {
                *card = self.set(*set).and_then(|set| set.discards.iter().find(|discard| discard.seat == *seat)?.card);
            }
            _ => {}
        }
        event
    }

    fn sealed_card(&self, set: u8, round: u8, seat: Seat) -> Option<Class> {
        if let Some(cards) = self.round(set, round) {
            return *cards.get(seat.index())?;
        }
        let you = self.you.as_ref()?;
        if you.seat == seat { you.sealed } else { you.insight.filter(|glimpse| glimpse.seat == seat)?.card }
    }

    fn set(&self, number: u8) -> Option<&SetReport> {
        self.sets.iter().chain(&self.current).find(|set| set.number == number)
    }

    fn round(&self, set: u8, round: u8) -> Option<&[Option<Class>]> {
        Some(self.set(set)?.rounds.get(usize::from(round).checked_sub(1)?)?)
    }
}
