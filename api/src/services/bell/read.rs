//! Reading games from the log, on any instance.

use herald_domain::bell::{GameStatus, Record, SeatStats, Verdict};

use super::{
    BellGame, BellGameSummary,
    game::{StoredGame, read_log},
};
use crate::{
    auth::BellRight,
    ids::BellGameId,
    services::{namesakes, prelude::*},
    store::bell::games,
};

pub async fn get(app: &App, caller: &Caller, id: BellGameId) -> Result<BellGame> {
    StoredGame::read(app, caller, id).await?.show_to(app, caller).await
}

/// All that is stored of a game, and how the caller stands to it. Its names tell namesakes apart.
#[derive(Serialize)]
pub struct Dossier {
    game: BellGame,
    hosts: bool,
    player_id: Option<Uuid>,
    stats: Vec<SeatStats>,
    verdicts: Vec<Verdict>,
}

pub async fn dossier(app: &App, caller: &Caller, id: BellGameId) -> Result<Dossier> {
    let stored = StoredGame::read(app, caller, id).await?;
    let mut game = stored.show_to(app, caller).await?;
    namesakes::number_by_seat(game.state.seats.iter_mut().map(|seat| &mut seat.name));
    Ok(Dossier {
        game,
        hosts: stored.grants(caller, BellRight::Host),
        player_id: caller.holder(id.into()),
        stats: stored.log.state.stats(),
        verdicts: stored.log.state.verdicts().collect(),
    })
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct BellGameFilter {
    /// Only games with this status.
    #[param(inline)]
    pub status: Option<GameStatus>,
}

pub async fn list(
    app: &App,
    caller: &Caller,
    status: Option<GameStatus>,
    paging: &Paging,
) -> Result<Page<BellGameSummary>> {
    let account = caller.account(Action::Read)?;
    let games = games::list(&mut *app.connection().await?, account, status, paging.after()?, paging.fetch()).await?;
    paging.page(games, |game| game.id)
}

pub async fn stats(app: &App, caller: &Caller, id: BellGameId, paging: &Paging) -> Result<Page<SeatStats>> {
    paging.slice(read_log(app, caller, id).await?.state.stats())
}

pub async fn record(app: &App, caller: &Caller, id: BellGameId) -> Result<Record> {
    Ok(read_log(app, caller, id).await?.state.record()?)
}
