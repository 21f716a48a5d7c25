//! A list without a header.

use std::collections::BTreeSet;

use super::{Cell, EntrantList, FileError, ListedEntrant, Row, header::heads_names, name, quote};

const TITLE_WORDS: &str =
    "list roster entrants participants players attendees signups tournament championship cup league exported";
const KOREAN_TITLE_WORDS: [&str; 7] = ["명단", "목록", "리스트", "대회", "토너먼트", "참가자", "신청자"];
const MOST_TITLE_ROWS: usize = 5;

pub(super) fn read(rows: &[Row], list: &mut EntrantList) -> Result<(), FileError> {
    let (titles, rows) = rows.split_at(count_titles(rows));
    titles.iter().for_each(|row| list.skip(row, "it looks like a title"));
    let names: Vec<(&Row, &Cell)> = match rows {
        [line] => line.filled().map(|(_, cell)| (line, cell)).collect(),
        _ if rows.iter().all(|row| row.filled().count() == 1) => {
            rows.iter().flat_map(|row| row.filled().map(move |(_, cell)| (row, cell))).collect()
        }
        _ => {
            let column = name_column(rows)?;
            let (named, nameless): (Vec<_>, Vec<_>) = rows.iter().partition(|row| !row.cell(column).is_empty());
            nameless.into_iter().for_each(|row| list.skip(row, "it has no name"));
            named.into_iter().map(|row| (row, row.cell(column))).collect()
        }
    };
    let listed = names.iter().filter(|(_, cell)| after_marker(&cell.text()).is_some()).count() * 2 > names.len();
    for (row, cell) in names {
        let text = cell.text();
        let unmarked = after_marker(&text).filter(|_| listed).map(Cell::from);
        let name = name(row, unmarked.as_ref().unwrap_or(cell))?;
        list.entrants.push(ListedEntrant { row: row.number, name, seed: None, group: None });
    }
    Ok(())
}

/// How many rows at the top name the list and not a person.
fn count_titles(rows: &[Row]) -> usize {
    let Some((last, above)) = rows.split_last() else { return 0 };
    let words = |row: &Row| {
        let text = quote(row).to_lowercase();
        let english =
            TITLE_WORDS.split(' ').filter(|&word| text.split(|c: char| !c.is_alphabetic()).any(|w| w == word));
        english.chain(KOREAN_TITLE_WORDS.into_iter().filter(|word| text.contains(word))).collect::<BTreeSet<_>>()
    };
    let numbered = |row: &Row| {
        let first = row.filled().next().map(|(_, cell)| cell.text()).unwrap_or_default();
        after_marker(&first).is_some() || first.parse::<u32>().is_ok()
    };
    let is_title = |(index, row): (usize, &Row)| {
        let Some((_, first)) = row.filled().next() else { return false };
        // A word that the last row has too is part of the names, as in "참가자 1".
        let says_so = !words(row).is_subset(&words(last)) || first.text().ends_with(':') || heads_names(first);
        let below = &rows[index + 1..];
        !numbered(row) && (says_so || row.filled().count() == 1 && below.len() > 1 && below.iter().all(numbered))
    };
    above.iter().enumerate().take(MOST_TITLE_ROWS).take_while(|&row| is_title(row)).count()
}

/// The only column that holds more than numbers, dates, telephone numbers and e-mail addresses.
fn name_column(rows: &[Row]) -> Result<usize, FileError> {
    let is_wordy = |cell: &Cell| match cell {
        Cell::Text(text) => text.contains(char::is_alphabetic) && !(text.contains('@') && text.contains('.')),
        _ => false,
    };
    let wordy = |row: &Row| row.filled().filter(|(_, cell)| is_wordy(cell)).map(|(at, _)| at).collect::<Vec<_>>();
    let columns: BTreeSet<usize> = rows.iter().flat_map(wordy).collect();
    if let (Some(&only), 1) = (columns.first(), columns.len()) {
        return Ok(only);
    }
    let row = rows.iter().find(|row| wordy(row).len() > 1).unwrap_or(&rows[0]);
    let fix = "put one name in each row, in quotation marks if it holds a separator, or head its column Name or 이름";
    Err(FileError::in_row(row.number, format!("it is unclear which part of \"{}\" is the name; {fix}", quote(row))))
}

/// What follows a list's `1.`, `1)` or bullet.
fn after_marker(text: &str) -> Option<&str> {
    let after_number = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = if after_number.len() < text.len() {
        after_number.strip_prefix(['.', ')']).filter(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
    } else {
        text.strip_prefix("- ").or_else(|| text.strip_prefix("* ")).or_else(|| text.strip_prefix(['•', '·']))
    };
    rest.map(str::trim).filter(|rest| !rest.is_empty())
}
