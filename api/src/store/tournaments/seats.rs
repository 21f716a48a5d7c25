//! Where each entrant is in each round.

use crate::store::{
    prelude::*,
    schema::{entrants, tournament_seats as seats},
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
    let insert = insert_rows!(seats, rows, |row| {
        tournament_id: tournament, entrant_id: row.entrant_id, round: row.round, match_id: row.match_id,
        table_number: row.table, seat: row.seat, place: row.place, by_bot: row.by_bot,
    });
    if rows.is_empty() { Ok(()) } else { insert.run(connection).await }
}

pub async fn delete(connection: &mut Connection, tournament: Uuid, rows: &[SeatRow]) -> Result<()> {
    for round in rows.iter().map(|row| row.round).collect::<std::collections::BTreeSet<_>>() {
        let entrants: Vec<_> = rows.iter().filter(|row| row.round == round).map(|row| row.entrant_id).collect();
        let in_round = seats::table.filter(seats::tournament_id.eq(tournament).and(seats::round.eq(round)));
        diesel::delete(in_round.filter(seats::entrant_id.eq_any(entrants))).run(connection).await?;
    }
    Ok(())
}

pub async fn all(connection: &mut Connection, tournament: Uuid) -> Result<Vec<SeatRow>> {
    use seats::{by_bot, entrant_id, match_id, place, round, seat, table_number};
    let columns = (entrant_id, round, match_id, table_number, seat, place, by_bot);
    Ok(seats::table.filter(seats::tournament_id.eq(tournament)).select(columns).load(connection).await?)
}

/// Everyone at the entrant's table in a round, by seat. For a bye that is the entrant alone.
pub async fn table_of(
    connection: &mut Connection,
    tournament: Uuid,
    entrant: Uuid,
    round: u16,
) -> Result<Vec<NamedSeat>> {
    let (own, round) = (diesel::alias!(seats as own), i32::from(round));
    let own_match = own.find((tournament, entrant, round)).select(own.field(seats::match_id)).single_value();
    let named = seats::table
        .inner_join(
            entrants::table
                .on(entrants::tournament_id.eq(seats::tournament_id).and(entrants::id.eq(seats::entrant_id))),
        )
        .select((seats::seat, (entrants::id, entrants::name, seats::match_id, seats::table_number, seats::place)));
    let alone = seats::tournament_id.eq(tournament).and(seats::entrant_id.eq(entrant)).and(seats::round.eq(round));
    let query = named.filter(alone).union(named.filter(seats::match_id.eq(own_match)));
    let mut rows: Vec<(Option<i32>, NamedSeat)> = query.load(connection).await?;
    rows.sort_by_key(|(seat, _)| *seat);
    Ok(rows.into_iter().map(|(_, seat)| seat).collect())
}
