//! What the loggers of any board game have in common: a play of some game, by some players.

use super::{Fault, Pass, RowCode, draft::Draft, field::Field, key, sums};
use crate::files::{Cell, FileError, Place, reading::shown, words::WORDS};

/// BoardGameGeek's ids of Dominion, its second edition, Intrigue and Seaside. Other boxes are known by name.
pub(super) const BGG_IDS: [i64; 4] = [36_218, 209_418, 40_834, 51_811];

pub(super) struct Seat<'a> {
    pub name: Cell<'a>,
    pub score: Cell<'a>,
    /// Whether the logger marks it as no person.
    pub is_dummy: bool,
}

pub(super) struct Play<'a> {
    pub game: Cell<'a>,
    pub is_dominion: bool,
    pub date: Cell<'a>,
    pub seats: Vec<Seat<'a>>,
    pub turns: Cell<'a>,
}

impl Play<'_> {
    /// `draft` has the fields that only its own logger knows.
    pub fn emit(mut self, place: Place, mut draft: Draft, pass: &mut Pass) -> Result<(), FileError> {
        pass.fixed_columns = &["played_at", "game", "player", "score", "turns"];
        // A lone player is a person, whatever they are called.
        let is_alone = self.seats.len() == 1;
        self.seats.retain(|seat| is_alone || !seat.is_dummy && !WORDS.notes.dummies.has(&key(&seat.name.text())));
        let (name, score) =
            self.seats.first().map_or((Cell::Empty, Cell::Empty), |seat| (seat.name.clone(), seat.score.clone()));
        let turns = if self.turns.integer() == Ok(Some(0)) { Cell::Empty } else { self.turns };
        draft.may_be_incomplete = true;
        draft.set(Field::Score, &sums::evaluate_open(&score.text()).map_or_else(|| score.clone(), Cell::from));
        draft.set(Field::Turns, &turns);
        draft.set(Field::PlayedAt, &self.date);
        draft.set(Field::Player, &name);
        let outcome = match pass.finish(draft) {
            outcome if pass.is_wanted(place) => outcome,
            _ if !self.is_dominion => Err(Fault::another_game(&self.game.text())),
            _ if self.seats.len() > 1 => {
                Err(Fault::new(RowCode::NotSolo, format!("{} people played.", self.seats.len())))
            }
            outcome => outcome,
        };
        let cells = [self.date, self.game, name, score, turns];
        pass.emit(place, outcome, &|| shown(&cells))
    }
}
