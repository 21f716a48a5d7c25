//! The export of BG Stats, an app that logs plays of any board game.

use std::collections::HashMap;

use serde_json::value::RawValue;

use super::{
    Fault, Found, Reading, RowCode, excerpt,
    fields::{Draft, Field, key},
    json::{self, Members},
    sums,
};
use crate::files::{Cell, DateOrder, FileError};

/// BoardGameGeek's ids of Dominion, its second edition, Intrigue and Seaside. Other boxes are known by name.
const BGG_IDS: [i64; 4] = [36_218, 209_418, 40_834, 51_811];

/// An object of the export. Whatever is missing or has an unexpected shape reads as empty.
struct Record<'a>(Members<'a>);

impl<'a> Record<'a> {
    fn new(value: &'a RawValue) -> Self {
        Self(serde_json::from_str(value.get()).unwrap_or(Members(Vec::new())))
    }

    fn cell(&self, name: &str) -> Cell<'a> {
        self.0.get(name).and_then(|value| json::cell(value).ok()).unwrap_or(Cell::Empty)
    }

    fn number(&self, name: &str) -> Option<i64> {
        self.cell(name).integer().ok().flatten()
    }

    fn is_dominion(&self) -> bool {
        let is_box = |name: &str| {
            let title = name.split([':', '(', '–']).next().map(key).unwrap_or_default();
            matches!(title.as_str(), "dominion" | "도미니언" | "dominionbigbox" | "dominionsecondedition")
        };
        self.number("bggId").is_some_and(|id| BGG_IDS.contains(&id))
            || ["bggName", "name"].iter().any(|field| is_box(&self.cell(field).text()))
    }
}

/// Something about each record of one of the export's lists, by the id that plays refer to.
fn by_id<T>(export: &Members, list: &str, about: impl Fn(&Record) -> T) -> Result<HashMap<i64, T>, FileError> {
    let records = export.list(list).map(json::items).transpose()?.unwrap_or_default().into_iter().map(Record::new);
    Ok(records.filter_map(|record| Some((record.number("id")?, about(&record)))).collect())
}

pub(super) fn read(export: &Members, reading: &mut Reading) -> Result<(), FileError> {
    let other_games = by_id(export, "games", |game| (!game.is_dominion()).then(|| excerpt(&game.cell("name").text())))?;
    let players = by_id(export, "players", |player| player.cell("name").text().into_owned())?;
    for (number, play) in (1..).zip(export.list("plays").map(json::items).transpose()?.unwrap_or_default()) {
        let play = Record::new(play);
        let outcome = match play.number("gameRefId").and_then(|id| other_games.get(&id)) {
            None => Err(Fault::invalid("The play's `gameRefId` names none of the file's games.")),
            Some(Some(name)) => Err(Fault::new(RowCode::AnotherGame, format!("This is a play of \"{name}\"."))),
            Some(None) => game(&play, &players, reading.date_order),
        };
        reading.emit(number, outcome)?;
    }
    Ok(())
}

fn game(play: &Record, players: &HashMap<i64, String>, date_order: Option<DateOrder>) -> Result<Found, Fault> {
    let incomplete =
        |field: Field, message| Fault { field: Some(field.name()), ..Fault::new(RowCode::IncompletePlay, message) };
    let seats = play.0.list("playerScores").and_then(|list| json::items(list).ok()).unwrap_or_default();
    let seat = match seats[..] {
        [] => return Err(incomplete(Field::Score, "No player was entered.")),
        [seat] => Record::new(seat),
        _ => return Err(Fault::new(RowCode::NotSolo, format!("{} people played.", seats.len()))),
    };
    if play.cell("rounds").is_empty() || play.number("rounds") == Some(0) {
        return Err(incomplete(Field::Turns, "No turn count was entered under `rounds`."));
    }
    let score = seat.cell("score");
    if score.is_empty() {
        return Err(incomplete(Field::Score, "No score was entered."));
    }
    let mut draft = Draft::new(date_order);
    draft.set(Field::Score, &sums::evaluate(&score.text()).map_or(score, Cell::from));
    for (field, name) in [
        (Field::Turns, "rounds"),
        (Field::Id, "uuid"),
        (Field::PlayedAt, "playDate"),
        (Field::Kingdom, "board"),
        (Field::Notes, "comments"),
        (Field::Misplayed, "ignored"),
    ] {
        draft.set(field, &play.cell(name));
    }
    if let Some(name) = seat.number("playerRefId").and_then(|id| players.get(&id)) {
        draft.set_text(Field::Player, name);
    }
    draft.finish()
}
