//! Values that all instances share.

use diesel::sql_types::Bytea;
use diesel_async::RunQueryDsl;

use super::{Connection, sql::sql};
use crate::error::Result;

/// The key that signs tokens. The first instance ever to start makes its `candidate` the key.
pub async fn signing_key(connection: &mut Connection, candidate: &[u8]) -> Result<Vec<u8>> {
    let query = sql::<Bytea>(
        "INSERT INTO settings VALUES ('signing_key', ?)
         ON CONFLICT (name) DO UPDATE SET value = settings.value RETURNING value",
    );
    Ok(query.bind::<Bytea>(candidate).get_result(connection).await?)
}
