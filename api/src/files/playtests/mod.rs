//! Reads logs of solo Dominion games as people keep them, and writes them out again.

mod bgstats;
mod card_lists;
mod export;
mod fields;
mod json;
mod note_lines;
mod notes;
mod sums;
mod table;
#[cfg(test)]
mod tests;

use herald_domain::dominion::Playtest;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

pub use self::export::{ExportFormat, Exported, write};
use super::{DateOrder, FileError, MAX_BYTES, MAX_ROWS, decode, is_workbook};

const MAX_IGNORED_COLUMNS: usize = 50;

/// What a file turned out to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = ImportFormat)]
#[serde(rename_all = "snake_case")]
pub enum LogFormat {
    Notes,
    /// Text with any separator.
    Csv,
    Xlsx,
    Json,
    JsonLines,
    BgStats,
}

/// What is the matter with a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = ImportProblemCode)]
#[serde(rename_all = "snake_case")]
pub enum RowCode {
    /// The score or the turns are not there.
    MissingValue,
    InvalidValue,
    /// It could be read in two ways.
    Ambiguous,
    /// A BG Stats play with no turn count or no score, as that app allows.
    IncompletePlay,
    /// A title, a remark, totals or prose.
    NotAGame,
    AnotherGame,
    NotSolo,
}

/// Why a row is not a game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    pub code: RowCode,
    pub field: Option<&'static str>,
    pub message: String,
}

impl Fault {
    fn new(code: RowCode, message: impl Into<String>) -> Self {
        Self { code, field: None, message: message.into() }
    }

    fn invalid(message: impl Into<String>) -> Self {
        Self::new(RowCode::InvalidValue, message)
    }

    fn ambiguous(message: impl Into<String>) -> Self {
        Self::new(RowCode::Ambiguous, message)
    }
}

/// A game in a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Found {
    pub playtest: Playtest,
    /// The id that Herald or BG Stats gave it.
    pub key: Option<Uuid>,
}

/// A row of a table, a line of notes or of JSON Lines, or an item of a JSON list. All count from 1.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    /// Only for the sheets of a workbook after its first.
    pub sheet: Option<usize>,
    pub row: usize,
    pub outcome: Result<Found, Fault>,
}

#[derive(Debug)]
pub struct Summary {
    pub format: LogFormat,
    /// The columns, or JSON keys, that are no field of a playtest.
    pub ignored_columns: Vec<String>,
}

/// Where the readers put what they find.
struct Reading<'a> {
    date_order: Option<DateOrder>,
    visit: &'a mut dyn FnMut(Entry),
    /// Games, good or bad.
    rows: usize,
    ignored_columns: Vec<String>,
}

impl Reading<'_> {
    fn emit(&mut self, row: usize, outcome: Result<Found, Fault>) -> Result<(), FileError> {
        self.emit_on_sheet(0, row, outcome)
    }

    fn emit_on_sheet(&mut self, sheet: usize, row: usize, outcome: Result<Found, Fault>) -> Result<(), FileError> {
        self.rows += usize::from(!matches!(outcome, Err(Fault { code: RowCode::NotAGame, .. })));
        if self.rows > MAX_ROWS {
            return Err(FileError::TooManyRows);
        }
        (self.visit)(Entry { sheet: (sheet > 0).then_some(sheet + 1), row, outcome });
        Ok(())
    }

    fn ignore_column(&mut self, name: &str) {
        let name = excerpt(name);
        if self.ignored_columns.len() < MAX_IGNORED_COLUMNS && !self.ignored_columns.contains(&name) {
            self.ignored_columns.push(name);
        }
    }
}

/// Tells the format from the content, and hands each row to `visit` without keeping it.
pub fn read(bytes: &[u8], date_order: Option<DateOrder>, visit: &mut dyn FnMut(Entry)) -> Result<Summary, FileError> {
    if bytes.len() > MAX_BYTES {
        return Err(FileError::TooLarge);
    }
    let mut reading = Reading { date_order, visit, rows: 0, ignored_columns: Vec::new() };
    let format = if is_workbook(bytes) {
        table::read(table::Source::Workbook(bytes), &mut reading)?;
        LogFormat::Xlsx
    } else {
        read_text(&decode(bytes)?, &mut reading)?
    };
    Ok(Summary { format, ignored_columns: reading.ignored_columns })
}

fn read_text(text: &str, reading: &mut Reading) -> Result<LogFormat, FileError> {
    if text.trim().is_empty() {
        return Err(FileError::Empty);
    }
    if json::is_json(text) {
        return json::read(text, reading);
    }
    if table::has_header(text) {
        return table::read(table::Source::Text(text), reading).map(|()| LogFormat::Csv);
    }
    notes::read(text, reading)?;
    if reading.rows == 0 {
        return Err(FileError::NoGames);
    }
    Ok(LogFormat::Notes)
}

/// The start of a user's text, short enough to quote in a message.
fn excerpt(text: &str) -> String {
    const LENGTH: usize = 60;
    let mut characters = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = characters.by_ref().take(LENGTH).collect();
    if characters.next().is_some() { start + "…" } else { start }
}
