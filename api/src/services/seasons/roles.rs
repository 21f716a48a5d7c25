//! Tells a season's log who has which role.

use super::log::{Season, SeasonEvent};
use crate::services::{members::RoleChange, prelude::*};

/// For a caller who has been let in to make these changes.
pub async fn record_roles(app: &App, tx: &mut Tx, caller: &Caller, id: SeasonId, changes: &[RoleChange]) -> Result<()> {
    let mut season = app.streams.lock::<Season>(tx, &Caller::Herald, Action::Manage, id).await?;
    for &change in changes {
        let event = match change {
            RoleChange::Member { account, role } => SeasonEvent::StaffChanged { account_id: account, role },
            RoleChange::Owner(account_id) => SeasonEvent::OwnerChanged { account_id },
        };
        season.push(caller.actor(), tx.now, event)?;
    }
    streams::save(tx, caller.actor(), season.log).await.map(drop)
}
