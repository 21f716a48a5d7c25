//! Tables for a spreadsheet.

use std::borrow::Cow;

use chrono::{Datelike, NaiveDateTime, Timelike};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, XlsxError, row_col_to_cell};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{Cell, FileError};

/// A kind of spreadsheet file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum SheetFormat {
    Csv,
    Xlsx,
}

impl SheetFormat {
    pub fn content_type(self) -> &'static str {
        match self {
            Self::Csv => "text/csv; charset=utf-8",
            Self::Xlsx => "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Xlsx => "xlsx",
        }
    }
}

/// Writes a table in which no text can run as a formula, and which `read_table` reads back unchanged.
pub fn write_table<'a>(
    format: SheetFormat,
    sheet_name: &str,
    header: &[&str],
    rows: impl IntoIterator<Item = Vec<Cell<'a>>>,
) -> Result<Vec<u8>, FileError> {
    let rows = &mut rows.into_iter();
    let written = match format {
        SheetFormat::Csv => write_csv(header, rows).map_err(|error| error.to_string()),
        SheetFormat::Xlsx => write_xlsx(sheet_name, header, rows).map_err(|error| error.to_string()),
    };
    written.map_err(FileError::Unwritable)
}

/// Whether a spreadsheet would run this text. Apostrophes before it are looked past, so that text which really starts
/// with one gets a second, and reads back as it was.
pub(super) fn is_formula(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r', '＝', '＋', '－', '＠'])
}

fn write_csv(header: &[&str], rows: &mut dyn Iterator<Item = Vec<Cell<'_>>>) -> csv::Result<Vec<u8>> {
    fn field<'a>(cell: &'a Cell) -> Cow<'a, str> {
        match cell {
            Cell::Text(text) if is_formula(text) => format!("'{text}").into(),
            cell => cell.text(),
        }
    }
    // A single column has no commas to show that a semicolon in it is no separator.
    let quotes = if header.len() == 1 { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
    // Without a byte-order mark, Excel reads the system's code page and garbles Korean.
    let marked = "\u{FEFF}".as_bytes().to_vec();
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(quotes)
        .flexible(true)
        .from_writer(marked);
    let mut write = |row: Vec<Cell>| {
        row.iter().try_for_each(|cell| writer.write_field(field(cell).as_bytes()))?;
        writer.write_record(None::<&[u8]>)
    };
    write(header.iter().map(|&title| title.into()).collect())?;
    for row in rows {
        write(row)?;
    }
    writer.into_inner().map_err(|error| error.into_error().into())
}

fn write_xlsx(
    name: &str,
    header: &[&str],
    rows: &mut dyn Iterator<Item = Vec<Cell<'_>>>,
) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    // Finished rows go to a temporary file. Where there can be none, they stay in memory.
    let mut sheet = workbook.new_worksheet_with_low_memory().unwrap_or_default();
    // Excel refuses some names, and the default one does as well.
    sheet.set_name(name).ok();
    let (bold, dated) = (Format::new().set_bold(), Format::new().set_num_format("yyyy-mm-dd hh:mm:ss"));
    // Keeps the cell text when someone edits it.
    let prefixed = Format::new().set_quote_prefix();
    let mut widths: Vec<u32> = header.iter().map(|title| width(title)).collect();
    for (column, &title) in (0..).zip(header) {
        sheet.write_string_with_format(0, column, title, &bold)?;
    }
    for (row, cells) in (1..).zip(rows) {
        for (column, cell) in (0..).zip(&cells) {
            match cell {
                Cell::Empty => continue,
                Cell::Number(number) => sheet.write_number(row, column, *number),
                Cell::Bool(value) => sheet.write_boolean(row, column, *value),
                Cell::Date(date) if fits_excel(date) => {
                    let date = ExcelDateTime::from_timestamp(date.and_utc().timestamp())?;
                    sheet.write_datetime_with_format(row, column, &date, &dated)
                }
                Cell::Text(text) if is_formula(text) => sheet.write_string_with_format(row, column, &**text, &prefixed),
                cell => sheet.write_string(row, column, cell.text()),
            }
            .map_err(|error| XlsxError::ParameterError(format!("{}: {error}", row_col_to_cell(row, column))))?;
            if let Some(widest) = widths.get_mut(usize::from(column)) {
                *widest = (*widest).max(if matches!(cell, Cell::Number(_)) { 6 } else { width(&cell.text()) });
            }
        }
    }
    for (column, widest) in (0..).zip(widths) {
        sheet.set_column_width(column, widest.min(50) + 2)?;
    }
    sheet.set_freeze_panes(1, 0)?;
    workbook.push_worksheet(sheet);
    workbook.save_to_buffer()
}

/// Any other date would lose something as a day number, and is written as text.
fn fits_excel(date: &NaiveDateTime) -> bool {
    date.nanosecond() == 0 && (1901..=9999).contains(&date.year())
}

/// Hangul is twice as wide as a digit.
fn width(text: &str) -> u32 {
    text.chars().take(50).map(|c| if c < '\u{1100}' { 1 } else { 2 }).sum()
}
