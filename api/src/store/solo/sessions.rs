//! The list of solo sessions.

use diesel::sql_types::{BigInt, Text, Uuid as Id};
use diesel_async::RunQueryDsl;
use serde::{Serialize, de::DeserializeOwned};
use uuid::Uuid;

use crate::{
    error::Result,
    store::{
        Connection, Tx,
        sql::{sql, statement},
    },
};

pub async fn save(tx: &mut Tx, id: Uuid, owner: Uuid, summary: &impl Serialize) -> Result<()> {
    statement(
        "INSERT INTO solo_sessions VALUES (?, ?, ?::json) ON CONFLICT (id) DO UPDATE SET summary = excluded.summary",
    )
    .bind::<Id>(id)
    .bind::<Id>(owner)
    .bind::<Text>(serde_json::to_string(summary)?)
    .execute(&mut **tx)
    .await?;
    Ok(())
}

pub async fn find<S: DeserializeOwned>(connection: &mut Connection, id: Uuid) -> Result<Option<S>> {
    let query = sql::<Text>("SELECT summary::text FROM solo_sessions WHERE id = ?");
    let rows: Vec<String> = query.bind::<Id>(id).load(connection).await?;
    Ok(rows.first().map(|summary| serde_json::from_str(summary)).transpose()?)
}

/// The owner's summaries, newest first.
pub async fn list<S: DeserializeOwned>(
    connection: &mut Connection,
    owner: Uuid,
    before: Option<Uuid>,
    limit: u32,
) -> Result<Vec<S>> {
    let query =
        sql::<Text>("SELECT summary::text FROM solo_sessions WHERE owner_id = ? AND id < ? ORDER BY id DESC LIMIT ?");
    let query = query.bind::<Id>(owner).bind::<Id>(before.unwrap_or(Uuid::max())).bind::<BigInt>(i64::from(limit));
    let rows: Vec<String> = query.load(connection).await?;
    rows.iter().map(|summary| Ok(serde_json::from_str(summary)?)).collect()
}
