//! Co-organizers and scorekeepers.

use herald_domain::{text::Name, tournament::StaffRole};

use super::log::LockedTournament;
use crate::{
    auth::Role,
    ids::TournamentId,
    services::prelude::*,
    store::{
        accounts,
        members::{self, Member},
    },
    streams::Command,
    texts::message,
};

/// Enough for a scorekeeper at every second table of the largest hall.
const MAX_STAFF: usize = 256;

/// The role to give an account.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewStaffRole {
    pub role: StaffRole,
}

pub async fn staff(app: &App, caller: &Caller, id: TournamentId, paging: &Paging) -> Result<Page<Member>> {
    let mut connection = app.connection().await?;
    streams::access(&mut connection, caller, Action::Report, Kind::Tournament, id.into()).await?;
    paging.slice(members::list(&mut connection, id.into()).await?)
}

pub async fn set_staff(
    app: &App,
    caller: &Caller,
    id: TournamentId,
    username: &Name,
    new: NewStaffRole,
) -> Result<Member> {
    let role = Role::from(new.role);
    let work = async |tx: &mut Tx, tournament: &mut LockedTournament| {
        let account = accounts::by_username(tx, username).await?.ok_or_else(|| Error::not_found("account"))?;
        if tournament.access.owner == Some(account.id) {
            return Err(Error::invalid("/role", message!("detail.tournament.owner_role")));
        }
        let staff = members::list(tx, id.into()).await?;
        let before = staff.iter().find(|member| member.account_id == account.id).map(|member| member.role);
        if before.is_none() && staff.len() >= MAX_STAFF {
            return Err(Error::new(&codes::LIMIT_REACHED, message!("detail.tournament.staff", most = MAX_STAFF)));
        }
        if before != Some(role) {
            members::set(tx, id.into(), account.id, role).await?;
            tournament.state.set_staff(account.id, Some(new.role))?;
        }
        Ok(Member { account_id: account.id, username: account.username, role })
    };
    let command = Command { caller, action: Action::Own, once: Once::NONE, id };
    app.streams.change(command, work, |_, member| Ok(member)).await?.fresh()
}

pub async fn remove_staff(app: &App, caller: &Caller, id: TournamentId, username: &Name) -> Result<()> {
    let unknown = || Error::not_found("member of staff");
    let work = async |tx: &mut Tx, tournament: &mut LockedTournament| {
        let account = accounts::by_username(tx, username).await?.ok_or_else(unknown)?;
        if !members::remove(tx, id.into(), account.id).await? {
            return Err(unknown());
        }
        Ok(tournament.state.set_staff(account.id, None)?)
    };
    let command = Command { caller, action: Action::Own, once: Once::NONE, id };
    app.streams.change(command, work, |_, ()| Ok(())).await?.fresh()
}
