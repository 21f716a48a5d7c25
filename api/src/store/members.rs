//! The accounts that have a role in someone else's tournament, season or study.

use std::collections::HashMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::{
    prelude::*,
    schema::{accounts, members, streams, webhooks},
};
use crate::auth::Role;

/// An account with a role.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Member {
    pub account_id: AccountId,
    pub username: String,
    pub role: Role,
}

pub async fn list(connection: &mut Connection, stream: Uuid) -> Result<Vec<Member>> {
    let query = members::table.inner_join(accounts::table).filter(members::stream_id.eq(stream));
    let query = query.order(accounts::folded_username).select((accounts::id, accounts::username, members::role));
    let rows: Vec<(AccountId, String, String)> = query.load(connection).await?;
    rows.into_iter()
        .map(|(account_id, username, role)| Ok(Member { account_id, username, role: from_word(role)? }))
        .collect()
}

/// Everyone's role in these streams or in their seasons, by stream and account.
pub async fn roles(connection: &mut Connection, ids: &[Uuid]) -> Result<HashMap<(Uuid, AccountId), Role>> {
    let holds = members::stream_id.eq(streams::id).or(members::stream_id.nullable().eq(streams::season_id));
    let query = streams::table.inner_join(members::table.on(holds)).filter(streams::id.eq_any(ids));
    let query = query.select(((streams::id, members::account_id), members::role));
    let rows: Vec<((Uuid, AccountId), String)> =
        if ids.is_empty() { Vec::new() } else { query.load(connection).await? };
    let mut roles = HashMap::<_, Role>::new();
    for (member, role) in rows {
        let role = from_word(role)?;
        roles.entry(member).and_modify(|other| *other = other.stronger(role)).or_insert(role);
    }
    Ok(roles)
}

/// After a change of who has a role in a stream, and so in its tournaments if it is a season. Readers are checked
/// again, and the webhooks of those who no longer manage what they follow end.
pub async fn changed(tx: &mut Tx, stream: Uuid) -> Result<()> {
    let touched = streams::table.filter(streams::id.eq(stream).or(streams::season_id.eq(stream)));
    let ids: Vec<Uuid> = touched.select(streams::id).load(&mut **tx).await?;
    tx.access_changed.extend(&ids);
    let of_staff = webhooks::table
        .inner_join(streams::table.on(streams::id.nullable().eq(webhooks::stream_id)))
        .filter(streams::id.eq_any(&ids).and(streams::owner_id.is_distinct_from(webhooks::account_id.nullable())));
    let hooks: Vec<(WebhookId, (Uuid, AccountId))> =
        of_staff.select((webhooks::id, (streams::id, webhooks::account_id))).load(&mut **tx).await?;
    if hooks.is_empty() {
        return Ok(());
    }
    let roles = roles(tx, &ids).await?;
    let lapsed = hooks.iter().filter(|(_, member)| roles.get(member) != Some(&Role::Organizer)).map(|(id, _)| *id);
    diesel::delete(webhooks::table.filter(webhooks::id.eq_any(lapsed.collect::<Vec<_>>()))).run(tx).await
}

pub async fn set(tx: &mut Tx, stream: Uuid, account: AccountId, role: Role) -> Result<()> {
    let role = members::role.eq(to_word(role)?);
    let insert = insert_into(members::table).values((
        members::stream_id.eq(stream),
        members::account_id.eq(account),
        role.clone(),
    ));
    insert.on_conflict((members::stream_id, members::account_id)).do_update().set(role).run(tx).await?;
    changed(tx, stream).await
}

/// Notes that the account has its role by its own act.
pub async fn set_willing(tx: &mut Tx, stream: Uuid, account: AccountId) -> Result<()> {
    diesel::update(members::table.find((stream, account))).set(members::willing.eq(true)).run(tx).await
}

/// Whether the account has a role, by its own act, in anything of `owner`'s.
pub async fn is_willing(connection: &mut Connection, account: AccountId, owner: AccountId) -> Result<bool> {
    let owned = streams::table.filter(streams::owner_id.eq(owner)).select(streams::id);
    let own = members::table.filter(members::account_id.eq(account).and(members::willing));
    Ok(diesel::select(diesel::dsl::exists(own.filter(members::stream_id.eq_any(owned)))).get_result(connection).await?)
}

/// False if the account had no role there. Its webhooks end with its role.
pub async fn remove(tx: &mut Tx, stream: Uuid, account: AccountId) -> Result<bool> {
    let had_role = diesel::delete(members::table.find((stream, account))).changes_any(tx).await?;
    changed(tx, stream).await.map(|()| had_role)
}
