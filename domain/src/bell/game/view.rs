//! What people see of a game. Everyone sees the same: nothing that is stored is secret.

use std::collections::HashMap;

use serde::Serialize;
use uuid::Uuid;

use super::{BotLevel, Cards, Game, GameStatus, Options, Verdict};
use crate::{
    bell::referee::{leaders, sum},
    deck::{Class, Seat},
};

/// A game as it stands. It is all that a player needs to catch up.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellGameState))]
#[non_exhaustive]
pub struct GameView {
    /// Grows with every stored change.
    pub version: u32,
    pub status: GameStatus,
    /// The host stopped the game and gave no counts, so it has no winner. At a physical table it is still `finished`.
    pub ended_early: bool,
    pub options: Options,
    pub seats: Vec<SeatView>,
    /// The cards that lie face up, oldest first.
    pub table: Vec<Class>,
    /// The table's sum. Null during play, unless `show_sum` is on.
    pub sum: Option<u16>,
    /// The contest that takes rings now.
    pub open: Option<OpenContest>,
    /// The number that the next flip names. Null when no card is to come.
    pub next_contest: Option<u32>,
    /// Whose card is next.
    pub turn: Option<Seat>,
    /// In live views: when Herald will flip, unless the player does so first.
    pub next_flip_in_ms: Option<f64>,
    /// In live views: what is left of the countdown before the first card, or after players come back.
    pub countdown_left_ms: Option<f64>,
    pub last_verdict: Option<Verdict>,
    /// Who has won the most cards. Empty until the game is finished.
    pub winners: Vec<Seat>,
}

/// A contest that takes rings.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellOpenContest))]
#[non_exhaustive]
pub struct OpenContest {
    /// The number that a ring names.
    pub contest: u32,
    /// Null at a physical table.
    pub card: Option<Class>,
    /// Whose card it was.
    pub flipped_by: Option<Seat>,
}

/// One player.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BellSeat))]
#[non_exhaustive]
pub struct SeatView {
    pub seat: Seat,
    pub player_id: Uuid,
    /// Null once the name has been erased.
    pub name: Option<String>,
    pub bot: Option<BotLevel>,
    /// Cards still face down. Null before the deal and at a physical table.
    pub pile: Option<u8>,
    /// Cards won. At a physical table, null unless the host counted them at the end.
    pub won: Option<u8>,
    /// Cards still owed for false alarms.
    pub owes: Option<usize>,
    /// In live views: whether Herald has heard from this player lately.
    pub present: Option<bool>,
    /// In live views: the median round trip to this player.
    pub rtt_ms: Option<f64>,
}

impl Game {
    /// The game without what only its clock knows. `names` are by player id.
    pub fn view(&self, names: &HashMap<Uuid, String>) -> GameView {
        let dealt = self.options.cards == Cards::Dealt;
        let counts = if dealt { self.referee.counts() } else { Vec::new() };
        let table = self.table();
        let placings = table.as_ref().map_or(&[][..], |table| &table.placings);
        let is_counted = placings.iter().any(|placing| placing.cards > 0);
        let seats = self.seats().map(|(seat, player)| {
            let count = counts.get(seat.index());
            let counted = self.counted_cards.as_ref().and_then(|cards| cards.get(seat.index()).copied());
            let entered = placings.get(seat.index()).filter(|_| is_counted).and_then(|it| u8::try_from(it.cards).ok());
            SeatView {
                seat,
                player_id: player.id,
                name: names.get(&player.id).cloned(),
                bot: player.bot,
                pile: count.map(|count| count.pile),
                won: entered.or(count.map(|count| count.won)).or(counted),
                owes: count.map(|count| count.owes),
                present: None,
                rtt_ms: None,
            }
        });
        GameView {
            version: self.version,
            status: self.status,
            ended_early: self.ended_early,
            options: self.options,
            seats: seats.collect(),
            table: self.referee.table().to_vec(),
            sum: (dealt && self.shows_sums()).then(|| sum(self.referee.table())),
            open: self.open(),
            next_contest: self.next_contest(),
            turn: self.next_contest().map(|_| self.referee.turn()),
            next_flip_in_ms: None,
            countdown_left_ms: None,
            last_verdict: self.verdict(self.contests_closed()).ok(),
            winners: match &self.counted_cards {
                _ if table.is_some() => leaders(placings.iter().map(|placing| u8::MAX - placing.place)),
                Some(cards) => leaders(cards.iter().copied()),
                None if self.status == GameStatus::Finished => self.referee.winners(),
                None => Vec::new(),
            },
        }
    }

    /// The contest that takes rings now.
    pub(crate) fn open(&self) -> Option<OpenContest> {
        let flipped_by = self.results.last().map(|result| result.seat);
        self.open_contest().map(|contest| OpenContest { contest, card: self.open_card, flipped_by })
    }

    pub(in crate::bell) fn next_contest(&self) -> Option<u32> {
        let dealing = self.status == GameStatus::InProgress && self.options.cards == Cards::Dealt;
        (dealing && !self.referee.is_over()).then(|| self.open_contest().unwrap_or(self.contests_closed()) + 1)
    }
}
