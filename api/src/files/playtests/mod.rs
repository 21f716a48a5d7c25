//! Reads logs of solo Dominion games as people keep them, and writes them out again.

mod bgg;
mod bgstats;
mod card_lists;
mod columns;
mod draft;
mod export;
mod field;
mod headers;
mod json;
mod mentions;
mod note_lines;
mod notes;
mod pass;
mod plays;
mod raw_json;
mod row;
mod summaries;
mod sums;
mod table;
#[cfg(test)]
mod tests;
mod titles;
mod values;

use chrono::{DateTime, SecondsFormat, Utc};
use herald_domain::dominion::Playtest;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

pub use self::export::{ExportFormat, Exported, write};
use self::{field::FIELDS, headers::Headers, pass::Pass};
use super::{
    Choices, DateStyle, Document, FileError, Outcome, Place, Reading, Remark, Row, RowNumbers, RowReading,
    excerpt::excerpt, reading::FieldValue, words::key,
};

/// What a file turned out to be.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = ImportFormat)]
#[serde(rename_all = "snake_case")]
pub enum LogFormat {
    Notes,
    /// Text with any separator.
    #[default]
    Csv,
    Xlsx,
    Json,
    JsonLines,
    BgStats,
    /// The plays that BoardGameGeek's API gives.
    BggXml,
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
    /// A play with no turn count or no score, from an app or a table that asks for none.
    IncompletePlay,
    /// A title, a remark, totals or prose.
    NotAGame,
    AnotherGame,
    NotSolo,
    /// It is in `skip_rows`.
    LeftOut,
}

impl RowCode {
    /// Whether the row is a game that cannot be read, and not something else than a game.
    pub fn is_problem(self) -> bool {
        matches!(self, Self::MissingValue | Self::InvalidValue | Self::Ambiguous | Self::IncompletePlay)
    }

    fn word(self) -> &'static str {
        match self {
            Self::MissingValue => "missing_value",
            Self::InvalidValue => "invalid_value",
            Self::Ambiguous => "ambiguous",
            Self::IncompletePlay => "incomplete_play",
            Self::NotAGame => "not_a_game",
            Self::AnotherGame => "another_game",
            Self::NotSolo => "not_solo",
            Self::LeftOut => Remark::UNTICKED.code,
        }
    }
}

/// Why a row is not a game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    pub code: RowCode,
    pub field: Option<&'static str>,
    pub message: String,
    /// As [`Found::key`].
    pub key: Option<Uuid>,
}

impl Fault {
    fn new(code: RowCode, message: impl Into<String>) -> Self {
        Self { code, field: None, message: message.into(), key: None }
    }

    fn another_game(name: &str) -> Self {
        Self::new(RowCode::AnotherGame, format!("This is a play of \"{}\".", excerpt(name)))
    }

    fn not_a_game(row: &Row, why: &str) -> Self {
        Self::new(RowCode::NotAGame, format!("\"{}\" {why}.", row.quoted()))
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
    /// The id that Herald, BG Stats or BoardGameGeek gave it.
    pub key: Option<Uuid>,
    /// When it was played, as that reads with no time zone given.
    pub time_as_written: Option<DateTime<Utc>>,
}

/// What a row is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Item {
    Game(Found),
    Fault(Fault),
    /// A line of notes that sets the rules of the games below it.
    Version(String),
}

/// A row of a table, a line of notes or of JSON Lines, or an item of a list.
pub struct Entry<'a> {
    pub place: Place,
    pub item: Item,
    pub doubt: Option<Remark>,
    cells: &'a dyn Fn() -> Vec<String>,
}

impl Entry<'_> {
    /// A game is `Taken` until it is found among the stored ones.
    pub fn reading(&self) -> RowReading {
        let (outcome, reason, values) = match &self.item {
            Item::Game(Found { playtest: game, .. }) => {
                let values = vec![
                    ("score", Some(game.score.to_string())),
                    ("turns", Some(game.turns.to_string())),
                    ("rules", game.rules.clone().map(String::from)),
                    (
                        "kingdom",
                        Some(game.kingdom.iter().map(|name| name.as_str()).collect::<Vec<_>>().join(", "))
                            .filter(|names| !names.is_empty())
                            .map(|names| excerpt(&names)),
                    ),
                    ("played_at", game.played_at.map(|time| time.to_rfc3339_opts(SecondsFormat::Secs, true))),
                ];
                (Outcome::Taken, None, values)
            }
            Item::Version(version) => (Outcome::Taken, None, vec![("rules", Some(excerpt(version)))]),
            Item::Fault(Fault { code, field, message, .. }) => {
                let reason = Remark::quoting(code.word(), *field, message.clone());
                (if code.is_problem() { Outcome::Problem } else { Outcome::Skipped }, Some(reason), Vec::new())
            }
        };
        let values =
            values.into_iter().filter_map(|(field, value)| Some(FieldValue { field, value: value? })).collect();
        let (place, cells, doubt) = (self.place, (self.cells)(), self.doubt.clone());
        RowReading { place, cells, outcome, values, reason, doubt, changes: Vec::new() }
    }
}

