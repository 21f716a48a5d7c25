//! The log's side of a change of staff or owner.

use herald_domain::tournament::{StaffRole, Tournament};

use super::log::LockedTournament;
use crate::{
    auth::Role,
    services::{members::RoleChange, prelude::*},
};

pub async fn record_roles(
    app: &App,
    tx: &mut Tx,
    caller: &Caller,
    id: TournamentId,
    changes: &[RoleChange],
) -> Result<()> {
    let mut tournament: LockedTournament = app.streams.lock(tx, &Caller::Herald, Action::Manage, id).await?;
    changes.iter().try_for_each(|&change| note(&mut tournament.state, change))?;
    streams::save(tx, caller.actor(), tournament.log).await.map(drop)
}

pub(super) fn note(state: &mut Tournament, change: RoleChange) -> Result<()> {
    Ok(match change {
        RoleChange::Owner(account) => state.note_owner(account.into()),
        RoleChange::Member { account, role } => match role {
            Some(Role::Organizer) => state.set_staff(account.into(), Some(StaffRole::Organizer)),
            Some(Role::Scorekeeper) => state.set_staff(account.into(), Some(StaffRole::Scorekeeper)),
            Some(Role::Door) => state.put_at_door(account.into()),
            Some(Role::Tester) | None if state.is_on_staff(account.into()) => state.set_staff(account.into(), None),
            Some(Role::Tester) | None => Ok(()),
        },
    }?)
}
