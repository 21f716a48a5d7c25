//! Turns a credential into its caller, and keeps seat tokens.

use std::collections::HashSet;

use super::{
    prelude::*,
    schema::{api_keys, seat_tokens, sessions},
};
use crate::auth::{Caller, Credential, KeyGrant, SeatGrant, secret};

/// How a key or a seat token is found: by the hash of its secret, or by the id that a ticket names.
#[derive(Debug, Clone, Copy)]
pub enum Lookup<'a> {
    Hash(&'a [u8]),
    Id(Uuid),
}

pub async fn session(connection: &mut Connection, session: SessionId, now: Time) -> Result<Option<Caller>> {
    let query = sessions::table.find(session).filter(sessions::expires_at.gt(now)).select(sessions::account_id);
    Ok(query.get_result(connection).await.optional()?.map(|id| Caller::Account { id, session }))
}

pub async fn seat(connection: &mut Connection, lookup: Lookup<'_>) -> Result<Option<Caller>> {
    let tokens = seat_tokens::table.select((seat_tokens::id, seat_tokens::root_id, seat_tokens::holder_id));
    let row = match lookup {
        Lookup::Hash(hash) => tokens.filter(seat_tokens::secret_hash.eq(hash)).get_result(connection).await,
        Lookup::Id(id) => tokens.filter(seat_tokens::id.eq(id)).get_result(connection).await,
    };
    Ok(row.optional()?.map(|(token, root, holder)| Caller::Seat(SeatGrant { token, root, holder })))
}

pub async fn key(connection: &mut Connection, lookup: Lookup<'_>, now: Time) -> Result<Option<Caller>> {
    let keys = api_keys::table.filter(api_keys::expires_at.is_null().or(api_keys::expires_at.gt(now)));
    let keys = keys.select((api_keys::id, api_keys::account_id, api_keys::scopes, api_keys::tournament_id));
    let row: QueryResult<(KeyId, AccountId, Vec<String>, Option<Uuid>)> = match lookup {
        Lookup::Hash(hash) => keys.filter(api_keys::secret_hash.eq(hash)).get_result(connection).await,
        Lookup::Id(id) => keys.filter(api_keys::id.eq(id)).get_result(connection).await,
    };
    let Some((id, account, scopes, tournament)) = row.optional()? else { return Ok(None) };
    let scopes = scopes.into_iter().map(from_word).collect::<Result<_>>()?;
    Ok(Some(Caller::Key(KeyGrant { id, account, scopes, tournament })))
}

/// Those of the credentials that have expired or were revoked.
pub async fn ended(connection: &mut Connection, held: &[Credential], now: Time) -> Result<HashSet<Credential>> {
    let id_of = |credential: &Credential| match *credential {
        Credential::Session(id) => id.into(),
        Credential::Seat(id) => id,
        Credential::Key(id) => id.into(),
    };
    let ids: Vec<Uuid> = held.iter().map(id_of).collect();
    let sessions = sessions::table.filter(sessions::id.eq_any(&ids).and(sessions::expires_at.gt(now)));
    let keys = api_keys::table.filter(api_keys::expires_at.is_null().or(api_keys::expires_at.gt(now)));
    let query = (sessions.select(sessions::id))
        .union_all(seat_tokens::table.filter(seat_tokens::id.eq_any(&ids)).select(seat_tokens::id))
        .union_all(keys.filter(api_keys::id.eq_any(&ids)).select(api_keys::id));
    let good: HashSet<Uuid> =
        HashSet::from_iter(if ids.is_empty() { Vec::new() } else { query.load(connection).await? });
    Ok(held.iter().zip(&ids).filter(|(_, id)| !good.contains(id)).map(|(credential, _)| *credential).collect())
}

/// Gives each holder a new seat token for `root` and all under it, and ends the one that they had.
pub async fn issue_seat_tokens(tx: &mut Tx, root: Uuid, holders: &[Uuid]) -> Result<Vec<String>> {
    use seat_tokens::{holder_id, id, root_id, secret_hash};
    // A revocation makes every stream check its readers, which a hall that is signing up should not set off.
    let held = seat_tokens::table.filter(root_id.eq(root).and(holder_id.eq_any(holders)));
    let replaces: bool = diesel::select(diesel::dsl::exists(held)).get_result(&mut **tx).await?;
    tx.revoked_credential |= replaces;
    let issued: Vec<_> = holders.iter().map(|&holder| (holder, secret::generate(secret::SEAT_PREFIX))).collect();
    let insert = insert_rows!(seat_tokens, issued, |row| {
        id: Uuid::new_v4(), root_id: root, holder_id: row.0, secret_hash: secret::hash(&row.1),
    });
    insert.on_conflict((root_id, holder_id)).do_update().set(as_inserted!(id, secret_hash)).run(tx).await?;
    Ok(issued.into_iter().map(|(_, token)| token).collect())
}

pub async fn issue_seat_token(tx: &mut Tx, root: Uuid, holder: Uuid) -> Result<String> {
    Ok(issue_seat_tokens(tx, root, &[holder]).await?.concat())
}

pub async fn revoke_seat_token(tx: &mut Tx, root: Uuid, holder: Uuid) -> Result<()> {
    tx.revoked_credential = true;
    diesel::delete(seat_tokens::table.find((root, holder))).run(tx).await
}
