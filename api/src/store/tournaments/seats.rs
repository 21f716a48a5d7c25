//! Where each entrant is in each round.

use crate::store::{prelude::*, schema::tournament_seats as seats};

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

/// Adds seats, or sets the place of those that are there.
pub fn queue_save(tx: &mut Tx, tournament: Uuid, rows: &[SeatRow]) {
    let insert = insert_rows!(seats, rows, |row| {
        tournament_id: tournament, entrant_id: row.entrant_id, round: row.round, match_id: row.match_id,
        table_number: row.table, seat: row.seat, place: row.place, by_bot: row.by_bot,
    });
    let insert = insert
        .on_conflict((seats::tournament_id, seats::entrant_id, seats::round))
        .do_update()
        .set(as_inserted!(seats::place));
    if !rows.is_empty() {
        tx.queue(insert);
    }
}

pub async fn delete_rounds(connection: &mut Connection, tournament: Uuid, rounds: &[u16]) -> Result<()> {
    let in_rounds = seats::round.eq_any(rounds.iter().map(|&round| i32::from(round)));
    let delete = diesel::delete(seats::table.filter(seats::tournament_id.eq(tournament).and(in_rounds)));
    if rounds.is_empty() { Ok(()) } else { delete.run(connection).await }
}

pub async fn all(connection: &mut Connection, tournament: Uuid) -> Result<Vec<SeatRow>> {
    use seats::{by_bot, entrant_id, match_id, place, round, seat, table_number};
    let columns = (entrant_id, round, match_id, table_number, seat, place, by_bot);
    Ok(seats::table.filter(seats::tournament_id.eq(tournament)).select(columns).load(connection).await?)
}
