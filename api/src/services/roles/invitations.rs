//! Invitations: a code that gives a role to whoever joins with it.

use chrono::{DateTime, TimeDelta, Utc};
use herald_domain::text::Name;

use super::{logs, staff::EventRole};
use crate::{
    auth::{self, Role, secret},
    services::{dominion::studies::Study, prelude::*},
    store::{
        belongings::{self, Belonging},
        invitations::{self, InvitationRow},
        members,
    },
    texts::message,
};

const CODE_PREFIX: &str = "hi_";
const MAX_USES: u8 = 200;
const MAX_DAYS: u8 = 90;
const MAX_OPEN_INVITATIONS: usize = 200;

/// Whom to let in.
#[derive(Debug, Clone, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct NewStudyInvitation {
    /// Makes them organizers instead of testers. Only the owner can.
    pub organizer: bool,
    /// How many accounts can join with it.
    #[schema(minimum = 1, maximum = 200)]
    pub uses: u8,
    /// How many days it lasts.
    #[schema(minimum = 1, maximum = 90)]
    pub days: u8,
}

impl Default for NewStudyInvitation {
    fn default() -> Self {
        Self { organizer: false, uses: one_use(), days: two_weeks() }
    }
}

/// Whom to let into the staff.
#[derive(Debug, Clone, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewStaffInvitation {
    pub role: EventRole,
    /// How many accounts can join with it.
    #[serde(default = "one_use")]
    #[schema(minimum = 1, maximum = 200, default = 1)]
    pub uses: u8,
    /// How many days it lasts.
    #[serde(default = "two_weeks")]
    #[schema(minimum = 1, maximum = 90, default = 14)]
    pub days: u8,
}

fn one_use() -> u8 {
    1
}

fn two_weeks() -> u8 {
    14
}

pub struct Terms {
    role: Role,
    uses: u8,
    days: u8,
}

impl From<NewStudyInvitation> for Terms {
    fn from(NewStudyInvitation { organizer, uses, days }: NewStudyInvitation) -> Self {
        Self { role: if organizer { Role::Organizer } else { Role::Tester }, uses, days }
    }
}

impl From<NewStaffInvitation> for Terms {
    fn from(NewStaffInvitation { role, uses, days }: NewStaffInvitation) -> Self {
        Self { role: role.into(), uses, days }
    }
}

/// An invitation to take a role.
#[derive(Debug, Serialize, ToSchema)]
pub struct Invitation {
    pub id: InvitationId,
    /// What to pass on, bare or as the page `/join#code=…`. Only the answer that creates the invitation has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    pub role: Role,
    pub uses_left: i32,
    pub expires_at: DateTime<Utc>,
}

/// Names an invitation.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct InvitationCode {
    pub code: Name,
}

/// What an invitation leads to.
#[derive(Debug, Serialize, ToSchema)]
pub struct InvitedTo {
    #[serde(flatten)]
    pub what: Belonging,
    /// The role that it offers or, once accepted, that you have. Null for the owner.
    pub role: Option<Role>,
}

fn view(row: &InvitationRow, code: Option<String>) -> Result<Invitation> {
    Ok(Invitation { id: row.id, code, role: row.role()?, uses_left: row.uses_left, expires_at: row.expires_at })
}

/// The least that it takes to see and revoke invitations.
fn to_oversee(kind: Kind) -> Action {
    Action::over_member(if kind == Kind::Study { Role::Tester } else { Role::Door })
}

fn invalid() -> Error {
    Error::new(&codes::dominion::INVALID_INVITATION, "Ask whoever invited you for a new code.").at("/code")
}

pub async fn invite(
    app: &App,
    caller: &Caller,
    once: &Once,
    (kind, stream): (Kind, Uuid),
    Terms { role, uses, days }: Terms,
) -> Result<Invitation> {
    for (field, value, most) in [("uses", uses, MAX_USES), ("days", days, MAX_DAYS)] {
        if !(1..=most).contains(&value) {
            return Err(Error::invalid(format!("/{field}"), message!("detail.study.range", field, most)));
        }
    }
    let action = Action::over_member(role);
    app.once_then(
        once,
        async |tx| {
            streams::lock(tx, caller, action, kind, stream).await?;
            let now = tx.now;
            if invitations::open(tx, stream, now).await?.len() >= MAX_OPEN_INVITATIONS {
                let detail = message!("detail.study.invitations", most = MAX_OPEN_INVITATIONS);
                return Err(Error::new(&codes::LIMIT_REACHED, detail));
            }
            let mut row = InvitationRow::new(new_id(), stream, role, uses.into(), now + TimeDelta::days(days.into()))?;
            row.key_id = caller.key();
            invitations::insert(tx, &row).await.map(|()| row.id)
        },
        async |tx, id| {
            streams::access(tx, caller, action, kind, stream).await?;
            let code = secret::generate(CODE_PREFIX);
            let row = invitations::set_code(tx, id, &secret::hash(&code)).await?;
            view(&row.ok_or_else(|| Error::not_found("invitation"))?, Some(code))
        },
    )
    .await
}