#[derive(Debug)]
pub struct Summary {
    pub format: LogFormat,
    /// Whether it is a log at all. If not, its reading still shows columns to choose from.
    pub is_log: bool,
    /// The columns, or JSON keys, that are no field of a playtest.
    pub ignored_columns: Vec<String>,
    /// Without its rows.
    pub reading: Reading,
}

/// What the caller says about a log.
#[derive(Debug, Clone, Default)]
pub struct Options {
    pub choices: Choices,
    pub dates: DateStyle,
    pub turns: RowNumbers,
}

enum Layout {
    Table(Headers),
    Json,
    Xml,
    Notes,
}

/// A log that can be read any number of times, and keeps none of its games.
pub struct Log {
    document: Document,
    layout: Layout,
    options: Options,
    /// The headers of the columns that say which game was played, as a row that names Dominion shows.
    game_columns: Vec<String>,
}

impl Log {
    /// Tells the format from the content.
    pub fn open(bytes: Vec<u8>, options: Options) -> Result<Self, FileError> {
        options.choices.columns.check_fields(&FIELDS)?;
        let document = Document::open(bytes, options.choices.sheet.as_deref())?;
        let layout = match &document {
            Document::Text(text) if json::is_json(text) => Layout::Json,
            Document::Text(text) if bgg::is_xml(text) => Layout::Xml,
            _ => match (Headers::find(&document, &options.choices.columns), &document) {
                (headers, Document::Text(text)) if !headers.are_sure && notes::has_result(text) => Layout::Notes,
                (headers, _) => Layout::Table(headers),
            },
        };
        Ok(Self { document, layout, options, game_columns: Vec::new() })
    }

    /// The first reading. A late row may settle how earlier ones are meant, as 21/11/2009 settles 01/02/2009. Then it
    /// starts again with a new `T`, and every later reading agrees with the last.
    pub fn survey<T: Default>(&mut self, mut visit: impl FnMut(&mut T, Entry)) -> Result<(T, Summary), FileError> {
        loop {
            let (mut found, mut is_settled) = (T::default(), true);
            let mut step = |entry: Entry<'_>| visit(&mut found, entry);
            let mut pass = Pass::new(&self.options, &self.game_columns, &mut step);
            let summary = self.run(&mut pass)?;
            let (order, game_columns, is_filter_late) = (pass.proven_order(), pass.game_columns, pass.is_filter_late);
            if self.options.dates.order.is_none() && order.is_some() {
                (self.options.dates.order, is_settled) = (order, false);
            }
            self.game_columns = game_columns;
            if is_settled && !is_filter_late {
                return Ok((found, summary));
            }
        }
    }

    pub fn read(&self, visit: &mut dyn FnMut(Entry)) -> Result<Summary, FileError> {
        self.run(&mut Pass::new(&self.options, &self.game_columns, visit))
    }

    fn run(&self, pass: &mut Pass) -> Result<Summary, FileError> {
        let text = if let Document::Text(text) = &self.document { text.as_str() } else { "" };
        let (format, is_log) = match &self.layout {
            Layout::Table(headers) => (
                if text.is_empty() { LogFormat::Xlsx } else { LogFormat::Csv },
                table::read(&self.document, headers, pass)?,
            ),
            Layout::Json => (json::read(text, pass)?, true),
            Layout::Xml => bgg::read(text, pass).map(|()| (LogFormat::BggXml, true))?,
            Layout::Notes => notes::read(text, pass).map(|()| (LogFormat::Notes, pass.games > 0))?,
        };
        let (ignored_columns, reading) = pass.columns()?;
        let reading = Reading { sheets: self.document.sheets(|_| true), ..reading };
        Ok(Summary { format, is_log, ignored_columns, reading })
    }
}
