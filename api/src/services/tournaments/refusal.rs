//! A tournament's refusals as errors of the API.

use herald_domain::tournament::Refusal;

use crate::error::{
    Error,
    codes::{self, tournaments as own},
};

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        let detail = sentence(&refusal.to_string());
        let code = match refusal {
            Refusal::Invalid { pointer, .. } => return Self::invalid(pointer, detail),
            Refusal::StillPlaying { round, tables } => {
                return Self::new(&own::TABLES_STILL_PLAYING, detail).with("round", round).with("tables", tables);
            }
            Refusal::AlreadyPlayed { round, tables } => {
                return Self::new(&own::ALREADY_PLAYED, detail).with("round", round).with("tables", tables);
            }
            Refusal::Unknown(_) => &codes::NOT_FOUND,
            Refusal::Full(_) => &codes::LIMIT_REACHED,
            Refusal::Closed => &own::TOURNAMENT_CLOSED,
            Refusal::NoRoundsLeft => &own::NO_ROUNDS_LEFT,
            Refusal::WrongRound(_) => &own::ROUND_OUT_OF_TURN,
            Refusal::TooFewEntrants(_) => &own::TOO_FEW_ENTRANTS,
            Refusal::TableTooSmall { .. } => &own::TABLE_TOO_SMALL,
            Refusal::EntryClosed(_) => &own::ENTRY_CLOSED,
            Refusal::EntrantState(_) => &own::ENTRANT_STATE,
            Refusal::Frozen(_) => &own::SETTING_FROZEN,
            Refusal::ClockState(_) => &own::CLOCK_STATE,
            Refusal::NoFreeSeat => &own::NO_FREE_SEAT,
            _ => return Self::internal(refusal),
        };
        Self::new(code, detail)
    }
}

fn sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
