//! The rule versions, players and strategies that a collection's playtests name.

use diesel::sql_types::{BigInt, Nullable, Text, Uuid as Id};
use diesel_async::RunQueryDsl;

use super::Collection;
use crate::{
    error::Result,
    store::{Connection, sql::sql},
};

/// Up to 100 of each field, the most used first: the field, one game's spelling of the label, and how many have it.
pub async fn in_use(connection: &mut Connection, collection: Collection) -> Result<Vec<(String, String, i64)>> {
    let query = sql::<(Text, Text, BigInt)>(
        "SELECT field, (SELECT record -> 'playtest' ->> field FROM playtests WHERE id = example), games
         FROM (SELECT field, (array_agg(id))[1] AS example, count(*) AS games,
                      row_number() OVER (PARTITION BY field ORDER BY count(*) DESC, label) AS place
               FROM playtests, LATERAL (VALUES ('rules', rules), ('player', player), ('strategy', strategy))
                    AS labels (field, label)
               WHERE (owner_id = ? OR study_id = ?) AND label IS NOT NULL
               GROUP BY field, label) AS counted
         WHERE place <= 100 ORDER BY place",
    );
    Ok(query.bind::<Nullable<Id>>(collection.owner()).bind::<Nullable<Id>>(collection.study()).load(connection).await?)
}
