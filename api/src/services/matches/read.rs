//! Loads a match and shows it.

use std::collections::HashMap;

use herald_domain::{
    deck::Seat,
    rebellion::{Match, MatchView, Mode, Record, Replay, Viewer},
    tournament::Tournament,
};

use crate::{
    auth::{Rights, Visibility},
    services::{namesakes, prelude::*, rebellion::refusal, tournaments},
    store::{matches::Row, tournaments::entrants},
};

/// A match as the caller may see it, with its place and its players' names.
#[derive(Debug, Serialize, ToSchema)]
pub struct MatchDetail {
    pub id: Uuid,
    /// Null for a casual match, as are `round` and `table`.
    pub tournament_id: Option<Uuid>,
    pub round: Option<u32>,
    pub table: Option<u32>,
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Time,
    #[serde(skip)]
    pub visibility: Visibility,
    #[serde(flatten)]
    pub view: MatchView,
}

pub(super) fn own_seat(caller: &Caller, root: Uuid, game: &Match) -> Option<Seat> {
    game.seat_of(caller.holder(root)?)
}

pub(super) fn viewer(caller: &Caller, access: &Resource, game: &Match) -> Viewer {
    match own_seat(caller, access.root, game) {
        Some(seat) => Viewer::Player(seat),
        None if caller.may(Action::Report, access) => Viewer::Organizer,
        None => Viewer::Spectator,
    }
}

pub(super) fn view(caller: &Caller, game: &Reading<Match>) -> MatchView {
    game.state.view(viewer(caller, &game.access, &game.state))
}

pub(super) async fn detail(connection: &mut Connection, caller: &Caller, game: &Reading<Match>) -> Result<MatchDetail> {
    let Row { round, table, names, .. } = named_row(connection, game).await?;
    Ok(detail_at(caller, game, round.zip(table), names))
}

/// As `detail`, after a command. One that has changed the tournament has at hand what the rows would tell.
pub(super) async fn detail_after(tx: &mut Tx, caller: &Caller, game: &Reading<Match>) -> Result<MatchDetail> {
    let tournament = streams::saved::<Tournament>(tx, game.root);
    let Some((tournament, (round, table))) = tournament.as_ref().and_then(|it| Some((it, it.find_table(game.id)?)))
    else {
        return detail(tx, caller, game).await;
    };
    let rows = game.state.players().iter().filter_map(|player| tournament.rows.entrants.get(&player.entrant_id));
    let place = (round.number.into(), table.seating.number.into());
    Ok(detail_at(caller, game, Some(place), rows.map(|row| (row.id, row.name.clone())).collect()))
}

fn detail_at(
    caller: &Caller,
    game: &Reading<Match>,
    place: Option<(u32, u32)>,
    mut names: HashMap<Uuid, String>,
) -> MatchDetail {
    let (mut view, (round, table)) = (view(caller, game), place.unzip());
    view.seats.iter_mut().for_each(|seat| seat.name = names.remove(&seat.entrant_id));
    MatchDetail {
        id: game.id,
        tournament_id: game.parent(),
        round,
        table,
        created_at: game.created_at,
        visibility: game.access.visibility,
        view,
    }
}

/// The match's row, with the names that its tournament keeps. Entrants who have been removed are left out.
pub(super) async fn named_row(connection: &Connection, game: &Reading<Match>) -> Result<Row> {
    let row = store::matches::find(connection, game.id);
    let Some(tournament) = game.parent() else { return row.await };
    let ids: Vec<_> = game.state.players().iter().map(|player| player.entrant_id).collect();
    let (row, names) = store::pipelined(row, entrants::names(connection, tournament, &ids)).await?;
    Ok(Row { names, ..row })
}

pub async fn get(app: &App, caller: &Caller, id: MatchId) -> Result<MatchDetail> {
    let game = app.streams.read(caller, Action::Read, id).await?;
    detail(&mut *app.connection().await?, caller, &game).await
}

/// As `get`, with names that tell namesakes apart.
pub async fn get_labelled(app: &App, caller: &Caller, id: MatchId) -> Result<MatchDetail> {
    let mut game = get(app, caller, id).await?;
    let Some(tournament) = game.tournament_id else {
        namesakes::number_by_seat(game.view.seats.iter_mut().map(|seat| &mut seat.name));
        return Ok(game);
    };
    let tournament = tournaments::open(app, caller, Action::Read, tournament.into()).await?;
    for seat in game.view.seats.iter_mut().filter(|seat| seat.name.is_some()) {
        seat.name = Some(tournament.label(seat.entrant_id)?);
    }
    Ok(game)
}

pub async fn rights(app: &App, caller: &Caller, id: MatchId) -> Result<Rights> {
    Ok(Rights::of(
        caller,
        &streams::access(&mut *app.connection().await?, caller, Action::Read, Kind::Match, id.into()).await?,
    ))
}

/// A whole hall asks at once. No match ever turns online, so one that was seen not to be needs no second look.
pub async fn is_online(app: &App, caller: &Caller, id: MatchId) -> Result<bool> {
    let is_online = |game: &Match| game.mode() == Mode::Online;
    Ok(app.streams.last_seen::<Match>(id).is_none_or(|log| is_online(&log.state))
        && is_online(&app.streams.read(caller, Action::Read, id).await?.state))
}

/// The match as a request for a replay.
pub async fn record(app: &App, caller: &Caller, id: MatchId) -> Result<Record> {
    app.streams.read::<Match>(caller, Action::Read, id).await?.state.record().ok_or_else(refusal::still_secret)
}

pub fn replay(record: &Record) -> Result<Replay> {
    record.replay().map_err(|error| refusal::of_record(&error))
}
