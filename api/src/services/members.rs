//! The accounts with a role in a tournament or a study, which both keep in rows and in their logs.

use std::collections::HashMap;

use crate::{
    auth::Role,
    services::prelude::*,
    store::{accounts, members},
};

/// What a log is told of its people.
#[derive(Debug, Clone, Copy)]
pub enum RoleChange {
    /// The account has this role now, or none.
    Member { account: AccountId, role: Option<Role> },
    /// The account owns it now, and has no role besides.
    Owner(AccountId),
}

/// Whether a stream's members are those that its log names. Deleting an account, which may also make an organizer the
/// owner, is in no log.
pub(super) async fn members_agree(
    connection: &mut Connection,
    &Resource { id: stream, owner, .. }: &Resource,
    mut logged: HashMap<AccountId, Role>,
) -> Result<bool> {
    let existing = accounts::usernames(connection, &logged.keys().copied().collect::<Vec<_>>()).await?;
    logged.retain(|account, _| existing.contains_key(account) && Some(*account) != owner);
    let stored = members::list(connection, stream).await?.into_iter().map(|member| (member.account_id, member.role));
    Ok(stored.filter(|&(account, _)| Some(account) != owner).collect::<HashMap<_, _>>() == logged)
}
