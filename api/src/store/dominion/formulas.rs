//! Published formulas. A row is never changed.

use diesel::sql_types::{Array, BigInt, Integer, Nullable, Text, Uuid as Id};
use diesel_async::RunQueryDsl;
use herald_domain::dominion::formula::Formula;
use serde::{Serialize, de::DeserializeOwned};

use super::Collection;
use crate::{
    error::Result,
    store::{
        Connection,
        sql::{sql, statement},
    },
};

/// 0 if there is none yet.
pub async fn last_number(connection: &mut Connection, collection: Collection) -> Result<i32> {
    let query = sql::<Integer>("SELECT coalesce(max(number), 0) FROM formulas WHERE collection_id = ?");
    Ok(query.bind::<Id>(collection.id()).get_result(connection).await?)
}

pub async fn insert(
    connection: &mut Connection,
    collection: Collection,
    number: i32,
    rules: &[String],
    formula: Formula,
    publication: &impl Serialize,
) -> Result<()> {
    let query = statement(
        "INSERT INTO formulas (owner_id, study_id, number, rules, formula, publication)
         VALUES (?, ?, ?, ?, ?::json, ?::json)",
    );
    query
        .bind::<Nullable<Id>>(collection.owner())
        .bind::<Nullable<Id>>(collection.study())
        .bind::<Integer>(number)
        .bind::<Array<Text>>(rules)
        .bind::<Text>(serde_json::to_string(&formula)?)
        .bind::<Text>(serde_json::to_string(publication)?)
        .execute(connection)
        .await?;
    Ok(())
}

/// The newest formula that rates games under these rules, with its number.
pub async fn newest_for(
    connection: &mut Connection,
    collection: Collection,
    rules: Option<String>,
) -> Result<Option<(i32, Formula)>> {
    let query = sql::<(Integer, Text)>(
        "SELECT number, formula::text FROM formulas WHERE collection_id = ? AND (rules = '{}' OR ? = ANY(rules))
         ORDER BY number DESC LIMIT 1",
    );
    let mut newest: Vec<(i32, String)> =
        query.bind::<Id>(collection.id()).bind::<Nullable<Text>>(rules).load(connection).await?;
    newest.pop().map(|(number, formula)| Ok((number, serde_json::from_str(&formula)?))).transpose()
}

/// Up to `limit` publications, from the number `highest` down.
pub async fn newest_first<T: DeserializeOwned>(
    connection: &mut Connection,
    collection: Collection,
    highest: i32,
    limit: u32,
) -> Result<Vec<T>> {
    let query = sql::<Text>(
        "SELECT publication::text FROM formulas WHERE collection_id = ? AND number <= ? ORDER BY number DESC LIMIT ?",
    );
    let query = query.bind::<Id>(collection.id()).bind::<Integer>(highest).bind::<BigInt>(i64::from(limit));
    let publications: Vec<String> = query.load(connection).await?;
    publications.iter().map(|publication| Ok(serde_json::from_str(publication)?)).collect()
}
