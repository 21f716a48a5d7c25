//! Bell players' names, and the accounts of those who have one.

use std::collections::HashMap;

use crate::store::{prelude::*, schema::bell_players as players};

pub async fn insert(
    connection: &mut Connection,
    game: Uuid,
    id: Uuid,
    account: Option<AccountId>,
    name: &str,
) -> Result<()> {
    let row = (players::id.eq(id), players::game_id.eq(game), players::account_id.eq(account), players::name.eq(name));
    insert_into(players::table).values(row).run(connection).await
}

pub async fn delete(connection: &mut Connection, id: Uuid) -> Result<()> {
    diesel::delete(players::table.find(id)).run(connection).await
}

pub async fn names(connection: &mut Connection, game: Uuid) -> Result<HashMap<Uuid, String>> {
    let query = players::table.filter(players::game_id.eq(game)).select((players::id, players::name));
    Ok(query.load::<(Uuid, String)>(connection).await?.into_iter().collect())
}

/// The account that a player was signed in to when they joined.
pub async fn account(connection: &mut Connection, game: Uuid, id: Uuid) -> Result<Option<AccountId>> {
    let query = players::table.find(id).filter(players::game_id.eq(game)).select(players::account_id);
    Ok(query.get_result::<Option<AccountId>>(connection).await.optional()?.flatten())
}

pub async fn has_joined(connection: &mut Connection, game: Uuid, account: AccountId) -> Result<bool> {
    let seats = players::table.filter(players::game_id.eq(game)).filter(players::account_id.eq(account));
    Ok(diesel::select(exists(seats)).get_result(connection).await?)
}
