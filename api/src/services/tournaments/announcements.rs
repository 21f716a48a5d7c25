//! Telling everyone something.

use herald_domain::{text::Reason, tournament::Announcement};

use super::{
    access::manage,
    log::{LockedTournament, TournamentLog},
};
use crate::services::prelude::*;

/// What to tell everyone.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewAnnouncement {
    pub text: Reason,
}

pub async fn announce(
    app: &App,
    caller: &Caller,
    once: &Once,
    id: TournamentId,
    new: NewAnnouncement,
) -> Result<Done<Announcement>> {
    let work = async |tx: &mut Tx, tournament: &mut LockedTournament| {
        Ok(tournament.state.announce(Some(new.text.clone()), tx.now)?)
    };
    let made = |tournament: &TournamentLog, ()| {
        tournament.state.announcement().cloned().ok_or_else(|| Error::internal("nothing was announced"))
    };
    manage(app, caller, once, id, work, made).await
}

pub async fn withdraw_announcement(app: &App, caller: &Caller, id: TournamentId) -> Result<()> {
    let work = async |tx: &mut Tx, tournament: &mut LockedTournament| Ok(tournament.state.announce(None, tx.now)?);
    manage(app, caller, Once::NONE, id, work, |_, ()| Ok(())).await?.fresh()
}
