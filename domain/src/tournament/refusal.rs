//! Why a tournament refuses a command.

use std::{fmt::Display, ops::RangeInclusive};

use crate::texts::english;
use uuid::Uuid;

/// A command that was refused. The tournament is as it was before.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The input is wrong whatever state the tournament is in. `pointer` is a JSON pointer into it.
    #[error("{cause}")]
    Invalid { pointer: String, cause: String },
    #[error("the tournament has no {0}")]
    Unknown(String),
    #[error("the tournament is closed; reopen it first")]
    Closed,
    #[error("every round has been played; add a round or a stage to play on")]
    NoRoundsLeft,
    #[error("{0}")]
    WrongRound(String),
    #[error("round {round} has no result yet at {}", name_tables(.tables))]
    StillPlaying { round: u16, tables: Vec<u16> },
    #[error("play has begun in round {round} at {}", name_tables(.tables))]
    AlreadyPlayed { round: u16, tables: Vec<u16> },
    #[error(
        "a round needs two entrants who can play, and there are {0}; add, check in or bring back someone, or close the tournament"
    )]
    TooFewEntrants(usize),
    #[error("{entrants} entrants do not fit a single table of {seats} seats; choose a mixer, swiss or knockout stage")]
    TableTooSmall { entrants: usize, seats: usize },
    #[error("{0}")]
    Full(String),
    #[error("{0}")]
    EntryClosed(String),
    #[error("{0}")]
    EntrantState(String),
    #[error("{0}")]
    Frozen(String),
    #[error("{0}")]
    ClockState(&'static str),
    #[error("no table that has yet to begin has a free seat; seat the round again, or wait for the next")]
    NoFreeSeat,
}

impl Refusal {
    pub(crate) fn invalid(pointer: impl Into<String>, cause: impl Into<String>) -> Self {
        Self::Invalid { pointer: pointer.into(), cause: cause.into() }
    }

    pub(super) fn no_entrant(id: Uuid) -> Self {
        Self::Unknown(format!("entrant {id}"))
    }

    /// The same refusal for input that stands under `prefix` in a larger document.
    pub(crate) fn under(self, prefix: &str) -> Self {
        match self {
            Self::Invalid { pointer, cause } => Self::Invalid { pointer: format!("{prefix}{pointer}"), cause },
            other => other,
        }
    }
}

/// Refuses a value that is given and lies outside `range`.
pub(crate) fn within<T: PartialOrd + Display>(
    pointer: &str,
    value: impl Into<Option<T>>,
    range: RangeInclusive<T>,
) -> Result<(), Refusal> {
    match value.into() {
        Some(value) if !range.contains(&value) => {
            Err(Refusal::invalid(pointer, english!("refusal.range", value, low = range.start(), high = range.end())))
        }
        _ => Ok(()),
    }
}

fn name_tables(tables: &[u16]) -> String {
    const NAMED: usize = 12;
    let named = tables.iter().take(NAMED).map(u16::to_string).collect::<Vec<_>>().join(", ");
    match tables.len() {
        1 => format!("table {named}"),
        count if count > NAMED => format!("tables {named} and {} more", count - NAMED),
        _ => format!("tables {named}"),
    }
}
