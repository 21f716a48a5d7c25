//! What is kept of a Bell game beside its log.

use diesel::{
    OptionalExtension,
    sql_types::{Array, BigInt, Nullable, Text, Timestamptz, Uuid as Id},
};
use diesel_async::RunQueryDsl;
use herald_domain::bell::GameStatus;
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::{
    clock::Time,
    error::{Error, Result},
    store::{
        Connection,
        sql::{from_word, sql, statement, to_word},
    },
};

pub struct GameRow {
    pub code: Option<String>,
    pub host_player: Option<Uuid>,
    pub status: GameStatus,
    pub created_at: Time,
}

/// A Bell game in a list.
#[derive(Debug, Serialize, ToSchema)]
pub struct BellGameSummary {
    pub id: Uuid,
    pub status: GameStatus,
    /// The players' names, in the order that they joined.
    pub players: Vec<String>,
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Time,
}

/// False if another game has the code.
pub async fn insert(connection: &mut Connection, id: Uuid, code: &str, host_player: Option<Uuid>) -> Result<bool> {
    let query = statement("INSERT INTO bell_games VALUES (?, ?, ?, 'lobby') ON CONFLICT (code) DO NOTHING");
    Ok(query.bind::<Id>(id).bind::<Text>(code).bind::<Nullable<Id>>(host_player).execute(connection).await? == 1)
}

pub async fn get(connection: &mut Connection, id: Uuid) -> Result<GameRow> {
    let query = sql::<(Nullable<Text>, Nullable<Id>, Text, Timestamptz)>(
        "SELECT code, host_player_id, status, created_at FROM bell_games JOIN streams USING (id) WHERE id = ?",
    );
    let row = query.bind::<Id>(id).get_result(connection).await.optional()?;
    let (code, host_player, status, created_at) = row.ok_or_else(|| Error::not_found("game"))?;
    Ok(GameRow { code, host_player, status: from_word(status)?, created_at })
}

pub async fn by_code(connection: &mut Connection, code: &str) -> Result<Option<Uuid>> {
    let query = sql::<Id>("SELECT id FROM bell_games WHERE code = ?");
    Ok(query.bind::<Text>(code).get_result(connection).await.optional()?)
}

pub async fn set_host_player(connection: &mut Connection, id: Uuid, player: Option<Uuid>) -> Result<()> {
    let query = statement("UPDATE bell_games SET host_player_id = ? WHERE id = ?");
    query.bind::<Nullable<Id>>(player).bind::<Id>(id).execute(connection).await?;
    Ok(())
}

pub async fn set_status(connection: &mut Connection, id: Uuid, status: GameStatus) -> Result<()> {
    let text = if status.is_over() {
        "UPDATE bell_games SET status = ?, code = NULL WHERE id = ?"
    } else {
        "UPDATE bell_games SET status = ? WHERE id = ?"
    };
    statement(text).bind::<Text>(to_word(status)?).bind::<Id>(id).execute(connection).await?;
    Ok(())
}

/// The games that an account hosts or plays in, newest first.
pub async fn list(
    connection: &mut Connection,
    account: Uuid,
    before: Option<Uuid>,
    limit: u32,
) -> Result<Vec<BellGameSummary>> {
    let query = sql::<(Id, Text, Array<Text>, Timestamptz)>(
        "SELECT id, status, ARRAY(SELECT name FROM bell_players p WHERE p.game_id = g.id ORDER BY p.id), created_at
         FROM bell_games g JOIN streams USING (id)
         WHERE id < ? AND id IN (SELECT id FROM streams WHERE owner_id = ? AND kind = 'bell_game'
                                 UNION ALL SELECT game_id FROM bell_players WHERE account_id = ?)
         ORDER BY id DESC LIMIT ?",
    );
    let query = query.bind::<Id>(before.unwrap_or(Uuid::max())).bind::<Id>(account).bind::<Id>(account);
    let rows: Vec<(Uuid, String, Vec<String>, Time)> = query.bind::<BigInt>(i64::from(limit)).load(connection).await?;
    let summary =
        |(id, status, players, created_at)| Ok(BellGameSummary { id, status: from_word(status)?, players, created_at });
    rows.into_iter().map(summary).collect()
}
