//! Reading, listing and deleting games.

use herald_domain::solo::Rules;

use super::{
    log::{GameSummary, PlayedGame},
    view::{DominionGame, ReplayedTurn},
};
use crate::{
    services::prelude::*,
    store::dominion_games::{Status, games},
};

#[derive(Debug, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct GameFilter {
    /// Only games with this status.
    #[param(inline)]
    pub status: Option<Status>,
}

/// A game with all its turns and its rules, from one reading of its log.
#[derive(Serialize)]
pub struct GameAndTurns {
    pub game: DominionGame,
    pub turns: Vec<ReplayedTurn>,
    pub rules: Rules,
}

async fn view(app: &App, game: &Log<PlayedGame>) -> Result<DominionGame> {
    let par = match game.state.status() {
        Status::InProgress => None,
        Status::Finished | Status::GivenUp => game.state.par_at_end(&mut *app.connection().await?).await?,
    };
    DominionGame::of(game, app.now(), par)
}

pub async fn get(app: &App, caller: &Caller, id: DominionGameId) -> Result<DominionGame> {
    view(app, &app.streams.read::<PlayedGame>(caller, Action::Read, id).await?.log).await
}

pub async fn get_with_turns(app: &App, caller: &Caller, id: DominionGameId) -> Result<GameAndTurns> {
    let game = app.streams.read::<PlayedGame>(caller, Action::Read, id).await?;
    let turns = game.compute(|log| Ok(log.state.record.turns().iter().map(ReplayedTurn::of).collect())).await?;
    Ok(GameAndTurns { game: view(app, &game).await?, turns, rules: game.state.terms.setup.rules.clone() })
}

pub async fn turns(app: &App, caller: &Caller, id: DominionGameId, paging: &Paging) -> Result<Page<ReplayedTurn>> {
    let game = app.streams.read::<PlayedGame>(caller, Action::Read, id).await?;
    let Page { items, next_cursor } = paging.slice(game.state.record.turns())?;
    Ok(Page { items: items.iter().map(ReplayedTurn::of).collect(), next_cursor })
}

pub async fn list(app: &App, caller: &Caller, status: Option<Status>, paging: &Paging) -> Result<Page<GameSummary>> {
    let owner = caller.account(Action::Read)?;
    let found = games::list(&mut *app.connection().await?, owner, status, paging.after()?, paging.fetch()).await?;
    paging.page(found, |summary: &GameSummary| summary.id)
}

pub async fn delete(app: &App, caller: &Caller, id: DominionGameId, if_match: &IfMatch) -> Result<()> {
    app.transact(async |tx| {
        let game = streams::lock(tx, caller, Action::to_play_alone(caller), Kind::DominionGame, id.into()).await?;
        if_match.check(game.head)?;
        store::streams::delete(tx, game.id).await
    })
    .await
}
