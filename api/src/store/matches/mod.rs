//! The row that sums up each match.

mod tallies;

use std::collections::HashMap;

use diesel::sql_types::{Array, BigInt, Bool, Nullable, Text, Timestamptz, Uuid as Id};
use diesel_async::RunQueryDsl;
use herald_domain::rebellion::{Match, MatchStatus, Mode, Placing, Player, Tally};
pub use tallies::{Among, tallies};
use uuid::Uuid;

use super::{
    Connection,
    sql::{from_word, sql, statement},
};
use crate::{
    clock::Time,
    error::{Error, Result},
};

/// The part of a match's row that follows from its log.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Summary {
    pub mode: Mode,
    pub status: MatchStatus,
    pub started: bool,
    pub players: Vec<Player>,
    pub placings: Vec<Placing>,
    pub tally: Option<Tally>,
}

impl Summary {
    pub fn of(game: &Match) -> Self {
        Self {
            mode: game.mode(),
            status: game.status(),
            started: game.has_started(),
            players: game.players().to_vec(),
            placings: game.placings(),
            tally: game.tally(),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Row {
    pub id: Uuid,
    pub round: Option<u32>,
    pub table: Option<u32>,
    pub names: HashMap<Uuid, String>,
    pub created_at: Time,
    pub summary: Summary,
}

/// Stores new matches, whose streams exist.
pub async fn insert(connection: &mut Connection, rows: &[Row]) -> Result<()> {
    let numbers =
        |number: fn(&Row) -> Option<u32>| rows.iter().map(|row| number(row).map(i64::from)).collect::<Vec<_>>();
    let query = statement(
        "INSERT INTO matches
         SELECT id, round, place, names::json, mode, status, started, players::json, placings::json, tally::json
         FROM unnest(?, ?, ?, ?) WITH ORDINALITY AS given (id, round, place, names)
         JOIN unnest(?, ?, ?, ?, ?, ?) WITH ORDINALITY AS summary (mode, status, started, players, placings, tally)
         USING (ordinality)",
    )
    .bind::<Array<Id>>(rows.iter().map(|row| row.id).collect::<Vec<_>>())
    .bind::<Array<Nullable<BigInt>>>(numbers(|row| row.round))
    .bind::<Array<Nullable<BigInt>>>(numbers(|row| row.table))
    .bind::<Array<Text>>(rows.iter().map(|row| serde_json::to_string(&row.names)).collect::<Result<Vec<_>, _>>()?);
    execute_with(connection, query, rows.iter().map(|row| &row.summary)).await
}

pub async fn update(connection: &mut Connection, summaries: &[(Uuid, Summary)]) -> Result<()> {
    let query = statement(
        "UPDATE matches SET mode = new.mode, status = new.status, started = new.started,
             players = new.players::json, placings = new.placings::json, tally = new.tally::json
         FROM unnest(?, ?, ?, ?, ?, ?, ?) AS new (id, mode, status, started, players, placings, tally)
         WHERE matches.id = new.id",
    )
    .bind::<Array<Id>>(summaries.iter().map(|(id, _)| *id).collect::<Vec<_>>());
    execute_with(connection, query, summaries.iter().map(|(_, summary)| summary)).await
}

/// Runs a statement whose last parameters are the columns of a summary.
async fn execute_with(
    connection: &mut Connection,
    query: super::sql::Sql<'_, diesel::sql_types::Untyped>,
    summaries: impl Iterator<Item = &Summary> + Clone,
) -> Result<()> {
    let all = || summaries.clone();
    if all().next().is_none() {
        return Ok(());
    }
    let tallies = all().map(|summary| summary.tally.as_ref().map(serde_json::to_string).transpose());
    query
        .bind::<Array<Text>>(all().map(|summary| summary.mode.name()).collect::<Vec<_>>())
        .bind::<Array<Text>>(all().map(|summary| summary.status.name()).collect::<Vec<_>>())
        .bind::<Array<Bool>>(all().map(|summary| summary.started).collect::<Vec<_>>())
        .bind::<Array<Text>>(all().map(|s| serde_json::to_string(&s.players)).collect::<Result<Vec<_>, _>>()?)
        .bind::<Array<Text>>(all().map(|s| serde_json::to_string(&s.placings)).collect::<Result<Vec<_>, _>>()?)
        .bind::<Array<Nullable<Text>>>(tallies.collect::<Result<Vec<_>, _>>()?)
        .execute(connection)
        .await?;
    Ok(())
}

type Number = Nullable<BigInt>;
type Columns = (Id, Number, Number, Text, Timestamptz, Text, Text, Bool, Text, Text, Nullable<Text>);
type Values = (Uuid, Option<i64>, Option<i64>, String, Time, String, String, bool, String, String, Option<String>);

macro_rules! select_rows {
    ($rest:literal) => {
        sql::<Columns>(concat!(
            "SELECT id, round, table_number, names::text, created_at, mode, status, started, players::text,
                 placings::text, tally::text
             FROM matches JOIN streams USING (id) ",
            $rest
        ))
    };
}

pub async fn find(connection: &mut Connection, id: Uuid) -> Result<Row> {
    find_all(connection, &[id]).await?.pop().ok_or_else(|| Error::not_found("match"))
}

/// Those that exist, in the order asked for.
pub async fn find_all(connection: &mut Connection, ids: &[Uuid]) -> Result<Vec<Row>> {
    let query = select_rows!("JOIN unnest(?) WITH ORDINALITY AS asked (id) USING (id) ORDER BY ordinality");
    query.bind::<Array<Id>>(ids).load(connection).await?.into_iter().map(decode).collect()
}

/// An account's casual matches, newest first.
pub async fn owned_by(connection: &mut Connection, owner: Uuid, before: Uuid, limit: u32) -> Result<Vec<Row>> {
    let query = select_rows!("WHERE owner_id = ? AND kind = 'match' AND id < ? ORDER BY id DESC LIMIT ?");
    let query = query.bind::<Id>(owner).bind::<Id>(before).bind::<BigInt>(i64::from(limit));
    query.load(connection).await?.into_iter().map(decode).collect()
}

fn decode(values: Values) -> Result<Row> {
    let (id, round, table, names, created_at, mode, status, started, players, placings, tally) = values;
    let number = |number: Option<i64>| number.and_then(|number| number.try_into().ok());
    let summary = Summary {
        mode: from_word(mode)?,
        status: from_word(status)?,
        started,
        players: serde_json::from_str(&players)?,
        placings: serde_json::from_str(&placings)?,
        tally: tally.as_deref().map(serde_json::from_str).transpose()?,
    };
    Ok(Row {
        id,
        round: number(round),
        table: number(table),
        names: serde_json::from_str(&names)?,
        created_at,
        summary,
    })
}
