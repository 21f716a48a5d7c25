//! Nobody is put into a study: they get a code, and join with it.

use chrono::{DateTime, TimeDelta, Utc};
use herald_domain::text::Name;

use super::{StudyEvent, events, studies::Study};
use crate::{
    auth::{self, Role, secret},
    services::prelude::*,
    store::{
        dominion::{
            Collection,
            invitations::{self, Invitation},
        },
        members,
    },
    texts::message,
};

const CODE_PREFIX: &str = "hi_";
const MAX_MEMBERS: u8 = 200;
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
        Self { organizer: false, uses: 1, days: 14 }
    }
}

/// An invitation to a study.
#[derive(Debug, Serialize, ToSchema)]
pub struct StudyInvitation {
    pub id: Uuid,
    /// What to give to the tester. Only the answer that creates the invitation has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    pub role: Role,
    pub uses_left: i32,
    pub expires_at: DateTime<Utc>,
}

/// Accepts an invitation.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct JoinStudy {
    pub code: Name,
}

fn view(row: &Invitation, code: Option<String>) -> Result<StudyInvitation> {
    Ok(StudyInvitation { id: row.id, code, role: row.role()?, uses_left: row.uses_left, expires_at: row.expires_at })
}

pub async fn invite(
    app: &App,
    caller: &Caller,
    once: &Once,
    study: Uuid,
    new: &NewStudyInvitation,
) -> Result<StudyInvitation> {
    for (field, value, most) in [("uses", new.uses, MAX_MEMBERS), ("days", new.days, MAX_DAYS)] {
        if !(1..=most).contains(&value) {
            return Err(Error::invalid(format!("/{field}"), message!("detail.study.range", field, most)));
        }
    }
    let role = if new.organizer { Role::Organizer } else { Role::Tester };
    let action = Action::over_member(role);
    app.once_then(
        once,
        async |tx| {
            streams::lock(tx, caller, action, Kind::Study, study).await?;
            let now = tx.now;
            if invitations::open(tx, study, now).await?.len() >= MAX_OPEN_INVITATIONS {
                let detail = message!("detail.study.invitations", most = MAX_OPEN_INVITATIONS);
                return Err(Error::new(&codes::LIMIT_REACHED, detail));
            }
            let mut row =
                Invitation::new(new_id(), study, role, new.uses.into(), now + TimeDelta::days(new.days.into()))?;
            row.key_id = caller.key();
            invitations::insert(tx, &row).await.map(|()| row.id)
        },
        async |tx, id| {
            streams::access(tx, caller, action, Kind::Study, study).await?;
            let code = secret::generate(CODE_PREFIX);
            let row = invitations::set_code(tx, id, &secret::hash(&code)).await?;
            view(&row.ok_or_else(|| Error::not_found("invitation"))?, Some(code))
        },
    )
    .await
}

pub async fn list(app: &App, caller: &Caller, study: Uuid, paging: &Paging) -> Result<Page<StudyInvitation>> {
    let connection = &mut *app.connection().await?;
    streams::access(connection, caller, Action::Manage, Kind::Study, study).await?;
    let open = invitations::open(connection, study, app.now()).await?;
    paging.slice(open.iter().map(|row| view(row, None)).collect::<Result<Vec<_>>>()?)
}

pub async fn revoke(app: &App, caller: &Caller, study: Uuid, id: Uuid) -> Result<()> {
    let connection = &mut *app.connection().await?;
    streams::access(connection, caller, Action::Manage, Kind::Study, study).await?;
    invitations::delete(connection, study, id).await?.then_some(()).ok_or_else(|| Error::not_found("invitation"))
}

/// Joining again changes nothing and uses nothing up, so a retry needs no idempotency key.
pub async fn join(app: &App, caller: &Caller, request: &JoinStudy) -> Result<Study> {
    let account_id = caller.account(Action::Manage)?;
    let invalid =
        || Error::new(&codes::dominion::INVALID_INVITATION, "Ask the study's owner for a new code.").at("/code");
    app.transact(async |tx| {
        let invitation = invitations::by_code(tx, &secret::hash(&request.code)).await?.ok_or_else(invalid)?;
        let (study, role, now) = (invitation.study_id, invitation.role()?, tx.now);
        let resource = streams::lock(tx, &Caller::Herald, Action::Manage, Kind::Study, study).await?;
        auth::authorize_addition(&resource)?;
        let members = members::list(tx, study).await?;
        let held = members.iter().find(|member| member.account_id == account_id).map(|member| member.role);
        if resource.owner != Some(account_id) && held != Some(role) && held != Some(Role::Organizer) {
            if !invitations::redeem(tx, invitation.id, account_id, now).await? {
                return Err(invalid());
            }
            if held.is_none() && members.len() >= usize::from(MAX_MEMBERS) {
                return Err(Error::new(&codes::LIMIT_REACHED, message!("detail.study.members", most = MAX_MEMBERS)));
            }
            members::set(tx, study, account_id, role).await?;
            events::record(tx, caller, Collection::Study(study), StudyEvent::MemberJoined { account_id, role }).await?;
        }
        Study::load(tx, caller, study).await
    })
    .await
}
