//! The accounts that have a role in someone else's tournament or study.

use serde::Serialize;
use utoipa::ToSchema;

use super::{
    prelude::*,
    schema::{accounts, members},
};
use crate::auth::Role;

/// An account with a role.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Member {
    pub account_id: Uuid,
    pub username: String,
    pub role: Role,
}

pub async fn list(connection: &mut Connection, stream: Uuid) -> Result<Vec<Member>> {
    let query = members::table.inner_join(accounts::table).filter(members::stream_id.eq(stream));
    let query = query.order(accounts::folded_username).select((accounts::id, accounts::username, members::role));
    let rows: Vec<(Uuid, String, String)> = query.load(connection).await?;
    rows.into_iter()
        .map(|(account_id, username, role)| Ok(Member { account_id, username, role: from_word(role)? }))
        .collect()
}

pub async fn set(connection: &mut Connection, stream: Uuid, account: Uuid, role: Role) -> Result<()> {
    let role = members::role.eq(to_word(role)?);
    let insert = insert_into(members::table).values((
        members::stream_id.eq(stream),
        members::account_id.eq(account),
        role.clone(),
    ));
    insert.on_conflict((members::stream_id, members::account_id)).do_update().set(role).run(connection).await
}

/// False if the account had no role there.
pub async fn remove(connection: &mut Connection, stream: Uuid, account: Uuid) -> Result<bool> {
    diesel::delete(members::table.find((stream, account))).changes_any(connection).await
}
