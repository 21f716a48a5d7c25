//! The referee's refusals as problem documents.

use herald_domain::rebellion::{Entry, Impossible, Refusal};

use crate::error::{
    Error,
    codes::{self, Code, matches as own},
};

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        let code = match &refusal {
            // A command that is not an entry has its fields at the top of the request.
            Refusal::Impossible(error) if error.pointer.matches('/').count() == 1 => {
                return impossible(&own::IMPOSSIBLE_RECORD, error).at(&error.pointer);
            }
            Refusal::Impossible(error) => return impossible(&own::IMPOSSIBLE_RECORD, error),
            Refusal::MalformedMove => return Self::invalid("", sentence(&refusal)),
            Refusal::NotTheseEntrants => return Self::invalid("/entrant_ids", sentence(&refusal)),
            Refusal::WrongMode(_) => &own::WRONG_MODE,
            Refusal::Void => &own::MATCH_VOID,
            Refusal::Over => &own::MATCH_OVER,
            Refusal::WrongRound | Refusal::SetIsPast => &own::WRONG_ROUND,
            Refusal::NotYourTurn => &own::NOT_YOUR_TURN,
            Refusal::AlreadyMoved => &own::ALREADY_MOVED,
            Refusal::NothingToUndo => &own::NOTHING_TO_UNDO,
            Refusal::NothingToConfirm => &own::NOTHING_TO_CONFIRM,
            Refusal::ReportChanged => &own::REPORT_CHANGED,
            Refusal::StaffOnly | Refusal::OwnReport => &codes::FORBIDDEN,
            Refusal::TooManyEvents => &codes::LIMIT_REACHED,
            _ => return Self::internal(refusal),
        };
        Self::new(code, sentence(&refusal))
    }
}

pub fn still_secret() -> Error {
    Error::new(&own::MATCH_HAS_SECRETS, "An online match keeps its secrets until it is over.")
}

/// For a whole record that was sent to be replayed.
pub fn of_record(error: &Impossible) -> Error {
    impossible(&own::IMPOSSIBLE_RECORD, error).at(error.record_pointer())
}

/// For one entry on a score sheet. The pointer is into its request, where the fault lies there.
pub fn of_entry(refusal: Refusal, entry: &Entry) -> Error {
    let Refusal::Impossible(error) = &refusal else { return refusal.into() };
    let pointer = error.pointer.as_str();
    let in_request = match entry {
        Entry::Resignation { .. } | Entry::NoShows { .. } => return refusal.into(),
        _ if error.set != entry.set() => None,
        Entry::Round { round, .. } => {
            pointer.strip_prefix(&format!("/rounds/{}", round.saturating_sub(1))).map(|seat| format!("/cards{seat}"))
        }
        Entry::Settlement { .. } if pointer.starts_with("/rounds") => None,
        Entry::Hands { .. } if !pointer.starts_with("/hands") => None,
        Entry::Counts { .. } => Some(pointer.trim_start_matches("/counts").to_owned()),
        Entry::Result { .. } => Some(pointer.trim_start_matches("/result").to_owned()),
        _ => Some(pointer.to_owned()),
    };
    // A fault outside any set is in the final result, which comes after them all.
    let is_later = entry.set().is_some_and(|entered| error.set.is_none_or(|set| set > entered));
    let problem = impossible(if is_later { &own::BREAKS_LATER_SET } else { &own::IMPOSSIBLE_RECORD }, error);
    match in_request.filter(|pointer| !pointer.is_empty()) {
        Some(pointer) => problem.at(pointer),
        None => problem,
    }
}

fn impossible(code: &'static Code, error: &Impossible) -> Error {
    // `fault` lets a client say it in its own language.
    let problem = Error::new(code, sentence(error)).with("fault", error.fault);
    problem.with("set", error.set).with("round", error.round).with("seat", error.seat)
}

fn sentence(message: &impl ToString) -> String {
    let mut text = message.to_string() + ".";
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}
