//! When the next card comes, and which it is.

use rand::seq::IndexedRandom;
use serde::Serialize;
use uuid::Uuid;

use super::Live;
use crate::bell::{Cards, Event, Flips, GameStatus, Refusal};

/// What became of a request to flip. `accepted`: the card comes as soon as the contest and the pause before it
/// are over. `already_flipped`: that card has been turned.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellFlipReceipt))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FlipReceipt {
    Accepted,
    AlreadyFlipped,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct NextFlip {
    not_before: f64,
    countdown_ends: f64,
    asked: bool,
    last_flip_at: Option<f64>,
    bot_delay: f64,
}

impl NextFlip {
    pub fn after(flipped_at: f64, bot_delay: f64) -> Self {
        Self { not_before: flipped_at, last_flip_at: Some(flipped_at), bot_delay, ..Self::default() }
    }
}

impl Live {
    /// A player asks to flip. Naming the card's contest makes a second press harmless.
    pub fn flip(&mut self, player: Uuid, contest: u32, now: f64) -> Result<FlipReceipt, Refusal> {
        self.hear(player, now)?;
        let options = self.game.options();
        match (options.cards, options.flips, self.game.status()) {
            (Cards::Physical, ..) => return Err(Refusal::NeedsDealtCards),
            (_, Flips::Paced, _) => return Err(Refusal::Paced),
            (.., GameStatus::Lobby) => return Err(Refusal::NotStarted),
            _ => {}
        }
        if (1..=self.game.open_contest().unwrap_or(self.game.contests_closed())).contains(&contest) {
            return Ok(FlipReceipt::AlreadyFlipped);
        }
        if contest != self.game.next_contest().ok_or(Refusal::Over)? {
            return Err(Refusal::NoSuchContest(contest));
        }
        let turn = self.game.turn();
        if self.game.seat_of(player)? != turn {
            return Err(Refusal::NotYourTurn(turn));
        }
        self.next_flip.asked = true;
        Ok(FlipReceipt::Accepted)
    }

    pub(super) fn hold_flip_until(&mut self, time: f64) {
        self.next_flip.not_before = self.next_flip.not_before.max(time);
    }

    pub(super) fn count_down(&mut self, now: f64) {
        self.next_flip.countdown_ends = now + f64::from(self.game.options().countdown_ms);
        self.hold_flip_until(self.next_flip.countdown_ends);
    }

    pub(super) fn countdown_left(&self, now: f64) -> Option<f64> {
        self.next_flip_at(now).map(|_| self.next_flip.countdown_ends - now).filter(|&left| left > 0.0)
    }

    /// None while a contest is open, and while nobody is there to see a card.
    pub(super) fn next_flip_at(&self, now: f64) -> Option<f64> {
        self.game.next_contest().filter(|_| self.game.open_contest().is_none() && self.is_attended(now))?;
        let (options, next) = (self.game.options(), self.next_flip);
        let limit = f64::from(options.turn_limit_ms);
        let is_gone = self.game.is_out(self.game.turn()) || self.game.is_away(self.game.turn()) == Some(true);
        Some(match options.flips {
            Flips::Paced => {
                next.last_flip_at.map_or(0.0, |last| last + f64::from(options.pace_ms)).max(next.not_before)
            }
            Flips::Turns if next.asked || is_gone => next.not_before,
            Flips::Turns => match self.attendees[self.game.turn().index()].player.bot {
                Some(_) => next.not_before + next.bot_delay.min(limit),
                None => next.not_before + limit,
            },
        })
    }

    /// Drawing each card from those not yet seen deals exactly as one shuffle would, and leaves no pile to leak.
    pub(super) fn draw(&mut self) -> Option<Event> {
        self.game.referee().unseen().choose(&mut self.rng).map(|&card| Event::Flipped { card })
    }
}
