//! Whose turn it is online, what they may do, and the moves that Herald makes itself.

use chrono::{DateTime, SubsecRound, TimeDelta, Utc};
use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{Decision, Glimpse, Match, MatchEvent, Refusal, StandIn, Viewer, online::Online};
use crate::{
    deck::{Class, Seat},
    rebellion::{Bot, Mode, Phase},
};

/// A card to seal, or a card to discard. It says what it is for, so a late retry cannot land in a later round.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = MatchMove))]
#[serde(deny_unknown_fields)]
pub struct Move {
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 5))]
    pub set: u8,
    /// The round that `card` is for.
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 7))]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub round: Option<u8>,
    /// The card to seal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub card: Option<Class>,
    /// The card to discard, in place of `round` and `card`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub discard: Option<Class>,
}

/// A move that Herald made for a player.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct StandInMove {
    pub set: u8,
    /// Null for a discard.
    pub round: Option<u8>,
    pub seat: Seat,
    pub reason: StandIn,
}

impl Match {
    /// The online state, as long as moves are taken.
    pub(super) fn live(&self) -> Option<&Online> {
        self.online.as_ref().filter(|_| self.mode == Mode::Online && !self.void && !self.table.is_over())
    }

    pub(super) fn sealed(&self, seat: Seat) -> Option<Class> {
        self.live()?.sealed[seat.index()]
    }

    /// Whether the seat can move now.
    pub(super) fn awaits(&self, seat: Seat) -> bool {
        let Some(online) = self.live().filter(|_| self.table.check_still_in(seat).is_ok()) else { return false };
        let chair = &self.table[seat];
        let waits_to_spy = online.spies[seat.index()] && online.sealed[chair.left.index()].is_none();
        match self.table.phase {
            Phase::Rounds => online.sealed[seat.index()].is_none() && !waits_to_spy,
            Phase::Discards => chair.discard_due,
            Phase::Steals | Phase::Settled => false,
        }
    }

    pub(super) fn deadline_of(&self, seat: Seat) -> Option<DateTime<Utc>> {
        let limit = TimeDelta::seconds(self.options.move_seconds?.into());
        let untimed = self.options.untimed_first_round
            && (self.table.set, self.table.rounds) == (1, 0)
            && !self.yet_to_come().is_empty();
        let started = self.live().filter(|_| self.awaits(seat) && !untimed)?.clocks[seat.index()];
        started.trunc_subsecs(3).checked_add_signed(limit)
    }

    /// When the next player's time runs out. It never moves to an earlier time.
    pub fn deadline(&self) -> Option<DateTime<Utc>> {
        self.table.seats().filter_map(|seat| self.deadline_of(seat)).min()
    }

    pub(super) fn glimpse(&self, seat: Seat) -> Option<Glimpse> {
        let (online, left) = (self.live()?, self.table[seat].left);
        if online.spies[seat.index()] {
            return Some(Glimpse { seat: left, after_round: self.table.rounds, card: self.sealed(left), hand: None });
        }
        online.seen[seat.index()].map(|(after_round, hand)| Glimpse {
            seat: left,
            after_round,
            card: None,
            hand: Some(hand),
        })
    }

    pub(super) fn legal_moves(&self, seat: Seat) -> Vec<Move> {
        let (set, round) = (self.table.set, self.next_round());
        let as_move =
            |card| Move { set, round, card: round.and(Some(card)), discard: Some(card).filter(|_| round.is_none()) };
        self.table[seat].hand.named().classes().filter(|_| self.awaits(seat)).map(as_move).collect()
    }

    pub(super) fn next_round(&self) -> Option<u8> {
        (self.table.phase == Phase::Rounds).then_some(self.table.rounds + 1)
    }

