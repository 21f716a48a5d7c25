//! Live games on a clock that the test turns by hand.

mod absence;
mod faults;
mod play;

use serde_json::{Value, json};

use super::*;
use crate::bell::{BotLevel, Command, Millis, Options, Verdict};

struct Table {
    live: Live,
    log: Vec<Event>,
    now: f64,
}

fn id(seat: u8) -> Uuid {
    Uuid::from_u128(seat.into())
}

fn ms(ms: f64) -> Millis {
    ms.try_into().unwrap()
}

impl Table {
    /// A started game. Each person's round trip is 20 ms, and their clock is `seat` hours ahead.
    fn seated(options: Value, seats: &[Option<BotLevel>], seed: u8) -> Self {
        let options = serde_json::from_value::<Options>(options).unwrap().checked().unwrap();
        let log = vec![Event::Created { options }];
        let mut table = Self { live: Live::resume(Game::replay(&log).unwrap(), [seed; 32], 0.0), log, now: 20.0 };
        for (seat, &bot) in (0..).zip(seats) {
            table.command(Command::Join { player: id(seat), bot }).unwrap();
            if bot.is_none() {
                let ping = table.live.ping(id(seat), 0.0).unwrap().ping;
                table.live.pong(id(seat), ping, ms(10.0 + f64::from(seat) * 3.6e6), 20.0).unwrap();
            }
        }
        table.command(Command::Start).unwrap();
        table
    }

    fn of_three(options: Value) -> Self {
        Self::seated(options, &[None; 3], 1)
    }

    fn store(&mut self, event: Event) {
        self.live.apply(&event, self.now).unwrap();
        self.log.push(serde_json::from_value(json!(event)).unwrap());
    }

    fn command(&mut self, command: Command) -> Result<(), Refusal> {
        self.live.game().decide(command)?.into_iter().for_each(|event| self.store(event));
        Ok(())
    }

    /// Sleeps until the next event, as the driver would, and stores it.
    fn next(&mut self) -> Event {
        loop {
            self.live.hear(id(0), self.now).unwrap();
            if let Some(event) = self.live.decide(self.now) {
                self.store(event.clone());
                return event;
            }
            self.now = self.live.wakes_at(self.now).unwrap().min(self.now + 1000.0);
        }
    }

    /// Waits for a card, and gives its contest and the time of its flip.
    fn card(&mut self) -> (u32, f64) {
        while !matches!(self.next(), Event::Flipped { .. }) {}
        (self.live.game().open_contest().unwrap(), self.now)
    }

    fn verdict(&mut self) -> Verdict {
        while !matches!(self.next(), Event::Judged { .. }) {}
        self.view().last_verdict.unwrap()
    }

    /// A ring that is pressed `reaction` after the flip, and arrives `lag` later.
    fn ring(&mut self, seat: u8, (contest, flipped): (u32, f64), reaction: f64, lag: f64) -> RingReceipt {
        let shown = flipped + f64::from(seat) * 3.6e6;
        self.now = self.now.max(flipped + reaction + lag);
        let ring = Ring { contest, shown_at_ms: Some(ms(shown)), pressed_at_ms: Some(ms(shown + reaction)) };
        self.live.ring(id(seat), ring, self.now).unwrap()
    }

    fn view(&self) -> GameView {
        self.live.view(&HashMap::new(), self.now)
    }

    fn restart(&mut self) {
        self.live = Live::resume(Game::replay(&self.log).unwrap(), [9; 32], self.now);
    }
}
