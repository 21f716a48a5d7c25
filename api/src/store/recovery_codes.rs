//! Each account's recovery code. Only its hash is kept.

use super::{
    prelude::*,
    schema::recovery_codes::{dsl as column, table},
};

/// Replaces any that the account has.
pub async fn set(tx: &mut Tx, account: AccountId, hash: &[u8]) -> Result<()> {
    let code = (column::secret_hash.eq(hash), column::created_at.eq(tx.now));
    let insert = insert_into(table).values((column::account_id.eq(account), code));
    insert.on_conflict(column::account_id).do_update().set(code).run(tx).await
}

pub async fn matches(connection: &mut Connection, account: AccountId, hash: &[u8]) -> Result<bool> {
    let own = table.find(account).filter(column::secret_hash.eq(hash));
    Ok(diesel::select(exists(own)).get_result(connection).await?)
}

pub async fn created_at(connection: &mut Connection, account: AccountId) -> Result<Option<Time>> {
    Ok(table.find(account).select(column::created_at).get_result(connection).await.optional()?)
}

pub async fn delete(connection: &mut Connection, account: AccountId) -> Result<()> {
    diesel::delete(table.find(account)).run(connection).await
}
