//! The rows of a table, from any kind of file.

use super::{Cell, FileError, MAX_COLUMNS, MAX_ROWS, decode, is_workbook, read_text_table, workbook::read_workbook};

const TOTALS: [&str; 16] = [
    "total",
    "totals",
    "subtotal",
    "grandtotal",
    "sum",
    "average",
    "avg",
    "mean",
    "합계",
    "총계",
    "소계",
    "총합",
    "총원",
    "총",
    "계",
    "평균",
];

/// A row with something in it.
#[derive(Debug, Clone, PartialEq)]
pub struct Row<'a> {
    /// Counts a workbook's visible sheets from 0. Text has one.
    pub sheet: usize,
    /// From 1, as a spreadsheet shows it.
    pub number: usize,
    pub cells: Vec<Cell<'a>>,
}

impl<'a> Row<'a> {
    /// Empty past the row's end.
    pub fn cell(&self, column: usize) -> &Cell<'a> {
        self.cells.get(column).unwrap_or(&Cell::Empty)
    }

    /// Whether the first filled cell is a label such as `Total`, `평균` or `총 12명`.
    pub fn is_total(&self) -> bool {
        let Some((_, first @ Cell::Text(text))) = self.filled().next() else { return false };
        text.starts_with(|c: char| !c.is_ascii_digit())
            && first.key().split(|c: char| c.is_ascii_digit()).next().is_some_and(|label| TOTALS.contains(&label))
    }

    /// The cells that are not empty, with their columns.
    pub(super) fn filled(&self) -> impl Iterator<Item = (usize, &Cell<'a>)> {
        self.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty())
    }

    pub(super) fn put(&mut self, column: usize, cell: Cell<'a>) -> Result<(), FileError> {
        if column < MAX_COLUMNS {
            self.cells.resize(self.cells.len().max(column + 1), Cell::Empty);
            self.cells[column] = cell;
        } else if !cell.is_empty() {
            return Err(FileError::in_row(self.number, format!("it has more than {MAX_COLUMNS} columns")));
        }
        Ok(())
    }
}

/// Streams the rows of delimited text, or of each visible sheet of an xlsx workbook. Blank rows are left out.
pub fn read_table<E: From<FileError>>(bytes: &[u8], visit: impl FnMut(Row<'_>) -> Result<(), E>) -> Result<(), E> {
    if is_workbook(bytes) { read_workbook(bytes, visit) } else { read_text_table(&decode(bytes)?, visit) }
}

/// Hands rows on to a visitor, within the limit.
pub(super) struct Outlet<V> {
    visit: V,
    passed: usize,
}

impl<E: From<FileError>, V: FnMut(Row<'_>) -> Result<(), E>> Outlet<V> {
    pub fn new(visit: V) -> Self {
        Self { visit, passed: 0 }
    }

    pub fn pass(&mut self, row: Row<'_>) -> Result<(), E> {
        if row.filled().next().is_none() {
            return Ok(());
        }
        // One more than the limit gets through: the header.
        if self.passed > MAX_ROWS {
            return Err(FileError::TooManyRows.into());
        }
        self.passed += 1;
        (self.visit)(row)
    }

    pub fn close(self) -> Result<(), E> {
        if self.passed == 0 { Err(FileError::Empty.into()) } else { Ok(()) }
    }
}
