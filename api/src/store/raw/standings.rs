//! A tournament's stored standings, and whether they have changed.

use diesel::sql_types::{BigInt, Bytea, Nullable, Text, Timestamptz, Uuid as Id};

use super::sql;
use crate::{
    auth::Resource,
    store::{
        prelude::*,
        streams::{Kind, or_nobody},
    },
};

/// `xmin` is PostgreSQL's own column, which diesel's schema does not have.
const STAMP: &str = "SELECT xmin::text::bigint FROM tournaments WHERE id = ?";

/// It needs `xmin` too, and answers the busiest read in one round trip.
const STANDINGS: &str = "
    SELECT s.owner_id, s.visibility, m.role, s.head, s.created_at, stamp,
        CASE WHEN stamp IS DISTINCT FROM ? THEN t.standings END
    FROM streams s JOIN (SELECT id, xmin::text::bigint AS stamp, standings FROM tournaments) t USING (id)
    LEFT JOIN members m ON m.stream_id = s.id AND m.account_id = ? WHERE s.id = ?";

/// Changes whenever a transaction writes the row.
pub async fn stamp(connection: &mut Connection, id: Uuid) -> Result<i64> {
    let stamp = sql::<BigInt>(STAMP).bind::<Id>(id).get_result(connection).await.optional()?;
    stamp.ok_or_else(|| Error::not_found("tournament"))
}

pub struct StoredStandings {
    pub stream: Resource,
    /// As [`stamp`] gives it.
    pub stamp: i64,
    /// `None` if the stamp is the one that was known.
    pub json: Option<Vec<u8>>,
}

/// The standings together with what decides who may read them.
pub async fn standings(
    connection: &mut Connection,
    id: Uuid,
    account: Option<Uuid>,
    known_stamp: Option<i64>,
) -> Result<StoredStandings> {
    type Row = (Option<Uuid>, String, Option<String>, i64, Time, i64, Option<Vec<u8>>);
    let query = sql::<(Nullable<Id>, Text, Nullable<Text>, BigInt, Timestamptz, BigInt, Nullable<Bytea>)>(STANDINGS);
    let query = query.bind::<Nullable<BigInt>>(known_stamp).bind::<Id>(or_nobody(account)).bind::<Id>(id);
    let (row, noun): (Option<Row>, _) = (query.get_result(connection).await.optional()?, Kind::Tournament.noun());
    let (owner, visibility, role, head, created_at, stamp, json) = row.ok_or_else(|| Error::not_found(noun))?;
    let (visibility, role, head) = (from_word(visibility)?, role.map(from_word).transpose()?, head.unsigned_abs());
    Ok(StoredStandings { stream: Resource { noun, root: id, owner, visibility, role, head, created_at }, stamp, json })
}
