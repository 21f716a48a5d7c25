//! Accounts and their sign-ins.

use std::collections::HashMap;

use super::{
    idempotency::{self, Among},
    prelude::*,
    schema::{accounts, bell_players, seat_tokens, sessions},
};

#[derive(Debug, Queryable, Insertable)]
#[diesel(table_name = accounts)]
pub struct AccountRow {
    pub id: AccountId,
    pub username: String,
    pub folded_username: String,
    pub password_hash: String,
    pub created_at: Time,
}

#[derive(Debug, Queryable, Insertable, AsChangeset)]
#[diesel(table_name = sessions)]
pub struct Session {
    pub id: SessionId,
    pub account_id: AccountId,
    pub generation: i64,
    pub rotated_at: Time,
    pub expires_at: Time,
}

/// Usernames are the same in any letter case.
pub fn fold(username: &str) -> String {
    username.to_lowercase()
}

/// False if the username is taken.
pub async fn insert(connection: &mut Connection, account: &AccountRow) -> Result<bool> {
    insert_into(accounts::table).values(account).on_conflict_do_nothing().changes_any(connection).await
}

pub async fn by_id(connection: &mut Connection, id: AccountId) -> Result<Option<AccountRow>> {
    Ok(accounts::table.find(id).first(connection).await.optional()?)
}

pub async fn by_username(connection: &mut Connection, username: &str) -> Result<Option<AccountRow>> {
    Ok(accounts::table.filter(accounts::folded_username.eq(fold(username))).first(connection).await.optional()?)
}

/// Deleted accounts are left out.
pub async fn usernames(connection: &mut Connection, ids: &[AccountId]) -> Result<HashMap<AccountId, String>> {
    let query = accounts::table.filter(accounts::id.eq_any(ids)).select((accounts::id, accounts::username));
    Ok(query.load::<(AccountId, String)>(connection).await?.into_iter().collect())
}

/// Sets the password and ends every sign-in but `keep`.
pub async fn set_password(tx: &mut Tx, id: AccountId, hash: &str, keep: Option<SessionId>) -> Result<()> {
    tx.revoked_credential = true;
    diesel::update(accounts::table.find(id)).set(accounts::password_hash.eq(hash)).run(tx).await?;
    let others = sessions::table.filter(sessions::account_id.eq(id)).filter(sessions::id.ne(keep.unwrap_or_default()));
    diesel::delete(others).run(tx).await
}

pub async fn save_session(connection: &mut Connection, session: &Session) -> Result<()> {
    insert_into(sessions::table)
        .values(session)
        .on_conflict(sessions::id)
        .do_update()
        .set(session)
        .run(connection)
        .await
}

pub async fn lock_session(connection: &mut Connection, id: SessionId) -> Result<Option<Session>> {
    Ok(sessions::table.find(id).for_update().first(connection).await.optional()?)
}

pub async fn end_session(tx: &mut Tx, id: SessionId) -> Result<()> {
    tx.revoked_credential = true;
    diesel::delete(sessions::table.find(id)).run(tx).await
}

pub async fn delete_expired_sessions(connection: &mut Connection, now: Time) -> Result<()> {
    diesel::delete(sessions::table.filter(sessions::expires_at.lt(now))).run(connection).await
}

/// Keeps two requests from both taking the last place under one of the account's limits.
pub async fn lock(tx: &mut Tx, id: AccountId) -> Result<()> {
    accounts::table.find(id).select(accounts::id).for_no_key_update().run(tx).await
}

/// Locks the account, if it still has the password that it was read with.
pub async fn lock_unchanged(tx: &mut Tx, account: &AccountRow) -> Result<bool> {
    let same = accounts::table.find(account.id).filter(accounts::password_hash.eq(&account.password_hash));
    Ok(same.select(accounts::id).for_no_key_update().execute(&mut **tx).await? == 1)
}

pub async fn delete(tx: &mut Tx, id: AccountId) -> Result<()> {
    tx.revoked_credential = true;
    let players = bell_players::table.filter(bell_players::account_id.eq(id));
    let games: Vec<Uuid> = players.select(bell_players::game_id).load(&mut **tx).await?;
    idempotency::erase_about(tx, &games).await?;
    idempotency::erase_mentions(tx, id.into(), Among::All).await?;
    let own = players
        .filter(bell_players::game_id.eq(seat_tokens::root_id))
        .filter(bell_players::id.eq(seat_tokens::holder_id));
    diesel::delete(seat_tokens::table.filter(exists(own))).run(tx).await?;
    diesel::delete(accounts::table.find(id)).run(tx).await
}
