//! A list with a header, in English or Korean.

use std::cmp::Reverse;

use super::{Cell, EntrantList, FileError, ListedEntrant, Row, excerpt, name, quote};

/// A title is a few rows long at most.
const SEARCHED_ROWS: usize = 20;

/// What a column holds. Of the kinds of name, the first that a list has is used.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Column {
    Name,
    GivenName,
    Person,
    Nickname,
    /// A form's question, such as "What is your name?".
    Question,
    FamilyName,
    Seed,
    Group,
}

const HEADERS: [(Column, &str); 7] = [
    (
        Column::Name,
        "name names fullname playername entrantname participantname displayname 이름 성명 성함 참가자명 참가자이름 선수명 선수이름",
    ),
    (Column::GivenName, "firstname givenname"),
    (Column::Person, "player players entrant entrants participant participants attendee 참가자 참여자 선수 플레이어"),
    (Column::Nickname, "nickname nick username handle gamertag 닉네임 별명"),
    (Column::FamilyName, "lastname surname familyname 성"),
    (Column::Seed, "seed seeding 시드 시드번호"),
    (Column::Group, "group team club teamname clubname 그룹 팀 팀명 팀이름 소속 클럽 동아리 동호회"),
];

impl Column {
    fn of(cell: &Cell) -> Option<Self> {
        let key = cell.key();
        let known = HEADERS.iter().find(|(_, keys)| keys.split(' ').any(|known| known == key));
        let asks = ["yourname", "이름을", "성함을", "닉네임을", "이름name", "name이름"]
            .iter()
            .any(|words| key.contains(words));
        known.map(|&(column, _)| column).or(asks.then_some(Self::Question))
    }
}

/// Whether this cell alone would head a list of names.
pub(super) fn heads_names(cell: &Cell) -> bool {
    Column::of(cell).is_some_and(|column| column <= Column::Question)
}

pub(super) struct Header {
    /// Its index among the rows.
    index: usize,
    columns: Vec<(Column, usize)>,
}

impl Header {
    pub fn find(rows: &[Row]) -> Option<Self> {
        let candidates = rows.iter().enumerate().take(SEARCHED_ROWS).filter_map(|(index, row)| {
            let mut columns: Vec<_> = row.filled().filter_map(|(at, cell)| Some((Column::of(cell)?, at))).collect();
            columns.sort_unstable();
            // A lone "Players" above a table is its title.
            let below = &rows[index + 1..];
            let wide = below.iter().filter(|row| row.filled().count() > 1).count();
            let title = row.filled().count() == 1 && wide * 2 > below.len();
            (columns.first()?.0 <= Column::Question && !title).then_some(Self { index, columns })
        });
        candidates.min_by_key(|header| (Reverse(header.columns.len()), header.columns[0].0))
    }

    fn position(&self, wanted: Column) -> Option<usize> {
        self.columns.iter().find(|&&(column, _)| column == wanted).map(|&(_, at)| at)
    }

    pub fn read(&self, rows: &[Row], from_workbook: bool, list: &mut EntrantList) -> Result<(), FileError> {
        let header = &rows[self.index];
        let (kind, names) = self.columns[0];
        let used = |column| column == kind || column >= Column::FamilyName;
        if let Some(twice) = self.columns.windows(2).find(|two| two[0].0 == two[1].0 && used(two[0].0)) {
            let [one, other] = [twice[0].1, twice[1].1].map(|at| excerpt(&header.cell(at).text()));
            let cause = format!("the columns \"{one}\" and \"{other}\" mean the same; rename or remove one");
            return Err(FileError::in_row(header.number, cause));
        }
        let split = kind == Column::GivenName || matches!(&*header.cell(names).key(), "name" | "이름");
        let family = self.position(Column::FamilyName).filter(|_| split);
        let (seeds, groups) = (self.position(Column::Seed), self.position(Column::Group));
        let ignored = header.filled().filter(|&(at, _)| ![Some(names), family, seeds, groups].contains(&Some(at)));
        list.ignored_columns = ignored.map(|(_, cell)| excerpt(&cell.text())).collect();

        rows[..self.index].iter().for_each(|row| list.skip(row, "it is above the header"));
        for row in &rows[self.index + 1..] {
            // A separator too many shifts the cells, or cuts a name in two.
            if !from_workbook && row.filled().any(|(at, _)| at >= header.cells.len()) {
                let fix = "has more cells than the header; put a name that holds a separator in quotation marks";
                return Err(FileError::in_row(row.number, format!("\"{}\" {fix}", quote(row))));
            }
            let full_name = join(row.cell(names), family.map_or(&Cell::Empty, |at| row.cell(at)));
            let filled = |at: Option<usize>| at.map(|at| row.cell(at)).filter(|cell| !cell.is_empty());
            if row.filled().eq(header.filled()) {
                list.skip(row, "it repeats the header");
            } else if full_name.is_empty() {
                list.skip(row, "it has no name");
            } else {
                list.entrants.push(ListedEntrant {
                    row: row.number,
                    name: name(row, &full_name)?,
                    seed: filled(seeds).filter(|cell| !is_none(cell)).map(|cell| seed(row, cell)).transpose()?,
                    group: filled(groups).filter(|cell| !is_none(cell)).map(|cell| name(row, cell)).transpose()?,
                });
            }
        }
        Ok(())
    }
}

/// People without a team must not be kept apart as the team "-".
fn is_none(cell: &Cell) -> bool {
    matches!(&*cell.text().to_lowercase(), "-" | "–" | "—" | "n/a" | "none" | "없음" | "무소속")
}

fn join<'a>(given: &Cell<'a>, family: &Cell) -> Cell<'a> {
    let (first, last) = (given.text(), family.text());
    match last.chars().next() {
        None => given.clone(),
        Some('가'..='힣' | '\u{1100}'..='\u{11FF}') => format!("{last}{first}").into(),
        Some(_) => format!("{first} {last}").into(),
    }
}

fn seed(row: &Row, cell: &Cell) -> Result<u32, FileError> {
    let seed = cell.integer().and_then(|number| {
        let seed = number.and_then(|number| u32::try_from(number).ok()).filter(|&seed| seed > 0);
        seed.ok_or_else(|| cell.invalid("a whole number from 1 up"))
    });
    seed.map_err(|error| FileError::in_row(row.number, format!("the seed {error}")))
}
