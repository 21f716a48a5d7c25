//! The plays that BoardGameGeek's XML API gives. It has no field for turns, so people write them in the comments.

use serde::Deserialize;
use uuid::Uuid;

use super::{
    Pass, excerpt,
    field::Field,
    mentions::mentions,
    plays::{BGG_IDS, Play, Seat},
    titles::is_dominion,
};
use crate::files::{Cell, FileError, MAX_ROWS, Place, Remark};

/// The first half of a play's key, which keeps it apart from other ids.
const KEY_SPACE: u64 = u64::from_be_bytes(*b"bgg-play");
const SEVERAL_PLAYS: Remark = Remark::new("several_plays", "it stands for several plays, and is taken as one");

#[derive(Default, Deserialize)]
#[serde(default)]
struct Page {
    play: Vec<Logged>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Logged {
    #[serde(rename = "@id")]
    id: String,
    #[serde(rename = "@date")]
    date: String,
    #[serde(rename = "@quantity")]
    quantity: String,
    #[serde(rename = "@incomplete")]
    incomplete: String,
    item: Thing,
    comments: String,
    players: Players,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Thing {
    #[serde(rename = "@name")]
    name: String,
    #[serde(rename = "@objectid")]
    id: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Players {
    player: Vec<Player>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Player {
    #[serde(rename = "@name")]
    name: String,
    #[serde(rename = "@username")]
    username: String,
    #[serde(rename = "@score")]
    score: String,
}

pub(super) fn is_xml(text: &str) -> bool {
    ["<?xml", "<plays"].iter().any(|opening| text.trim_start().starts_with(opening))
}

pub(super) fn read(text: &str, pass: &mut Pass) -> Result<(), FileError> {
    let Some(start) = text.find("<plays") else {
        return Err(FileError::Unsupported("XML that holds no plays of BoardGameGeek".to_owned()));
    };
    // A play has a handful of players, and the smallest tag must not take a hundred times its size in memory.
    if text.matches("<play").count() > 5 * MAX_ROWS {
        return Err(FileError::TooManyRows);
    }
    // The API gives a hundred plays at a time, so a file may hold several of its answers.
    let mut reader = quick_xml::de::Deserializer::from_str(&text[start..]);
    let pages = Vec::<Page>::deserialize(&mut reader).map_err(|error| {
        let read = start + usize::try_from(reader.get_ref().get_ref().buffer_position()).unwrap_or(0);
        let line = 1 + text[..text.floor_char_boundary(read)].matches('\n').count();
        FileError::in_row(line, format!("this is not valid XML: {}", excerpt(&error.to_string())))
    })?;
    for (number, logged) in (1..).zip(pages.iter().flat_map(|page| &page.play)) {
        let place = Place::new(0, number);
        let mut draft = pass.draft(place);
        let id = logged.id.parse().ok().filter(|&id| id > 0).map(|id| Uuid::from_u64_pair(KEY_SPACE, id).to_string());
        draft.set(Field::Id, &id.into());
        draft.set_text(Field::Notes, &logged.comments);
        draft.set_text(Field::Misplayed, &logged.incomplete);
        draft.doubt = logged.quantity.parse::<u32>().is_ok_and(|plays| plays > 1).then_some(SEVERAL_PLAYS);
        logged.play().emit(place, draft, pass)?;
    }
    Ok(())
}

impl Logged {
    fn play(&self) -> Play<'_> {
        let seats = self.players.player.iter().map(|Player { name, username, score }| Seat {
            name: if name.trim().is_empty() { username } else { name }.as_str().into(),
            score: score.as_str().into(),
            is_dummy: false,
        });
        let mut seats: Vec<_> = seats.collect();
        if seats.is_empty() {
            seats.push(Seat { name: Cell::Empty, score: Cell::Empty, is_dummy: false });
        }
        let mentioned = mentions(&self.comments);
        if seats[0].score.is_empty() {
            seats[0].score = mentioned.score.into();
        }
        Play {
            game: self.item.name.as_str().into(),
            is_dominion: self.item.id.parse().is_ok_and(|id| BGG_IDS.contains(&id)) || is_dominion(&self.item.name),
            // A play with no date has zeros for one.
            date: Some(self.date.as_str()).filter(|date| !date.starts_with("0000")).into(),
            seats,
            turns: mentioned.turns.into(),
        }
    }
}
