//! xlsx workbooks, read cell by cell.

use std::{
    collections::BTreeMap,
    fmt::Display,
    io::{Cursor, Read},
    panic::{AssertUnwindSafe, catch_unwind},
};

use calamine::{DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::{Cell, FileError, MAX_BYTES, MAX_COLUMNS, Row, Visit, excerpt::excerpt, words::key};

const MOST_PARTS: usize = 2_000;
const MOST_SHEETS: usize = 100;

/// Whether the file is a zip archive, as every xlsx workbook is.
pub(super) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

pub struct Workbook {
    bytes: Vec<u8>,
    /// Of its visible sheets.
    pub(super) names: Vec<String>,
    chosen: Option<usize>,
    /// Finding a sheet's merged cells takes as long as reading it, so it is done only where there are some.
    has_merges: bool,
}

impl Workbook {
    pub(super) fn open(bytes: Vec<u8>, sheet: Option<&str>) -> Result<Self, FileError> {
        let has_merges = check_archive(&bytes)?;
        let workbook = guarded(|| Xlsx::new(Cursor::new(&bytes)))?;
        let sheets = workbook.sheets_metadata().iter();
        let shown = sheets.filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
        let names: Vec<String> = shown.map(|sheet| sheet.name.clone()).collect();
        if names.len() > MOST_SHEETS {
            return Err(FileError::Unsupported(format!("a workbook of more than {MOST_SHEETS} sheets")));
        }
        let find = |wanted: &str| {
            let numbered = wanted.parse::<usize>().ok().filter(|number| (1..=names.len()).contains(number));
            let named = || names.iter().position(|name| name == wanted);
            let loosely = || names.iter().position(|name| key(name) == key(wanted));
            numbered.map(|number| number - 1).or_else(named).or_else(loosely).ok_or_else(|| {
                let known = names.iter().map(|name| format!("\"{}\"", excerpt(name))).collect::<Vec<_>>().join(", ");
                FileError::BadChoice { parameter: "sheet", cause: format!("the workbook's sheets are {known}") }
            })
        };
        Ok(Self { chosen: sheet.map(find).transpose()?, names, has_merges, bytes })
    }

    pub(super) fn includes(&self, sheet: usize) -> bool {
        self.chosen.is_none_or(|chosen| chosen == sheet)
    }

    /// Streams up to `most` rows of each sheet.
    pub(super) fn rows(&self, most: usize, visit: Visit) -> Result<(), FileError> {
        let mut workbook = guarded(|| Xlsx::new(Cursor::new(&self.bytes)))?;
        // Many cells can share one long string and many sheets one part, so the archive's size does not bound the work.
        let (mut text_read, mut cells_read) = (0, 0);
        let mut count = |cell: &Cell| {
            cells_read += 1;
            text_read += if let Cell::Text(text) = cell { text.len() } else { 0 };
            if text_read > MAX_BYTES || cells_read > MAX_BYTES / "<c/>".len() {
                Err(FileError::TooLarge)
            } else {
                Ok(())
            }
        };
        for (sheet, name) in self.names.iter().enumerate().filter(|&(sheet, _)| self.includes(sheet)) {
            let ranges =
                if self.has_merges { guarded(|| workbook.merge_cells_by_sheet_name(name))? } else { Vec::new() };
            ranges.iter().try_for_each(|_| count(&Cell::Empty))?;
            let mut merges = Merges::new(&ranges);
            let mut cells = guarded(|| workbook.worksheet_cells_reader(name))?;
            let (mut row, mut passed) = (Row { sheet, ..Row::default() }, 0);
            while passed < most {
                let found = guarded(|| cells.next_cell())?;
                let number = found.as_ref().map(|found| found.get_position().0 as usize + 1);
                if number != Some(row.number) {
                    let next = Row { sheet, number: number.unwrap_or(0), ..Row::default() };
                    let mut done = std::mem::replace(&mut row, next);
                    if !done.cells.is_empty() {
                        merges.fill(&mut done)?;
                        done.merged.iter().try_for_each(|&column| count(done.cell(column)))?;
                        passed += 1;
                        visit(done)?;
                    }
                }
                let Some(found) = found else { break };
                let cell = convert(found.get_value());
                count(&cell)?;
                if !cell.is_empty() {
                    row.put(found.get_position().1 as usize, cell)?;
                }
            }
        }
        Ok(())
    }
}

/// Only the first of some merged cells has their value. This repeats it down their first column, and not across, where
/// they are a title.
struct Merges {
    /// The last row of each range, by its first row and column.
    ranges: BTreeMap<(usize, usize), usize>,
    /// By column: the last row, and the value.
    open: BTreeMap<usize, (usize, Cell<'static>)>,
}

impl Merges {
    fn new(ranges: &[Dimensions]) -> Self {
        let tall = ranges.iter().filter(|range| range.end.0 > range.start.0);
        let ranges = tall.map(|range| ((range.start.0 as usize + 1, range.start.1 as usize), range.end.0 as usize + 1));
        Self { ranges: ranges.collect(), open: BTreeMap::new() }
    }

    fn fill(&mut self, row: &mut Row) -> Result<(), FileError> {
        self.open.retain(|_, (last, _)| *last >= row.number);
        for (&column, (_, value)) in &self.open {
            row.put(column, value.clone())?;
            row.merged.push(column);
        }
        for (&(_, column), &last) in self.ranges.range((row.number, 0)..(row.number, MAX_COLUMNS)) {
            self.open.insert(column, (last, row.cell(column).clone().into_owned()));
        }
        Ok(())
    }
}

/// Unzips every part, since the sizes that an archive states may be false. Answers whether any has merged cells.
fn check_archive(bytes: &[u8]) -> Result<bool, FileError> {
    if bytes.len() > MAX_BYTES {
        return Err(FileError::TooLarge);
    }
    let mut archive = guarded(|| ZipArchive::new(Cursor::new(bytes)))?;
    if archive.len() > MOST_PARTS {
        return Err(FileError::TooLarge);
    }
    let has = |part| archive.index_for_name(part).is_some();
    for (part, kind) in [
        ("xl/workbook.bin", "a binary workbook (xlsb)"),
        ("content.xml", "an OpenDocument file"),
        ("word/document.xml", "a Word document"),
        ("Index/Document.iwa", "a Numbers or Pages file"),
    ] {
        if has(part) {
            return Err(FileError::Unsupported(kind.to_owned()));
        }
    }
    if !has("[Content_Types].xml") && !has("xl/workbook.xml") {
        return Err(FileError::Unsupported("a zip archive".to_owned()));
    }
    let (mut left, mut content, mut has_merges) = (MAX_BYTES, Vec::new(), false);
    for index in 0..archive.len() {
        let part = guarded(|| archive.by_index(index))?;
        content.clear();
        let size = guarded(|| part.take(left as u64 + 1).read_to_end(&mut content))?;
        left = left.checked_sub(size).ok_or(FileError::TooLarge)?;
        has_merges |= String::from_utf8_lossy(&content).contains("mergeCell ");
    }
    Ok(has_merges)
}

/// Runs a step of a parser on a stranger's file, where even a panic means only that the file is damaged.
fn guarded<T, E: Display>(step: impl FnOnce() -> Result<T, E>) -> Result<T, FileError> {
    match catch_unwind(AssertUnwindSafe(step)) {
        Ok(outcome) => outcome.map_err(|error| FileError::Damaged(excerpt(&error.to_string()))),
        Err(_) => Err(FileError::Damaged("a value is out of range".to_owned())),
    }
}

fn convert<'a>(value: &DataRef<'a>) -> Cell<'a> {
    match value {
        DataRef::Empty => Cell::Empty,
        DataRef::Int(number) => (*number).into(),
        DataRef::Float(number) if number.is_finite() => (*number).into(),
        DataRef::Float(_) => Cell::Error("#NUM!".to_owned()),
        DataRef::Bool(value) => Cell::Bool(*value),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone().into(),
        DataRef::DateTime(date) => {
            let in_calendar = date.is_datetime() && (1.0..3e6).contains(&date.as_f64());
            in_calendar.then(|| date.as_datetime()).flatten().map_or_else(|| date.as_f64().into(), Cell::Date)
        }
        DataRef::Error(error) => Cell::Error(error.to_string()),
    }
}
