//! Writes playtests.

pub mod columns;

use diesel::sql_types::{Array, BigInt, Bool, Integer, Nullable, Text, Timestamptz, Uuid as Id};
use diesel_async::RunQueryDsl;
use herald_domain::dominion::{Checked, formula::Formula};
use uuid::Uuid;

use super::{Collection, fold};
use crate::{
    clock::Time,
    error::Result,
    store::{
        Connection,
        sql::{sql, statement},
    },
};

/// Who adds playtests, where and when.
#[derive(Debug, Clone, Copy)]
pub struct Entry {
    pub collection: Collection,
    pub author: Uuid,
    pub at: Time,
}

impl Entry {
    /// In an account's own collection the author is the owner, and is not stored twice.
    pub(super) fn tester(self) -> Option<Uuid> {
        self.collection.study().map(|_| self.author)
    }
}

/// A playtest as its columns hold it.
#[derive(Debug)]
pub struct Row {
    id: Uuid,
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
    /// A name on each line, since `unnest` cannot carry an array for each row.
    kingdom: String,
    record: String,
}

impl Row {
    pub fn new(id: Uuid, checked: &Checked, fingerprint: i64, origin: i64) -> Result<Self> {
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
            kingdom: game.kingdom.iter().map(|name| name.as_str()).collect::<Vec<_>>().join("\n"),
            record: serde_json::to_string(checked)?,
        })
    }

    /// With the fingerprint of the file's row that it comes from.
    pub fn imported_as(self, fingerprint: i64) -> Self {
        Self { imported_as: Some(fingerprint), ..self }
    }
}

/// Stores one game, and in the same round trip finds the newest published formula for its rules.
pub async fn insert(connection: &mut Connection, entry: Entry, row: &Row) -> Result<Option<(i32, Formula)>> {
    let query = sql::<(Integer, Text)>(
        "WITH new AS (
             INSERT INTO playtests (id, owner_id, study_id, tester_id, logged_at, origin, fingerprint, score, turns,
                                    misplayed, dated_at, rules, player, strategy, kingdom, record)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, string_to_array(?, E'\\n'), ?::json)
         )
         SELECT number, formula::text FROM formulas WHERE collection_id = ? AND (rules = '{}' OR ? = ANY(rules))
         ORDER BY number DESC LIMIT 1",
    );
    let newest: Vec<(i32, String)> = query
        .bind::<Id>(row.id)
        .bind::<Nullable<Id>>(entry.collection.owner())
        .bind::<Nullable<Id>>(entry.collection.study())
        .bind::<Nullable<Id>>(entry.tester())
        .bind::<Timestamptz>(entry.at)
        .bind::<BigInt>(row.origin)
        .bind::<BigInt>(row.fingerprint)
        .bind::<Integer>(row.score)
        .bind::<Integer>(row.turns)
        .bind::<Bool>(row.misplayed)
        .bind::<Timestamptz>(row.played_at.unwrap_or(entry.at))
        .bind::<Nullable<Text>>(&row.rules)
        .bind::<Nullable<Text>>(&row.player)
        .bind::<Nullable<Text>>(&row.strategy)
        .bind::<Text>(&row.kingdom)
        .bind::<Text>(&row.record)
        .bind::<Id>(entry.collection.id())
        .bind::<Nullable<Text>>(&row.rules)
        .load(connection)
        .await?;
    newest.first().map(|(number, formula)| Ok((*number, serde_json::from_str(formula)?))).transpose()
}

pub async fn insert_imported(connection: &mut Connection, entry: Entry, import: Uuid, rows: &[Row]) -> Result<()> {
    fn column<'a, T>(rows: &'a [Row], field: impl Fn(&'a Row) -> T) -> Vec<T> {
        rows.iter().map(field).collect()
    }
    let query = statement(
        "INSERT INTO playtests (owner_id, study_id, tester_id, import_id, logged_at, id, origin, fingerprint, score,
                                turns, misplayed, dated_at, rules, player, strategy, kingdom, record, imported_as)
         SELECT ?, ?, ?, ?, ?, id, origin, fingerprint, score, turns, misplayed, dated_at, rules, player, strategy,
                string_to_array(kingdom, E'\\n'), record::json, fingerprint
         FROM unnest(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
             AS given (id, origin, fingerprint, score, turns, misplayed, dated_at, rules, player, strategy, kingdom, record)",
    );
    query
        .bind::<Nullable<Id>>(entry.collection.owner())
        .bind::<Nullable<Id>>(entry.collection.study())
        .bind::<Nullable<Id>>(entry.tester())
        .bind::<Id>(import)
        .bind::<Timestamptz>(entry.at)
        .bind::<Array<Id>>(column(rows, |row| row.id))
        .bind::<Array<BigInt>>(column(rows, |row| row.origin))
        .bind::<Array<BigInt>>(column(rows, |row| row.fingerprint))
        .bind::<Array<Integer>>(column(rows, |row| row.score))
        .bind::<Array<Integer>>(column(rows, |row| row.turns))
        .bind::<Array<Bool>>(column(rows, |row| row.misplayed))
        .bind::<Array<Timestamptz>>(column(rows, |row| row.played_at.unwrap_or(entry.at)))
        .bind::<Array<Nullable<Text>>>(column(rows, |row| row.rules.as_deref()))
        .bind::<Array<Nullable<Text>>>(column(rows, |row| row.player.as_deref()))
        .bind::<Array<Nullable<Text>>>(column(rows, |row| row.strategy.as_deref()))
        .bind::<Array<Text>>(column(rows, |row| row.kingdom.as_str()))
        .bind::<Array<Text>>(column(rows, |row| row.record.as_str()))
        .execute(connection)
        .await?;
    Ok(())
}

/// False if the playtest is no longer at `version`. Its origin stays.
pub async fn replace(connection: &mut Connection, row: &Row, version: i32) -> Result<bool> {
    let query = statement(
        "UPDATE playtests SET version = version + 1, fingerprint = ?, score = ?, turns = ?, misplayed = ?,
             dated_at = coalesce(?, logged_at), rules = ?, player = ?, strategy = ?,
             kingdom = string_to_array(?, E'\\n'), record = ?::json, imported_as = coalesce(?, imported_as)
         WHERE id = ? AND version = ?",
    );
    let changed = query
        .bind::<BigInt>(row.fingerprint)
        .bind::<Integer>(row.score)
        .bind::<Integer>(row.turns)
        .bind::<Bool>(row.misplayed)
        .bind::<Nullable<Timestamptz>>(row.played_at)
        .bind::<Nullable<Text>>(&row.rules)
        .bind::<Nullable<Text>>(&row.player)
        .bind::<Nullable<Text>>(&row.strategy)
        .bind::<Text>(&row.kingdom)
        .bind::<Text>(&row.record)
        .bind::<Nullable<BigInt>>(row.imported_as)
        .bind::<Id>(row.id)
        .bind::<Integer>(version)
        .execute(connection)
        .await?;
    Ok(changed == 1)
}

/// False if the playtest is no longer at `version`.
pub async fn delete(connection: &mut Connection, id: Uuid, version: i32) -> Result<bool> {
    let query = statement("DELETE FROM playtests WHERE id = ? AND version = ?");
    Ok(query.bind::<Id>(id).bind::<Integer>(version).execute(connection).await? == 1)
}
