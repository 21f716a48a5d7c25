//! The people who come back to one organizer's tournaments.

use diesel::{
    prelude::Queryable,
    sql_types::{Array, BigInt, Integer, Nullable, Text, Timestamptz, Uuid as Id},
};
use diesel_async::RunQueryDsl;
use uuid::Uuid;

use crate::{
    clock::Time,
    error::Result,
    store::{Connection, sql::sql},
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

/// The owner's players, or just the one that `only` names.
pub async fn list(connection: &mut Connection, owner: Uuid, only: Option<Uuid>) -> Result<Vec<PlayerRow>> {
    let query = sql::<(Id, Text, BigInt)>(
        "SELECT e.player_id, (array_agg(e.name ORDER BY s.id DESC))[1], count(*)
         FROM streams s JOIN entrants e ON e.tournament_id = s.id
         WHERE s.owner_id = ? AND s.kind = 'tournament' AND e.player_id = coalesce(?, e.player_id) GROUP BY e.player_id",
    );
    Ok(query.bind::<Id>(owner).bind::<Nullable<Id>>(only).load(connection).await?)
}

/// In the order in which they were seated, which is that of their ids.
pub async fn rated_tables(connection: &mut Connection, owner: Uuid) -> Result<Vec<RatedTable>> {
    let query = sql::<(Id, Array<Id>, Array<Integer>)>(
        "SELECT p.match_id, array_agg(e.player_id ORDER BY p.seat), array_agg(p.place ORDER BY p.seat)
         FROM streams s JOIN tournaments t USING (id) JOIN tournament_seats p ON p.tournament_id = s.id
         JOIN entrants e ON (e.tournament_id, e.id) = (p.tournament_id, p.entrant_id)
         WHERE s.owner_id = ? AND s.kind = 'tournament' AND t.rated AND p.place IS NOT NULL AND NOT p.by_bot
         GROUP BY p.match_id HAVING count(*) > 1 ORDER BY p.match_id",
    );
    Ok(query.bind::<Id>(owner).load(connection).await?)
}

/// A player's tournaments, newest first.
pub async fn appearances(
    connection: &mut Connection,
    (owner, player): (Uuid, Uuid),
    before: Option<Uuid>,
    limit: u32,
) -> Result<Vec<Appearance>> {
    type Columns =
        (Id, Text, Text, Timestamptz, Id, Nullable<BigInt>, Integer, Array<Integer>, Array<Id>, Array<Integer>);
    let query = sql::<Columns>(
        "SELECT t.id, t.name, t.status, s.created_at, e.id, t.ranks[array_position(t.ranking, e.id)], cardinality(t.ranking),
             coalesce(played.rounds, '{}'), coalesce(played.matches, '{}'), coalesce(played.places, '{}')
         FROM entrants e JOIN streams s ON s.id = e.tournament_id JOIN tournaments t ON t.id = s.id, LATERAL (
             SELECT array_agg(round ORDER BY round) AS rounds, array_agg(match_id ORDER BY round) AS matches,
                 array_agg(place ORDER BY round) AS places
             FROM tournament_seats WHERE (tournament_id, entrant_id) = (t.id, e.id) AND place IS NOT NULL
         ) AS played
         WHERE s.owner_id = ? AND e.player_id = ? AND t.id < ? ORDER BY t.id DESC LIMIT ?",
    );
    let query = query.bind::<Id>(owner).bind::<Id>(player).bind::<Id>(before.unwrap_or(Uuid::max()));
    Ok(query.bind::<BigInt>(i64::from(limit)).load(connection).await?)
}
