//! Changes who has which role, in the rows that grant it and in the log that tells of it.

use crate::{
    auth::Role,
    services::{dominion::studies, members::RoleChange, prelude::*, seasons, tournaments},
    store::{invitations, members},
    texts::message,
};

/// Enough for a scorekeeper at every second table of the largest hall.
const MAX_STAFF: usize = 256;
const MAX_STUDY_MEMBERS: usize = 200;

/// The stream is locked. A transaction calls this once for it, since that saves its log.
pub(super) async fn record(
    app: &App,
    tx: &mut Tx,
    caller: &Caller,
    (kind, id): (Kind, Uuid),
    changes: &[RoleChange],
) -> Result<()> {
    match kind {
        Kind::Tournament => tournaments::record_roles(app, tx, caller, id.into(), changes).await,
        Kind::Season => seasons::record_roles(app, tx, caller, id.into(), changes).await,
        Kind::Study => studies::record_roles(tx, caller, id.into(), changes).await,
        _ => Err(Error::internal(format!("a {} has no members", kind.noun()))),
    }
}

/// The role that the account was given in this very stream.
pub(super) async fn held(connection: &mut Connection, id: Uuid, account: AccountId) -> Result<Option<Role>> {
    Ok(members::list(connection, id).await?.into_iter().find(|it| it.account_id == account).map(|member| member.role))
}

pub(super) async fn grant(tx: &mut Tx, (kind, id): (Kind, Uuid), account: AccountId, role: Role) -> Result<RoleChange> {
    let others = members::list(tx, id).await?.iter().filter(|member| member.account_id != account).count();
    let (most, detail) = match kind {
        Kind::Study => (MAX_STUDY_MEMBERS, message!("detail.study.members", most = MAX_STUDY_MEMBERS)),
        _ => (MAX_STAFF, message!("detail.tournament.staff", most = MAX_STAFF)),
    };
    if others >= most {
        return Err(Error::new(&codes::LIMIT_REACHED, detail));
    }
    members::set(tx, id, account, role).await?;
    Ok(RoleChange::Member { account, role: Some(role) })
}

/// The account cannot come back by an invitation that is open now.
pub(super) async fn dismiss(tx: &mut Tx, id: Uuid, account: AccountId) -> Result<RoleChange> {
    members::remove(tx, id, account).await?;
    invitations::bar(tx, id, account).await?;
    Ok(RoleChange::Member { account, role: None })
}
