//! The things that have a log: their lock, owner and visibility.

use diesel::{
    OptionalExtension,
    sql_types::{Array, BigInt, Nullable, Text, Timestamptz, Uuid as Id},
};
use diesel_async::RunQueryDsl;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{
    Connection, Tx,
    sql::{from_word, sql, statement, to_word},
};
use crate::{
    auth::{Resource, Visibility},
    error::{Error, Result},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Tournament,
    Match,
    BellGame,
    Study,
    SoloSession,
}

impl Kind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Tournament => "tournament",
            Self::Match => "match",
            Self::BellGame => "game",
            Self::Study => "study",
            Self::SoloSession => "solo session",
        }
    }
}

/// Creates a stream that stands alone, and so is its own root.
pub async fn create(tx: &mut Tx, kind: Kind, id: Uuid, owner: Option<Uuid>, visibility: Visibility) -> Result<()> {
    statement("INSERT INTO streams (id, root_id, kind, owner_id, visibility, created_at) VALUES (?, ?, ?, ?, ?, ?)")
        .bind::<Id>(id)
        .bind::<Id>(id)
        .bind::<Text>(to_word(kind)?)
        .bind::<Nullable<Id>>(owner)
        .bind::<Text>(to_word(visibility)?)
        .bind::<Timestamptz>(tx.now)
        .execute(&mut **tx)
        .await?;
    Ok(())
}

/// Creates streams under `root`, whose owner, members and visibility then hold for them.
pub async fn create_under(tx: &mut Tx, kind: Kind, ids: &[Uuid], root: Uuid) -> Result<()> {
    statement("INSERT INTO streams (id, root_id, kind, visibility, created_at) SELECT unnest(?), ?, ?, 'private', ?")
        .bind::<Array<Id>>(ids)
        .bind::<Id>(root)
        .bind::<Text>(to_word(kind)?)
        .bind::<Timestamptz>(tx.now)
        .execute(&mut **tx)
        .await?;
    Ok(())
}

macro_rules! select_resource {
    ($lock:literal) => {
        concat!(
            "SELECT s.root_id, r.owner_id, r.visibility, m.role, s.head
             FROM streams s JOIN streams r ON r.id = s.root_id
             LEFT JOIN members m ON m.stream_id = s.root_id AND m.account_id = ?
             WHERE s.id = ? AND s.kind = ?",
            $lock
        )
    };
}

/// The stream as `account` stands to it. With `lock`, nobody else appends to it until the transaction ends.
pub async fn resource(
    connection: &mut Connection,
    kind: Kind,
    id: Uuid,
    account: Option<Uuid>,
    lock: bool,
) -> Result<Resource> {
    let text = if lock { select_resource!(" FOR NO KEY UPDATE OF s") } else { select_resource!("") };
    type Row = (Uuid, Option<Uuid>, String, Option<String>, i64);
    let row: Option<Row> = sql::<(Id, Nullable<Id>, Text, Nullable<Text>, BigInt)>(text)
        .bind::<Nullable<Id>>(account)
        .bind::<Id>(id)
        .bind::<Text>(to_word(kind)?)
        .get_result(connection)
        .await
        .optional()?;
    let (root, owner, visibility, role, head) = row.ok_or_else(|| Error::not_found(kind.noun()))?;
    Ok(Resource {
        noun: kind.noun(),
        root,
        owner,
        visibility: from_word(visibility)?,
        role: role.map(from_word).transpose()?,
        head: head.unsigned_abs(),
    })
}

/// Locks a stream for Herald itself, with no caller to check.
pub async fn lock(tx: &mut Tx, kind: Kind, id: Uuid) -> Result<Resource> {
    resource(tx, kind, id, None, true).await
}

/// Locks several streams, in the order of their ids.
pub async fn lock_all(tx: &mut Tx, ids: &[Uuid]) -> Result<()> {
    let query = statement("SELECT FROM streams WHERE id = ANY(?) ORDER BY id FOR NO KEY UPDATE");
    query.bind::<Array<Id>>(ids).execute(&mut **tx).await?;
    Ok(())
}

pub async fn set_visibility(tx: &mut Tx, id: Uuid, visibility: Visibility) -> Result<()> {
    let query = statement("UPDATE streams SET visibility = ? WHERE id = ?");
    query.bind::<Text>(to_word(visibility)?).bind::<Id>(id).execute(&mut **tx).await?;
    Ok(())
}

/// Deletes a stream with its log, the streams under it and every row that refers to them.
pub async fn delete(tx: &mut Tx, id: Uuid) -> Result<()> {
    statement("DELETE FROM streams WHERE id = ?").bind::<Id>(id).execute(&mut **tx).await?;
    tx.changed_streams.push(id);
    Ok(())
}
