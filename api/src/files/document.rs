//! The rows of a table, from any kind of file.

use super::{
    FileError, MAX_ROWS, Row, Visit,
    decode::decode,
    delimited::read_text_table,
    excerpt::excerpt,
    reading::SheetReading,
    workbook::{Workbook, is_workbook},
};

/// A file that has been opened, and can be read any number of times.
pub enum Document {
    Workbook(Workbook),
    Text(String),
}

impl Document {
    /// Of a workbook, only `sheet` is read if it is given.
    pub fn open(bytes: Vec<u8>, sheet: Option<&str>) -> Result<Self, FileError> {
        if is_workbook(&bytes) {
            return Workbook::open(bytes, sheet).map(Self::Workbook);
        }
        if sheet.is_some_and(|sheet| sheet != "1") {
            return Err(FileError::BadChoice { parameter: "sheet", cause: "only a workbook has sheets".to_owned() });
        }
        decode(bytes).map(Self::Text)
    }

    /// Streams the rows that are not blank.
    pub fn rows(&self, visit: Visit) -> Result<(), FileError> {
        let mut passed = 0;
        let mut within_limit = |row: Row<'_>| {
            passed += 1;
            // One more than the limit gets through: the header.
            if passed > MAX_ROWS + 1 { Err(FileError::TooManyRows) } else { visit(row) }
        };
        match self {
            Self::Workbook(workbook) => workbook.rows(usize::MAX, &mut within_limit)?,
            Self::Text(text) => read_text_table(text, &mut within_limit)?,
        }
        if passed == 0 { Err(FileError::Empty) } else { Ok(()) }
    }

    /// Streams about `count` rows from the top of each sheet, or those before the first fault.
    pub(super) fn first_rows(&self, count: usize, visit: Visit) {
        let _ = match self {
            Self::Workbook(workbook) => workbook.rows(count, visit),
            Self::Text(text) => {
                read_text_table(&text[..text.match_indices('\n').nth(count).map_or(text.len(), |(end, _)| end)], visit)
            }
        };
    }

    /// `is_read` is given a sheet's index.
    pub(super) fn sheets(&self, is_read: impl Fn(usize) -> bool) -> Vec<SheetReading> {
        let Self::Workbook(workbook) = self else { return Vec::new() };
        let sheet = |(index, name): (usize, &String)| SheetReading {
            sheet: index + 1,
            name: excerpt(name),
            read: workbook.includes(index) && is_read(index),
        };
        workbook.names.iter().enumerate().map(sheet).collect()
    }
}
