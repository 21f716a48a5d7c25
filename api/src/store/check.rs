//! The queries that only `herald check` and its repairs need.

use diesel::sql_types::{Array, BigInt, Bool, Bytea, Integer, Nullable, Text, Uuid as Id};
use diesel_async::RunQueryDsl;
use uuid::Uuid;

use super::{
    Connection, Tx,
    sql::{sql, statement, to_word},
    tournaments::rows::{Listing, Ranking},
};
use crate::error::Result;

/// The columns of a tournament's row that hold something else.
pub async fn tournament_columns(
    connection: &mut Connection,
    id: Uuid,
    listing: Listing,
    ranking: Ranking,
) -> Result<Vec<String>> {
    let query = sql::<Text>(
        "SELECT label FROM tournaments, LATERAL (VALUES
             ('name', name = ?), ('status', status = ?), ('rated', rated = ?), ('summary', summary = ?),
             ('standings', standings = ?), ('ranking', ranking = ?), ('ranks', ranks = ?)
         ) AS compared (label, same) WHERE id = ? AND NOT same",
    );
    let query = query
        .bind::<Text>(listing.name)
        .bind::<Text>(to_word(listing.status)?)
        .bind::<Bool>(listing.rated)
        .bind::<Text>(listing.summary)
        .bind::<Bytea>(ranking.json)
        .bind::<Array<Id>>(ranking.entrants)
        .bind::<Array<BigInt>>(ranking.ranks);
    Ok(query.bind::<Id>(id).load(connection).await?)
}

/// Clears a tournament's seats, and gives it a row if it has lost it.
pub async fn reset_tournament(tx: &mut Tx, id: Uuid) -> Result<()> {
    let query = statement(
        "WITH cleared AS (DELETE FROM tournament_seats WHERE tournament_id = ?)
         INSERT INTO tournaments (id) VALUES (?) ON CONFLICT (id) DO NOTHING",
    );
    query.bind::<Id>(id).bind::<Id>(id).execute(&mut **tx).await?;
    Ok(())
}

pub async fn place_match(tx: &mut Tx, id: Uuid, round: u16, table: u16) -> Result<()> {
    let query = statement("UPDATE matches SET round = ?, table_number = ? WHERE id = ?");
    query.bind::<BigInt>(i64::from(round)).bind::<BigInt>(i64::from(table)).bind::<Id>(id).execute(&mut **tx).await?;
    Ok(())
}

/// Gives a Bell game a row if it has lost it. Its code and its host's seat are not in the log.
pub async fn restore_bell_game(tx: &mut Tx, id: Uuid) -> Result<()> {
    let query = statement("INSERT INTO bell_games (id, status) VALUES (?, 'lobby') ON CONFLICT (id) DO NOTHING");
    query.bind::<Id>(id).execute(&mut **tx).await?;
    Ok(())
}

/// Each of a study's playtests: its id, import, score and turns.
pub async fn study_playtests(connection: &mut Connection, study: Uuid) -> Result<Vec<(Uuid, Option<Uuid>, i32, i32)>> {
    let query = sql::<(Id, Nullable<Id>, Integer, Integer)>(
        "SELECT id, import_id, score, turns FROM playtests WHERE study_id = ?",
    );
    Ok(query.bind::<Id>(study).load(connection).await?)
}

/// The numbers of a study's published formulas, in order.
pub async fn study_formulas(connection: &mut Connection, study: Uuid) -> Result<Vec<i32>> {
    let query = sql::<Integer>("SELECT number FROM formulas WHERE study_id = ? ORDER BY number");
    Ok(query.bind::<Id>(study).load(connection).await?)
}
