//! API keys.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{prelude::*, schema::api_keys};
use crate::auth::Scope;

/// A credential for a program.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct ApiKey {
    pub id: KeyId,
    pub name: String,
    pub scopes: Vec<Scope>,
    pub tournament_id: Option<Uuid>,
    pub created_at: DateTime<Utc>,
    pub expires_at: Option<DateTime<Utc>>,
}

#[derive(Queryable, Insertable)]
#[diesel(table_name = api_keys)]
struct Row {
    id: KeyId,
    account_id: AccountId,
    name: String,
    scopes: Vec<String>,
    tournament_id: Option<Uuid>,
    secret_hash: Vec<u8>,
    created_at: Time,
    expires_at: Option<Time>,
}

impl Row {
    fn into_key(self) -> Result<ApiKey> {
        let Self { id, name, scopes, tournament_id, created_at, expires_at, .. } = self;
        let scopes = scopes.into_iter().map(from_word).collect::<Result<_>>()?;
        Ok(ApiKey { id, name, scopes, tournament_id, created_at, expires_at })
    }
}

/// The key cannot be used until `set_secret`.
pub async fn insert(connection: &mut Connection, account_id: AccountId, key: &ApiKey) -> Result<()> {
    let ApiKey { id, tournament_id, created_at, expires_at, .. } = *key;
    let (name, scopes) = (key.name.clone(), key.scopes.iter().map(to_word).collect::<Result<_>>()?);
    let row =
        Row { id, account_id, name, scopes, tournament_id, secret_hash: Uuid::from(id).into(), created_at, expires_at };
    diesel::insert_into(api_keys::table).values(row).execute(connection).await?;
    Ok(())
}

/// False if there is no such key.
pub async fn set_secret(tx: &mut Tx, id: KeyId, hash: &[u8]) -> Result<bool> {
    tx.revoked_credential = true;
    Ok(diesel::update(api_keys::table.find(id)).set(api_keys::secret_hash.eq(hash)).execute(&mut **tx).await? == 1)
}

/// Oldest first.
pub async fn list(connection: &mut Connection, account: AccountId) -> Result<Vec<ApiKey>> {
    let query = api_keys::table.filter(api_keys::account_id.eq(account)).order(api_keys::id);
    query.load::<Row>(connection).await?.into_iter().map(Row::into_key).collect()
}

/// False if the account has no such key.
pub async fn delete(tx: &mut Tx, account: AccountId, id: KeyId) -> Result<bool> {
    tx.revoked_credential = true;
    Ok(diesel::delete(api_keys::table.find(id).filter(api_keys::account_id.eq(account))).execute(&mut **tx).await? == 1)
}
