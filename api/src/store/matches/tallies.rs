//! Reads the tallies of finished matches, for statistics.

use diesel::sql_types::{Bool, Integer, Nullable, Text, Uuid as Id};
use diesel_async::RunQueryDsl;
use futures_util::TryStreamExt;
use herald_domain::rebellion::{Mode, Tally};
use uuid::Uuid;

use crate::{
    error::Result,
    store::{Connection, sql::sql},
};

/// Whose matches.
#[derive(Debug, Clone, Copy)]
pub enum Among {
    Tournament(Uuid),
    /// An account's casual matches, and those of the tournaments that it owns or has a role in.
    Account(Uuid),
    Public,
}

macro_rules! select_tallies {
    ($roots:literal) => {
        sql::<Text>(concat!(
            "SELECT tally::text FROM matches JOIN streams USING (id) WHERE root_id IN (",
            $roots,
            ") AND tally IS NOT NULL
             AND coalesce(mode = ?, true) AND coalesce(json_array_length(players) = ?, true)
             AND coalesce(? = (mode = 'online' AND EXISTS (
                 SELECT FROM json_array_elements(players) AS player WHERE player ->> 'bot' IS NOT NULL
             )), true)"
        ))
    };
}

/// Hands each tally to `add` as it arrives, so that any number of matches fits in memory.
pub async fn tallies(
    connection: &mut Connection,
    among: Among,
    mode: Option<Mode>,
    players: Option<u8>,
    bots: Option<bool>,
    mut add: impl FnMut(&Tally),
) -> Result<()> {
    let query = match among {
        Among::Tournament(id) => select_tallies!("?").bind::<Id>(id),
        Among::Account(id) => select_tallies!(
            "SELECT id FROM streams WHERE owner_id = ? UNION ALL SELECT stream_id FROM members WHERE account_id = ?"
        )
        .bind::<Id>(id)
        .bind::<Id>(id),
        Among::Public => select_tallies!("SELECT id FROM streams WHERE visibility = 'public'"),
    };
    let rows = query
        .bind::<Nullable<Text>>(mode.map(Mode::name))
        .bind::<Nullable<Integer>>(players.map(i32::from))
        .bind::<Nullable<Bool>>(bots)
        .load_stream::<String>(connection)
        .await?;
    let mut rows = std::pin::pin!(rows);
    while let Some(tally) = rows.try_next().await? {
        add(&serde_json::from_str(&tally)?);
    }
    Ok(())
}
