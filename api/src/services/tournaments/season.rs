//! A season's tournaments: joining and leaving it, listing them, and deleting it from under them.

use herald_domain::season::{Defaults, MAX_TOURNAMENTS};

use super::{log::LockedTournament, summary::TournamentSummary};
use crate::{
    auth,
    services::{prelude::*, seasons::SeasonSummary},
    store::seasons,
    texts::message,
};

/// What a season gives a tournament that is about to join it.
pub(super) struct Admission {
    /// Players are one account's, so a season and its tournaments have one owner.
    pub owner: AccountId,
    pub defaults: Defaults,
}

/// For a caller who manages the season, if that has room for one more.
pub(super) async fn admit(tx: &mut Tx, caller: &Caller, season: Uuid) -> Result<Admission> {
    let access = streams::lock(tx, caller, Action::Manage, Kind::Season, season).await?;
    if seasons::tournaments(tx, season).await?.len() >= MAX_TOURNAMENTS {
        return Err(Error::new(&codes::LIMIT_REACHED, message!("detail.season.full", most = MAX_TOURNAMENTS)));
    }
    let owner = access.owner.ok_or_else(|| Error::not_found(Kind::Season.noun()))?;
    Ok(Admission { owner, defaults: seasons::summary::<SeasonSummary>(tx, season).await?.settings.defaults })
}

/// Goes with a change of the tournament's `season_id`. It comes before the save, so that the new season's webhooks hear of it.
pub(super) async fn transfer(
    tx: &mut Tx,
    caller: &Caller,
    tournament: &LockedTournament,
    season: Option<Uuid>,
) -> Result<()> {
    if let Some(former) = tournament.state.settings().season_id {
        streams::access(tx, caller, Action::Manage, Kind::Season, former).await?;
    }
    if let Some(season) = season
        && Some(admit(tx, caller, season).await?.owner) != tournament.access.owner
    {
        return Err(Error::invalid("/season_id", message!("detail.season.other_owner")));
    }
    seasons::set_season(tx, tournament.id, season).await
}

/// Newest first. Only the season's owner and staff see the private ones.
pub async fn of_season(app: &App, caller: &Caller, id: SeasonId, paging: &Paging) -> Result<Page<TournamentSummary>> {
    let connection = &mut *app.connection().await?;
    let season = streams::access(connection, caller, Action::Read, Kind::Season, id.into()).await?;
    let with_private = auth::takes_part(caller, &season);
    let rows = seasons::tournament_summaries(connection, season.id, with_private, paging.after()?, paging.fetch());
    let summaries: Result<Vec<TournamentSummary>, _> =
        rows.await?.iter().map(|json| serde_json::from_str(json)).collect();
    paging.page(summaries?, |last| last.id)
}

/// Locks a stream for its owner, and first its tournaments if it is a season. One may join it in between.
pub async fn lock_with_tournaments(tx: &mut Tx, caller: &Caller, (kind, id): (Kind, Uuid)) -> Result<Resource> {
    streams::access(tx, caller, Action::Own, kind, id).await?;
    let so_far = seasons::tournaments(tx, id).await?;
    store::streams::lock_all(tx, &so_far).await?;
    streams::lock(tx, caller, Action::Own, kind, id).await
}

/// Its tournaments stay, without a season.
pub async fn delete_season(app: &App, caller: &Caller, if_match: &IfMatch, id: SeasonId) -> Result<()> {
    app.transact(async |tx| {
        if_match.check(lock_with_tournaments(tx, caller, (Kind::Season, id.into())).await?.head)?;
        dissolve(app, tx, caller.actor(), id.into()).await
    })
    .await
}

/// For an account that is about to go: those of its seasons that nobody else can see.
pub async fn delete_unseen_seasons(app: &App, tx: &mut Tx, owner: AccountId) -> Result<()> {
    for season in seasons::unseen(tx, owner).await? {
        dissolve(app, tx, Actor::Herald, season).await?;
    }
    Ok(())
}

async fn dissolve(app: &App, tx: &mut Tx, actor: Actor, season: Uuid) -> Result<()> {
    for id in seasons::tournaments(tx, season).await? {
        let mut tournament: LockedTournament = app.streams.lock(tx, &Caller::Herald, Action::Manage, id.into()).await?;
        tournament.state.leave_season()?;
        seasons::set_season(tx, id, None).await?;
        streams::save(tx, actor, tournament.log).await?;
    }
    store::streams::delete(tx, season).await
}
