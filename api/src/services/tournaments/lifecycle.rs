//! Planning, closing, reopening and deleting a tournament.

use herald_domain::{
    text::Reason,
    tournament::{FormatQuestion, FormatSuggestion, suggest_format},
};

use super::{access::manage, games::OpenTables, log::LockedTournament, overview::TournamentView, tables::ABANDONED};
use crate::services::{prelude::*, seasons::SeasonEvent};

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

/// Closes those of `ids` that are unfinished tournaments without an owner. Nobody could ever run them.
pub async fn close_ownerless(app: &App, tx: &mut Tx, ids: &[Uuid]) -> Result<()> {
    for id in store::tournaments::rows::unfinished_and_ownerless(tx, ids).await? {
        let mut tournament: LockedTournament = app.streams.lock(tx, &Caller::Herald, Action::Manage, id.into()).await?;
        let before = OpenTables::of(&tournament.state);
        tournament.state.set_sign_up(false)?;
        tournament.rows.sign_up_code = None;
        store::tournaments::rows::set_sign_up_code(tx, id, None).await?;
        tournament.state.close(true, None)?;
        before.void_dropped(tx, Actor::Herald, &tournament.state, ABANDONED).await?;
        streams::save(tx, Actor::Herald, tournament.log).await?;
    }
    Ok(())
}

pub async fn reopen(app: &App, caller: &Caller, once: &Once, id: TournamentId) -> Result<Done<TournamentView>> {
    let work = async |_: &mut Tx, tournament: &mut LockedTournament| Ok(tournament.state.reopen()?);
    manage(app, caller, once, id, work, |tournament, ()| Ok(TournamentView::of(tournament))).await
}

pub async fn delete(app: &App, caller: &Caller, if_match: &IfMatch, id: TournamentId) -> Result<()> {
    app.transact(async |tx| {
        if_match.check(streams::lock(tx, caller, Action::Own, Kind::Tournament, id.into()).await?.head)?;
        if let Some(season) = store::seasons::season_of(tx, id.into()).await? {
            let removed = SeasonEvent::TournamentRemoved { tournament_id: id.into() };
            store::log::append(tx, season, caller.actor(), &removed).await?;
        }
        store::streams::delete(tx, id.into()).await
    })
    .await
}
