//! One row of a table.

use super::{
    Cell, FileError, MAX_COLUMNS, Place,
    excerpt::excerpt,
    words::{Phrase, WORDS, key},
};

/// A row with something in it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Row<'a> {
    /// Counts a workbook's visible sheets from 0. Text has one.
    pub sheet: usize,
    /// From 1, as a spreadsheet shows it.
    pub number: usize,
    pub cells: Vec<Cell<'a>>,
    /// The columns whose cells are merged with those above them, and repeat their values.
    pub merged: Vec<usize>,
}

impl<'a> Row<'a> {
    pub fn place(&self) -> Place {
        Place::new(self.sheet, self.number)
    }

    /// Empty past the row's end.
    pub fn cell(&self, column: usize) -> &Cell<'a> {
        self.cells.get(column).unwrap_or(&Cell::Empty)
    }

    /// Whether the first filled cell is a label such as `Total`, `평균` or `총 12명`.
    pub fn is_total(&self) -> bool {
        let Some((_, Cell::Text(text))) = self.filled().next() else { return false };
        let is_label = |key: &str| WORDS.summaries.totals.has(key.split(char::is_numeric).next().unwrap_or(key));
        !text.starts_with(char::is_numeric) && is_label(&Phrase::outside_brackets(text).key)
    }

    /// The cells that are not empty, with their columns.
    pub(super) fn filled(&self) -> impl Iterator<Item = (usize, &Cell<'a>)> {
        self.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty())
    }

    /// What a caller may name each column by, if this is its header.
    pub(super) fn keys(&self) -> Vec<String> {
        self.cells.iter().map(|cell| key(&cell.text())).collect()
    }

    /// The one header that this row makes with the next, if some of its cells span several of that row's. Under a
    /// spanning cell, the total is the value itself.
    pub(super) fn over(&self, lower: &Row) -> Option<Row<'static>> {
        let has_values = lower.filled().any(|(_, cell)| cell.text().contains(|c: char| c.is_numeric() || c == '@'));
        let (first, _) = self.filled().next()?;
        let is_under = |at: usize| self.cell(at).is_empty() && !lower.cell(at).is_empty() && first < at;
        if has_values || lower.number != self.number + 1 || !(0..lower.cells.len()).any(is_under) {
            return None;
        }
        let (mut cells, mut above) = (Vec::new(), &Cell::Empty);
        for at in 0..self.cells.len().max(lower.cells.len()) {
            above = if self.cell(at).is_empty() { above } else { self.cell(at) };
            let is_spanned = (is_under(at) || is_under(at + 1)) && !lower.cell(at).is_empty();
            let is_total = WORDS.summaries.totals.has(&key(&lower.cell(at).text()));
            let cell = if !is_spanned {
                self.cell(at)
            } else if is_total {
                above
            } else {
                lower.cell(at)
            };
            cells.push(cell.clone().into_owned());
        }
        Some(Row { sheet: lower.sheet, number: lower.number, cells, merged: Vec::new() })
    }

    /// As a message shows it.
    pub(super) fn quoted(&self) -> String {
        excerpt(&self.filled().take(30).map(|(_, cell)| excerpt(&cell.text())).collect::<Vec<_>>().join(", "))
    }

    pub(super) fn into_owned(self) -> Row<'static> {
        let Self { sheet, number, cells, merged } = self;
        Row { sheet, number, merged, cells: cells.into_iter().map(Cell::into_owned).collect() }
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
