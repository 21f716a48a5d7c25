//! Reading games from the log, on any instance.

use herald_domain::bell::{GameStatus, Record, SeatStats, Verdict};

use super::{
    BellGame, BellGameSummary,
    game::{StoredGame, read_log},
    log::own_player,
};
use crate::{
    auth::{BellRight, Rights},
    services::{namesakes, prelude::*, tournaments},
    store::bell::games,
};

pub async fn get(app: &App, caller: &Caller, id: BellGameId) -> Result<BellGame> {
    StoredGame::read(app, caller, id).await?.show_to(app, caller).await
}

/// All that is stored of a game, and how the caller stands to it. Its names tell namesakes apart.
#[derive(Serialize)]
pub struct Dossier {
    pub game: BellGame,
    can: Rights,
    hosts: bool,
    player_id: Option<Uuid>,
    stats: Vec<SeatStats>,
    verdicts: Vec<Verdict>,
}

pub async fn dossier(app: &App, caller: &Caller, id: BellGameId) -> Result<Dossier> {
    let stored = StoredGame::read(app, caller, id).await?;
    let mut game = stored.show_to(app, caller).await?;
    if let Some(tournament) = game.tournament_id {
        let tournament = tournaments::open(app, caller, Action::Read, tournament.into()).await?;
        for seat in game.state.seats.iter_mut().filter(|seat| seat.name.is_some()) {
            seat.name = Some(tournament.label(seat.player_id)?);
        }
    } else {
        namesakes::number_by_seat(game.state.seats.iter_mut().map(|seat| &mut seat.name));
    }
    Ok(Dossier {
        game,
        can: Rights::of(caller, &stored.access),
        hosts: stored.grants(caller, BellRight::Host),
        player_id: own_player(caller, &stored.log),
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
