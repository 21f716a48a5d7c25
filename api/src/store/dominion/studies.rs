//! Studies. Their owner, members and visibility are their stream's.

use crate::{
    auth::{Role, Visibility},
    store::{
        prelude::*,
        schema::{members, streams, studies},
        streams::{Kind, or_nobody, owned_or_joined},
    },
};

#[derive(Debug, Queryable)]
pub struct Study {
    pub id: StudyId,
    pub name: String,
    pub description: Option<String>,
    pub owner: Option<AccountId>,
    visibility: String,
    pub created_at: Time,
    role: Option<String>,
}

impl Study {
    pub fn visibility(&self) -> Result<Visibility> {
        from_word(self.visibility.clone())
    }

    /// The role of the account that it was loaded for.
    pub fn role(&self) -> Result<Option<Role>> {
        self.role.clone().map(from_word).transpose()
    }
}

/// Every study, with the role that an account has in it.
macro_rules! studies_for {
    ($account:expr) => {{
        let membership = members::stream_id.eq(studies::id).and(members::account_id.eq(or_nobody($account)));
        let (own, role) = ((studies::id, studies::name, studies::description), members::role.nullable());
        let columns = (own.0, own.1, own.2, streams::owner_id, streams::visibility, streams::created_at, role);
        studies::table.inner_join(streams::table).left_join(members::table.on(membership)).select(columns)
    }};
}

pub async fn save(connection: &mut Connection, id: StudyId, name: &str, description: Option<&str>) -> Result<()> {
    let texts = (studies::name.eq(name), studies::description.eq(description));
    let insert = insert_into(studies::table).values((studies::id.eq(id), texts));
    insert.on_conflict(studies::id).do_update().set(texts).run(connection).await
}

pub async fn by_id(connection: &mut Connection, id: StudyId, account: Option<AccountId>) -> Result<Option<Study>> {
    Ok(studies_for!(account).filter(studies::id.eq(id)).get_result(connection).await.optional()?)
}

/// The studies that the account owns or takes part in, newest first.
pub async fn of_account(
    connection: &mut Connection,
    account: AccountId,
    before: Uuid,
    limit: u32,
) -> Result<Vec<Study>> {
    let query = studies_for!(Some(account)).filter(studies::id.eq_any(owned_or_joined!(account, Kind::Study)));
    Ok(query.filter(studies::id.lt(before)).order(studies::id.desc()).limit(limit.into()).load(connection).await?)
}

pub async fn public(
    connection: &mut Connection,
    account: Option<AccountId>,
    before: Uuid,
    limit: u32,
) -> Result<Vec<Study>> {
    let public = streams::kind.eq(to_word(Kind::Study)?).and(streams::visibility.eq(to_word(Visibility::Public)?));
    let query = studies_for!(account).filter(public.and(streams::id.lt(before))).order(streams::id.desc());
    Ok(query.limit(limit.into()).load(connection).await?)
}
