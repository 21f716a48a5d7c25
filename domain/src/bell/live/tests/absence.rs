//! Players who leave a tournament's table without a word.

use super::*;
use crate::bell::{GameStatus, TableCommand, TableEvent, TableTerms};

/// Three have come, and seat 1 has won the first cards.
fn led_by_seat_one(awaits_arrival: bool) -> Table {
    let options = serde_json::from_value::<Options>(json!({"flips": "paced"})).unwrap().checked().unwrap();
    let log = vec![Event::Created { options }];
    let mut table = Table { live: Live::resume(Game::replay(&log).unwrap(), [1; 32], 0.0), log, now: 0.0 };
    let terms = TableTerms { phones: true, awaits_arrival, ..TableTerms::default() };
    table.store(Event::Table(TableEvent::Opened { terms, players: (0..3).map(id).collect() }));
    (0..3).for_each(|seat| table.command(Command::Table(TableCommand::Arrive(id(seat)))).unwrap());
    table.store(Event::Started);
    loop {
        (0..3).for_each(|seat| table.live.hear(id(seat), table.now).unwrap());
        let card = table.card();
        if is_due(table.live.game().referee().table()) {
            table.ring(1, card, 300.0, 20.0);
            table.verdict();
            return table;
        }
    }
}

impl Table {
    /// Lets time pass, during which only these seats are heard from.
    fn pass(&mut self, seconds: u8, heard: &[u8]) {
        for _ in 0..seconds {
            self.now += 1000.0;
            heard.iter().for_each(|&seat| self.live.hear(id(seat), self.now).unwrap());
            while let Some(event) = self.live.decide(self.now) {
                self.store(event);
            }
        }
    }

    fn places_at_time(&mut self) -> Vec<u8> {
        self.command(Command::Table(TableCommand::CallTime)).unwrap();
        self.command(Command::Table(TableCommand::CloseContest)).unwrap();
        Game::replay(&self.log).unwrap().table().unwrap().placings.iter().map(|placing| placing.place).collect()
    }
}

#[test]
fn a_leader_who_falls_silent_is_placed_last_unless_they_come_back_or_there_are_staff() {
    for (awaits_arrival, comes_back, places) in
        [(true, false, [1, 3, 1]), (true, true, [2, 1, 2]), (false, false, [2, 1, 2])]
    {
        let mut table = led_by_seat_one(awaits_arrival);
        table.pass(21, &[0, 2]);
        table.restart();
        table.pass(1, if comes_back { &[0, 1, 2] } else { &[0, 2] });
        assert_eq!(table.places_at_time(), places);
    }
}

#[test]
fn a_short_silence_or_a_restart_costs_nothing() {
    let mut table = led_by_seat_one(true);
    table.live.lose(id(1));
    table.pass(15, &[0, 2]);
    table.restart();
    table.pass(15, &[]);
    assert_eq!(table.places_at_time(), [2, 1, 2]);
}

#[test]
fn when_all_have_left_all_forfeit_and_who_is_away_gets_no_walkover() {
    let mut table = led_by_seat_one(true);
    table.pass(21, &[]);
    [0, 2].into_iter().for_each(|seat| table.command(Command::Table(TableCommand::Withdraw(id(seat)))).unwrap());
    assert!(table.places_at_time().is_empty());
    assert_eq!(table.live.game().status(), GameStatus::Abandoned);
    assert!(table.live.game().table().unwrap().seats.iter().all(|seat| seat.forfeited));
}
