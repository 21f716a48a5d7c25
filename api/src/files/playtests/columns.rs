//! Which field each column of a log holds.

use super::field::{FIELDS, Field};
use crate::files::{
    ColumnChoices, Remark, Row,
    words::{Heading, Rank},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Column {
    pub header: String,
    pub field: Field,
    pub rank: Rank,
    pub doubt: Option<Remark>,
    /// Whether its times are in UTC, whatever zone the caller gives.
    pub is_utc: bool,
}

impl Column {
    fn new(header: &str, chosen: Option<Field>) -> Self {
        let heading = Heading::new(header);
        let found = chosen.map(|field| (field, Rank::Chosen)).or_else(|| Field::of(&heading));
        let (field, rank) = found.unwrap_or((Field::Ignore, Rank::Named));
        let doubt = rank.is_hint().then_some(Remark::GUESSED_COLUMN);
        let is_utc = heading.whole.words().any(|word| word == "utc") && !header.contains(['+', '-']);
        Self { header: header.to_owned(), field, rank, doubt, is_utc }
    }

    /// A program wrote a JSON key, so it is not searched for hints.
    pub fn of_key(name: &str, chosen: Option<Field>) -> Self {
        let column = Self::new(name, chosen);
        if column.rank.is_hint() { Self { field: Field::Ignore, doubt: None, ..column } } else { column }
    }

    /// The columns of a sheet with no header, which is as wide as `stand_in`.
    pub fn blank(stand_in: &Row, choices: &ColumnChoices) -> Vec<Self> {
        let mut columns = Self::under(stand_in, choices);
        columns.resize(stand_in.cells.len(), Self::new("", None));
        columns
    }

    /// The columns under a header. Of those for one field only the surest stay, except that all notes do.
    pub fn under(header: &Row, choices: &ColumnChoices) -> Vec<Self> {
        let chosen = choices.for_table(header.sheet, &header.keys(), &FIELDS);
        let headed = header.filled().last().map_or(0, |(last, _)| last + 1);
        let width = chosen
            .iter()
            .map(|&(index, _)| index + 1)
            .filter(|&end| end <= header.cells.len())
            .fold(headed, usize::max);
        let chosen_for = |index| chosen.iter().rev().find(|&&(own, _)| own == index).map(|&(_, field)| field);
        let mut columns: Vec<_> =
            (0..width).map(|index| Self::new(&header.cell(index).text(), chosen_for(index))).collect();
        for (field, _) in
            FIELDS.into_iter().filter(|(field, _)| !matches!(field, Field::Notes | Field::Game | Field::Ignore))
        {
            let best = columns.iter().filter(|own| own.field == field).map(|own| own.rank).min();
            let mut is_first = true;
            for own in columns.iter_mut().filter(|own| own.field == field) {
                let is_needed =
                    matches!(field, Field::Score | Field::Turns) || !own.rank.is_hint() || !field.takes_one_value();
                if Some(own.rank) != best || !std::mem::take(&mut is_first) && !is_needed {
                    let is_close =
                        best.is_some_and(|best| best != Rank::Chosen && best.is_hint() == own.rank.is_hint());
                    (own.field, own.doubt) = (Field::Ignore, is_close.then_some(Remark::RIVAL_COLUMN));
                }
            }
        }
        // A workbook's dates have no zone, and those of Herald's own exports are in UTC.
        if [Field::Derived, Field::Id].iter().all(|&field| columns.iter().any(|own| own.field == field)) {
            columns.iter_mut().for_each(|own| own.is_utc = true);
        }
        columns
    }
}
