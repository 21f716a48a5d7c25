//! The queries that only `herald check` and its repairs need.

use super::{
    prelude::*,
    schema::{bell_games, formulas, matches, playtests, tournament_seats, tournaments},
    tournaments::rows::Listing,
};

/// The columns of a tournament's row that hold something else.
pub async fn tournament_columns(connection: &mut Connection, id: Uuid, listing: Listing) -> Result<Vec<String>> {
    use tournaments::{name, ranks, rated, status, summary};
    let compared = array::<sql_types::Bool, _>((
        name.eq(listing.name),
        status.eq(to_word(listing.status)?),
        rated.eq(listing.rated),
        summary.eq(listing.summary),
        tournaments::ranking.eq(listing.ranking),
        ranks.eq(listing.ranks),
        tournaments::game.eq(listing.game.name()),
        tournaments::disqualified.eq(listing.disqualified),
    ));
    let same: Option<Vec<bool>> =
        tournaments::table.find(id).select(compared).get_result(connection).await.optional()?;
    let columns = ["name", "status", "rated", "summary", "ranking", "ranks", "game", "disqualified"].into_iter();
    Ok(columns.zip(same.unwrap_or_default()).filter(|(_, same)| !same).map(|(column, _)| column.into()).collect())
}

/// Clears a tournament's seats, and gives it a row if it has lost it.
pub async fn reset_tournament(tx: &mut Tx, id: Uuid) -> Result<()> {
    diesel::delete(tournament_seats::table.filter(tournament_seats::tournament_id.eq(id))).run(tx).await?;
    insert_into(tournaments::table).values(tournaments::id.eq(id)).on_conflict_do_nothing().run(tx).await
}

pub async fn place_match(tx: &mut Tx, id: Uuid, round: u16, table: u16) -> Result<()> {
    let place = (matches::round.eq(i64::from(round)), matches::table_number.eq(i64::from(table)));
    diesel::update(matches::table.find(id)).set(place).run(tx).await
}

/// Gives a Bell game a row if it has lost it. Its code and its host's seat are not in the log.
pub async fn restore_bell_game(tx: &mut Tx, id: Uuid) -> Result<()> {
    let row = (bell_games::id.eq(id), bell_games::status.eq("lobby"));
    insert_into(bell_games::table).values(row).on_conflict_do_nothing().run(tx).await
}

/// Each of a study's playtests: its id, import, score and turns.
pub async fn study_playtests(
    connection: &mut Connection,
    study: StudyId,
) -> Result<Vec<(PlaytestId, Option<ImportId>, i32, i32)>> {
    let columns = (playtests::id, playtests::import_id, playtests::score, playtests::turns);
    Ok(playtests::table.filter(playtests::study_id.eq(study)).select(columns).load(connection).await?)
}

/// The numbers of a study's published formulas, in order.
pub async fn study_formulas(connection: &mut Connection, study: StudyId) -> Result<Vec<i32>> {
    let query = formulas::table.filter(formulas::study_id.eq(study)).select(formulas::number);
    Ok(query.order(formulas::number).load(connection).await?)
}
