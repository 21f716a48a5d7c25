//! What each column of a list holds, and the reading of a row by them.

use herald_domain::tournament::MAX_LISTED;

use super::{
    attendance::Attendance,
    line::{Line, name},
};
use crate::files::{
    Cell, Place, Remark,
    excerpt::excerpt,
    reading::{ColumnReading, SHOWN_COLUMNS},
    words::{Phrase, WORDS, key},
};

const MERGED: Remark = Remark::new("merged", "it is merged with the row above");

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Field {
    Name,
    FamilyName,
    Seed,
    Group,
    Status,
    Cancelled,
    #[default]
    Ignore,
}

pub(super) const FIELDS: [(Field, &str); 7] = [
    (Field::Name, "name"),
    (Field::FamilyName, "family_name"),
    (Field::Seed, "seed"),
    (Field::Group, "group"),
    (Field::Status, "status"),
    (Field::Cancelled, "cancelled"),
    (Field::Ignore, "ignore"),
];

#[derive(Debug, Clone, Default)]
pub(super) struct Column {
    pub header: String,
    pub field: Field,
    /// Of several columns for a field, a row's value is in the first by this that is filled.
    pub order: usize,
    /// Whether its names lack the family name.
    pub has_given_names: bool,
    /// Whether it says who comes only now and then, among other things.
    pub is_free_text: bool,
    pub doubt: Option<Remark>,
}

pub(super) struct Layout {
    pub columns: Vec<Column>,
    /// Otherwise each line is one text.
    pub is_table: bool,
}

impl Layout {
    /// A chosen column takes the place of those that were found for its field.
    pub fn choose(&mut self, chosen: &[(usize, Field)]) {
        let is_chosen = |field| chosen.iter().any(|&(_, own)| own == field);
        for column in &mut self.columns {
            if is_chosen(column.field) && !matches!(column.field, Field::Status | Field::Cancelled | Field::Ignore) {
                (column.field, column.doubt) = (Field::Ignore, None);
            }
            column.has_given_names |= is_chosen(Field::FamilyName);
        }
        for &(index, field) in chosen {
            if let Some(column) = self.columns.get_mut(index) {
                (column.field, column.order, column.doubt) = (field, index, None);
            }
        }
    }

    pub fn holding(&self, field: Field) -> impl Iterator<Item = (usize, &Column)> {
        self.columns.iter().enumerate().filter(move |(_, column)| column.field == field)
    }

    /// The column that has a line's value for a field.
    pub fn source(&self, line: &Line, field: Field) -> Option<usize> {
        let filled = self.holding(field).filter(|&(index, _)| !is_nothing(line.row.cell(index)));
        filled.min_by_key(|(_, column)| column.order).map(|(index, _)| index)
    }

    pub fn fill(&self, line: &mut Line) {
        let named = self.source(line, Field::Name);
        let is_given = named.is_none_or(|index| self.columns[index].has_given_names);
        let family = self.source(line, Field::FamilyName).filter(|_| is_given);
        let [given, last] =
            [named, family].map(|index| index.map(|index| line.row.cell(index).text()).unwrap_or_default());
        line.set_text(&full_name(&given, &last));
        named.into_iter().chain(family).for_each(|index| line.check_cell(index));
        if named.is_some_and(|index| line.row.merged.contains(&index)) {
            line.set_aside(MERGED);
        }
        if let Some(index) = self.source(line, Field::Seed) {
            match seed(line.row.cell(index)) {
                Ok(seed) => line.seed = Some(seed),
                Err(cause) => line.fail("invalid_value", cause),
            }
        }
        if let Some(index) = self.source(line, Field::Group) {
            match name(&line.row.cell(index).text()) {
                Ok(group) => line.group = Some(group),
                Err(_) if self.columns[index].doubt.is_some() => {}
                Err(cause) => line.fail("invalid_value", cause),
            }
        }
        let status = |(index, column): (usize, &Column)| match line.row.cell(index).text() {
            text if column.is_free_text => Attendance::noted(&text, &Phrase::new(&column.header)),
            text => Attendance::answered(&text, &column.header),
        };
        let has_cancelled = |(index, _): (usize, &Column)| {
            let (cell, is_korean) = (line.row.cell(index), !self.columns[index].header.is_ascii());
            let said = Phrase::new(&cell.text());
            let is_no = Attendance::of_yes_or_no(&said) == Some(Attendance::Absent) || is_korean && said.key == "x";
            (!is_nothing(cell) && !is_no)
                .then(|| Attendance::named(&self.columns[index].header).unwrap_or(Attendance::Absent))
        };
        let said = self.holding(Field::Cancelled).map(has_cancelled).chain(self.holding(Field::Status).map(status));
        let reason = said.flatten().find_map(Attendance::reason);
        if let Some(reason) = reason {
            line.set_aside(reason);
        }
    }

    pub fn ignored(&self) -> Vec<String> {
        let headed = self.holding(Field::Ignore).filter(|(_, column)| !column.header.is_empty());
        headed.map(|(_, column)| excerpt(&column.header)).collect()
    }

    pub fn readings(&self, sheet: usize) -> Vec<ColumnReading> {
        let reading = |(column, own): (usize, &Column)| ColumnReading {
            sheet: Place::new(sheet, 0).sheet,
            column,
            header: excerpt(&own.header),
            field: FIELDS.iter().find(|(field, _)| *field == own.field).map_or("", |(_, name)| name),
            doubt: own.doubt.clone(),
        };
        (1..).zip(&self.columns).take(SHOWN_COLUMNS).map(reading).collect()
    }
}

/// People without a team must not be kept apart as the team "-".
fn is_nothing(cell: &Cell) -> bool {
    let text = cell.text();
    matches!(&*text, "" | "-" | "–" | "—" | "n/a" | "N/A") || WORDS.entrants.nobody.has(&key(&text))
}

/// Some people give their whole name as the first part.
fn full_name(given: &str, family: &str) -> String {
    match family.chars().next() {
        None => given.to_owned(),
        Some('가'..='힣' | '\u{1100}'..='\u{11FF}') => {
            let is_whole = given.starts_with(family) && given.chars().count() > 2;
            if is_whole { given.to_owned() } else { format!("{family}{given}") }
        }
        Some(_) if given.ends_with(&format!(" {family}")) => given.to_owned(),
        Some(_) => format!("{given} {family}").trim_start().to_owned(),
    }
}

fn seed(cell: &Cell) -> Result<u32, String> {
    let seed = cell.integer().and_then(|number| {
        let seed = number
            .and_then(|number| u32::try_from(number).ok())
            .filter(|&seed| (1..=MAX_LISTED).contains(&(seed as usize)));
        seed.ok_or_else(|| cell.invalid(&format!("a whole number from 1 to {MAX_LISTED}")))
    });
    seed.map_err(|error| format!("the seed {error}"))
}
