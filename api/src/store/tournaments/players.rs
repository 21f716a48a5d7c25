//! The people who come back to one organizer's tournaments.

use diesel::dsl::{array_position, cardinality};
use herald_domain::tournament::GameKind;

use crate::store::{
    prelude::*,
    schema::{entrants, streams, tournament_seats as seats, tournaments},
    streams::Kind,
};

#[derive(Debug, Queryable)]
pub struct PlayerRow {
    pub id: Uuid,
    /// As in their latest tournament.
    pub name: String,
    pub tournaments: i64,
}

/// A finished table of a rated tournament, without its bots.
#[derive(Debug, Queryable)]
pub struct RatedTable {
    pub match_id: Uuid,
    pub players: Vec<Uuid>,
    pub places: Vec<i32>,
}

/// One tournament of one player.
#[derive(Debug, Queryable)]
pub struct Appearance {
    pub tournament_id: Uuid,
    pub tournament_name: String,
    pub status: String,
    pub created_at: Time,
    pub entrant_id: Uuid,
    pub rank: Option<i64>,
    pub ranked: i32,
    /// These three list the player's finished tables, in order.
    pub rounds: Vec<i32>,
    pub matches: Vec<Uuid>,
    pub places: Vec<i32>,
}

/// The owner's players in a game or in any, or just the one that `only` names.
pub async fn list(
    connection: &mut Connection,
    owner: Uuid,
    game: Option<GameKind>,
    only: Option<Uuid>,
) -> Result<Vec<PlayerRow>> {
    let latest_name = array_agg(entrants::name).aggregate_order(entrants::tournament_id.desc()).index(1);
    let query = entrants::table
        .inner_join(streams::table.inner_join(tournaments::table))
        .filter(tournaments::game.eq(coalesce::<sql_types::Text, _, _>(game.map(GameKind::name), tournaments::game)))
        .filter(streams::owner_id.eq(owner).and(streams::kind.eq(to_word(Kind::Tournament)?)))
        .filter(entrants::player_id.eq(coalesce::<sql_types::Uuid, _, _>(only, entrants::player_id)))
        .group_by(entrants::player_id);
    Ok(query.select((entrants::player_id, latest_name, count_star())).load(connection).await?)
}

/// In the order in which they were seated, which is that of their ids.
pub async fn rated_tables(connection: &mut Connection, owner: Uuid, game: GameKind) -> Result<Vec<RatedTable>> {
    let seated = seats::tournament_id.eq(entrants::tournament_id).and(seats::entrant_id.eq(entrants::id));
    let players = array_agg(entrants::player_id).aggregate_order(seats::seat);
    let places = array_agg(seats::place.assume_not_null()).aggregate_order(seats::seat);
    let query = entrants::table
        .inner_join(streams::table.inner_join(tournaments::table))
        .inner_join(seats::table.on(seated))
        .filter(streams::owner_id.eq(owner).and(streams::kind.eq(to_word(Kind::Tournament)?)))
        .filter(tournaments::rated.and(seats::place.is_not_null()).and(not(seats::by_bot)))
        .filter(tournaments::game.eq(game.name()))
        .group_by(seats::match_id)
        .having(count_star().gt(1))
        .select((seats::match_id.assume_not_null(), players, places));
    Ok(query.order(seats::match_id).load(connection).await?)
}

/// A player's tournaments of one game, newest first.
pub async fn appearances(
    connection: &mut Connection,
    (owner, player): (Uuid, Uuid),
    game: GameKind,
    before: Option<Uuid>,
    limit: u32,
) -> Result<Vec<Appearance>> {
    let own = seats::tournament_id.eq(entrants::tournament_id).and(seats::entrant_id.eq(entrants::id));
    let played = seats::table.filter(own.and(seats::place.is_not_null())).order(seats::round);
    let columns = (
        tournaments::id,
        tournaments::name,
        tournaments::status,
        streams::created_at,
        entrants::id,
        tournaments::ranks.index(array_position(tournaments::ranking, entrants::id).assume_not_null()).nullable(),
        cardinality(tournaments::ranking),
        array(played.select(seats::round)),
        array(played.select(seats::match_id.assume_not_null())),
        array(played.select(seats::place.assume_not_null())),
    );
    let query = entrants::table
        .inner_join(streams::table.inner_join(tournaments::table))
        .filter(streams::owner_id.eq(owner).and(entrants::player_id.eq(player)))
        .filter(tournaments::game.eq(game.name()))
        .filter(tournaments::id.lt(before.unwrap_or(Uuid::max())));
    Ok(query.order(tournaments::id.desc()).limit(limit.into()).select(columns).load(connection).await?)
}
