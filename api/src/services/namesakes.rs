//! Telling apart those who have one name. The API gives names as they are, so this is for what people read.

use crate::store::tournaments::entrants::fold;

pub fn numbered(name: &str, number: u32) -> String {
    format!("{name} #{number}")
}

/// For a table outside any tournament: adds its seat, from 1, to each name that another seat has too.
pub fn number_by_seat<'a>(names: impl IntoIterator<Item = &'a mut Option<String>>) {
    let names = Vec::from_iter(names);
    let folded = Vec::from_iter(names.iter().map(|name| name.as_deref().map(fold)));
    for ((name, own), seat) in names.into_iter().zip(&folded).zip(1..) {
        if folded.iter().filter(|&other| other == own).count() > 1 {
            *name = name.as_deref().map(|name| numbered(name, seat));
        }
    }
}
