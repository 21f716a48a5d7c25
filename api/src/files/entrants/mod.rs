//! A list of entrants, pasted or uploaded.

mod attendance;
mod bare;
mod chat;
mod columns;
mod header;
mod line;
mod names;

use herald_domain::text::Name;
use serde::Serialize;
use utoipa::ToSchema;

use self::{
    columns::{FIELDS, Layout},
    header::Header,
    line::Line,
};
use super::{
    Choices, Document, FileError, Outcome, Reading, Remark, Row, RowReading,
    delimited::Rows,
    excerpt::excerpt,
    reading::{FieldValue, shown},
};

/// Far more than a tournament takes, so that a list that is merely too long is refused in the tournament's own words.
const MOST_ROWS: usize = 10_000;
const MOST_CELLS: usize = 1_000_000;
const REPEATED: Remark = Remark::new("repeated_name", "an earlier row has the same name");

#[derive(Debug, Default, PartialEq)]
pub struct EntrantList {
    /// In the file's order, duplicates included.
    pub entrants: Vec<ListedEntrant>,
    pub skipped: Vec<SkippedRow>,
    /// The headers of the columns that were not used.
    pub ignored_columns: Vec<String>,
    pub reading: Reading,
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

/// Reads names from text, CSV or xlsx: one a row, with or without a header, or several in a line.
pub fn read_entrants(bytes: Vec<u8>, choices: &Choices) -> Result<EntrantList, FileError> {
    choices.columns.check_fields(&FIELDS)?;
    let document = Document::open(bytes, choices.sheet.as_deref())?;
    let (mut lines, separator) = load(&document, choices)?;
    let sheets: Vec<&[Line]> = lines.chunk_by(|a, b| a.row.sheet == b.row.sheet).collect();
    let is_headed = |lines: &[Line]| Header::find(lines, choices).is_some() || chat::has_heading(lines);
    let sheet = sheets.iter().find(|lines| is_headed(lines)).or(sheets.first()).ok_or(FileError::Empty)?[0].row.sheet;

    let mut list = EntrantList::default();
    for Line { row, .. } in sheets.iter().map(|lines| &lines[0]).filter(|line| line.row.sheet != sheet) {
        let reason = format!("it starts sheet {}, and only one sheet is read", row.sheet + 1);
        list.skipped.push(SkippedRow { row: row.number, text: row.quoted(), reason });
    }
    lines.retain(|line| line.row.sheet == sheet);
    let layout = match Header::find(&lines, choices) {
        Some(header) => header.read(&mut lines, separator.is_some(), choices)?,
        None => bare::read(&mut lines, separator, choices)?,
    };
    list.ignored_columns = layout.ignored();
    list.reading.sheets = document.sheets(|index| index == sheet);
    list.reading.fields = FIELDS.map(|(_, name)| name).into();
    list.reading.columns = layout.readings(sheet);

    let (mut fault, mut seen) = (None, std::collections::HashSet::new());
    for pieces in lines.chunk_by(|a, b| a.row.number == b.row.number) {
        let start = list.entrants.len();
        let mut row = list.add(pieces, &layout, choices)?;
        if list.entrants[start..].iter().filter(|entrant| !seen.insert(entrant.name.clone())).count() > 0 {
            row.doubt = Some(REPEATED);
        }
        if let (None, Outcome::Problem, Some(reason)) = (&fault, row.outcome, &row.reason) {
            fault = Some(FileError::in_row(row.place.row, &reason.message));
        }
        list.reading.rows.push(row);
    }
    list.reading.row_count = list.reading.rows.len();
    list.skipped.sort_by_key(|skipped| skipped.row);
    match fault.or_else(|| list.entrants.is_empty().then_some(FileError::NoNames)) {
        Some(fault) => Err(fault.with_reading(list.reading)),
        None => Ok(list),
    }
}

fn too_long(row: usize) -> FileError {
    FileError::in_row(row, format!("a list of entrants has at most {MOST_ROWS} rows and {MOST_CELLS} cells"))
}

/// The rows, and the separator if the file is text.
fn load(document: &Document, choices: &Choices) -> Result<(Vec<Line>, Option<char>), FileError> {
    let (mut lines, mut cells) = (Vec::new(), 0);
    let mut keep = |row: Row<'_>, written: Option<&str>| {
        cells += row.cells.len();
        if lines.len() == MOST_ROWS || cells > MOST_CELLS {
            return Err(too_long(row.number));
        }
        let is_wanted = choices.take_rows.has(row.place());
        lines.push(Line::new(row.into_owned(), written, is_wanted));
        Ok(())
    };
    let Document::Text(text) = document else {
        document.rows(&mut |row| keep(row, None))?;
        return Ok((lines, None));
    };
    // WhatsApp puts invisible marks around its numbers, bullets and mentions.
    let is_unseen =
        |c| matches!(c, '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}' | '\u{2066}'..='\u{2069}');
    let text = &text.replace("@\u{2068}", "").replace(is_unseen, "");
    let start = text.trim_start();
    if ["{", "[\"", "[{", "[\n", "<?xml", "<!DOCTYPE", "<html"].iter().any(|opening| start.starts_with(opening)) {
        return Err(FileError::Unsupported("JSON or markup, not a list".to_owned()));
    }
    let mut rows = Rows::new(text);
    rows.try_for_each(|row| row.and_then(|(row, written)| keep(row, Some(written))))?;
    Ok((lines, Some(rows.separator)))
}

impl EntrantList {
    /// Enters the names of one row, which may have been cut into several lines, and says what became of it.
    fn add(&mut self, pieces: &[Line], layout: &Layout, choices: &Choices) -> Result<RowReading, FileError> {
        let row = &pieces[0].row;
        let is_unticked = choices.skip_rows.has(row.place());
        let whole = || excerpt(&pieces.iter().take(30).map(|line| &*line.written).collect::<Vec<_>>().join(" "));
        let mut reading = RowReading {
            place: row.place(),
            cells: if layout.is_table { shown(&row.cells) } else { vec![whole()] },
            outcome: Outcome::Skipped,
            values: Vec::new(),
            reason: None,
            doubt: None,
            changes: Vec::new(),
        };
        let mut fault = None;
        for line in pieces {
            reading.doubt = reading.doubt.or_else(|| line.doubt.clone());
            let skip = if is_unticked { Some(Remark::UNTICKED) } else { line.skip() };
            if let Some(reason) = skip {
                let text = if line.is_piece { excerpt(&line.written) } else { row.quoted() };
                self.skipped.push(SkippedRow { row: row.number, text, reason: reason.message.to_string() });
                reading.reason.get_or_insert(reason);
                continue;
            }
            match line.names() {
                Ok(names) if self.entrants.len() + names.len() > MOST_ROWS => return Err(too_long(row.number)),
                Ok(names) => {
                    let value = |name: &Name| FieldValue { field: "name", value: name.to_string() };
                    reading.values.extend(names.iter().map(value));
                    let entrant =
                        |name| ListedEntrant { row: row.number, name, seed: line.seed, group: line.group.clone() };
                    self.entrants.extend(names.into_iter().map(entrant));
                }
                Err(reason) => fault = fault.or(Some(reason)),
            }
        }
        if fault.is_some() {
            (reading.outcome, reading.reason) = (Outcome::Problem, fault);
        } else if !reading.values.is_empty() {
            (reading.outcome, reading.reason) = (Outcome::Taken, None);
        }
        Ok(reading)
    }
}
