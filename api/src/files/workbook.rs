//! xlsx workbooks, read cell by cell.

use std::{
    fmt::Display,
    io::{self, Cursor, Read},
    panic::{AssertUnwindSafe, catch_unwind},
};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::{Cell, FileError, MAX_BYTES, Row, error::excerpt, table::Outlet};

const MOST_PARTS: usize = 2_000;
const MOST_SHEETS: usize = 100;

/// Whether the file is a zip archive, as every xlsx workbook is.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

pub(super) fn read_workbook<E: From<FileError>>(
    bytes: &[u8],
    visit: impl FnMut(Row<'_>) -> Result<(), E>,
) -> Result<(), E> {
    check_archive(bytes)?;
    let mut workbook = guarded(|| Xlsx::new(Cursor::new(bytes)))?;
    let sheets = workbook.sheets_metadata().iter();
    let shown = sheets.filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
    let names: Vec<String> = shown.map(|sheet| sheet.name.clone()).collect();
    let mut outlet = Outlet::new(visit);
    // Many cells can share one long string and many sheets one part, so the archive's size does not bound the work.
    let (mut text_read, mut cells_read) = (0, 0);
    if names.len() > MOST_SHEETS {
        return Err(FileError::Unsupported(format!("a workbook of more than {MOST_SHEETS} sheets")).into());
    }
    for (sheet, name) in names.iter().enumerate() {
        let mut cells = guarded(|| workbook.worksheet_cells_reader(name))?;
        let mut row = Row { sheet, number: 0, cells: Vec::new() };
        while let Some(found) = guarded(|| cells.next_cell())? {
            let (down, across) = found.get_position();
            let cell = convert(found.get_value());
            cells_read += 1;
            text_read += if let Cell::Text(text) = &cell { text.len() } else { 0 };
            if text_read > MAX_BYTES || cells_read > MAX_BYTES / "<c/>".len() {
                return Err(FileError::TooLarge.into());
            }
            let number = down as usize + 1;
            if number != row.number {
                outlet.pass(std::mem::replace(&mut row, Row { sheet, number, cells: Vec::new() }))?;
            }
            if !cell.is_empty() {
                row.put(across as usize, cell)?;
            }
        }
        outlet.pass(row)?;
    }
    outlet.close()
}

/// Unzips every part into nothing, since the sizes that an archive states may be false.
fn check_archive(bytes: &[u8]) -> Result<(), FileError> {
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
    let mut left = MAX_BYTES as u64;
    for index in 0..archive.len() {
        let part = guarded(|| archive.by_index(index))?;
        let size = guarded(|| io::copy(&mut part.take(left + 1), &mut io::sink()))?;
        left = left.checked_sub(size).ok_or(FileError::TooLarge)?;
    }
    Ok(())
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
