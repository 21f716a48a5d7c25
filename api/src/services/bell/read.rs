//! Reading games from the log, on any instance.

use herald_domain::bell::{Game, Record, SeatStats};
use uuid::Uuid;

use super::{
    BellGame, BellGameSummary,
    game::{Stored, load_game},
};
use crate::{
    app::App,
    auth::{self, Action, Caller},
    error::Result,
    services::{Page, Paging},
    store::{bell::games, streams::Kind},
};

pub async fn get(app: &App, caller: &Caller, id: Uuid) -> Result<BellGame> {
    let connection = &mut *app.connection().await?;
    let resource = auth::access(connection, caller, Action::Read, Kind::BellGame, id).await?;
    Stored::load(connection, id, resource).await?.show_to(connection, caller).await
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
    auth::access(connection, caller, Action::Read, Kind::BellGame, id).await?;
    load_game(connection, id).await
}
