//! Reads a game from the cells of a row, or the members of a JSON object.

use super::{
    Fault, Found, Pass,
    card_lists::{Likeness, likeness},
    columns::Column,
    draft::Draft,
    excerpt,
    field::{FIELDS, Field},
};
use crate::files::{Cell, Place, Remark};

/// Of two cells for one field, the surer comes first.
pub(super) fn read_row<'c>(
    cells: impl Iterator<Item = (&'c Column, &'c Cell<'c>)>,
    mut draft: Draft,
    place: Place,
    pass: &mut Pass,
) -> Result<Found, Fault> {
    let (mut firsts, mut other_game) = ([None::<&Column>; FIELDS.len() + 1], None);
    for (column, cell) in cells {
        let field = column.field;
        if field == Field::Game {
            other_game = other_game.or(pass.other_game(&column.header, &cell.text()));
        }
        if cell.is_empty() {
            continue;
        }
        if field == Field::PlayedAt && column.is_utc {
            draft.dates.zone = None;
        }
        let first = *firsts[field as usize].get_or_insert(column);
        let is_second = !std::ptr::eq(first, column) && field.takes_one_value() && field != Field::Notes;
        if is_second {
            if first.rank == column.rank && !draft.confirm(field, cell) {
                let [one, other] = [first, column].map(|column| excerpt(&column.header));
                let message = format!("\"{one}\" and \"{other}\" both mean this, and differ. Choose one in `columns`.");
                draft.fail(field, Fault::ambiguous(message));
            }
        } else if column.rank.is_hint() && !matches!(field, Field::Score | Field::Turns) {
            // A guess must not spoil a game that can be read without it.
            let is_list = field.takes_one_value() || likeness(&cell.text()) == Likeness::Cards;
            if field != Field::Game && !(is_list && draft.try_set(field, cell)) {
                let message = format!("\"{}\" does not suit its column, and is left out", excerpt(&cell.text()));
                draft.doubt = Some(Remark::quoting("value_left_out", Some(field.name()), message));
            }
        } else {
            draft.set(field, cell);
        }
    }
    let outcome = pass.finish(draft);
    other_game.filter(|_| !pass.is_wanted(place)).map_or(outcome, Err)
}
