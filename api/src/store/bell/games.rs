//! What is kept of a Bell game beside its log.

use herald_domain::bell::GameStatus;
use serde::Serialize;
use utoipa::ToSchema;

use crate::store::{
    prelude::*,
    schema::{bell_games as games, bell_players as players, streams},
    streams::Kind,
};

pub struct GameRow {
    pub code: Option<String>,
    pub host_player: Option<Uuid>,
    pub progress: Progress,
    pub created_at: Time,
}

/// What a game's row takes from its log.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Progress {
    pub status: GameStatus,
    pub ended_early: bool,
}

/// A Bell game in a list.
#[derive(Debug, Serialize, ToSchema)]
pub struct BellGameSummary {
    pub id: Uuid,
    pub status: GameStatus,
    /// The host stopped it and gave no counts.
    pub ended_early: bool,
    /// The players' names, in the order that they joined.
    pub players: Vec<String>,
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Time,
}

/// False if another game has the code.
pub async fn insert(connection: &mut Connection, id: Uuid, code: &str, host_player: Option<Uuid>) -> Result<bool> {
    let row =
        (games::id.eq(id), games::code.eq(code), games::host_player_id.eq(host_player), games::status.eq("lobby"));
    insert_into(games::table).values(row).on_conflict(games::code).do_nothing().changes_any(connection).await
}

/// For a tournament's tables, which have neither a code nor a host among their players.
pub async fn insert_tables(connection: &mut Connection, new: &[(Uuid, Progress)]) -> Result<()> {
    let rows: Vec<_> = new.iter().map(|(id, progress)| Ok((*id, to_word(progress.status)?))).collect::<Result<_>>()?;
    insert_rows!(games, rows, |row| { id: row.0, status: &row.1 }).run(connection).await
}

pub async fn get(connection: &mut Connection, id: Uuid) -> Result<GameRow> {
    let query = games::table.inner_join(streams::table).filter(games::id.eq(id));
    let query =
        query.select((games::code, games::host_player_id, games::status, games::ended_early, streams::created_at));
    let row = query.get_result(connection).await.optional()?;
    let (code, host_player, status, ended_early, created_at) = row.ok_or_else(|| Error::not_found("game"))?;
    Ok(GameRow { code, host_player, progress: Progress { status: from_word(status)?, ended_early }, created_at })
}

pub async fn by_code(connection: &mut Connection, code: &str) -> Result<Option<Uuid>> {
    Ok(games::table.filter(games::code.eq(code)).select(games::id).get_result(connection).await.optional()?)
}

pub async fn set_host_player(connection: &mut Connection, id: Uuid, player: Option<Uuid>) -> Result<()> {
    diesel::update(games::table.find(id)).set(games::host_player_id.eq(player)).run(connection).await
}

pub async fn set_progress(connection: &mut Connection, id: Uuid, progress: Progress) -> Result<()> {
    let Progress { status, ended_early } = progress;
    let freed_code = status.is_over().then(|| games::code.eq(None::<&str>));
    let columns = (games::status.eq(to_word(status)?), games::ended_early.eq(ended_early), freed_code);
    diesel::update(games::table.find(id)).set(columns).run(connection).await
}

/// The games that an account hosts or plays in, newest first.
pub async fn list(
    connection: &mut Connection,
    account: AccountId,
    status: Option<GameStatus>,
    before: Option<Uuid>,
    limit: u32,
) -> Result<Vec<BellGameSummary>> {
    let own = diesel::alias!(streams as own);
    let hosts = own.field(streams::owner_id).eq(account).and(own.field(streams::kind).eq(to_word(Kind::BellGame)?));
    let joined = players::table.filter(players::account_id.eq(account)).select(players::game_id);
    let names = players::table.filter(players::game_id.eq(games::id)).order(players::id).select(players::name);
    let query = games::table
        .inner_join(streams::table)
        .filter(games::status.eq(coalesce::<sql_types::Text, _, _>(status.map(to_word).transpose()?, games::status)))
        .filter(games::id.lt(before.unwrap_or(Uuid::max())))
        .filter(games::id.eq_any(own.filter(hosts).select(own.field(streams::id)).union_all(joined)))
        .select((games::id, games::status, games::ended_early, array(names), streams::created_at));
    let rows: Vec<(Uuid, String, bool, Vec<String>, Time)> =
        query.order(games::id.desc()).limit(limit.into()).load(connection).await?;
    let summary = |(id, status, ended_early, players, created_at)| {
        Ok(BellGameSummary { id, status: from_word(status)?, ended_early, players, created_at })
    };
    rows.into_iter().map(summary).collect()
}
