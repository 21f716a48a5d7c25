//! Entrants' names, which stay out of the log so that they can be erased.

use std::collections::HashMap;

use diesel::{
    prelude::{ExpressionMethods, Insertable, QueryDsl, Queryable},
    sql_types::{Array, Text, Uuid as Id},
    upsert::excluded,
};
use diesel_async::RunQueryDsl;
use uuid::Uuid;

use crate::{
    error::Result,
    store::{Connection, schema::entrants, sql::sql},
};

#[derive(Debug, Clone, Queryable, Insertable)]
#[diesel(table_name = entrants)]
pub struct EntrantRow {
    pub tournament_id: Uuid,
    pub id: Uuid,
    pub player_id: Uuid,
    pub name: String,
    pub folded_name: String,
    pub former_names: Vec<String>,
}

/// Names are the same in any letter case and with any spacing, since "김 하늘" and "김하늘" are one person.
pub fn fold(name: &str) -> String {
    name.split_whitespace().collect::<String>().to_lowercase()
}

pub async fn all(connection: &mut Connection, tournament: Uuid) -> Result<Vec<EntrantRow>> {
    Ok(entrants::table.filter(entrants::tournament_id.eq(tournament)).load(connection).await?)
}

pub async fn names(connection: &mut Connection, tournament: Uuid, ids: &[Uuid]) -> Result<HashMap<Uuid, String>> {
    let query = entrants::table.filter(entrants::tournament_id.eq(tournament)).filter(entrants::id.eq_any(ids));
    Ok(query.select((entrants::id, entrants::name)).load::<(Uuid, String)>(connection).await?.into_iter().collect())
}

/// A tournament's longest list stays well under PostgreSQL's limit on bind parameters.
pub async fn save(connection: &mut Connection, rows: &[EntrantRow]) -> Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    diesel::insert_into(entrants::table)
        .values(rows)
        .on_conflict((entrants::tournament_id, entrants::id))
        .do_update()
        .set((
            entrants::player_id.eq(excluded(entrants::player_id)),
            entrants::name.eq(excluded(entrants::name)),
            entrants::folded_name.eq(excluded(entrants::folded_name)),
            entrants::former_names.eq(excluded(entrants::former_names)),
        ))
        .execute(connection)
        .await?;
    Ok(())
}

pub async fn delete(connection: &mut Connection, tournament: Uuid, id: Uuid) -> Result<()> {
    diesel::delete(entrants::table.find((tournament, id))).execute(connection).await?;
    Ok(())
}

/// The owner's players who have entered under these folded names, oldest first.
pub async fn players_named(connection: &mut Connection, owner: Uuid, names: &[String]) -> Result<Vec<(String, Uuid)>> {
    let query = sql::<(Text, Id)>(
        "SELECT DISTINCT e.folded_name, e.player_id FROM streams s JOIN entrants e ON e.tournament_id = s.id
         WHERE s.owner_id = ? AND s.kind = 'tournament' AND e.folded_name = ANY(?) ORDER BY e.player_id",
    );
    Ok(query.bind::<Id>(owner).bind::<Array<Text>>(names).load(connection).await?)
}
