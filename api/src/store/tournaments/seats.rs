//! Where each entrant is in each round.

use diesel::{
    prelude::Queryable,
    sql_types::{Array, Bool, Integer, Nullable, Text, Uuid as Id},
};
use diesel_async::RunQueryDsl;
use uuid::Uuid;

use crate::{
    error::Result,
    store::{
        Connection,
        sql::{sql, statement},
    },
};

/// A seat, or a bye where there is no match.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Queryable)]
pub struct SeatRow {
    pub entrant_id: Uuid,
    pub round: i32,
    pub match_id: Option<Uuid>,
    pub table: Option<i32>,
    pub seat: Option<i32>,
    pub place: Option<i32>,
    pub by_bot: bool,
}

/// A seat with the name of whoever has it.
#[derive(Debug, Queryable)]
pub struct NamedSeat {
    pub entrant_id: Uuid,
    pub name: String,
    pub match_id: Option<Uuid>,
    pub table: Option<i32>,
    pub place: Option<i32>,
}

pub async fn insert(connection: &mut Connection, tournament: Uuid, rows: &[SeatRow]) -> Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    statement("INSERT INTO tournament_seats SELECT ?, * FROM unnest(?, ?, ?, ?, ?, ?, ?)")
        .bind::<Id>(tournament)
        .bind::<Array<Id>>(column(rows, |row| row.entrant_id))
        .bind::<Array<Integer>>(column(rows, |row| row.round))
        .bind::<Array<Nullable<Id>>>(column(rows, |row| row.match_id))
        .bind::<Array<Nullable<Integer>>>(column(rows, |row| row.table))
        .bind::<Array<Nullable<Integer>>>(column(rows, |row| row.seat))
        .bind::<Array<Nullable<Integer>>>(column(rows, |row| row.place))
        .bind::<Array<Bool>>(column(rows, |row| row.by_bot))
        .execute(connection)
        .await?;
    Ok(())
}

pub async fn delete(connection: &mut Connection, tournament: Uuid, rows: &[SeatRow]) -> Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    statement(
        "DELETE FROM tournament_seats WHERE tournament_id = ? AND (entrant_id, round) IN (SELECT * FROM unnest(?, ?))",
    )
    .bind::<Id>(tournament)
    .bind::<Array<Id>>(column(rows, |row| row.entrant_id))
    .bind::<Array<Integer>>(column(rows, |row| row.round))
    .execute(connection)
    .await?;
    Ok(())
}

pub async fn all(connection: &mut Connection, tournament: Uuid) -> Result<Vec<SeatRow>> {
    type Number = Nullable<Integer>;
    let query = sql::<(Id, Integer, Nullable<Id>, Number, Number, Number, Bool)>(
        "SELECT entrant_id, round, match_id, table_number, seat, place, by_bot FROM tournament_seats
         WHERE tournament_id = ?",
    );
    Ok(query.bind::<Id>(tournament).load(connection).await?)
}

/// Everyone at the entrant's table in a round, by seat. For a bye that is the entrant alone.
pub async fn table_of(
    connection: &mut Connection,
    tournament: Uuid,
    entrant: Uuid,
    round: u16,
) -> Result<Vec<NamedSeat>> {
    let query = sql::<(Id, Text, Nullable<Id>, Nullable<Integer>, Nullable<Integer>)>(
        "WITH own AS (SELECT * FROM tournament_seats WHERE tournament_id = ? AND entrant_id = ? AND round = ?)
         SELECT e.id, e.name, s.match_id, s.table_number, s.place FROM (
             SELECT * FROM own UNION SELECT others.* FROM own JOIN tournament_seats others USING (match_id)
         ) AS s JOIN entrants e ON (e.tournament_id, e.id) = (s.tournament_id, s.entrant_id) ORDER BY s.seat",
    );
    Ok(query.bind::<Id>(tournament).bind::<Id>(entrant).bind::<Integer>(i32::from(round)).load(connection).await?)
}

fn column<T>(rows: &[SeatRow], field: impl Fn(&SeatRow) -> T) -> Vec<T> {
    rows.iter().map(field).collect()
}
