//! Players across one organizer's tournaments. Ratings are worked out on each read, so a correction is never behind.

use std::collections::{HashMap, HashSet};

use chrono::{DateTime, Utc};
use herald_domain::{
    text::Name,
    tournament::{GameKind, Rating, Ratings, Tournament, TournamentStatus},
};

use super::log::LockedTournament;
use crate::{
    services::prelude::*,
    store::tournaments::{
        entrants::{self, EntrantRow},
        players::{self, PlayerRow, RatedTable},
    },
    texts::message,
};

/// Someone who has entered your tournaments.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = RatedPlayer)]
pub struct PlayerView {
    pub id: Uuid,
    /// As in their latest tournament.
    pub name: String,
    /// The place among your players who have a rated table, from 1.
    pub rank: Option<usize>,
    #[serde(flatten)]
    pub rating: Rating,
    pub tournaments: i64,
    pub rated_tables: u32,
}

/// One tournament in a player's history.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = PlayerAppearance)]
pub struct PlayerEvent {
    pub tournament_id: Uuid,
    pub name: String,
    pub status: TournamentStatus,
    pub created_at: DateTime<Utc>,
    pub entrant_id: Uuid,
    /// Null if the player is not in the standings.
    pub rank: Option<i64>,
    /// How many are in the standings.
    pub out_of: i32,
    pub tables: Vec<PlayedTable>,
}

/// A table that a player finished.
#[derive(Debug, Serialize, ToSchema)]
pub struct PlayedTable {
    pub round: i32,
    pub match_id: Uuid,
    pub place: i32,
    /// Null if the table was not rated.
    pub rating_after: Option<Rating>,
}

/// The row of an entrant who is taken for a new player until [`link`] finds otherwise.
pub(super) fn newcomer(tournament_id: Uuid, id: Uuid, name: String) -> EntrantRow {
    let folded_name = entrants::fold(&name);
    EntrantRow { tournament_id, id, player_id: new_id(), name, folded_name, former_names: Vec::new() }
}

/// Stores these entrants' rows, each as the organizer's oldest player of that name who is not in the tournament yet.
pub(super) async fn link(tx: &mut Tx, tournament: &mut LockedTournament, ids: &[Uuid]) -> Result<()> {
    let mut rows: Vec<_> = ids.iter().filter_map(|id| tournament.rows.entrants.remove(id)).collect();
    let names: Vec<_> = rows.iter().map(|row| row.folded_name.clone()).collect();
    let mut known = HashMap::<_, Vec<_>>::new();
    for (name, player) in entrants::players_named(tx, tournament.access.owner.unwrap_or_default(), &names).await? {
        known.entry(name).or_default().push(player);
    }
    let mut entered: HashSet<_> = tournament.rows.entrants.values().map(|row| row.player_id).collect();
    for row in &mut rows {
        let namesakes = known.get(&row.folded_name).map_or(&[][..], Vec::as_slice);
        if !namesakes.contains(&row.player_id) {
            row.player_id = namesakes.iter().copied().find(|&player| entered.insert(player)).unwrap_or(row.player_id);
        }
    }
    entrants::save(tx, &rows).await?;
    tournament.rows.entrants.extend(rows.into_iter().map(|row| (row.id, row)));
    Ok(())
}

/// Makes an entrant one of the organizer's players, or with none a new one.
pub(super) async fn relink(
    tx: &mut Tx,
    tournament: &mut LockedTournament,
    entrant: Uuid,
    player: Option<Uuid>,
) -> Result<()> {
    match tournament.rows.entrants.values().find(|row| Some(row.player_id) == player) {
        Some(row) if row.id == entrant => return Ok(()),
        Some(_) => return Err(Error::invalid("/player_id", message!("detail.tournament.other_entrant"))),
        None if player.is_some()
            && players::list(tx, tournament.access.owner.unwrap_or_default(), None, player).await?.is_empty() =>
        {
            return Err(Error::invalid("/player_id", message!("detail.tournament.no_player")));
        }
        None => tournament.state.note_relink(entrant)?,
    }
    let row = tournament.rows.entrants.get_mut(&entrant).ok_or_else(|| Error::not_found("entrant"))?;
    row.player_id = player.unwrap_or_else(new_id);
    entrants::save(tx, std::slice::from_ref(row)).await
}

pub(super) async fn sort_by_rating(
    app: &App,
    connection: &mut Connection,
    tournament: &LockedTournament,
    order: &mut [Uuid],
) -> Result<()> {
    let (owner, game) = (tournament.access.owner.unwrap_or_default(), tournament.state.settings().game);
    let tables = players::rated_tables(connection, owner, game).await?;
    let ratings = app.lanes.play.run(move || rate(&tables, |_, _| {})).await?;
    let rating = |id: &Uuid| tournament.rows.entrants.get(id).map_or(0.0, |row| ratings.of(row.player_id).rating);
    order.sort_by(|a, b| rating(b).total_cmp(&rating(a)));
    Ok(())
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct PlayerFilter {
    /// Only those whose name holds this, whatever its case and spacing. They keep their `rank` among all.
    #[param(value_type = Option<String>, min_length = 1, max_length = 100)]
    pub name: Option<Name>,
}

#[derive(Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct RatedGame {
    /// Each game has its own players and ratings. `rebellion` unless given.
    #[serde(default)]
    #[param(inline)]
    pub game: GameKind,
}

