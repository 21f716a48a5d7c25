//! The export of BG Stats, an app that logs plays of any board game.

use std::collections::HashMap;

use serde_json::value::RawValue;

use super::{
    Fault, Pass,
    field::Field,
    plays::{BGG_IDS, Play, Seat},
    raw_json::{self, Members},
    titles::is_dominion,
};
use crate::files::{Cell, FileError, Place};

/// An object of the export. Whatever is missing or has an unexpected shape reads as empty.
struct Record<'a>(Members<'a>);

impl<'a> Record<'a> {
    fn new(value: &'a RawValue) -> Self {
        Self(serde_json::from_str(value.get()).unwrap_or(Members(Vec::new())))
    }

    fn cell(&self, name: &str) -> Cell<'a> {
        self.0.get(name).and_then(|value| raw_json::cell(value).ok()).unwrap_or(Cell::Empty)
    }

    fn number(&self, name: &str) -> Option<i64> {
        self.cell(name).integer().ok().flatten()
    }

    fn is_dominion(&self) -> bool {
        self.number("bggId").is_some_and(|id| BGG_IDS.contains(&id))
            || ["bggName", "name"].iter().any(|field| is_dominion(&self.cell(field).text()))
    }

    /// The app keeps this in JSON of its own, inside a string.
    fn is_dummy(&self) -> bool {
        let details = self.cell("metaData");
        let details = details.text();
        serde_json::from_str(&details).is_ok_and(|details| Record(details).cell("isNpc").boolean() == Ok(Some(true)))
    }
}

/// Something about each record of one of the export's lists, by the id that plays refer to.
fn by_id<'a, T>(
    export: &Members<'a>,
    list: &str,
    about: impl Fn(&Record<'a>) -> T,
) -> Result<HashMap<i64, T>, FileError> {
    let records = export.list(list).map(raw_json::items).transpose()?.unwrap_or_default().into_iter().map(Record::new);
    Ok(records.filter_map(|record| Some((record.number("id")?, about(&record)))).collect())
}

pub(super) fn read(export: &Members, pass: &mut Pass) -> Result<(), FileError> {
    // Many plays can refer to one long name.
    let name = |record: &Record| record.cell("name").text().chars().take(200).collect::<String>();
    let games = by_id(export, "games", |game| (name(game), game.is_dominion()))?;
    let players = by_id(export, "players", |player| (name(player), player.is_dummy()))?;
    for (number, play) in (1..).zip(export.list("plays").map(raw_json::items).transpose()?.unwrap_or_default()) {
        let (play, place) = (Record::new(play), Place::new(0, number));
        let Some((game, is_dominion)) = play.number("gameRefId").and_then(|id| games.get(&id)) else {
            pass.emit(place, Err(Fault::invalid("The play's `gameRefId` names none of the file's games.")), &Vec::new)?;
            continue;
        };
        let seats = play.0.list("playerScores").and_then(|list| raw_json::items(list).ok()).unwrap_or_default();
        let seats = seats.into_iter().map(Record::new).map(|seat| {
            let player = seat.number("playerRefId").and_then(|id| players.get(&id));
            let is_dummy = seat.is_dummy() || player.is_some_and(|&(_, is_dummy)| is_dummy);
            Seat { name: player.map(|(name, _)| name.as_str()).into(), score: seat.cell("score"), is_dummy }
        });
        let mut draft = pass.draft(place);
        for (field, name) in
            [(Field::Id, "uuid"), (Field::Kingdom, "board"), (Field::Notes, "comments"), (Field::Misplayed, "ignored")]
        {
            draft.set(field, &play.cell(name));
        }
        let (date, turns) = (play.cell("playDate"), play.cell("rounds"));
        Play { game: game.as_str().into(), is_dominion: *is_dominion, date, seats: seats.collect(), turns }
            .emit(place, draft, pass)?;
    }
    Ok(())
}
