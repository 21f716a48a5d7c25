//! Why a file was refused.

use super::{MAX_BYTES, MAX_ROWS, Reading};

/// Each message names the cause and, where there is one, the fix.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    #[error("the file holds more than {} MiB, counted after unzipping; split it", MAX_BYTES >> 20)]
    TooLarge,
    #[error("the file has more than {MAX_ROWS} rows; split it")]
    TooManyRows,
    #[error("the file is empty")]
    Empty,
    #[error("this is {0}, which Herald cannot read; save it as xlsx or CSV")]
    Unsupported(String),
    #[error("line {line} is not readable text; save the file as UTF-8")]
    Encoding { line: usize },
    #[error("the workbook is damaged: {0}")]
    Damaged(String),
    #[error("row {row}: {cause}")]
    Row { row: usize, cause: String },
    #[error(
        "no game was found; a table needs a header row with a `score` (점수) column and a `turns` (턴) column, and \
         notes need a line such as `41점 18턴`"
    )]
    NoGames,
    #[error("the list has no names")]
    NoNames,
    /// The file is sound, and what the caller said of it is not.
    #[error("`{parameter}`: {cause}")]
    BadChoice { parameter: &'static str, cause: String },
    /// A fault that the caller may mend by choosing columns or rows, with how the file was read.
    #[error("{0}")]
    WithReading(Box<FileError>, Box<Reading>),
    #[error("the table cannot be written: {0}")]
    Unwritable(String),
}

impl FileError {
    pub fn is_too_large(&self) -> bool {
        matches!(self, Self::TooLarge | Self::TooManyRows)
    }

    /// A word to branch on, for the faults that need no more explaining than their kind.
    pub fn reason(&self) -> Option<&'static str> {
        match self {
            Self::Empty => Some("empty"),
            Self::Unsupported(_) => Some("unsupported"),
            Self::Encoding { .. } => Some("encoding"),
            Self::Damaged(_) => Some("damaged"),
            Self::NoGames => Some("no_games"),
            Self::NoNames => Some("no_names"),
            Self::WithReading(cause, _) => cause.reason(),
            _ => None,
        }
    }

    pub fn row(&self) -> Option<usize> {
        match *self {
            Self::Encoding { line: row } | Self::Row { row, .. } => Some(row),
            Self::WithReading(ref cause, _) => cause.row(),
            _ => None,
        }
    }

    pub fn with_reading(self, reading: Reading) -> Self {
        Self::WithReading(self.into(), reading.into())
    }

    pub(super) fn in_row(row: usize, cause: impl ToString) -> Self {
        Self::Row { row, cause: cause.to_string() }
    }
}
