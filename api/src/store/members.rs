//! The accounts that have a role in someone else's tournament or study.

use std::collections::HashMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::{
    prelude::*,
    schema::{accounts, members},
    webhooks,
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

/// Everyone's role in these streams, by stream and account.
pub async fn roles(connection: &mut Connection, streams: &[Uuid]) -> Result<HashMap<(Uuid, Uuid), Role>> {
    let query = members::table.filter(members::stream_id.eq_any(streams));
    let query = query.select(((members::stream_id, members::account_id), members::role));
    let rows: Vec<((Uuid, Uuid), String)> =
        if streams.is_empty() { Vec::new() } else { query.load(connection).await? };
    rows.into_iter().map(|(member, role)| Ok((member, from_word(role)?))).collect()
}

pub async fn set(tx: &mut Tx, stream: Uuid, account: Uuid, role: Role) -> Result<()> {
    tx.access_changed.push(stream);
    if role != Role::Organizer {
        webhooks::delete_all_of(tx, stream, account).await?;
    }
    let role = members::role.eq(to_word(role)?);
    let insert = insert_into(members::table).values((
        members::stream_id.eq(stream),
        members::account_id.eq(account),
        role.clone(),
    ));
    insert.on_conflict((members::stream_id, members::account_id)).do_update().set(role).run(tx).await
}

/// False if the account had no role there. Its webhooks end with its role.
pub async fn remove(tx: &mut Tx, stream: Uuid, account: Uuid) -> Result<bool> {
    tx.access_changed.push(stream);
    let had_role = diesel::delete(members::table.find((stream, account))).changes_any(tx).await?;
    if had_role {
        webhooks::delete_all_of(tx, stream, account).await?;
    }
    Ok(had_role)
}
