//! Text with separators: CSV, TSV and their kin.
//!
//! The `csv` crate is not used for reading. It takes an unclosed quote as a field that swallows the rest of the file,
//! misses a quote that follows a space, and does not count blank rows.

use std::{borrow::Cow, collections::BTreeMap};

use super::{Cell, FileError, Row, Visit, write::is_formula};

/// Of two that fit equally well, the later wins: it is less likely to be part of the text.
const SEPARATORS: [char; 4] = [',', '|', ';', '\t'];
const SAMPLE_ROWS: usize = 200;
const SAMPLE_BYTES: usize = 1 << 18;

/// Streams the rows of decoded text, whose separator is found from its first rows.
pub(super) fn read_text_table(text: &str, visit: Visit) -> Result<(), FileError> {
    let mut rows = Rows::new(text);
    if rows.separator == '\n' && is_spaced(text) {
        rows.separator = ' ';
    }
    rows.try_for_each(|row| visit(row?.0))
}

/// Whether the text ends like a table of numbers with spaces between them.
fn is_spaced(text: &str) -> bool {
    let numbers = |line: &str| line.split(' ').take(100).filter(|word| word.parse::<i32>().is_ok()).count();
    text.trim_end().lines().rev().take(2).any(|line| numbers(line) >= 2)
}

/// The rows that are not blank, each with its text as written.
pub(super) struct Rows<'a> {
    rest: &'a str,
    /// A line end for a single column.
    pub separator: char,
    number: usize,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str) -> Self {
        // Excel reads a first line such as `sep=;`, and does not show it as a row.
        let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
        let declared = first.trim_matches('"').split_at_checked(4).filter(|(key, _)| key.eq_ignore_ascii_case("sep="));
        if let Some(separator) = declared.and_then(|(_, value)| value.parse().ok()) {
            return Self { rest, separator, number: 0 };
        }
        let body = text.trim_start_matches('\n');
        let sample = &body[..body.floor_char_boundary(SAMPLE_BYTES)];
        let fit = |separator| Some((Rows::split_at(separator, sample).fit()?, separator));
        let best = SEPARATORS.into_iter().filter_map(fit).max_by_key(|&(fit, _)| fit);
        Self::split_at(best.map_or('\n', |(_, separator)| separator), text)
    }

    pub fn split_at(separator: char, text: &'a str) -> Self {
        Self { rest: text, separator, number: 0 }
    }

    /// How well the separator makes a table, then how wide. A row counts for being split, for having the usual
    /// width, and for leaving no stray quote.
    fn fit(mut self) -> Option<(usize, usize)> {
        let mut widths = BTreeMap::<usize, usize>::new();
        let mut score = 0;
        let rows = std::iter::from_fn(|| self.next_row()).take(SAMPLE_ROWS);
        for row in rows.filter(|row| !row.as_ref().is_ok_and(|(row, _)| row.cells.len() == 1)) {
            // A fault must not make the text pass for a single column.
            let Ok((row, _)) = row else {
                widths.entry(0).or_default();
                break;
            };
            *widths.entry(row.cells.len()).or_default() += 1;
            score += 1 + usize::from(!row.cells.iter().any(|cell| cell.text().contains('"')));
        }
        widths.into_iter().map(|(width, rows)| (score + rows, width)).max()
    }

    /// Also one with only separators.
    fn next_row(&mut self) -> Option<Result<(Row<'a>, &'a str), FileError>> {
        let start = self.rest.trim_start_matches('\n');
        self.number += 1 + self.rest.len() - start.len();
        self.rest = start;
        let row = (!start.is_empty()).then(|| self.row().inspect_err(|_| self.rest = ""))?;
        Some(row.map(|row| (row, &start[..start.len() - self.rest.len()])))
    }

    fn row(&mut self) -> Result<Row<'a>, FileError> {
        let mut row = Row { number: self.number, ..Row::default() };
        for column in 0.. {
            row.put(column, unmarked(Cell::trimmed(self.field()?)))?;
            let mut after = self.rest.chars();
            let end = after.next();
            self.rest = after.as_str();
            if matches!(end, None | Some('\n')) {
                break;
            }
        }
        Ok(row)
    }

    /// Reads up to the next separator or line end that is outside quotes.
    fn field(&mut self) -> Result<Cow<'a, str>, FileError> {
        let ends = [self.separator, '\n'];
        let start = self.rest.trim_start_matches(' ');
        if let Some(inside) = start.strip_prefix('"') {
            let unclosed = || FileError::in_row(self.number, "a quotation mark opens a cell and is never closed");
            let (quoted, after) = until_quote(inside).ok_or_else(unclosed)?;
            let after = if self.separator == ' ' { after } else { after.trim_start_matches(' ') };
            // Otherwise the quotes are part of the text, as in `"Ace" Kim`.
            if after.is_empty() || after.starts_with(ends) {
                self.rest = after;
                return Ok(if quoted.contains('"') { quoted.replace("\"\"", "\"").into() } else { quoted.into() });
            }
        }
        let (field, rest) = start.split_at(start.find(ends).unwrap_or(start.len()));
        self.rest = rest;
        Ok(field.into())
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Result<(Row<'a>, &'a str), FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        std::iter::from_fn(|| self.next_row())
            .find(|row| !row.as_ref().is_ok_and(|(row, _)| row.filled().next().is_none()))
    }
}

/// Splits at the first quote that is not doubled.
fn until_quote(text: &str) -> Option<(&str, &str)> {
    let mut end = 0;
    loop {
        end += text[end..].find('"')?;
        if !text[end + 1..].starts_with('"') {
            return Some((&text[..end], &text[end + 1..]));
        }
        end += 2;
    }
}

/// Takes off the apostrophe that keeps a spreadsheet from running text as a formula.
fn unmarked(cell: Cell<'_>) -> Cell<'_> {
    match cell {
        Cell::Text(text) if text.starts_with('\'') && is_formula(&text) => text[1..].to_owned().into(),
        cell => cell,
    }
}
