//! Co-organizers, scorekeepers and the door, appointed by username.

use herald_domain::text::Name;

use super::logs;
use crate::{
    auth::Role,
    services::prelude::*,
    store::{
        accounts, invitations,
        members::{self, Member},
    },
    texts::message,
};

/// An `organizer` does all but change the staff, delete and hand over. A `scorekeeper` reports and corrects results.
/// The `door` only checks in and enters people.
#[derive(Debug, Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum EventRole {
    Organizer,
    Scorekeeper,
    Door,
}

impl From<EventRole> for Role {
    fn from(role: EventRole) -> Self {
        match role {
            EventRole::Organizer => Self::Organizer,
            EventRole::Scorekeeper => Self::Scorekeeper,
            EventRole::Door => Self::Door,
        }
    }
}

/// The role to give an account.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewStaffRole {
    pub role: EventRole,
}

pub async fn staff(app: &App, caller: &Caller, (kind, id): (Kind, Uuid), paging: &Paging) -> Result<Page<Member>> {
    let mut connection = app.connection().await?;
    streams::access(&mut connection, caller, Action::Report, kind, id).await?;
    paging.slice(members::list(&mut connection, id).await?)
}

pub async fn set_staff(
    app: &App,
    caller: &Caller,
    stream @ (kind, id): (Kind, Uuid),
    username: &Name,
    new: NewStaffRole,
) -> Result<Member> {
    let role = Role::from(new.role);
    app.transact(async |tx| {
        let resource = streams::lock(tx, caller, Action::Own, kind, id).await?;
        let account = accounts::by_username(tx, username).await?.ok_or_else(|| Error::not_found("account"))?;
        if resource.owner == Some(account.id) {
            return Err(Error::invalid("/role", message!("detail.tournament.owner_role")));
        }
        let before = logs::held(tx, id, account.id).await?;
        if before != Some(role) {
            if before.is_some() {
                // Or the link that they came by would give them their old role back.
                invitations::bar(tx, id, account.id).await?;
            }
            let change = logs::grant(tx, stream, account.id, role).await?;
            logs::record(app, tx, caller, stream, &[change]).await?;
        }
        Ok(Member { account_id: account.id, username: account.username, role })
    })
    .await
}

pub async fn remove_staff(
    app: &App,
    caller: &Caller,
    stream @ (kind, id): (Kind, Uuid),
    username: &Name,
) -> Result<()> {
    let unknown = || Error::not_found("member of staff");
    app.transact(async |tx| {
        streams::lock(tx, caller, Action::Own, kind, id).await?;
        let account = accounts::by_username(tx, username).await?.ok_or_else(unknown)?;
        logs::held(tx, id, account.id).await?.ok_or_else(unknown)?;
        let change = logs::dismiss(tx, id, account.id).await?;
        logs::record(app, tx, caller, stream, &[change]).await
    })
    .await
}
