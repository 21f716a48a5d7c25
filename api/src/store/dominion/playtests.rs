//! Writes playtests.

pub mod columns;

use herald_domain::dominion::{Checked, formula::Formula};
use serde_json::value::{RawValue, to_raw_value};

use super::{Collection, fold, formulas};
use crate::store::{
    prelude::*,
    raw::together,
    schema::playtests::{self, dsl as column},
};

/// Who adds playtests, where and when.
#[derive(Debug, Clone, Copy)]
pub struct Entry {
    pub collection: Collection,
    pub author: AccountId,
    pub at: Time,
}

impl Entry {
    /// In an account's own collection the author is the owner, and is not stored twice.
    pub(super) fn tester(self) -> Option<AccountId> {
        self.collection.study().map(|_| self.author)
    }
}

/// A playtest as its columns hold it.
#[derive(Debug)]
pub struct Row {
    id: PlaytestId,
    origin: i64,
    fingerprint: i64,
    imported_as: Option<i64>,
    score: i32,
    turns: i32,
    misplayed: bool,
    played_at: Option<Time>,
    rules: Option<String>,
    player: Option<String>,
    strategy: Option<String>,
    kingdom: Vec<String>,
    record: Box<RawValue>,
}

/// The columns that an edit sets as a new game does.
#[derive(Insertable, AsChangeset)]
#[diesel(table_name = playtests, treat_none_as_null = true, treat_none_as_default_value = false)]
struct Content<'a> {
    fingerprint: i64,
    score: i32,
    turns: i32,
    misplayed: bool,
    rules: Option<&'a str>,
    player: Option<&'a str>,
    strategy: Option<&'a str>,
    kingdom: &'a [String],
    record: Json<&'a RawValue>,
}

impl Row {
    pub fn new(id: PlaytestId, checked: &Checked, fingerprint: i64, origin: i64) -> Result<Self> {
        let game = &checked.playtest;
        Ok(Self {
            id,
            origin,
            fingerprint,
            imported_as: None,
            score: game.score,
            turns: game.turns,
            misplayed: game.misplayed,
            played_at: game.played_at,
            rules: game.rules.as_deref().map(fold),
            player: game.player.as_deref().map(fold),
            strategy: game.strategy.as_deref().map(fold),
            kingdom: game.kingdom.iter().map(|name| name.as_str().to_owned()).collect(),
            record: to_raw_value(checked)?,
        })
    }

    /// With the fingerprint of the file's row that it comes from.
    pub fn imported_as(self, fingerprint: i64) -> Self {
        Self { imported_as: Some(fingerprint), ..self }
    }

    fn content(&self) -> Content<'_> {
        let Self { fingerprint, score, turns, misplayed, .. } = *self;
        let [rules, player, strategy] = [&self.rules, &self.player, &self.strategy].map(Option::as_deref);
        Content {
            fingerprint,
            score,
            turns,
            misplayed,
            rules,
            player,
            strategy,
            kingdom: &self.kingdom,
            record: Json(&self.record),
        }
    }
}

/// Stores one game, and in the same round trip finds the newest published formula for its rules.
pub async fn insert(connection: &mut Connection, entry: Entry, row: &Row) -> Result<Option<(i32, Formula)>> {
    let (collection, dated_at) = (entry.collection, row.played_at.unwrap_or(entry.at));
    let whose = (
        column::owner_id.eq(collection.owner()),
        column::study_id.eq(collection.study()),
        column::tester_id.eq(entry.tester()),
    );
    let when = (column::logged_at.eq(entry.at), column::dated_at.eq(dated_at));
    let insert = insert_into(playtests::table).values((
        column::id.eq(row.id),
        column::origin.eq(row.origin),
        whose,
        when,
        row.content(),
    ));
    let query = together(insert, formulas::newest(collection, row.rules.as_deref())).prepared();
    Ok(query.get_result(connection).await.optional()?.map(|(number, Json(formula))| (number, formula)))
}

pub async fn insert_imported(connection: &mut Connection, entry: Entry, import: ImportId, rows: &[Row]) -> Result<()> {
    // `unnest` cannot carry an array for each row, so it carries a name on each line.
    let kingdoms: Vec<_> = rows.iter().map(|row| row.kingdom.join("\n")).collect();
    let insert = insert_rows!(playtests, rows, |row| {
        id: row.id,
        owner_id: entry.collection.owner(),
        study_id: entry.collection.study(),
        tester_id: entry.tester(),
        import_id: Some(import),
        logged_at: entry.at,
        origin: row.origin,
        fingerprint: row.fingerprint,
        imported_as: Some(row.fingerprint),
        score: row.score,
        turns: row.turns,
        misplayed: row.misplayed,
        dated_at: row.played_at.unwrap_or(entry.at),
        rules: row.rules.as_deref(),
        player: row.player.as_deref(),
        strategy: row.strategy.as_deref(),
        record: Json(&row.record),
    }, kingdom: string_to_array(unnest::<sql_types::Text, _>(kingdoms), "\n"));
    insert.run(connection).await
}

/// False if the playtest is no longer at `version`. Its origin stays.
pub async fn replace(connection: &mut Connection, row: &Row, version: i32) -> Result<bool> {
    let dated_at = column::dated_at.eq(coalesce::<sql_types::Timestamptz, _, _>(row.played_at, column::logged_at));
    let update = diesel::update(playtests::table.find(row.id).filter(column::version.eq(version)));
    let imported_as = row.imported_as.map(|fingerprint| column::imported_as.eq(fingerprint));
    update.set((column::version.eq(version + 1), dated_at, imported_as, row.content())).changes_any(connection).await
}

/// Notes the game in Herald that a playtest was logged from and the hash of its rules, or with none takes that mark away.
pub async fn mark_played(connection: &mut Connection, id: PlaytestId, game: Option<(Uuid, Vec<u8>)>) -> Result<()> {
    let (game, rules) = game.unzip();
    diesel::update(playtests::table.find(id))
        .set((column::game_id.eq(game), column::rules_hash.eq(rules)))
        .run(connection)
        .await
}

/// False if the playtest is no longer at `version`.
pub async fn delete(connection: &mut Connection, id: PlaytestId, version: i32) -> Result<bool> {
    diesel::delete(playtests::table.find(id).filter(column::version.eq(version))).changes_any(connection).await
}
