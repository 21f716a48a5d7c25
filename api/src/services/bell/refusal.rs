//! The error code for each of a game's refusals.

use herald_domain::bell::Refusal;

use crate::error::{
    Error,
    codes::{self, bell},
};

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        let code = match refusal {
            Refusal::AlreadyStarted => &bell::GAME_STARTED,
            Refusal::NotStarted => &bell::GAME_NOT_STARTED,
            Refusal::Over => &bell::GAME_OVER,
            Refusal::Full => &bell::GAME_FULL,
            Refusal::TooFewPlayers | Refusal::OnlyBots => &bell::TOO_FEW_PLAYERS,
            Refusal::NotSeated => &codes::NOT_FOUND,
            Refusal::NeedsDealtCards | Refusal::NeedsPhysicalCards | Refusal::Paced => &bell::WRONG_MODE,
            Refusal::NotYourTurn(_) => &bell::NOT_YOUR_TURN,
            Refusal::NoSuchContest(_) => &bell::NO_SUCH_CONTEST,
            Refusal::UnknownPing => &bell::UNKNOWN_PING,
            Refusal::AlreadyCalled(_) => &bell::ALREADY_CALLED,
            Refusal::NobodyFirst(_) | Refusal::DidNotRing(_) => &bell::CANNOT_OVERRULE,
            Refusal::TooManyOverrulings(_) | Refusal::TooManyRecounts(_) => &codes::LIMIT_REACHED,
            Refusal::BadCounts(_) => return Self::invalid("/cards", refusal),
            _ => return Self::internal(refusal),
        };
        Self::new(code, refusal)
    }
}
