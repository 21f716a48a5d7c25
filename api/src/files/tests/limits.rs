use std::io::Cursor;

use zip::{ZipWriter, write::SimpleFileOptions};

use super::{read_entrants, read_table};
use crate::files::{
    Cell, DateStyle, FileError,
    playtests::{Item, Log, Options},
};

fn read(bytes: &[u8]) -> Result<(), FileError> {
    read_table(bytes, |_| Ok(()))
}

#[test]
fn a_workbook_has_at_most_100_sheets_and_2000_parts() {
    let workbook = |sheets| {
        let mut workbook = rust_xlsxwriter::Workbook::new();
        (0..sheets).for_each(|_| _ = workbook.add_worksheet().write(0, 0, 1).unwrap());
        workbook.save_to_buffer().unwrap()
    };
    assert_eq!(read(&workbook(100)), Ok(()));
    assert_eq!(read(&workbook(101)), Err(FileError::Unsupported("a workbook of more than 100 sheets".into())));

    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    (0..2001).for_each(|part| archive.start_file(format!("xl/{part}.xml"), stored).unwrap());
    assert_eq!(read(&archive.finish().unwrap().into_inner()), Err(FileError::TooLarge));
}

#[test]
fn a_list_of_entrants_has_at_most_10_000_rows_and_a_million_cells() {
    assert_eq!(read_entrants("Bo\n".repeat(10_000).as_bytes()).unwrap().entrants.len(), 10_000);
    assert_eq!(read_entrants("Bo\n".repeat(10_001).as_bytes()).unwrap_err().row(), Some(10_001));
    let wide = format!("{}a\n", "a,".repeat(999)).repeat(1001);
    assert_eq!(read_entrants(wide.as_bytes()).unwrap_err().row(), Some(1001));
}

#[test]
fn numbers_dates_and_lists_of_cards_are_bounded() {
    let number = |length: usize| Cell::from(format!("{:0>length$}", 7)).integer().is_ok();
    let date =
        |length: usize| Cell::from(format!("{:0<length$}", "2009-11-21 14:30:00.")).date(DateStyle::default()).is_ok();
    assert_eq!([number(64), number(65), date(100), date(101)], [true, false, true, false]);

    let deck = |length: usize| {
        let (file, mut read) = (format!("score,turns,deck\n1,1,Gold{}1", " ".repeat(length - 5)), None);
        let log = Log::open(file.into(), Options::default()).unwrap();
        log.read(&mut |entry| read = Some(matches!(entry.item, Item::Game(_)))).unwrap();
        read.unwrap()
    };
    assert_eq!([deck(64 << 10), deck((64 << 10) + 1)], [true, false]);
}
