//! Reading games from the log, on any instance.

use herald_domain::bell::{Game, Record, SeatStats, Verdict};
use serde::Serialize;
use uuid::Uuid;

use super::{
    BellGame, BellGameSummary,
    game::{Stored, access, load_game},
};
use crate::{
    app::App,
    auth::{Action, Caller},
    error::Result,
    services::{Page, Paging},
    store::bell::games,
};

pub async fn get(app: &App, caller: &Caller, id: Uuid) -> Result<BellGame> {
    let connection = &mut *app.connection().await?;
    let resource = access(connection, caller, Action::Read, id).await?;
    Stored::load(connection, id, resource).await?.show_to(connection, caller).await
}

/// All that is stored of a game, and how the caller stands to it.
#[derive(Serialize)]
pub struct Dossier {
    game: BellGame,
    hosts: bool,
    player_id: Option<Uuid>,
    stats: Vec<SeatStats>,
    verdicts: Vec<Verdict>,
}

pub async fn dossier(app: &App, caller: &Caller, id: Uuid) -> Result<Dossier> {
    let connection = &mut *app.connection().await?;
    let resource = access(connection, caller, Action::Read, id).await?;
    let stored = Stored::load(connection, id, resource).await?;
    Ok(Dossier {
        game: stored.show_to(connection, caller).await?,
        hosts: stored.require_host(caller).is_ok(),
        player_id: caller.holder(id),
        stats: stored.game.stats(),
        verdicts: stored.game.verdicts().collect(),
    })
}

pub async fn list(app: &App, caller: &Caller, paging: &Paging) -> Result<Page<BellGameSummary>> {
    let account = caller.account(Action::Read)?;
    let games = games::list(&mut *app.connection().await?, account, paging.after()?, paging.fetch()).await?;
    paging.page(games, |game| game.id)
}

pub async fn stats(app: &App, caller: &Caller, id: Uuid, paging: &Paging) -> Result<Page<SeatStats>> {
    paging.slice(readable(app, caller, id).await?.stats())
}

pub async fn record(app: &App, caller: &Caller, id: Uuid) -> Result<Record> {
    Ok(readable(app, caller, id).await?.record()?)
}

pub(super) async fn readable(app: &App, caller: &Caller, id: Uuid) -> Result<Game> {
    let connection = &mut *app.connection().await?;
    access(connection, caller, Action::Read, id).await?;
    load_game(connection, id).await
}
