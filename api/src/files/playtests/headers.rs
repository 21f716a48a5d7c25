//! Finds the header of a log's table.

use super::{columns::Column, field::Field, sums};
use crate::files::{Cell, ColumnChoices, Document, Row, words::Heading};

/// How far into a sheet a header is looked for, unless it names the score and the turns outright.
const SEARCHED_ROWS: usize = 200;

/// Whether a row names the score and the turns outright. It lacks the two numbers that every game has.
pub(super) fn is_plain_header(row: &Row) -> bool {
    if row.filled().filter(|(_, cell)| cell.integer().is_ok()).nth(1).is_some() {
        return false;
    }
    let headings: Vec<_> = row.filled().map(|(_, cell)| Heading::new(&cell.text())).collect();
    let names = |field: Field| headings.iter().any(|heading| field.rank(heading).is_some_and(|rank| !rank.is_hint()));
    names(Field::Score) && names(Field::Turns)
}

/// What the top of each sheet shows.
#[derive(Default)]
pub(super) struct Headers {
    /// Headers that only suggest the score or the turns, or lack the turns, and stand right above a game.
    guessed: Vec<Guess>,
    /// The sheets that have a plain header.
    plain: Vec<usize>,
    /// The most cells in a row of each sheet.
    widths: Vec<usize>,
    /// Whether text with these headers is a table even if some of its lines could be notes.
    pub are_sure: bool,
}

struct Guess {
    sheet: usize,
    row: usize,
    has_turns: bool,
}

impl Headers {
    pub fn find(document: &Document, choices: &ColumnChoices) -> Self {
        let mut headers = Self { are_sure: !choices.is_empty(), ..Self::default() };
        // The row before, and where it has its score.
        let mut above: Option<(Guess, usize)> = None;
        document.first_rows(SEARCHED_ROWS, &mut |row| {
            headers.widths.resize(row.sheet + 1, 0);
            headers.widths[row.sheet] = headers.widths[row.sheet].max(row.cells.len());
            if headers.plain.contains(&row.sheet) {
                headers.are_sure |= row.filled().filter(|(_, cell)| is_score(cell)).nth(1).is_some();
                return Ok(());
            }
            if is_plain_header(&row) {
                headers.plain.push(row.sheet);
            }
            if let Some((guess, score)) =
                above.take_if(|(guess, score)| guess.sheet == row.sheet && is_score(row.cell(*score)))
            {
                // `41점, 18턴` under a sentence about scores and turns is a line of notes.
                headers.are_sure |= guess.has_turns && row.cell(score).text().is_ascii();
                headers.guessed.push(guess);
            }
            let columns = Column::under(&row, choices);
            let position = |field| columns.iter().position(|column| column.field == field);
            let guess = Guess { sheet: row.sheet, row: row.number, has_turns: position(Field::Turns).is_some() };
            let is_worded =
                |&score: &usize| row.cell(score).text().contains(char::is_alphabetic) && !is_score(row.cell(score));
            // A row of units may stand between a header and its games.
            let is_between = |(header, _): &(Guess, usize)| header.sheet == row.sheet && header.row + 1 == row.number;
            above = position(Field::Score)
                .filter(is_worded)
                .map(|score| (guess, score))
                .or(above.take().filter(is_between));
            Ok(())
        });
        // Beside a sheet with a plain header, the others are summaries and the like.
        let (plain, has_choices) = (&headers.plain, !choices.is_empty());
        headers.guessed.retain(|guess| plain.is_empty() || has_choices && !plain.contains(&guess.sheet));
        headers.guessed.sort_by_key(|guess| (guess.sheet, !guess.has_turns));
        headers.guessed.dedup_by_key(|guess| guess.sheet);
        headers
    }

    pub fn is_guessed(&self, row: &Row) -> bool {
        self.guessed.iter().any(|guess| (guess.sheet, guess.row) == (row.sheet, row.number))
    }

    /// An empty header as wide as a sheet that has none.
    pub fn stand_in(&self, sheet: usize) -> Option<Row<'static>> {
        let has_header = self.plain.contains(&sheet) || self.guessed.iter().any(|guess| guess.sheet == sheet);
        let cells = vec![Cell::Empty; self.widths.get(sheet).copied().unwrap_or(1)];
        (!has_header).then(|| Row { sheet, cells, ..Row::default() })
    }

    pub fn are_missing(&self) -> bool {
        self.plain.is_empty() && self.guessed.is_empty()
    }
}

fn is_score(cell: &Cell) -> bool {
    matches!(cell.integer(), Ok(Some(_))) || cell.text().contains('+') && sums::evaluate(&cell.text()).is_some()
}
