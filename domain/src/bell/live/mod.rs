//! A game in real time, as a state machine that is handed the time.

mod bots;
mod flips;
mod players;
mod rings;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

pub use flips::FlipReceipt;
use flips::NextFlip;
use players::Attendee;
pub use players::ClockReading;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha20Rng;
use rings::Timed;
pub use rings::{Ring, RingReceipt};
use uuid::Uuid;

use super::{Cards, Contest, Event, Game, GameView, Refusal, TimedRing, game::Player, referee::is_due};

/// A [`Game`] with what only its clock knows: who is present, their round trips, and the open contest's rings.
///
/// Its driver hands it players' messages, each with its time of arrival in milliseconds on one monotonic clock.
/// Then it stores whatever [`decide`](Self::decide) returns, [`apply`](Self::apply)s it, and sleeps until
/// [`wakes_at`](Self::wakes_at). A card's contest opens when it is applied, so storing it costs no player any time.
#[derive(Debug, Clone)]
pub struct Live {
    game: Game,
    attendees: Vec<Attendee>,
    open: Option<Timed>,
    previous: Option<Timed>,
    late: Vec<(u32, TimedRing)>,
    next_flip: NextFlip,
    rng: ChaCha20Rng,
}

impl Live {
    /// Takes a game up from its log. The seed draws the cards, so it must be secret.
    pub fn resume(game: Game, seed: [u8; 32], now: f64) -> Self {
        let mut attendees: Vec<_> = game.seats().map(|(_, player)| Attendee::new(player, now)).collect();
        game.rings().for_each(|ring| attendees[ring.seat.index()].ringer.settle(ring));
        let rng = ChaCha20Rng::from_seed(seed);
        let next_flip = NextFlip::default();
        let mut live = Self { game, attendees, open: None, previous: None, late: Vec::new(), next_flip, rng };
        live.listen_at_physical_table(now);
        live
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The next event that is due by `now`. Nothing comes of it unless it is applied.
    pub fn decide(&mut self, now: f64) -> Option<Event> {
        if self.is_orphaned() {
            return Some(Event::Voided);
        }
        if let Some((_, absence)) = self.next_absence(now).filter(|&(at, _)| at <= now) {
            return Some(absence);
        }
        self.ring_bots(now);
        if self.closes_at().is_some_and(|closes_at| closes_at <= now) {
            return Some(Event::Judged { ranking: self.open.as_ref()?.contest.ranking(self.rng.random()) });
        }
        self.late_ring().or_else(|| self.next_flip_at(now).filter(|&at| at <= now).and_then(|_| self.draw()))
    }

    /// Takes in the next stored event, whether [`decide`](Self::decide) or a [`Command`](super::Command) made it.
    pub fn apply(&mut self, event: &Event, now: f64) -> Result<(), Refusal> {
        let options = self.game.options();
        self.game.apply(event)?;
        match event {
            &Event::Joined { player, bot } => self.attendees.push(Attendee::new(Player { id: player, bot }, now)),
            Event::Left { player } => self.attendees.retain(|attendee| attendee.player.id != *player),
            Event::Started => self.count_down(now),
            Event::Flipped { .. } => self.open_card(now),
            Event::Judged { ranking } => {
                ranking.rings.iter().for_each(|ring| self.attendees[ring.seat.index()].ringer.settle(ring));
                self.previous = self.open.take().map(|timed| Timed { judged_at: Some(now), ..timed });
                self.hold_flip_until(now + ranking.first.map_or(0.0, |_| options.verdict_pause_ms.into()));
            }
            Event::RangLate { contest, ring } => {
                self.late.retain(|(number, late)| (number, late.seat) != (contest, ring.seat));
            }
            Event::Ended { .. } => (self.open, self.late) = (None, Vec::new()),
            Event::Table(_) => {
                let known = |player: Player| self.attendees.iter().find(|it| it.player.id == player.id).cloned();
                let seated =
                    self.game.seats().map(|(_, player)| known(player).unwrap_or_else(|| Attendee::new(player, now)));
                self.attendees = seated.collect();
                self.open.take_if(|_| self.game.open_contest().is_none());
            }
            Event::Created { .. }
            | Event::OptionsChanged { .. }
            | Event::Voided
            | Event::Called { .. }
            | Event::Overruled { .. } => {}
        }
        self.listen_at_physical_table(now);
        Ok(())
    }

    /// When [`decide`](Self::decide) may next have something, if no message comes first.
    pub fn wakes_at(&self, now: f64) -> Option<f64> {
        let at_once = (self.is_orphaned() || self.late_ring().is_some()).then_some(now);
        let bot_press = self.open.as_ref().and_then(|open| open.bot_presses.last()).map(|&(at, _)| at);
        let absence = self.next_absence(now).map(|(at, _)| at);
        [at_once, absence, bot_press, self.closes_at(), self.next_flip_at(now)]
            .into_iter()
            .flatten()
            .min_by(f64::total_cmp)
    }

    /// The game with presence, round trips and the time of the next flip. Rings in the open contest stay secret.
    pub fn view(&self, names: &HashMap<Uuid, String>, now: f64) -> GameView {
        let mut view = self.game.view(names);
        view.next_flip_in_ms = self.next_flip_at(now).map(|at| (at - now).max(0.0).round());
        view.countdown_left_ms = self.countdown_left(now).map(f64::ceil);
        for (seat, attendee) in view.seats.iter_mut().zip(&self.attendees) {
            seat.present = Some(seat.bot.is_some() || attendee.is_present(now));
            seat.rtt_ms = attendee.ringer.rtt_ms();
        }
        view
    }

    /// The log has an open contest that another clock was timing.
    fn is_orphaned(&self) -> bool {
        self.game.open_contest().is_some() && self.open.is_none()
    }

    fn open_card(&mut self, now: f64) {
        self.next_flip = NextFlip::after(now, bots::flip_delay_ms(&mut self.rng));
        let Some(number) = self.game.open_contest() else { return };
        let (options, due) = (self.game.options(), is_due(self.game.referee().table()));
        let presses = self.game.seats().filter_map(|(seat, player)| {
            player.bot?.reaction_ms(due, &mut self.rng).map(|reaction| (now + reaction, seat))
        });
        let mut bot_presses: Vec<_> = presses.collect();
        bot_presses.sort_by(|a, b| b.0.total_cmp(&a.0));
        let contest = Contest::on_card(options.terms(), now, options.ring_window_ms.into());
        self.open = Some(Timed { number, contest, bot_presses, judged_at: None });
    }

    fn listen_at_physical_table(&mut self, now: f64) {
        let options = self.game.options();
        if options.cards == Cards::Physical && self.open.is_none() {
            let contest = Contest::without_card(options.terms(), now);
            let timed = |number| Timed { number, contest, bot_presses: Vec::new(), judged_at: None };
            self.open = self.game.open_contest().map(timed);
        }
    }
}