pub async fn invitations(
    app: &App,
    caller: &Caller,
    (kind, stream): (Kind, Uuid),
    paging: &Paging,
) -> Result<Page<Invitation>> {
    let connection = &mut *app.connection().await?;
    streams::access(connection, caller, to_oversee(kind), kind, stream).await?;
    let open = invitations::open(connection, stream, app.now()).await?;
    paging.slice(open.iter().map(|row| view(row, None)).collect::<Result<Vec<_>>>()?)
}

pub async fn revoke_invitation(
    app: &App,
    caller: &Caller,
    (kind, stream): (Kind, Uuid),
    id: InvitationId,
) -> Result<()> {
    let connection = &mut *app.connection().await?;
    streams::access(connection, caller, to_oversee(kind), kind, stream).await?;
    invitations::delete(connection, stream, id).await?.then_some(()).ok_or_else(|| Error::not_found("invitation"))
}

async fn find(connection: &mut Connection, code: &str) -> Result<(InvitationRow, Belonging)> {
    let invitation = invitations::by_code(connection, &secret::hash(code)).await?.ok_or_else(invalid)?;
    let what = belongings::by_id(connection, invitation.stream_id).await?.ok_or_else(invalid)?;
    Ok((invitation, what))
}

/// One that is spent still leads those who came by it to where they belong.
pub async fn look_up(app: &App, caller: &Caller, given: &InvitationCode) -> Result<InvitedTo> {
    let connection = &mut *app.connection().await?;
    let (invitation, what) = find(connection, &given.code).await?;
    if invitation.uses_left == 0 || invitation.expires_at <= app.now() {
        let account = caller.account(Action::Read).map_err(|_| invalid())?;
        logs::held(connection, what.id, account).await?.ok_or_else(invalid)?;
    }
    Ok(InvitedTo { what, role: Some(invitation.role()?) })
}

/// Accepting again changes nothing and uses nothing up, so a retry needs no idempotency key.
pub async fn accept(app: &App, caller: &Caller, given: &InvitationCode) -> Result<InvitedTo> {
    let account = caller.account(Action::Manage)?;
    app.transact(async |tx| {
        let (invitation, what) = find(tx, &given.code).await?;
        let role = redeem(app, tx, caller, account, &invitation, what.kind).await?;
        Ok(InvitedTo { what, role })
    })
    .await
}

pub async fn join_study(app: &App, caller: &Caller, given: &InvitationCode) -> Result<Study> {
    let account = caller.account(Action::Manage)?;
    app.transact(async |tx| {
        let (invitation, what) = find(tx, &given.code).await?;
        if what.kind != Kind::Study {
            return Err(invalid());
        }
        redeem(app, tx, caller, account, &invitation, what.kind).await?;
        Study::load(tx, caller, what.id.into()).await
    })
    .await
}

/// Gives the role that the account has afterwards. An owner or an organizer stays one.
async fn redeem(
    app: &App,
    tx: &mut Tx,
    caller: &Caller,
    account: AccountId,
    invitation: &InvitationRow,
    kind: Kind,
) -> Result<Option<Role>> {
    let (id, role, now) = (invitation.stream_id, invitation.role()?, tx.now);
    let resource = streams::lock(tx, &Caller::Herald, Action::Manage, kind, id).await?;
    auth::authorize_addition(&resource).map_err(|closed| if kind == Kind::Study { closed } else { invalid() })?;
    let held = logs::held(tx, id, account).await?;
    if resource.owner == Some(account) || held == Some(role) || held == Some(Role::Organizer) {
        // Whoever holds a code can say yes to a role that they were given by name.
        return members::set_willing(tx, id, account).await.map(|()| held);
    }
    if !invitations::redeem(tx, invitation.id, account, now).await? {
        return Err(invalid());
    }
    let change = logs::grant(tx, (kind, id), account, role).await?;
    members::set_willing(tx, id, account).await?;
    logs::record(app, tx, caller, (kind, id), &[change]).await?;
    Ok(Some(role))
}
