//! What has a name and members, and can change hands.

use serde::Serialize;
use utoipa::ToSchema;

use super::{
    prelude::*,
    schema::{invitations, members, seasons, streams, studies, tournaments},
    streams::Kind,
};

/// Something that has an owner and can have members.
#[derive(Debug, Serialize, ToSchema)]
pub struct Belonging {
    /// `tournament`, `season` or `study`.
    #[schema(value_type = String)]
    pub kind: Kind,
    pub id: Uuid,
    pub name: String,
}

type Row = (Uuid, String, (Option<String>, Option<String>, Option<String>));

macro_rules! named {
    () => {{
        let names = (tournaments::name.nullable(), seasons::name.nullable(), studies::name.nullable());
        streams::table
            .left_join(tournaments::table)
            .left_join(seasons::table.on(seasons::id.eq(streams::id)))
            .left_join(studies::table)
            .select((streams::id, streams::kind, names))
    }};
}

fn belonging((id, kind, (tournament, season, study)): Row) -> Result<Belonging> {
    Ok(Belonging { kind: from_word(kind)?, id, name: tournament.or(season).or(study).unwrap_or_default() })
}

fn words(kinds: &[Kind]) -> Result<Vec<String>> {
    kinds.iter().map(to_word).collect()
}

pub async fn by_id(connection: &mut Connection, id: Uuid) -> Result<Option<Belonging>> {
    named!().filter(streams::id.eq(id)).get_result::<Row>(connection).await.optional()?.map(belonging).transpose()
}

/// Newest first. A season stands for its tournaments.
pub async fn of_account(
    connection: &mut Connection,
    account: AccountId,
    kinds: &[Kind],
    before: Uuid,
    limit: u32,
) -> Result<Vec<Belonging>> {
    let owned = streams::owner_id.eq(account).and(streams::kind.eq_any(words(kinds)?));
    let owned = owned.and(streams::season_id.is_null());
    let query = named!().filter(owned.and(streams::id.lt(before))).order(streams::id.desc()).limit(limit.into());
    query.load::<Row>(connection).await?.into_iter().map(belonging).collect()
}

/// Tournaments come before seasons, as their locks do.
pub async fn lock_all_of(tx: &mut Tx, account: AccountId, kinds: &[Kind]) -> Result<Vec<(Kind, Uuid)>> {
    let owned = streams::table.filter(streams::owner_id.eq(account).and(streams::kind.eq_any(words(kinds)?)));
    let query = owned.select((streams::kind, streams::id)).order((streams::kind.desc(), streams::id));
    let rows: Vec<(String, Uuid)> = query.for_no_key_update().load(&mut **tx).await?;
    rows.into_iter().map(|(kind, id)| Ok((from_word(kind)?, id))).collect()
}

/// An owner has no role besides.
pub async fn set_owner(tx: &mut Tx, ids: &[Uuid], owner: AccountId) -> Result<()> {
    tx.access_changed.extend(ids);
    diesel::update(streams::table.filter(streams::id.eq_any(ids))).set(streams::owner_id.eq(owner)).run(tx).await?;
    // The former owner could otherwise come back by a link that they made.
    diesel::delete(invitations::table.filter(invitations::stream_id.eq_any(ids))).run(tx).await?;
    let roles = members::table.filter(members::stream_id.eq_any(ids)).filter(members::account_id.eq(owner));
    diesel::delete(roles).run(tx).await
}
