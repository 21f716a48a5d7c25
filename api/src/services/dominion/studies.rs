//! Studies: collections of playtests that several testers log into.

use chrono::{DateTime, Utc};
use herald_domain::text::{Name, Notes};

use super::{StudyEvent, events};
use crate::{
    auth::{self, Role, Visibility},
    services::{members::RoleChange, patch::given, prelude::*},
    store::{
        dominion::{Collection, studies},
        idempotency::{Among, erase_mentions},
        members::{self, Member},
    },
};

/// A study to create.
#[derive(Debug, Clone, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewStudy {
    pub name: Name,
    pub description: Option<Notes>,
    /// `private` by default.
    pub visibility: Option<Visibility>,
}

/// What to change about a study. Fields that are left out stay as they are.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct StudyChange {
    pub name: Option<Name>,
    /// Null takes the description away.
    #[serde(default, deserialize_with = "given")]
    #[schema(value_type = Option<Notes>)]
    pub description: Option<Option<Notes>>,
    pub visibility: Option<Visibility>,
}

/// A study.
#[derive(Debug, Serialize, ToSchema)]
pub struct Study {
    pub id: StudyId,
    pub name: String,
    pub description: Option<String>,
    pub visibility: Visibility,
    /// Null once the owner's account is deleted.
    pub owner_id: Option<AccountId>,
    /// The role that you were invited to. Null for the owner and for visitors.
    pub role: Option<Role>,
    pub created_at: DateTime<Utc>,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct StudyQuery {
    /// Lists everyone's public studies instead of those that you take part in.
    pub public: Option<bool>,
}

impl Study {
    fn of(row: studies::Study) -> Result<Self> {
        let (visibility, role) = (row.visibility()?, row.role()?);
        let studies::Study { id, name, description, owner, created_at, .. } = row;
        Ok(Self { id, name, description, visibility, owner_id: owner, role, created_at })
    }

    pub async fn load(connection: &mut Connection, caller: &Caller, id: StudyId) -> Result<Self> {
        Self::of(
            studies::by_id(connection, id, caller.actor().account_id())
                .await?
                .ok_or_else(|| Error::not_found("study"))?,
        )
    }
}

pub async fn create(app: &App, caller: &Caller, once: &Once, new: &NewStudy) -> Result<Done<Study>> {
    let owner = caller.account(Action::Manage)?;
    app.once(once, async |tx| {
        quotas::take(app, tx, Quota::Studies, owner.into(), 1).await?;
        let (id, visibility) = (new_id::<StudyId>(), new.visibility.unwrap_or(Visibility::Private));
        store::streams::create(tx, Kind::Study, id.into(), Some(owner), visibility).await?;
        studies::save(tx, id, &new.name, new.description.as_deref()).await?;
        events::record(tx, caller, Collection::Study(id), StudyEvent::StudyCreated { visibility }).await?;
        Study::load(tx, caller, id).await
    })
    .await
}

pub async fn list(app: &App, caller: &Caller, query: &StudyQuery, paging: &Paging) -> Result<Page<Study>> {
    let (before, limit) = (paging.after()?.unwrap_or(Uuid::max()), paging.fetch());
    let connection = &mut *app.connection().await?;
    let rows = if query.public == Some(true) {
        studies::public(connection, caller.actor().account_id(), before, limit).await?
    } else {
        studies::of_account(connection, caller.account(Action::Read)?, before, limit).await?
    };
    paging.page(rows.into_iter().map(Study::of).collect::<Result<_>>()?, |last| last.id)
}

/// The study, with the version that `If-Match` names.
pub async fn get(app: &App, caller: &Caller, id: StudyId) -> Result<(u64, Study)> {
    let connection = &mut *app.connection().await?;
    let resource = streams::access(connection, caller, Action::Read, Kind::Study, id.into()).await?;
    Ok((resource.head, Study::load(connection, caller, id).await?))
}

pub async fn change(
    app: &App,
    caller: &Caller,
    id: StudyId,
    seen: &IfMatch,
    change: &StudyChange,
) -> Result<(u64, Study)> {
    app.transact(async |tx| {
        let resource = streams::lock(tx, caller, Action::Manage, Kind::Study, id.into()).await?;
        seen.check(resource.head)?;
        let visibility = change.visibility.unwrap_or(resource.visibility);
        if visibility != resource.visibility {
            auth::authorize(caller, Action::Own, &resource)?;
            store::streams::set_visibility(tx, id.into(), visibility).await?;
        }
        let old = Study::load(tx, caller, id).await?;
        let description = change.description.as_ref().map_or(old.description.as_deref(), Option::as_deref);
        studies::save(tx, id, change.name.as_deref().unwrap_or(&old.name), description).await?;
        events::record(tx, caller, Collection::Study(id), StudyEvent::StudyChanged { visibility }).await?;
        Ok((resource.head + 1, Study::load(tx, caller, id).await?))
    })
    .await
}

pub async fn delete(app: &App, caller: &Caller, id: StudyId) -> Result<()> {
    app.transact(async |tx| {
        streams::lock(tx, caller, Action::Own, Kind::Study, id.into()).await?;
        // The end of a solo session names the study that it was logged in.
        erase_mentions(tx, id.into(), Among::All).await?;
        store::streams::delete(tx, id.into()).await
    })
    .await
}

/// Only those who take part see who else does.
pub async fn members(app: &App, caller: &Caller, id: StudyId, paging: &Paging) -> Result<Page<Member>> {
    caller.account(Action::Read)?;
    let connection = &mut *app.connection().await?;
    let resource = streams::access(connection, caller, Action::Read, Kind::Study, id.into()).await?;
    auth::authorize_member_list(caller, &resource)?;
    paging.slice(members::list(connection, id.into()).await?)
}

/// Anyone may leave. Organizers remove testers, and only the owner removes an organizer.
pub async fn remove_member(app: &App, caller: &Caller, id: StudyId, account_id: AccountId) -> Result<()> {
    let leaves = caller.account(Action::Manage)? == account_id;
    app.transact(async |tx| {
        let resource =
            streams::lock(tx, caller, Action::to_remove_member(caller, account_id), Kind::Study, id.into()).await?;
        let member = members::list(tx, id.into()).await?.into_iter().find(|member| member.account_id == account_id);
        let role = member.ok_or_else(|| Error::not_found("member"))?.role;
        if !leaves {
            auth::authorize(caller, Action::over_member(role), &resource)?;
            store::invitations::bar(tx, id.into(), account_id).await?;
        }
        members::remove(tx, id.into(), account_id).await?;
        events::record(tx, caller, Collection::Study(id), StudyEvent::MemberLeft { account_id }).await
    })
    .await
}

pub async fn record_roles(tx: &mut Tx, caller: &Caller, id: StudyId, changes: &[RoleChange]) -> Result<()> {
    for &change in changes {
        let event = match change {
            RoleChange::Member { account, role: Some(role) } => StudyEvent::MemberJoined { account_id: account, role },
            RoleChange::Member { account, role: None } => StudyEvent::MemberLeft { account_id: account },
            RoleChange::Owner(account_id) => StudyEvent::OwnerChanged { account_id },
        };
        events::record(tx, caller, Collection::Study(id), event).await?;
    }
    Ok(())
}