    pub(super) fn decide_move(&self, seat: Seat, choice: Move) -> Result<Decision, Refusal> {
        if self.mode != Mode::Online {
            return Err(Refusal::WrongMode(self.mode));
        }
        let card = match choice {
            Move { round: Some(_), card: Some(card), discard: None, .. } => card,
            Move { round: None, card: None, discard: Some(card), .. } => card,
            _ => return Err(Refusal::MalformedMove),
        };
        match self.move_made(seat, choice.set, choice.round) {
            Some(made) if made == card => Ok(Decision::Unchanged),
            Some(_) => Err(Refusal::AlreadyMoved),
            None => Ok(Decision::Add(move_event(seat, choice.set, choice.round, card, None))),
        }
    }

    /// The card that a seat has sealed for a round, or discarded in a set.
    fn move_made(&self, seat: Seat, set: u8, round: Option<u8>) -> Option<Class> {
        if round.is_some() && (set, round) == (self.table.set, self.next_round()) {
            return *self.live()?.sealed.get(seat.index())?;
        }
        let page = self.sheet.record.sets.get(usize::from(set).checked_sub(1)?)?;
        match round {
            Some(round) => *page.rounds.get(usize::from(round).checked_sub(1)?)?.get(seat.index())?,
            None => page.discards.iter().find(|discard| discard.seat == seat)?.card,
        }
    }

    /// When [`advance`](Self::advance) next has a move to make, unless someone moves before: `now`, or a deadline.
    pub fn next_due(&self, now: DateTime<Utc>) -> Option<DateTime<Utc>> {
        let is_heralds = |seat: Seat| self.players[seat.index()].bot.is_some() || self.table[seat].resigns_in.is_some();
        let at_once =
            self.table.circle().any(|seat| self.table[seat].steal_due || (is_heralds(seat) && self.awaits(seat)));
        self.live().and(if at_once { Some(now) } else { self.deadline() })
    }

    /// Whether [`advance`](Self::advance) may have a `strong` bot's thinking to do.
    pub fn may_think(&self) -> bool {
        self.live().is_some() && self.players.iter().any(|player| player.bot == Some(Bot::Strong))
    }

    /// Makes every move that falls to Herald: steals, and the moves of bots, of those who have resigned and of
    /// those whose time has run out. The events that come back have been applied.
    pub fn advance(&mut self, now: DateTime<Utc>, rng: &mut dyn Rng) -> Result<Vec<MatchEvent>, Refusal> {
        let mut events = Vec::new();
        while let Some(event) = self.table.circle().find_map(|seat| self.move_for(seat, now, rng)) {
            self.apply(&event, now)?;
            events.push(event);
        }
        Ok(events)
    }

    /// The move that falls to Herald for one seat, if any.
    pub fn move_for(&self, seat: Seat, now: DateTime<Utc>, rng: &mut dyn Rng) -> Option<MatchEvent> {
        self.players.get(seat.index())?;
        let (chair, set) = (&self.table[seat], self.table.set);
        if chair.steal_due && self.live().is_some() {
            return Some(MatchEvent::Stolen { set, seat, card: self.table[chair.left].hand.named().pick(rng) });
        }
        if !self.awaits(seat) {
            return None;
        }
        let has_left = self.options.resign_after_timeouts.is_some_and(|most| {
            chair.resigns_in.is_none() && self.live().is_some_and(|online| online.timeouts[seat.index()] >= most)
        });
        if has_left && self.deadline_of(seat)? <= now {
            return Some(MatchEvent::Resigned { set, seat });
        }
        let (card, stand_in) = match self.players[seat.index()].bot {
            _ if chair.resigns_in.is_some() => (chair.hand.named().pick(rng), Some(StandIn::Resigned)),
            Some(bot) => (bot.choose(chair.hand.named(), || self.view(Viewer::Player(seat)), rng), None),
            None if self.deadline_of(seat)? <= now => (chair.hand.named().pick(rng), Some(StandIn::Timeout)),
            None => return None,
        };
        Some(move_event(seat, set, self.next_round(), card?, stand_in))
    }
}

fn move_event(seat: Seat, set: u8, round: Option<u8>, card: Class, stand_in: Option<StandIn>) -> MatchEvent {
    match round {
        Some(round) => MatchEvent::Sealed { set, round, seat, card: Some(card), stand_in },
        None => MatchEvent::Discarded { set, seat, card: Some(card), stand_in },
    }
}
