//! What must hold for any bytes at all. The fuzzer searches for bytes for which it does not.

use herald_domain::dominion::Playtest;
use uuid::Uuid;

use crate::files::{
    Cell, Choices, DateOrder, DateStyle, Document, Outcome, SheetFormat, Zone,
    playtests::{self, ExportFormat, Exported, Item, Log, Options},
    read_entrants, write_table,
};

pub fn hold_for(bytes: &[u8]) {
    // A workbook is taken apart by libraries, whose panics are caught.
    if bytes.starts_with(b"PK") {
        return;
    }
    entrants_read_back(bytes);
    games_read_back(bytes);
    if let Ok(text) = str::from_utf8(bytes) {
        cells_read_back(text);
        choices_are_safe(text);
        // Score sums, lists of cards and a play's comments lie deep inside other formats.
        let quoted = text.replace('"', "\"\"");
        for row in [format!("\"{quoted}\",1,,"), format!("1,1,\"{quoted}\","), format!("1,1,,\"{quoted}\"")] {
            games_read_back(format!("score,turns,deck,kingdom\n{row}").as_bytes());
        }
        let comments = text.replace('&', "&amp;").replace('<', "&lt;");
        games_read_back(
            format!(r#"<plays><play><item name="Dominion"/><comments>{comments}</comments></play></plays>"#).as_bytes(),
        );
    }
}

fn cells_read_back(text: &str) {
    let cell = Cell::from(text);
    if let Ok(Some(number)) = cell.integer() {
        assert!(text.chars().any(char::is_numeric), "{number} was read where there is no digit");
    }
    let zone = Zone::try_from("America/Chicago".to_owned()).ok();
    for (order, zone) in [(None, None), (Some(DateOrder::DayFirst), zone), (Some(DateOrder::YearFirst), None)] {
        if let Ok(Some(date)) = cell.date(DateStyle { order, zone }) {
            let again = Cell::from(date.at.to_rfc3339()).date(DateStyle { order, zone });
            assert_eq!(again.ok(), Some(Some(date.at.into())));
        }
    }
}

/// The first line is each of the caller's choices, and the rest is the file.
fn choices_are_safe(text: &str) {
    let Some((line, file)) = text.split_once('\n') else { return };
    let rows = || line.to_owned().try_into().unwrap_or_default();
    let columns = line.to_owned().try_into().unwrap_or_default();
    let choices = Choices { sheet: None, columns, skip_rows: Default::default(), take_rows: rows() };
    let _ = read_entrants(file.into(), &choices);
    let turns = line.to_owned().try_into().unwrap_or_default();
    games(file.as_bytes(), Options { choices, turns, ..Options::default() });
}

fn entrants_read_back(bytes: &[u8]) {
    let Ok(list) = read_entrants(bytes.into(), &Choices::default()) else { return };
    let taken = list.reading.rows.iter().filter(|row| row.outcome == Outcome::Taken).flat_map(|row| &row.values);
    assert!(
        taken.map(|name| &*name.value).eq(list.entrants.iter().map(|entrant| &*entrant.name)),
        "the reading differs"
    );
    for entrant in &list.entrants {
        assert_eq!(entrant.name.parse().as_ref(), Ok(&entrant.name), "the name would not be read from the store");
    }
    let names = list.entrants.iter().map(|entrant| vec![Cell::from(1), entrant.name.as_str().into()]);
    let file = write_table(SheetFormat::Csv, "", &["number", "name"], names).unwrap();
    let mut rows = 0;
    let counted = Document::open(file, None).unwrap().rows(&mut |_| {
        rows += 1;
        Ok(())
    });
    assert_eq!((counted, rows), (Ok(()), 1 + list.entrants.len()));
}

/// An import judges a file by one reading and stores it by another, so the two must agree.
fn games(bytes: &[u8], options: Options) -> Vec<Playtest> {
    let Ok(mut log) = Log::open(bytes.into(), options) else { return Vec::new() };
    let Ok((first, _)) = log.survey(|items: &mut Vec<_>, entry| items.push((entry.reading(), entry.item))) else {
        return Vec::new();
    };
    let mut second = Vec::new();
    log.read(&mut |entry| second.push(entry.item)).unwrap();
    assert!(first.iter().map(|(_, item)| item).eq(&second), "{first:?} was then read as {second:?}");
    second
        .into_iter()
        .filter_map(|item| if let Item::Game(found) = item { Some(found.playtest) } else { None })
        .collect()
}

/// A game that was read can be stored and loaded, and its export imports as the same game.
fn games_read_back(bytes: &[u8]) {
    let read = games(bytes, Options::default());
    for game in &read {
        assert_eq!(&serde_json::from_str::<Playtest>(&serde_json::to_string(game).unwrap()).unwrap(), game);
    }
    for format in [ExportFormat::Csv, ExportFormat::Json].into_iter().filter(|_| !read.is_empty()) {
        let exported = read.iter().cloned().map(|playtest| Exported { playtest, deck_points: None, id: Uuid::max() });
        assert_eq!(games(&playtests::write(format, exported).unwrap(), Options::default()), read, "as {format:?}");
    }
}
