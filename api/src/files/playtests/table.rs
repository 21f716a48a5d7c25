//! Playtests in the rows of a spreadsheet, under a header that may stand anywhere.

use super::{
    Fault, Found, Reading, RowCode, excerpt,
    fields::{Draft, Field, key},
};
use crate::files::{CellError, DateOrder, FileError, Row, read_table, read_text_table};

/// How far into a text its header is looked for.
const HEADER_LINES: usize = 200;

#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Workbook(&'a [u8]),
    Text(&'a str),
}

impl Source<'_> {
    fn rows(self, visit: &mut dyn FnMut(Row<'_>) -> Result<(), FileError>) -> Result<(), FileError> {
        match self {
            Self::Workbook(bytes) => read_table(bytes, visit),
            Self::Text(text) => read_text_table(text, visit),
        }
    }

    /// The order of day and month, if some dates prove one and none the other.
    fn date_order(self) -> Result<Option<DateOrder>, FileError> {
        let (mut column, mut proven) = (None, Vec::new());
        self.rows(&mut |row| {
            if is_header(&row) {
                column = row.cells.iter().position(|cell| Field::named(&cell.text()) == Some(Field::PlayedAt));
            } else if let Some(order) = column.and_then(|column| row.cell(column).date_order())
                && !proven.contains(&order)
            {
                proven.push(order);
            }
            Ok(())
        })?;
        Ok(proven.pop().filter(|_| proven.is_empty()))
    }
}

/// A header names the score and the turns, and lacks the two numbers that every game has.
fn is_header(row: &Row) -> bool {
    let texts = || row.cells.iter().map(|cell| cell.text());
    let names = |field| texts().any(|text| Field::named(&text) == Some(field));
    texts().filter(|text| text.parse::<i64>().is_ok()).count() < 2 && names(Field::Score) && names(Field::Turns)
}

pub(super) fn has_header(text: &str) -> bool {
    let end = text.match_indices('\n').nth(HEADER_LINES).map_or(text.len(), |(end, _)| end);
    let mut found = false;
    // The cut may fall inside a quoted cell, and notes are no table at all: only the rows before an error count.
    let _ = Source::Text(&text[..end]).rows(&mut |row| {
        found = found || is_header(&row);
        Ok(())
    });
    found
}

pub(super) fn read(source: Source, reading: &mut Reading) -> Result<(), FileError> {
    let (mut table, mut has_header, mut dates_settled) = (None::<Table>, false, reading.date_order.is_some());
    source.rows(&mut |row| {
        // A row of units, such as `points, turns`, looks like a second header.
        let follows_header = table.as_ref().is_some_and(|table| table.starts_at == (row.sheet, row.number));
        if !follows_header && is_header(&row) {
            (table, has_header) = (Some(Table::new(&row, reading)?), true);
            return Ok(());
        }
        let outcome = match table.as_mut().filter(|table| table.starts_at.0 == row.sheet) {
            None => Err(not_a_game(&row, "stands under no header")),
            Some(table) => {
                if !dates_settled && table.has_ambiguous_date(&row) {
                    (reading.date_order, dates_settled) = (source.date_order()?, true);
                }
                table.game(&row, reading.date_order)
            }
        };
        reading.emit_on_sheet(row.sheet, row.number, outcome)
    })?;
    if has_header { Ok(()) } else { Err(FileError::NoGames) }
}

fn not_a_game(row: &Row, why: &str) -> Fault {
    let filled: Vec<_> = row.cells.iter().filter(|cell| !cell.is_empty()).take(5).map(|cell| cell.text()).collect();
    Fault::new(RowCode::NotAGame, format!("\"{}\" {why}.", excerpt(&filled.join(", "))))
}

/// A header, and the running totals of the games under it.
struct Table {
    /// The sheet, and the number of the row after the header.
    starts_at: (usize, usize),
    columns: Vec<(usize, Field)>,
    /// The columns up to the last one that has a header.
    width: usize,
    games: usize,
    totals: (i64, i64),
    /// Whether each of them has something besides numbers, which totals lack.
    games_have_words: bool,
}

impl Table {
    fn new(header: &Row, reading: &mut Reading) -> Result<Self, FileError> {
        let mut columns: Vec<(usize, Field)> = Vec::new();
        for (index, cell) in header.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            let Some(field) = Field::named(&cell.text()) else {
                reading.ignore_column(&cell.text());
                continue;
            };
            if let Some(&(other, _)) = columns.iter().find(|&&(_, taken)| taken == field && field != Field::Derived) {
                let [one, other] = [header.cell(other), cell].map(|cell| excerpt(&cell.text()));
                let cause = format!("the columns \"{one}\" and \"{other}\" both mean `{}`. Rename one", field.name());
                return Err(FileError::Row { row: header.number, cause });
            }
            columns.push((index, field));
        }
        let width = header.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        Ok(Self {
            starts_at: (header.sheet, header.number + 1),
            columns,
            width,
            games: 0,
            totals: (0, 0),
            games_have_words: true,
        })
    }

    fn has_ambiguous_date(&self, row: &Row) -> bool {
        let mut dates = self.columns.iter().filter(|&&(_, field)| field == Field::PlayedAt);
        dates.any(|&(index, _)| matches!(row.cell(index).date(None), Err(CellError::Ambiguous(_))))
    }

    fn game(&mut self, row: &Row, date_order: Option<DateOrder>) -> Result<Found, Fault> {
        if row.is_total() {
            return Err(not_a_game(row, "is a totals row"));
        }
        let mut draft = Draft::new(date_order);
        for &(index, field) in &self.columns {
            draft.set(field, row.cell(index));
        }
        let found =
            draft.finish().map_err(|fault| if is_remark(row) { not_a_game(row, "is a remark") } else { fault })?;
        if let Some(cell) = row.cells.iter().skip(self.width).find(|cell| !cell.is_empty()) {
            return Err(Fault::ambiguous(format!(
                "\"{}\" stands beyond the last column. Quote a cell that holds the separator, or add a header.",
                excerpt(&cell.text())
            )));
        }
        self.count(row, found)
    }

    /// A spreadsheet's totals often have no label, and would pass for one enormous game.
    fn count(&mut self, row: &Row, found: Found) -> Result<Found, Fault> {
        let (score, turns) = (i64::from(found.playtest.score), i64::from(found.playtest.turns));
        let only_numbers = row.cells.iter().all(|cell| cell.integer().is_ok());
        if (score, turns) == self.totals && only_numbers {
            if self.games >= 2 && self.games_have_words {
                return Err(not_a_game(row, "is the sum of the rows above it, so it is taken for their totals"));
            }
            if self.games >= 3 {
                return Err(Fault::ambiguous("This is the sum of the rows above. Delete it, or give the game a note."));
            }
        }
        self.games_have_words &= !only_numbers;
        self.games += 1;
        self.totals = (self.totals.0 + score, self.totals.1 + turns);
        Ok(found)
    }
}

/// A line of words between the games, a row of units, or the rule under a Markdown header.
fn is_remark(row: &Row) -> bool {
    let filled: Vec<_> = row.cells.iter().filter(|cell| !cell.is_empty()).map(|cell| cell.text()).collect();
    let is_unit = |text: &str| key(text).is_empty() || Field::named(text).is_some();
    let has_digits = |text: &str| text.chars().any(char::is_numeric);
    match &filled[..] {
        // With digits in it, it may be a game that was written with the wrong separator.
        [only] => !has_digits(only) || only.starts_with(['#', '*', '※']),
        _ => filled.iter().all(|text| is_unit(text) || text.starts_with(['(', '[']) && !has_digits(text)),
    }
}