/// Those without a rated table come last.
pub async fn ratings(
    app: &App,
    caller: &Caller,
    game: GameKind,
    name: Option<Name>,
    paging: &Paging,
) -> Result<Page<PlayerView>> {
    let part = name.as_deref().map(entrants::fold);
    let wanted = |player: &PlayerView| part.as_ref().is_none_or(|part| entrants::fold(&player.name).contains(part));
    paging.slice(ranked(app, caller, game).await?.into_iter().filter(wanted))
}

pub async fn player(app: &App, caller: &Caller, game: GameKind, id: Uuid) -> Result<PlayerView> {
    ranked(app, caller, game)
        .await?
        .into_iter()
        .find(|player| player.id == id)
        .ok_or_else(|| Error::not_found("player"))
}

pub async fn player_history(
    app: &App,
    caller: &Caller,
    game: GameKind,
    id: Uuid,
    paging: &Paging,
) -> Result<Page<PlayerEvent>> {
    let owner = caller.account(Action::Read)?;
    let load = app.snapshot(async |connection| {
        if players::list(connection, owner, Some(game), Some(id)).await?.is_empty() {
            return Err(Error::not_found("player"));
        }
        let appearances = players::appearances(connection, (owner, id), game, paging.after()?, paging.fetch()).await?;
        let running = appearances.iter().filter(|row| row.status != "finished").map(|row| row.tournament_id);
        let running = streams::replay_all::<Tournament>(connection, &running.collect::<Vec<_>>()).await?;
        Ok((appearances, running, players::rated_tables(connection, owner, game).await?))
    });
    let (mut appearances, running, tables) = load.await?;
    let trace = app.compute(move || {
        // Only a finished tournament has its ranks stored.
        for row in &mut appearances {
            if let Some(standings) =
                running.iter().find(|log| log.id == row.tournament_id).map(|log| log.state.standings())
            {
                row.rank = standings.iter().find(|line| line.entrant_id == row.entrant_id).map(|line| line.rank.into());
                row.ranked = standings.len().try_into().unwrap_or(i32::MAX);
            }
        }
        let mut after = HashMap::new();
        rate(&tables, |table, ratings| {
            after.extend(table.players.contains(&id).then(|| (table.match_id, ratings.of(id))))
        });
        (appearances, after)
    });
    let (appearances, after) = trace.await?;
    let events = appearances.into_iter().map(|row| {
        let played = |((round, match_id), place)| PlayedTable {
            round,
            match_id,
            place,
            rating_after: after.get(&match_id).copied(),
        };
        Ok(PlayerEvent {
            tournament_id: row.tournament_id,
            name: row.tournament_name,
            status: serde_json::from_value(row.status.into())?,
            created_at: row.created_at,
            entrant_id: row.entrant_id,
            rank: row.rank,
            out_of: row.ranked,
            tables: row.rounds.into_iter().zip(row.matches).zip(row.places).map(played).collect(),
        })
    });
    paging.page(events.collect::<Result<_>>()?, |last| last.tournament_id)
}

async fn ranked(app: &App, caller: &Caller, game: GameKind) -> Result<Vec<PlayerView>> {
    let owner = caller.account(Action::Read)?;
    let load = app.snapshot(async |connection| {
        Ok((
            players::list(connection, owner, Some(game), None).await?,
            players::rated_tables(connection, owner, game).await?,
        ))
    });
    let (rows, tables) = load.await?;
    app.compute(move || {
        let mut played = HashMap::<_, u32>::new();
        let ratings =
            rate(&tables, |table, _| table.players.iter().for_each(|&id| *played.entry(id).or_default() += 1));
        let view = |PlayerRow { id, name, tournaments }| {
            let rated_tables = played.get(&id).copied().unwrap_or(0);
            PlayerView { id, name, rank: None, rating: ratings.of(id), tournaments, rated_tables }
        };
        let mut views: Vec<_> = rows.into_iter().map(view).collect();
        let key = |view: &PlayerView| if view.rated_tables > 0 { view.rating.rating } else { f64::MIN };
        views.sort_by(|a, b| key(b).total_cmp(&key(a)).then(a.id.cmp(&b.id)));
        views.iter_mut().zip(1..).for_each(|(view, rank)| view.rank = (view.rated_tables > 0).then_some(rank));
        views
    })
    .await
}

/// Rates the tables in order, showing each to `visit` with the ratings after it.
fn rate(tables: &[RatedTable], mut visit: impl FnMut(&RatedTable, &Ratings)) -> Ratings {
    let mut ratings = Ratings::default();
    for table in tables {
        let places = table.places.iter().map(|&place| u8::try_from(place).unwrap_or(u8::MAX));
        ratings.record(&table.players.iter().copied().zip(places).collect::<Vec<_>>());
        visit(table, &ratings);
    }
    ratings
}
