//! Values that all instances share.

use super::{
    prelude::*,
    schema::settings::{name, table, value},
};

/// The key that signs tokens. The first instance ever to start makes its `candidate` the key.
pub async fn signing_key(connection: &mut Connection, candidate: &[u8]) -> Result<Vec<u8>> {
    let insert = insert_into(table).values((name.eq("signing_key"), value.eq(candidate)));
    Ok(insert.on_conflict(name).do_update().set(value.eq(value)).returning(value).get_result(connection).await?)
}
