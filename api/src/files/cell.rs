//! One cell of a table.

use std::borrow::Cow;

use chrono::{DateTime, NaiveDateTime, SecondsFormat, Utc};
use unicode_normalization::UnicodeNormalization;

use super::excerpt::excerpt;

/// A value as the file has it. Delimited text has only `Empty` and `Text`.
#[derive(Debug, Clone, PartialEq)]
pub enum Cell<'a> {
    Empty,
    /// Trimmed, and never empty.
    Text(Cow<'a, str>),
    Number(f64),
    Bool(bool),
    /// A spreadsheet's date has no zone. Herald writes UTC.
    Date(NaiveDateTime),
    /// A failed formula, such as `#DIV/0!`.
    Error(String),
}

/// Why a cell is not the value that was asked for. The message names the value; the caller adds row and column.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum CellError {
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    Ambiguous(String),
}

impl<'a> Cell<'a> {
    /// Trims white space, and the invisible marks that come along when text is copied.
    pub(super) fn trimmed(text: Cow<'a, str>) -> Self {
        let blank = |c: char| c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}');
        match text {
            _ if text.chars().all(blank) => Self::Empty,
            Cow::Borrowed(text) => Self::Text(text.trim_matches(blank).into()),
            Cow::Owned(text) if text.trim_matches(blank).len() == text.len() => Self::Text(text.into()),
            Cow::Owned(text) => Self::Text(text.trim_matches(blank).to_owned().into()),
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Empty => "".into(),
            Self::Text(text) => text.as_ref().into(),
            Self::Error(error) => error.into(),
            Self::Number(number) => number.to_string().into(),
            Self::Bool(value) => value.to_string().into(),
            Self::Date(date) => date.and_utc().to_rfc3339_opts(SecondsFormat::AutoSi, true).into(),
        }
    }

    pub(super) fn into_owned(self) -> Cell<'static> {
        match self {
            Self::Empty => Cell::Empty,
            Self::Text(text) => Cell::Text(text.into_owned().into()),
            Self::Number(number) => Cell::Number(number),
            Self::Bool(value) => Cell::Bool(value),
            Self::Date(date) => Cell::Date(date),
            Self::Error(error) => Cell::Error(error),
        }
    }

    pub fn boolean(&self) -> Result<Option<bool>, CellError> {
        match self.text().to_lowercase().nfkc().collect::<String>().as_str() {
            "" => Ok(None),
            "true" | "t" | "yes" | "y" | "1" | "1.0" | "o" | "○" | "✓" | "✔" | "예" | "네" | "참" => {
                Ok(Some(true))
            }
            "false" | "f" | "no" | "n" | "0" | "0.0" | "-" | "아니오" | "아니요" | "거짓" => Ok(Some(false)),
            "x" | "×" => Err(self.ambiguous("means no in Korean and is a tick in English; write yes or no")),
            _ => Err(self.invalid("yes or no")),
        }
    }

    pub(super) fn invalid(&self, expected: &str) -> CellError {
        CellError::Invalid(format!("\"{}\" is not {expected}", excerpt(&self.text())))
    }

    pub(super) fn ambiguous(&self, why: &str) -> CellError {
        CellError::Ambiguous(format!("\"{}\" {why}", excerpt(&self.text())))
    }
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Self::trimmed(text.into())
    }
}

impl From<String> for Cell<'_> {
    fn from(text: String) -> Self {
        Self::trimmed(text.into())
    }
}

impl From<bool> for Cell<'_> {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<DateTime<Utc>> for Cell<'_> {
    fn from(date: DateTime<Utc>) -> Self {
        Self::Date(date.naive_utc())
    }
}

impl From<f64> for Cell<'_> {
    fn from(number: f64) -> Self {
        // Adding zero turns -0 into 0.
        if number.is_finite() { Self::Number(number + 0.0) } else { Self::Empty }
    }
}

macro_rules! from_integer {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Cell<'_> {
            fn from(number: $integer) -> Self {
                // Excel keeps 15 digits of a number.
                let near = number as f64;
                if near.abs() < 1e15 { Self::Number(near) } else { number.to_string().into() }
            }
        }
    )*};
}
from_integer!(u8, u16, u32, i32, i64, usize);

impl<T: Into<Self>> From<Option<T>> for Cell<'_> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}
