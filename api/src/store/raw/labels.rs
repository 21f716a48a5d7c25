//! The rule versions, players and strategies that a collection's playtests name.

use diesel::sql_types::{BigInt, Nullable, Text, Uuid as Id};

use super::sql;
use crate::store::{dominion::Collection, prelude::*};

/// It counts three fields in one pass over the games, and diesel has neither `LATERAL` nor a query in `FROM`.
const IN_USE: &str = "
    SELECT field, (SELECT record -> 'playtest' ->> field FROM playtests WHERE id = example), games
    FROM (
        SELECT field, (array_agg(id))[1] AS example, count(*) AS games,
            row_number() OVER (PARTITION BY field ORDER BY count(*) DESC, label) AS place
        FROM playtests,
            LATERAL (VALUES ('rules', rules), ('player', player), ('strategy', strategy)) AS labels (field, label)
        WHERE (owner_id = ? OR study_id = ?) AND label IS NOT NULL GROUP BY field, label
    ) AS counted WHERE place <= 100 ORDER BY place";

/// A rule version, a player or a strategy.
#[derive(Debug, Queryable, serde::Serialize)]
pub struct Label {
    /// The playtest's field that holds it.
    pub field: String,
    /// As one of the games spells it.
    pub name: String,
    pub games: i64,
}

/// Up to 100 of each field, the most used first.
pub async fn in_use(connection: &mut Connection, collection: Collection) -> Result<Vec<Label>> {
    let query = sql::<(Text, Text, BigInt)>(IN_USE).bind::<Nullable<Id>>(collection.owner());
    Ok(query.bind::<Nullable<Id>>(collection.study()).load(connection).await?)
}
