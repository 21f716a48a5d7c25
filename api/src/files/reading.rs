//! How a file was read, for its sender to check: which column became which field, and what became of each row.

use std::borrow::Cow;

use serde::Serialize;
use utoipa::ToSchema;

use super::{Cell, excerpt::excerpt};
use crate::texts::in_korean;

pub(super) const SHOWN_COLUMNS: usize = 100;

/// Where something is in a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
#[schema(as = ImportPlace)]
pub struct Place {
    /// The sheet of a workbook, from 1, where it is not the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<usize>,
    /// From 1: the row of a table, the line of notes or JSON Lines, or the place in a JSON or XML list.
    pub row: usize,
}

impl Place {
    /// `sheet` counts from 0.
    pub(super) fn new(sheet: usize, row: usize) -> Self {
        Self { row, sheet: (sheet > 0).then_some(sheet + 1) }
    }

    /// Every place is on a sheet that is not named.
    pub(super) fn is_on(self, sheet: Option<usize>) -> bool {
        sheet.is_none_or(|sheet| sheet == self.sheet.unwrap_or(1))
    }
}

/// How a file was read.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = FileReading)]
pub struct Reading {
    /// A workbook's visible sheets. Empty for any other file.
    pub sheets: Vec<SheetReading>,
    /// What `columns` may choose. Empty for a format whose columns cannot be chosen.
    pub fields: Vec<&'static str>,
    /// The first 100 columns of each sheet that was read.
    pub columns: Vec<ColumnReading>,
    pub rows: Vec<RowReading>,
    /// How many rows there are, listed or not.
    pub row_count: usize,
}

/// A sheet of a workbook.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct SheetReading {
    /// From 1.
    pub sheet: usize,
    pub name: String,
    pub read: bool,
}

/// What a column became.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct ColumnReading {
    /// The sheet of a workbook, from 1, where it is not the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<usize>,
    /// From 1.
    pub column: usize,
    /// Empty where it has none.
    pub header: String,
    /// One of `fields`.
    pub field: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doubt: Option<Remark>,
}

/// What became of a row.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct RowReading {
    #[serde(flatten)]
    pub place: Place,
    /// How each cell starts, in the order of `columns`.
    pub cells: Vec<String>,
    pub outcome: Outcome,
    /// What was read from it. Of a game, only the main fields.
    pub values: Vec<FieldValue>,
    /// Why it was skipped, or cannot be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Remark>,
    /// Why the outcome may be wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doubt: Option<Remark>,
    /// The fields in which an edited row differs from its stored game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<String>,
}

/// `taken` rows are stored. An `edited` row differs from the game that it gave before, which it has `updated` if the
/// caller asked for that.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = RowOutcome)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Taken,
    Skipped,
    Problem,
    Duplicate,
    Edited,
    Updated,
}

/// A field, and what a row gave it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct FieldValue {
    pub field: &'static str,
    pub value: String,
}

/// Something that the reader has to say of a row or a column.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = ReadingRemark)]
pub struct Remark {
    /// A word to branch on.
    pub code: &'static str,
    /// The field that it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<&'static str>,
    #[schema(value_type = String)]
    pub message: Cow<'static, str>,
    /// For a value that cannot be read: the same in Korean, where Herald has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub korean_message: Option<String>,
}

impl Remark {
    pub(super) const UNTICKED: Self = Self::new("left_out", "it was left out on request");
    pub(super) const GUESSED_COLUMN: Self = Self::new("guessed_column", "its header only suggests this field");
    pub(super) const RIVAL_COLUMN: Self = Self::new("rival_column", "another column was taken for the same field");

    pub(super) const fn new(code: &'static str, message: &'static str) -> Self {
        Self { code, field: None, message: Cow::Borrowed(message), korean_message: None }
    }

    /// One whose sentence quotes the file.
    pub(super) fn quoting(code: &'static str, field: Option<&'static str>, message: String) -> Self {
        let korean_message = matches!(code, "invalid_value" | "ambiguous").then(|| in_korean(&message)).flatten();
        Self { code, field, message: message.into(), korean_message }
    }
}

/// The cells as a reading shows them.
pub(super) fn shown(cells: &[Cell]) -> Vec<String> {
    let text = |cell: &Cell| match cell {
        Cell::Date(date) => date.to_string().trim_end_matches(" 00:00:00").to_owned(),
        _ => excerpt(&cell.text()),
    };
    cells.iter().take(SHOWN_COLUMNS).map(text).collect()
}
