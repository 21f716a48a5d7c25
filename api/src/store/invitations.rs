//! Invitations to take a role. Only the hash of a code is kept.

use crate::{
    auth::Role,
    store::{
        prelude::*,
        schema::invitations::{self, dsl as column, table},
    },
};

#[derive(Debug, Queryable, Insertable)]
#[diesel(table_name = invitations)]
pub struct InvitationRow {
    pub id: InvitationId,
    pub stream_id: Uuid,
    secret_hash: Option<Vec<u8>>,
    role: String,
    pub uses_left: i32,
    pub expires_at: Time,
    barred: Vec<AccountId>,
    /// The API key that made it.
    pub key_id: Option<KeyId>,
}

impl InvitationRow {
    /// One with no code yet.
    pub fn new(id: InvitationId, stream_id: Uuid, role: Role, uses_left: i32, expires_at: Time) -> Result<Self> {
        Ok(Self {
            id,
            stream_id,
            secret_hash: None,
            role: to_word(role)?,
            uses_left,
            expires_at,
            barred: Vec::new(),
            key_id: None,
        })
    }

    pub fn role(&self) -> Result<Role> {
        from_word(self.role.clone())
    }
}

pub async fn insert(connection: &mut Connection, invitation: &InvitationRow) -> Result<()> {
    diesel::insert_into(table).values(invitation).run(connection).await
}

/// Replaces its code. None if it has been revoked.
pub async fn set_code(connection: &mut Connection, id: InvitationId, hash: &[u8]) -> Result<Option<InvitationRow>> {
    Ok(diesel::update(table.find(id)).set(column::secret_hash.eq(hash)).get_result(connection).await.optional()?)
}

pub async fn by_code(connection: &mut Connection, hash: &[u8]) -> Result<Option<InvitationRow>> {
    Ok(table.filter(column::secret_hash.eq(hash)).first(connection).await.optional()?)
}

/// The invitations that can still be used, oldest first.
pub async fn open(connection: &mut Connection, stream: Uuid, now: Time) -> Result<Vec<InvitationRow>> {
    let query = table.filter(column::stream_id.eq(stream)).filter(column::uses_left.gt(0));
    Ok(query.filter(column::expires_at.gt(now)).order(column::id).load(connection).await?)
}

/// Those that were made with one of these keys and can still be used, oldest first.
pub async fn made_with(connection: &mut Connection, keys: &[KeyId], now: Time) -> Result<Vec<InvitationRow>> {
    let query = table.filter(column::key_id.eq_any(keys)).filter(column::uses_left.gt(0));
    Ok(query.filter(column::expires_at.gt(now)).order(column::id).load(connection).await?)
}

/// Takes one of its uses. False if none is left, it has expired, or the account is barred from it.
pub async fn redeem(connection: &mut Connection, id: InvitationId, account: AccountId, now: Time) -> Result<bool> {
    let usable = table.find(id).filter(column::uses_left.gt(0)).filter(column::expires_at.gt(now));
    let usable = usable.filter(not(column::barred.contains(vec![account])));
    Ok(diesel::update(usable).set(column::uses_left.eq(column::uses_left - 1)).execute(connection).await? == 1)
}

/// Keeps an account from using any invitation that the stream has now.
pub async fn bar(connection: &mut Connection, stream: Uuid, account: AccountId) -> Result<()> {
    let usable = table.filter(column::stream_id.eq(stream)).filter(column::uses_left.gt(0));
    diesel::update(usable).set(column::barred.eq(column::barred.concat(vec![account]))).run(connection).await
}

pub async fn delete(connection: &mut Connection, stream: Uuid, id: InvitationId) -> Result<bool> {
    Ok(diesel::delete(table.find(id).filter(column::stream_id.eq(stream))).execute(connection).await? == 1)
}
