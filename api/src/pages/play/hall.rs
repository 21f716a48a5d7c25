//! What goes on in the tournament around a table.

use herald_domain::tournament::GameKind;
use serde::Serialize;
use uuid::Uuid;

use super::{Page, if_found};
use crate::{
    auth::Action,
    error::Result,
    services::{
        matches,
        tournaments::{self, TournamentSummary, Whereabouts},
    },
};

#[derive(Serialize)]
pub struct Hall {
    version: u64,
    event: TournamentSummary,
    /// The reader's own, if they bear a pass. Otherwise a player's at this table, for the round and its clock.
    at: Whereabouts,
    is_own: bool,
    /// The page of another table that they have a seat at, if it is played there.
    next_page: Option<String>,
}

impl Hall {
    /// `player` sits at the table.
    pub async fn of(page: &Page, tournament: Option<Uuid>, table: Uuid, player: Option<Uuid>) -> Result<Option<Self>> {
        let Some((id, player)) = tournament.zip(player) else { return Ok(None) };
        let tournament = tournaments::open(&page.app, &page.caller, Action::Read, id.into()).await?;
        let (holder, event) = (page.caller.holder(id), tournament.summary());
        let Some(at) = if_found(Whereabouts::of(&tournament, holder.unwrap_or(player), page.app.now()))? else {
            return Ok(None);
        };
        let next_page = match at.table.as_ref().map(|own| own.match_id).filter(|&own| holder.is_some() && own != table)
        {
            Some(own) if event.game == GameKind::Bell => Some(format!("/bell/{own}")),
            Some(own) => {
                matches::is_online(&page.app, &page.caller, own.into()).await?.then(|| format!("/matches/{own}"))
            }
            None => None,
        };
        Ok(Some(Self { version: tournament.version, event, at, is_own: holder.is_some(), next_page }))
    }
}
