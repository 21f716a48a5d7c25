//! The error code for each of a game's refusals.

use herald_domain::bell::Refusal;

use crate::error::{
    Error,
    codes::{self, bell, matches},
};

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        let code = match refusal {
            Refusal::AlreadyStarted => &bell::GAME_STARTED,
            Refusal::NotStarted => &bell::GAME_NOT_STARTED,
            Refusal::Over | Refusal::Out => &bell::GAME_OVER,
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
            Refusal::InTournament => &matches::MATCH_IN_TOURNAMENT,
            Refusal::CalledOff => &matches::MATCH_VOID,
            Refusal::NoTable | Refusal::NothingToConfirm => &matches::NOTHING_TO_CONFIRM,
            Refusal::ReportChanged => &matches::REPORT_CHANGED,
            Refusal::StaffOnly | Refusal::OwnReport => &codes::FORBIDDEN,
            Refusal::TooManyChanges(_) => &codes::LIMIT_REACHED,
            Refusal::ImpossiblePlaces(_) => return Self::new(&bell::IMPOSSIBLE_RECORD, refusal).at("/places"),
            Refusal::ImpossibleCounts { .. } | Refusal::NoShowHoldsCards => {
                return Self::new(&bell::IMPOSSIBLE_RECORD, refusal).at("/cards");
            }
            _ => return Self::internal(refusal),
        };
        Self::new(code, refusal)
    }
}
