//! Bell players' names, and the accounts of those who have one.

use std::collections::HashMap;

use diesel::{
    OptionalExtension,
    sql_types::{Bool, Nullable, Text, Uuid as Id},
};
use diesel_async::RunQueryDsl;
use uuid::Uuid;

use crate::{
    error::Result,
    store::{
        Connection,
        sql::{sql, statement},
    },
};

pub async fn insert(
    connection: &mut Connection,
    game: Uuid,
    id: Uuid,
    account: Option<Uuid>,
    name: &str,
) -> Result<()> {
    let query = statement("INSERT INTO bell_players VALUES (?, ?, ?, ?)").bind::<Id>(id).bind::<Id>(game);
    query.bind::<Nullable<Id>>(account).bind::<Text>(name).execute(connection).await?;
    Ok(())
}

pub async fn delete(connection: &mut Connection, id: Uuid) -> Result<()> {
    statement("DELETE FROM bell_players WHERE id = ?").bind::<Id>(id).execute(connection).await?;
    Ok(())
}

pub async fn names(connection: &mut Connection, game: Uuid) -> Result<HashMap<Uuid, String>> {
    let query = sql::<(Id, Text)>("SELECT id, name FROM bell_players WHERE game_id = ?");
    let rows: Vec<(Uuid, String)> = query.bind::<Id>(game).load(connection).await?;
    Ok(rows.into_iter().collect())
}

/// The account that a player was signed in to when they joined.
pub async fn account(connection: &mut Connection, game: Uuid, id: Uuid) -> Result<Option<Uuid>> {
    let query = sql::<Nullable<Id>>("SELECT account_id FROM bell_players WHERE game_id = ? AND id = ?");
    let row: Option<Option<Uuid>> = query.bind::<Id>(game).bind::<Id>(id).get_result(connection).await.optional()?;
    Ok(row.flatten())
}

pub async fn has_joined(connection: &mut Connection, game: Uuid, account: Uuid) -> Result<bool> {
    let query = sql::<Bool>("SELECT EXISTS (SELECT FROM bell_players WHERE game_id = ? AND account_id = ?)");
    Ok(query.bind::<Id>(game).bind::<Id>(account).get_result(connection).await?)
}
