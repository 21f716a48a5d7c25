//! Writes playtests so that importing the file gives the same games.

use herald_domain::{
    dominion::{Card, CardCounts, Ending, Playtest},
    text::Name,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::files::{Cell, FileError, SheetFormat, write_table};

const HEADER: [&str; 18] = [
    "score",
    "turns",
    "rules",
    "player",
    "played_at",
    "strategy",
    "ending",
    "misplayed",
    "bonus_points",
    "deck_points",
    "coin_tokens",
    "attacks_suffered",
    "provinces_lost",
    "kingdom",
    "deck",
    "cards_removed",
    "notes",
    "id",
];

/// What an export is written as.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[schema(as = PlaytestExportFormat)]
#[serde(rename_all = "snake_case")]
pub enum ExportFormat {
    #[default]
    Csv,
    Xlsx,
    Json,
}

impl ExportFormat {
    fn sheet(self) -> Option<SheetFormat> {
        match self {
            Self::Csv => Some(SheetFormat::Csv),
            Self::Xlsx => Some(SheetFormat::Xlsx),
            Self::Json => None,
        }
    }

    pub fn content_type(self) -> &'static str {
        self.sheet().map_or("application/json", |sheet| sheet.content_type())
    }

    pub fn extension(self) -> &'static str {
        self.sheet().map_or("json", |sheet| sheet.extension())
    }
}

/// A stored playtest, as far as it is exported.
#[derive(Debug, Serialize)]
pub struct Exported {
    #[serde(flatten)]
    pub playtest: Playtest,
    pub deck_points: Option<i64>,
    pub id: Uuid,
}

pub fn write(format: ExportFormat, games: impl Iterator<Item = Exported>) -> Result<Vec<u8>, FileError> {
    match format.sheet() {
        Some(sheet) => write_table(sheet, "Playtests", &HEADER, games.map(row)),
        None => write_json(games).map_err(|error| FileError::Unwritable(error.to_string())),
    }
}

/// A list with a game on each line. Empty fields are left out, so that a large export fits the import's limit.
fn write_json(games: impl Iterator<Item = Exported>) -> serde_json::Result<Vec<u8>> {
    let mut file = b"[".to_vec();
    for (index, game) in games.enumerate() {
        let mut game = serde_json::to_value(game)?;
        if let Some(fields) = game.as_object_mut() {
            fields.retain(|name, value| match value {
                serde_json::Value::Null | serde_json::Value::Bool(false) => false,
                serde_json::Value::Array(items) => !items.is_empty(),
                serde_json::Value::Object(members) => !members.is_empty(),
                value => name != "bonus_points" || *value != 0,
            });
        }
        file.extend_from_slice(if index == 0 { b"\n" } else { b",\n" });
        serde_json::to_writer(&mut file, &game)?;
    }
    file.extend_from_slice(b"\n]\n");
    Ok(file)
}

fn row(Exported { playtest: game, deck_points, id }: Exported) -> Vec<Cell<'static>> {
    let ending = game.ending.map(|ending| if ending == Ending::Provinces { "provinces" } else { "piles" });
    vec![
        game.score.into(),
        game.turns.into(),
        game.rules.map(String::from).into(),
        game.player.map(String::from).into(),
        game.played_at.into(),
        game.strategy.map(String::from).into(),
        ending.into(),
        game.misplayed.into(),
        game.bonus_points.into(),
        deck_points.into(),
        game.coin_tokens.into(),
        game.attacks_suffered.into(),
        game.provinces_lost.into(),
        list(&game.kingdom, game.kingdom.iter().map(|name| (name, name.to_string()))).into(),
        counts(&game.deck).into(),
        counts(&game.cards_removed).into(),
        game.notes.map(String::from).into(),
        id.to_string().into(),
    ]
}

fn counts(cards: &CardCounts) -> Option<String> {
    list(cards, cards.iter().map(|(name, copies)| (name, format!("{name} {copies}"))))
}

/// The catalogue's spellings are listed plainly. Any other name might hold a separator or a number, so it takes JSON.
fn list<'a>(cards: &impl Serialize, entries: impl Iterator<Item = (&'a Name, String)>) -> Option<String> {
    let is_plain =
        |name: &Name| Card::named(name).is_some_and(|card| card.name() == name.as_str()) && !name.contains('/');
    match entries.map(|(name, entry)| is_plain(name).then_some(entry)).collect::<Option<Vec<_>>>() {
        Some(entries) => (!entries.is_empty()).then(|| entries.join(", ")),
        None => serde_json::to_string(cards).ok(),
    }
}
