//! Planning, closing, reopening and deleting a tournament.

use herald_domain::{
    text::Reason,
    tournament::{FormatQuestion, FormatSuggestion, suggest_format},
};

use super::{access::manage, games::OpenTables, log::LockedTournament, overview::TournamentView, tables::ABANDONED};
use crate::{ids::TournamentId, services::prelude::*};

/// How to close a tournament.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = TournamentClosing)]
pub struct Closing {
    /// Give up the tables that are still playing. Nobody at them scores.
    #[serde(default)]
    pub abandon_tables: bool,
    pub reason: Option<Reason>,
}

pub fn suggest(question: &FormatQuestion) -> Result<FormatSuggestion> {
    Ok(suggest_format(question)?)
}

pub async fn close(
    app: &App,
    caller: &Caller,
    once: &Once,
    id: TournamentId,
    closing: Closing,
) -> Result<Done<TournamentView>> {
    let work = async |tx: &mut Tx, tournament: &mut LockedTournament| {
        let before = OpenTables::of(&tournament.state);
        tournament.state.close(closing.abandon_tables, closing.reason.clone())?;
        before.void_dropped(tx, caller.actor(), &tournament.state, ABANDONED).await
    };
    manage(app, caller, once, id, work, |tournament, ()| Ok(TournamentView::of(tournament))).await
}

pub async fn reopen(app: &App, caller: &Caller, once: &Once, id: TournamentId) -> Result<Done<TournamentView>> {
    let work = async |_: &mut Tx, tournament: &mut LockedTournament| Ok(tournament.state.reopen()?);
    manage(app, caller, once, id, work, |tournament, ()| Ok(TournamentView::of(tournament))).await
}

pub async fn delete(app: &App, caller: &Caller, if_match: &IfMatch, id: TournamentId) -> Result<()> {
    app.transact(async |tx| {
        if_match.check(streams::lock(tx, caller, Action::Own, Kind::Tournament, id.into()).await?.head)?;
        store::streams::delete(tx, id.into()).await
    })
    .await
}
