use std::io::{Cursor, Write};

use chrono::{DateTime, Utc};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{as_saved, read_entrants, read_table};
use crate::files::*;

/// Each row as its number and its cells, between bars.
fn rows(bytes: impl AsRef<[u8]>) -> Result<Vec<String>, FileError> {
    let mut rows = Vec::new();
    read_table(bytes.as_ref(), |row| {
        rows.push(format!("{}: {}", row.number, row.cells.iter().map(Cell::text).collect::<Vec<_>>().join("¦")));
        Ok::<_, FileError>(())
    })?;
    Ok(rows)
}

#[test]
fn every_encoding_line_end_and_separator_reads_alike() {
    for separator in [",", ", ", ";", "\t", "|"] {
        let text = "기록, 2009\n\n점수~메모\n41~\"가, \"\"똠\"\"\n나; 다\"\n52~좋음\n".replace('~', separator);
        for bytes in as_saved(&text) {
            assert_eq!(
                rows(&bytes).unwrap()[1..],
                ["3: 점수¦메모", "4: 41¦가, \"똠\"\n나; 다", "5: 52¦좋음"],
                "{bytes:?}"
            );
        }
    }
}

#[test]
fn a_short_list_is_read_in_its_own_encoding() {
    for name in ["김", "하늘", "똠방각하", "Bo 김", "윤가람\n한도담", "★별★", "李하늘"] {
        assert_eq!(rows(encoding_rs::EUC_KR.encode(name).0), rows(name));
    }
    for name in ["José\nZoë Müller", "Françoise"] {
        assert_eq!(rows(encoding_rs::WINDOWS_1252.encode(name).0), rows(name));
    }
}

#[test]
fn a_merged_cell_repeats_down_and_not_across() {
    let (mut workbook, format) = (rust_xlsxwriter::Workbook::new(), rust_xlsxwriter::Format::new());
    let sheet = workbook.add_worksheet();
    sheet.merge_range(0, 0, 0, 1, "Title", &format).unwrap().merge_range(1, 0, 3, 0, "A", &format).unwrap();
    sheet.write_column(1, 1, [1, 2]).unwrap().write(4, 1, 4).unwrap();
    assert_eq!(rows(workbook.save_to_buffer().unwrap()).unwrap(), ["1: Title", "2: A¦1", "3: A¦2", "5: ¦4"]);
}

#[test]
fn the_separator_is_the_one_that_makes_a_table() {
    assert_eq!(rows("a;b\n1,5;2,5\n3,5;4,5").unwrap()[1], "2: 1,5¦2,5");
    assert_eq!(rows("a,b\n1,x;y;z\n2,x;y;z").unwrap()[1], "2: 1¦x;y;z");
    assert_eq!(rows("sep=;\na,b;c").unwrap(), ["1: a,b¦c"]);
    assert_eq!(rows("score  turns\n41     18").unwrap(), ["1: score¦turns", "2: 41¦18"]);
    assert_eq!(rows("\"Ace\" Kim,1\n,\n\"Bo\" ,2").unwrap(), ["1: \"Ace\" Kim¦1", "3: Bo¦2"]);
}

#[test]
fn a_fault_names_its_place() {
    assert_eq!(rows("a,b\n1,\"open\n2,x").unwrap_err().row(), Some(2));
    assert_eq!(rows(b"\xEF\xBB\xBFa\nb\nJos\xE9\n"), Err(FileError::Encoding { line: 3 }));
    assert_eq!(rows("score,turns,and,a,few,more,columns\n41,1\08"), Err(FileError::Encoding { line: 2 }));
    assert_eq!(rows("%PDF-1.7"), Err(FileError::Unsupported("a PDF".to_owned())));
    assert_eq!(rows(" \n,,\n"), Err(FileError::Empty));
    assert!(matches!(rows("PK\x03\x04 cut off"), Err(FileError::Damaged(_))));
}

#[test]
fn limits_hold_also_after_unzipping() {
    assert_eq!(rows("1\n".repeat(1 + MAX_ROWS)).unwrap().len(), 1 + MAX_ROWS);
    assert_eq!(rows("1\n".repeat(2 + MAX_ROWS)), Err(FileError::TooManyRows));
    assert_eq!(rows(vec![b'1'; MAX_BYTES + 1]), Err(FileError::TooLarge));
    assert_eq!(rows("1,".repeat(1025)).unwrap_err().to_string(), "row 1: it has more than 1024 columns");

    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("xl/workbook.xml", SimpleFileOptions::default()).unwrap();
    archive.write_all(&vec![b' '; 1 << 20]).unwrap();
    (0..32).for_each(|copy| archive.deep_copy_file("xl/workbook.xml", &format!("xl/{copy}.xml")).unwrap());
    assert_eq!(rows(archive.finish().unwrap().into_inner()), Err(FileError::TooLarge));

    let long = "x".repeat(32_000);
    let shared = write_table(SheetFormat::Xlsx, "Long", &["a"], vec![vec![Cell::from(&*long)]; 1100]).unwrap();
    assert_eq!(rows(shared), Err(FileError::TooLarge));
}

#[test]
fn what_is_written_reads_back_unchanged() {
    let texts = ["하늘", "=1+1", "'=1+1", "-3", "@a", "'tis", "a,\"b\"\nc;d", "007", "_x0041_", "<r>&</r>", "😀"];
    let dates =
        ["2009-11-21T14:30:59Z", "2009-11-21T14:30:00.123456Z"].map(|text| text.parse::<DateTime<Utc>>().unwrap());
    for format in [SheetFormat::Csv, SheetFormat::Xlsx] {
        let table = texts.iter().zip(dates.iter().cycle());
        let table =
            table.map(|(&text, &date)| vec![text.into(), (-3).into(), None::<f64>.into(), date.into(), true.into()]);
        let bytes = write_table(format, "a/b", &["이름", "n", "none", "date", "ok"], table.clone()).unwrap();
        let expected = (2..).zip(table).map(|(number, cells): (_, Vec<Cell>)| {
            format!("{number}: {}", cells.iter().map(Cell::text).collect::<Vec<_>>().join("¦"))
        });
        assert_eq!(rows(bytes).unwrap()[1..], expected.collect::<Vec<_>>());
    }
}

#[test]
fn csv_is_marked_as_utf_8_and_holds_no_formula() {
    let bytes = write_table(SheetFormat::Csv, "", &["name", "points"], [vec!["=1+1".into(), (-0.5).into()]]).unwrap();
    assert_eq!(String::from_utf8(bytes).unwrap(), "\u{FEFF}name,points\r\n'=1+1,-0.5\r\n");
}

#[test]
fn jumbled_files_are_read_or_refused_without_a_panic() {
    let pieces: Vec<&str> =
        "\"~,~;~\t~\n~ ~이름~seed~sep=~'~=~1~12~2009~.~-~+~:~/~e~시~pm~Nov~(~)~é~총".split('~').collect();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut read = 0;
    for _ in 0..3000 {
        let text: String = (0..rng.random_range(1..14)).map(|_| pieces[rng.random_range(0..pieces.len())]).collect();
        let cell = Cell::from(&*text);
        let outcomes =
            [cell.integer().is_ok(), cell.date(DateStyle::default()).is_ok(), read_entrants(text.as_bytes()).is_ok()];
        read += outcomes.into_iter().filter(|&ok| ok).count() + usize::from(rows(&text).is_ok());
    }
    assert!((3000..9000).contains(&read), "{read}");
}
