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
    log::Change,
    sql::{from_word, sql, statement, to_word},
};
use crate::{
    auth::{Resource, Visibility},
    clock::Time,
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
            "SELECT s.root_id, r.owner_id, r.visibility, m.role, s.head, s.created_at
             FROM streams s JOIN streams r ON r.id = s.root_id
             LEFT JOIN members m ON m.stream_id = s.root_id AND m.account_id = ?
             WHERE s.id = ? AND s.kind = ?",
            $lock
        )
    };
}

/// The stream as `account` stands to it.
pub async fn resource(connection: &mut Connection, kind: Kind, id: Uuid, account: Option<Uuid>) -> Result<Resource> {
    select(connection, select_resource!(""), kind, id, account).await
}

async fn select(
    connection: &mut Connection,
    text: &'static str,
    kind: Kind,
    id: Uuid,
    account: Option<Uuid>,
) -> Result<Resource> {
    type Row = (Uuid, Option<Uuid>, String, Option<String>, i64, Time);
    let row: Option<Row> = sql::<(Id, Nullable<Id>, Text, Nullable<Text>, BigInt, Timestamptz)>(text)
        .bind::<Id>(or_nobody(account))
        .bind::<Id>(id)
        .bind::<Text>(to_word(kind)?)
        .get_result(connection)
        .await
        .optional()?;
    let (root, owner, visibility, role, head, created_at) = row.ok_or_else(|| Error::not_found(kind.noun()))?;
    Ok(Resource {
        noun: kind.noun(),
        root,
        owner,
        visibility: from_word(visibility)?,
        role: role.map(from_word).transpose()?,
        head: head.unsigned_abs(),
        created_at,
    })
}

/// An id that no account has stands for none. Given a null, PostgreSQL would plan a join anew on every use.
pub(super) fn or_nobody(account: Option<Uuid>) -> Uuid {
    account.unwrap_or_default()
}

/// Locks a stream for Herald itself, with no caller to check.
pub async fn lock(tx: &mut Tx, kind: Kind, id: Uuid) -> Result<Resource> {
    lock_as(tx, kind, id, None).await
}

/// As `resource`, and nobody else appends to the stream until the transaction ends.
pub async fn lock_as(tx: &mut Tx, kind: Kind, id: Uuid, account: Option<Uuid>) -> Result<Resource> {
    if kind == Kind::Tournament {
        tx.turn.take(id)?;
    }
    select(tx, select_resource!(" FOR NO KEY UPDATE OF s"), kind, id, account).await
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

/// Notes that all that is in the logs of `root` and the streams under it came from a file.
pub async fn mark_imported(tx: &mut Tx, root: Uuid) -> Result<()> {
    statement("UPDATE streams SET imported_events = head WHERE root_id = ?")
        .bind::<Id>(root)
        .execute(&mut **tx)
        .await?;
    Ok(())
}

/// How many events at the start of a log came from a file.
pub async fn imported_events(connection: &mut Connection, id: Uuid) -> Result<u64> {
    let query = sql::<BigInt>("SELECT imported_events FROM streams WHERE id = ?");
    Ok(query.bind::<Id>(id).get_result(connection).await.optional()?.map_or(0, i64::unsigned_abs))
}

/// Deletes a stream with its log, the streams under it and every row that refers to them.
pub async fn delete(tx: &mut Tx, id: Uuid) -> Result<()> {
    statement("DELETE FROM streams WHERE id = ?").bind::<Id>(id).execute(&mut **tx).await?;
    tx.changes.push(Change { stream: id, events: Vec::new() });
    Ok(())
}

/// Deletes the account's streams that nobody else can see, and passes each of the others to one of its organizers,
/// or to nobody if it has none. A seat token counts as somebody else, except the account's own in a Bell game and
/// the only one of a match against bots.
pub async fn disown(tx: &mut Tx, account: Uuid) -> Result<()> {
    let delete = statement(
        "DELETE FROM streams s WHERE owner_id = ? AND visibility = 'private'
         AND NOT EXISTS (SELECT FROM members WHERE stream_id = s.id AND account_id <> s.owner_id)
         AND (
             SELECT count(*) FROM seat_tokens WHERE root_id = s.id
             AND holder_id NOT IN (SELECT id FROM bell_players WHERE account_id = s.owner_id)
         ) <= (kind = 'match')::int",
    );
    delete.bind::<Id>(account).execute(&mut **tx).await?;
    let pass_on = statement(
        "WITH passed AS (
             UPDATE streams s SET owner_id = (
                 SELECT account_id FROM members WHERE stream_id = s.id AND role = 'organizer' ORDER BY account_id LIMIT 1
             ) WHERE owner_id = ? RETURNING id, owner_id
         )
         DELETE FROM members USING passed WHERE stream_id = passed.id AND account_id = passed.owner_id",
    );
    pass_on.bind::<Id>(account).execute(&mut **tx).await?;
    Ok(())
}

/// The next thousand streams by id, and whether each one's events run from 1 to its head without a gap.
pub async fn survey(connection: &mut Connection, after: Uuid) -> Result<Vec<(Uuid, Kind, bool)>> {
    let query = sql::<(Id, Text, diesel::sql_types::Bool)>(
        "SELECT id, kind, (
             SELECT count(*) = head AND coalesce(max(sequence), 0) = head FROM events WHERE stream_id = id
         ) FROM streams WHERE id > ? ORDER BY id LIMIT 1000",
    );
    let rows: Vec<(Uuid, String, bool)> = query.bind::<Id>(after).load(connection).await?;
    rows.into_iter().map(|(id, kind, whole)| Ok((id, from_word(kind)?, whole))).collect()
}
