//! What must hold for any bytes at all. The fuzzer searches for bytes for which it does not.

use herald_domain::dominion::Playtest;
use uuid::Uuid;

use crate::files::{
    Cell, DateOrder, FileError, Row, SheetFormat, is_workbook,
    playtests::{self, ExportFormat, Exported},
    read_entrants, read_table, write_table,
};

pub fn hold_for(bytes: &[u8]) {
    // A workbook is taken apart by libraries, whose panics are caught.
    if is_workbook(bytes) {
        return;
    }
    let _ = read_table::<FileError>(bytes, |_| Ok(()));
    entrants_read_back(bytes);
    games_read_back(bytes);
    if let Ok(text) = str::from_utf8(bytes) {
        cells_read_back(text);
        // Score sums and lists of cards lie deep inside other formats.
        let quoted = text.replace('"', "\"\"");
        for row in [format!("\"{quoted}\",1,,"), format!("1,1,\"{quoted}\","), format!("1,1,,\"{quoted}\"")] {
            games_read_back(format!("score,turns,deck,kingdom\n{row}").as_bytes());
        }
    }
}

fn cells_read_back(text: &str) {
    let cell = Cell::from(text);
    if let Ok(Some(number)) = cell.integer() {
        assert!(text.chars().any(char::is_numeric), "{number} was read where there is no digit");
    }
    for order in [None, Some(DateOrder::DayFirst), Some(DateOrder::MonthFirst)] {
        if let Ok(Some(date)) = cell.date(order) {
            assert_eq!(Cell::from(date.to_rfc3339()).date(None).ok(), Some(Some(date)));
        }
    }
}

fn entrants_read_back(bytes: &[u8]) {
    let Ok(list) = read_entrants(bytes) else { return };
    for entrant in &list.entrants {
        assert_eq!(entrant.name.parse().as_ref(), Ok(&entrant.name), "the name would not be read from the store");
    }
    let names = list.entrants.iter().map(|entrant| vec![Cell::from(1), entrant.name.as_str().into()]);
    let file = write_table(SheetFormat::Csv, "", &["number", "name"], names).unwrap();
    let mut rows = 0;
    let count = |_: Row| {
        rows += 1;
        Ok(())
    };
    read_table::<FileError>(&file, count).unwrap();
    assert_eq!(rows, 1 + list.entrants.len());
}

fn games(bytes: &[u8]) -> Vec<Playtest> {
    let mut games = Vec::new();
    let read = playtests::read(bytes, None, &mut |entry| games.extend(entry.outcome.ok().map(|found| found.playtest)));
    if read.is_ok() { games } else { Vec::new() }
}

/// A game that was read can be stored and loaded, and its export imports as the same game.
fn games_read_back(bytes: &[u8]) {
    let read = games(bytes);
    for game in &read {
        assert_eq!(&serde_json::from_str::<Playtest>(&serde_json::to_string(game).unwrap()).unwrap(), game);
    }
    for format in [ExportFormat::Csv, ExportFormat::Json].into_iter().filter(|_| !read.is_empty()) {
        let exported = read.iter().cloned().map(|playtest| Exported { playtest, deck_points: None, id: Uuid::max() });
        assert_eq!(games(&playtests::write(format, exported).unwrap()), read, "as {format:?}");
    }
}
