//! Turns a credential into its caller, and keeps seat tokens.

use diesel::{
    OptionalExtension,
    sql_types::{Array, Bytea, Nullable, Text, Timestamptz, Uuid as Id},
};
use diesel_async::RunQueryDsl;
use uuid::Uuid;

use super::{
    Connection, Tx,
    sql::{from_word, sql, statement},
};
use crate::{
    auth::{Caller, KeyGrant, SeatGrant, secret},
    clock::Time,
    error::Result,
};

/// How a key or a seat token is found: by the hash of its secret, or by the id that a ticket names.
#[derive(Debug, Clone, Copy)]
pub enum Lookup<'a> {
    Hash(&'a [u8]),
    Id(Uuid),
}

/// A statement for each kind of lookup. One that served both would be planned anew on every use.
macro_rules! looked_up {
    ($row:ty, $select:literal, $lookup:expr, $rest:literal) => {
        match $lookup {
            Lookup::Hash(hash) => sql::<$row>(concat!($select, " WHERE secret_hash = ?", $rest)).bind::<Bytea>(hash),
            Lookup::Id(id) => sql::<$row>(concat!($select, " WHERE id = ?", $rest)).bind::<Id>(id),
        }
    };
}

pub async fn session(connection: &mut Connection, session: Uuid, now: Time) -> Result<Option<Caller>> {
    let query = sql::<Id>("SELECT account_id FROM sessions WHERE id = ? AND expires_at > ?");
    let account = query.bind::<Id>(session).bind::<Timestamptz>(now).get_result(connection).await.optional()?;
    Ok(account.map(|id| Caller::Account { id, session }))
}

pub async fn seat(connection: &mut Connection, lookup: Lookup<'_>) -> Result<Option<Caller>> {
    let query = looked_up!((Id, Id, Id), "SELECT id, root_id, holder_id FROM seat_tokens", lookup, "");
    let row = query.get_result(connection).await.optional()?;
    Ok(row.map(|(token, root, holder)| Caller::Seat(SeatGrant { token, root, holder })))
}

pub async fn key(connection: &mut Connection, lookup: Lookup<'_>, now: Time) -> Result<Option<Caller>> {
    let query = looked_up!(
        (Id, Id, Array<Text>, Nullable<Id>),
        "SELECT id, account_id, scopes, tournament_id FROM api_keys",
        lookup,
        " AND (expires_at IS NULL OR expires_at > ?)"
    );
    let row: Option<(Uuid, Uuid, Vec<String>, Option<Uuid>)> =
        query.bind::<Timestamptz>(now).get_result(connection).await.optional()?;
    let Some((id, account, scopes, tournament)) = row else { return Ok(None) };
    let scopes = scopes.into_iter().map(from_word).collect::<Result<_>>()?;
    Ok(Some(Caller::Key(KeyGrant { id, account, scopes, tournament })))
}

/// Gives each holder a new seat token for `root` and all under it, and ends the one that they had.
pub async fn issue_seat_tokens(tx: &mut Tx, root: Uuid, holders: &[Uuid]) -> Result<Vec<String>> {
    tx.revoked_credential = true;
    let tokens: Vec<String> = holders.iter().map(|_| secret::generate(secret::SEAT_PREFIX)).collect();
    let hashes: Vec<Vec<u8>> = tokens.iter().map(|token| secret::hash(token)).collect();
    statement(
        "INSERT INTO seat_tokens SELECT gen_random_uuid(), ?, * FROM unnest(?, ?)
         ON CONFLICT (root_id, holder_id) DO UPDATE SET id = excluded.id, secret_hash = excluded.secret_hash",
    )
    .bind::<Id>(root)
    .bind::<Array<Id>>(holders)
    .bind::<Array<Bytea>>(hashes)
    .execute(&mut **tx)
    .await?;
    Ok(tokens)
}

pub async fn issue_seat_token(tx: &mut Tx, root: Uuid, holder: Uuid) -> Result<String> {
    Ok(issue_seat_tokens(tx, root, &[holder]).await?.concat())
}

pub async fn revoke_seat_token(tx: &mut Tx, root: Uuid, holder: Uuid) -> Result<()> {
    tx.revoked_credential = true;
    let query = statement("DELETE FROM seat_tokens WHERE root_id = ? AND holder_id = ?");
    query.bind::<Id>(root).bind::<Id>(holder).execute(&mut **tx).await?;
    Ok(())
}
