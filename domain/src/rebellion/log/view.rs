//! What a viewer may know. [`Match::view`] alone decides it: histories and streams are cut from its answer.

use chrono::{DateTime, Utc};
use serde::Serialize;
use uuid::Uuid;

use super::{Match, Move, StandInMove};
use crate::{
    deck::{Class, Seat},
    rebellion::{Bot, FinalResult, Hand, MatchOptions, MatchStatus, Mode, Phase, Placing, SetReport},
};

/// Who is looking.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Viewer {
    Player(Seat),
    Spectator,
    /// Staff see no more than a spectator, so that they can play too.
    Organizer,
}

/// Whom a view was made for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ViewerKind {
    Player,
    Spectator,
    Organizer,
}

/// A match as one viewer may see it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct MatchView {
    /// How many events the match has had.
    pub version: u32,
    pub viewer: ViewerKind,
    pub status: MatchStatus,
    pub mode: Mode,
    pub options: MatchOptions,
    /// The set after which the match ends: `options.sets`, unless time was called.
    pub last_set: u8,
    pub seats: Vec<SeatView>,
    /// The settled sets.
    pub sets: Vec<SetReport>,
    /// The set that is being played or comes next, with what is due in it.
    pub current: Option<SetReport>,
    /// The final result, where one was entered in place of sets.
    pub result: Option<FinalResult>,
    /// By place, then seat. Empty until the match is finished.
    pub placings: Vec<Placing>,
    pub pending_report: Option<PendingReport>,
    /// The players who can act now.
    pub waiting_for: Vec<Awaited>,
    /// The moves that Herald made for players.
    pub stand_in_moves: Vec<StandInMove>,
    /// The viewer's own seat.
    pub you: Option<PlayerView>,
}

/// What everyone knows of a seat.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct SeatView {
    pub seat: Seat,
    pub entrant_id: Uuid,
    /// Left out of streams and of the answer to a move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub bot: Option<Bot>,
    /// The size of the hand, with a card that is sealed but not yet revealed.
    pub cards: u8,
    /// Whether the seat has sealed a card in this round.
    pub sealed: bool,
    pub out: bool,
    /// Whether the player has resigned, and so is out or will be after this set.
    pub resigned: bool,
    /// Whether the player did not turn up.
    pub forfeited: bool,
}

/// A player's report of a finished table, which counts once an opponent or staff confirm it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct PendingReport {
    /// The player who reported.
    pub seat: Seat,
    pub placings: Vec<Placing>,
}

/// A player whom the match waits for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = AwaitedSeat))]
#[non_exhaustive]
pub struct Awaited {
    pub seat: Seat,
    pub action: Action,
    /// When Herald will move for them.
    pub deadline: Option<DateTime<Utc>>,
}

/// What a player is asked to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = AwaitedAction))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    Seal,
    Discard,
    /// Any one of the seats that are asked for this will do.
    Confirm,
}

/// What only one player knows.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = OwnSeat))]
#[non_exhaustive]
pub struct PlayerView {
    pub seat: Seat,
    /// With a card that is sealed but not yet revealed. Null at a physical table where it is not certain.
    pub hand: Option<Hand>,
    pub sealed: Option<Class>,
    pub insight: Option<Glimpse>,
    /// Each can be sent as it is. Empty unless the match waits for this seat.
    pub legal_moves: Vec<Move>,
}

/// What the Scholar's insight shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Glimpse {
    /// The left neighbour.
    pub seat: Seat,
    /// The round of the third Scholar.
    pub after_round: u8,
    /// With `next_card`, the neighbour's card in this round. Null until they seal it.
    pub card: Option<Class>,
    /// With `hand`, the neighbour's hand just after that round.
    pub hand: Option<Hand>,
}

impl Match {
    /// The player's report that waits to be confirmed.
    pub fn pending_report(&self) -> Option<PendingReport> {
        self.reporter().filter(|_| !self.void).map(|seat| PendingReport { seat, placings: self.table.placings() })
    }

    /// Everything that `viewer` may know, and nothing else.
    pub fn view(&self, viewer: Viewer) -> MatchView {
        let (kind, own) = match viewer {
            Viewer::Player(seat) if seat.0 < self.table.players => (ViewerKind::Player, Some(seat)),
            Viewer::Organizer => (ViewerKind::Organizer, None),
            Viewer::Player(_) | Viewer::Spectator => (ViewerKind::Spectator, None),
        };
        // The sheet was refereed when it was written, so reporting on it cannot fail.
        let replay = self.deal(&self.sheet).and_then(|dealt| self.sheet.record.report(dealt)).ok();
        let (mut sets, mut current) = replay.map(|replay| (replay.sets, replay.current)).unwrap_or_default();
        if self.has_secrets() {
            sets.iter_mut().chain(&mut current).for_each(|set| keep_secrets(set, own));
        }
        let pending_report = self.pending_report();
        let reporter = pending_report.as_ref().map(|report| report.seat);
        MatchView {
            version: self.version,
            viewer: kind,
            status: self.status(),
            mode: self.mode,
            options: self.options,
            last_set: self.table.last_set,
            seats: self.table.seats().map(|seat| self.seat_view(seat)).collect(),
            sets,
            current,
            result: self.sheet.record.result.clone(),
            placings: self.placings(),
            pending_report,
            waiting_for: self.table.seats().filter_map(|seat| self.awaited(seat, reporter)).collect(),
            stand_in_moves: self.online.as_ref().map(|online| online.stand_in_moves.clone()).unwrap_or_default(),
            you: own.map(|seat| PlayerView {
                seat,
                hand: self.table[seat].held().exact(),
                sealed: self.sealed(seat),
                insight: self.glimpse(seat),
                legal_moves: self.legal_moves(seat),
            }),
        }
    }

    fn seat_view(&self, seat: Seat) -> SeatView {
        let (player, chair) = (self.players[seat.index()], &self.table[seat]);
        let is_leaving = chair.has_resigned() || (chair.out_after.is_none() && chair.resigns_in.is_some());
        SeatView {
            seat,
            entrant_id: player.entrant_id,
            name: None,
            bot: player.bot,
            cards: if chair.forfeited && self.table.is_over() { 0 } else { chair.held().size() },
            sealed: self.sealed(seat).is_some(),
            out: chair.out_after.is_some() && chair.place.is_none(),
            resigned: is_leaving && chair.place.is_none(),
            forfeited: chair.forfeited,
        }
    }

    fn awaited(&self, seat: Seat, reporter: Option<Seat>) -> Option<Awaited> {
        let action = match reporter {
            Some(reporter) => (seat != reporter).then_some(Action::Confirm)?,
            None if !self.awaits(seat) => return None,
            None if self.table.phase == Phase::Rounds => Action::Seal,
            None => Action::Discard,
        };
        Some(Awaited { seat, action, deadline: self.deadline_of(seat) })
    }
}

/// A hand and a discard are known to their owner, and a stolen card to thief and victim.
fn keep_secrets(set: &mut SetReport, own: Option<Seat>) {
    for seat in set.seats.iter_mut().filter(|seat| Some(seat.seat) != own) {
        (seat.hand, seat.hand_at_most) = (None, None);
    }
    for steal in set.steals.iter_mut().filter(|steal| Some(steal.seat) != own && Some(steal.from) != own) {
        steal.card = None;
    }
    for discard in set.discards.iter_mut().filter(|discard| Some(discard.seat) != own) {
        discard.card = None;
    }
}
