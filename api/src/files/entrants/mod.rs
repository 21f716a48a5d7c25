//! A list of entrants, pasted or uploaded.

mod bare;
mod header;

use herald_domain::text::Name;
use serde::Serialize;
use utoipa::ToSchema;

use self::header::Header;
use super::{Cell, FileError, Row, decode, delimited::Rows, error::excerpt, is_workbook, workbook::read_workbook};

/// Far more than a tournament takes, so that a list that is merely too long is refused in the tournament's own words.
const MOST_ROWS: usize = 10_000;
const MOST_CELLS: usize = 1_000_000;

#[derive(Debug, Default, PartialEq)]
pub struct EntrantList {
    /// In the file's order, duplicates included.
    pub entrants: Vec<ListedEntrant>,
    pub skipped: Vec<SkippedRow>,
    /// The headers of the columns that were not used.
    pub ignored_columns: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub struct ListedEntrant {
    pub row: usize,
    pub name: Name,
    pub seed: Option<u32>,
    /// A team or a club.
    pub group: Option<Name>,
}

/// A row of a file that was not taken as an entrant.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct SkippedRow {
    /// From 1, as a spreadsheet shows it.
    pub row: usize,
    /// How the row starts.
    pub text: String,
    pub reason: String,
}

/// Reads names from text, CSV or xlsx: one a row, with or without a header, or all in one line.
pub fn read_entrants(bytes: &[u8]) -> Result<EntrantList, FileError> {
    let rows = load(bytes)?;
    let sheets: Vec<&[Row]> = rows.chunk_by(|a, b| a.sheet == b.sheet).collect();
    let mut list = EntrantList::default();
    let chosen = sheets.iter().position(|rows| Header::find(rows).is_some()).unwrap_or(0);
    for (_, other) in sheets.iter().enumerate().filter(|&(index, _)| index != chosen) {
        list.skip(&other[0], &format!("it starts sheet {}, and only one sheet is read", other[0].sheet + 1));
    }
    let rows = list.without_remarks(sheets.get(chosen).ok_or(FileError::Empty)?);
    match Header::find(&rows) {
        Some(header) => header.read(&rows, is_workbook(bytes), &mut list)?,
        None => bare::read(&rows, &mut list)?,
    }
    list.skipped.sort_by_key(|skipped| skipped.row);
    if list.entrants.is_empty() { Err(FileError::Ambiguous("the list has no names".to_owned())) } else { Ok(list) }
}

fn load(bytes: &[u8]) -> Result<Vec<Row<'static>>, FileError> {
    let (mut rows, mut cells) = (Vec::new(), 0);
    let mut keep = |row: Row<'_>| {
        cells += row.cells.len();
        if rows.len() == MOST_ROWS || cells > MOST_CELLS {
            let cause = format!("a list of entrants has at most {MOST_ROWS} rows and {MOST_CELLS} cells");
            return Err(FileError::in_row(row.number, cause));
        }
        let own = |cell: &Cell| match *cell {
            Cell::Date(date) => Cell::Date(date),
            Cell::Error(ref error) => Cell::Error(error.clone()),
            _ => cell.text().into_owned().into(),
        };
        rows.push(Row { sheet: row.sheet, number: row.number, cells: row.cells.iter().map(own).collect() });
        Ok(())
    };
    if is_workbook(bytes) {
        read_workbook(bytes, keep)?;
        return Ok(rows);
    }
    let text = decode(bytes)?;
    let start = text.trim_start();
    if ["{", "[\"", "[{", "[\n", "<?xml", "<!DOCTYPE", "<html"].iter().any(|opening| start.starts_with(opening)) {
        return Err(FileError::Unsupported("JSON or markup, not a list".to_owned()));
    }
    for row in Rows::new(&text) {
        Some(row?).filter(|row| row.filled().next().is_some()).map_or(Ok(()), &mut keep)?;
    }
    Ok(rows)
}

impl EntrantList {
    fn skip(&mut self, row: &Row, reason: &str) {
        self.skipped.push(SkippedRow { row: row.number, text: quote(row), reason: reason.to_owned() });
    }

    /// Sets aside comments, rules and totals.
    fn without_remarks<'a>(&mut self, rows: &[Row<'a>]) -> Vec<Row<'a>> {
        let mut kept = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            let Some((_, first)) = row.filled().next() else { continue };
            let rule = |cell: &Cell| cell.text().len() > 2 && cell.text().chars().all(|c| "-=_*: ".contains(c));
            // Sum, Mean and 계 could be somebody, except at the end of the list.
            let surely_total = index + 1 == rows.len() || first.key().contains("total") || first.key().len() > 4;
            if first.text().starts_with("# ") || row.filled().all(|(_, cell)| rule(cell)) {
                self.skip(row, "it is a comment");
            } else if row.is_total() && surely_total {
                self.skip(row, "it is a total");
            } else {
                kept.push(row.clone());
            }
        }
        kept
    }
}

/// A row as a message shows it.
fn quote(row: &Row) -> String {
    excerpt(&row.filled().take(30).map(|(_, cell)| excerpt(&cell.text())).collect::<Vec<_>>().join(", "))
}

fn name(row: &Row, cell: &Cell) -> Result<Name, FileError> {
    let refuse = |why: &str| FileError::in_row(row.number, format!("\"{}\" is no name: {why}", excerpt(&cell.text())));
    match cell {
        Cell::Date(_) => Err(refuse("the spreadsheet made it a date, so format the column as text")),
        Cell::Error(_) => Err(refuse("the cell's formula failed")),
        _ => cell.text().replace(['\n', '\t', '\u{A0}'], " ").parse::<Name>().map_err(|bad| refuse(&bad.to_string())),
    }
}
