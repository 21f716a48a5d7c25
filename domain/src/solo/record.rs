//! The log of a solo session, and what stands of it after undoing.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Command, Game, Happening, Refusal, Rules};
use crate::{dominion::Card, text::Name};

/// What a session starts from. It holds its own copy of the rules, so nothing done to the version later affects it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub rules_name: Name,
    pub rules: Rules,
    pub kingdom: Vec<Card>,
    pub seed: u64,
}

/// A report from the player, and what came of it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    /// The turn in which it was made.
    pub turn: u32,
    pub command: Command,
    pub happenings: Vec<Happening>,
}

/// An entry in a session's log.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    Started(Box<Setup>),
    Moved(Move),
    /// Takes back the move with this number, counted from 1 among those that stand. It is always the last.
    Undone {
        number: usize,
    },
    /// The game was logged as a playtest.
    Finished {
        playtest_id: Uuid,
    },
}

/// A session with its undone moves left out.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    pub setup: Setup,
    pub moves: Vec<Move>,
    /// Set once the session is finished.
    pub playtest_id: Option<Uuid>,
}

impl Record {
    /// `None` if the log does not begin with its start.
    pub fn resolve(events: impl IntoIterator<Item = Event>) -> Option<Self> {
        let mut events = events.into_iter();
        let Event::Started(setup) = events.next()? else { return None };
        let mut record = Self { setup: *setup, moves: Vec::new(), playtest_id: None };
        events.for_each(|event| record.apply(event));
        Some(record)
    }

    pub fn apply(&mut self, event: Event) {
        match event {
            Event::Started(_) => {}
            Event::Moved(made) => self.moves.push(made),
            Event::Undone { number } => self.moves.truncate(number.saturating_sub(1)),
            Event::Finished { playtest_id } => self.playtest_id = Some(playtest_id),
        }
    }

    /// The game after the moves that stand, from their stored outcomes.
    pub fn game(&self) -> Result<Game<'_>, Refusal> {
        let mut game = Game::new(&self.setup.rules, &self.setup.kingdom, self.setup.seed)?;
        self.moves.iter().flat_map(|made| &made.happenings).for_each(|happening| game.apply(happening));
        Ok(game)
    }

    pub fn decide(&self, command: Command) -> Result<Event, Refusal> {
        let mut game = self.game()?;
        let turn = game.state.turn;
        Ok(Event::Moved(Move { turn, happenings: game.play(&command)?, command }))
    }

    /// The event that takes back the last move, if there is one.
    pub fn undo(&self) -> Option<Event> {
        (!self.moves.is_empty()).then_some(Event::Undone { number: self.moves.len() })
    }
}
