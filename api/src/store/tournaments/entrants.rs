//! Entrants' names, which stay out of the log so that they can be erased.

use std::collections::{HashMap, HashSet};

use crate::store::{
    prelude::*,
    schema::{entrants, streams},
    streams::Kind,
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
    /// Whether Herald took the entrant for an earlier player of that name.
    pub linked_by_name: bool,
    /// Whether staff said that the entrant is a player whom Herald did not take them for.
    pub linked_by_hand: bool,
}

/// Names are the same in any letter case and with any spacing, since "김 하늘" and "김하늘" are one person.
pub fn fold(name: &str) -> String {
    name.split_whitespace().collect::<String>().to_lowercase()
}

pub async fn all(connection: &mut Connection, tournament: Uuid) -> Result<Vec<EntrantRow>> {
    Ok(entrants::table.filter(entrants::tournament_id.eq(tournament)).load(connection).await?)
}

pub async fn some(connection: &mut Connection, tournament: Uuid, ids: &[Uuid]) -> Result<Vec<EntrantRow>> {
    Ok(entrants::table
        .filter(entrants::tournament_id.eq(tournament).and(entrants::id.eq_any(ids)))
        .load(connection)
        .await?)
}

pub async fn names(mut connection: &Connection, tournament: Uuid, ids: &[Uuid]) -> Result<HashMap<Uuid, String>> {
    let query = entrants::table.filter(entrants::tournament_id.eq(tournament)).filter(entrants::id.eq_any(ids));
    Ok(query
        .select((entrants::id, entrants::name))
        .load::<(Uuid, String)>(&mut connection)
        .await?
        .into_iter()
        .collect())
}

/// A tournament's longest list stays well under PostgreSQL's limit on bind parameters.
pub async fn save(connection: &mut Connection, rows: &[EntrantRow]) -> Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    let changed = as_inserted!(entrants::player_id, entrants::name, entrants::folded_name, entrants::former_names);
    let links = as_inserted!(entrants::linked_by_name, entrants::linked_by_hand);
    let insert = insert_into(entrants::table).values(rows).on_conflict((entrants::tournament_id, entrants::id));
    insert.do_update().set((changed, links)).execute(connection).await?;
    Ok(())
}

pub async fn delete(connection: &mut Connection, tournament: Uuid, id: Uuid) -> Result<()> {
    diesel::delete(entrants::table.find((tournament, id))).run(connection).await
}

/// The owner's players who have entered under these folded names, oldest first.
pub async fn players_named(
    connection: &mut Connection,
    owner: AccountId,
    names: &[String],
) -> Result<Vec<(String, Uuid)>> {
    let query = entrants::table
        .inner_join(streams::table)
        .filter(streams::owner_id.eq(owner).and(streams::kind.eq(to_word(Kind::Tournament)?)))
        .filter(entrants::folded_name.eq_any(names));
    Ok(query
        .select((entrants::folded_name, entrants::player_id))
        .distinct()
        .order(entrants::player_id)
        .load(connection)
        .await?)
}

/// Those of these players who have entered a tournament of the owner's.
pub async fn known_players(connection: &mut Connection, owner: AccountId, players: &[Uuid]) -> Result<HashSet<Uuid>> {
    if players.is_empty() {
        return Ok(HashSet::new());
    }
    let wanted = streams::owner_id.eq(owner).and(entrants::player_id.eq_any(players));
    let query = entrants::table.inner_join(streams::table).filter(wanted).select(entrants::player_id).distinct();
    Ok(query.load::<Uuid>(connection).await?.into_iter().collect())
}

/// These players' entries in the owner's tournaments, in the order of the tournaments' ids.
pub async fn of_players(connection: &mut Connection, owner: AccountId, players: &[Uuid]) -> Result<Vec<EntrantRow>> {
    let wanted = streams::owner_id.eq(owner).and(entrants::player_id.eq_any(players));
    let query = entrants::table.inner_join(streams::table).filter(wanted).select(entrants::all_columns);
    Ok(query.order(entrants::tournament_id).load(connection).await?)
}
