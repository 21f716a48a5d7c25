//! The accounts that have a role in someone else's tournament or study.

use diesel::sql_types::{Text, Uuid as Id};
use diesel_async::RunQueryDsl;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{
    Connection,
    sql::{from_word, sql, statement, to_word},
};
use crate::{auth::Role, error::Result};

/// An account with a role.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Member {
    pub account_id: Uuid,
    pub username: String,
    pub role: Role,
}

pub async fn list(connection: &mut Connection, stream: Uuid) -> Result<Vec<Member>> {
    let query = sql::<(Id, Text, Text)>(
        "SELECT a.id, a.username, m.role FROM members m JOIN accounts a ON a.id = m.account_id
         WHERE m.stream_id = ? ORDER BY a.folded_username",
    );
    let rows: Vec<(Uuid, String, String)> = query.bind::<Id>(stream).load(connection).await?;
    rows.into_iter()
        .map(|(account_id, username, role)| Ok(Member { account_id, username, role: from_word(role)? }))
        .collect()
}

pub async fn set(connection: &mut Connection, stream: Uuid, account: Uuid, role: Role) -> Result<()> {
    statement(
        "INSERT INTO members VALUES (?, ?, ?) ON CONFLICT (stream_id, account_id) DO UPDATE SET role = excluded.role",
    )
    .bind::<Id>(stream)
    .bind::<Id>(account)
    .bind::<Text>(to_word(role)?)
    .execute(connection)
    .await?;
    Ok(())
}

/// False if the account had no role there.
pub async fn remove(connection: &mut Connection, stream: Uuid, account: Uuid) -> Result<bool> {
    let query = statement("DELETE FROM members WHERE stream_id = ? AND account_id = ?");
    Ok(query.bind::<Id>(stream).bind::<Id>(account).execute(connection).await? == 1)
}
