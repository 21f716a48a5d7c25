//! A season's own row, which tournaments are in it, and their final placings.

use std::collections::HashMap;

use herald_domain::{season::Placing, tournament::TournamentStatus};
use serde::{Serialize, de::DeserializeOwned};

use super::{
    prelude::*,
    schema::{entrants, members, seasons, streams, tournament_seats as seats, tournaments},
    streams::{Kind, owned_or_joined},
};
use crate::auth::Visibility;

/// A finished tournament's standings from the top, and the name that each line was entered under, with whether staff
/// linked it to its player by hand.
pub struct FinalPlacings {
    pub placings: Vec<Placing>,
    pub names: Vec<(String, bool)>,
}

pub async fn save(tx: &mut Tx, id: Uuid, name: &str, summary: &(impl Serialize + Sync)) -> Result<()> {
    let row = (seasons::id.eq(id), seasons::name.eq(name), seasons::summary.eq(Json(summary)));
    let insert = insert_into(seasons::table).values(row).on_conflict(seasons::id);
    insert.do_update().set(as_inserted!(seasons::name, seasons::summary)).run(tx).await
}

pub async fn summary<T: DeserializeOwned + Send + 'static>(connection: &mut Connection, id: Uuid) -> Result<T> {
    let found = seasons::table.find(id).select(seasons::summary).get_result::<Json<T>>(connection).await.optional()?;
    found.map(|Json(summary)| summary).ok_or_else(|| Error::not_found(Kind::Season.noun()))
}

/// Summaries, newest first: of those that `account` owns or staffs, or else of the public ones.
pub async fn list<T: DeserializeOwned + Send + 'static>(
    connection: &mut Connection,
    account: Option<AccountId>,
    before: Option<Uuid>,
    limit: u32,
) -> Result<Vec<T>> {
    let mut query = seasons::table.inner_join(streams::table).select(seasons::summary).into_boxed();
    query = match account {
        Some(account) => query.filter(seasons::id.eq_any(owned_or_joined!(account, Kind::Season))),
        None => query
            .filter(streams::kind.eq(to_word(Kind::Season)?))
            .filter(streams::visibility.eq(to_word(Visibility::Public)?)),
    };
    let query = query.filter(streams::id.lt(before.unwrap_or(Uuid::max()))).order(streams::id.desc());
    let rows: Vec<Json<T>> = query.limit(limit.into()).load(connection).await?;
    Ok(rows.into_iter().map(|Json(summary)| summary).collect())
}

/// The account's private seasons that have no staff.
pub async fn unseen(connection: &mut Connection, owner: AccountId) -> Result<Vec<Uuid>> {
    let query = streams::table
        .filter(streams::owner_id.eq(owner).and(streams::kind.eq(to_word(Kind::Season)?)))
        .filter(streams::visibility.eq(to_word(Visibility::Private)?))
        .filter(not(exists(members::table.filter(members::stream_id.eq(streams::id)))));
    Ok(query.select(streams::id).load(connection).await?)
}

/// In the order of their ids.
pub async fn tournaments(connection: &mut Connection, season: Uuid) -> Result<Vec<Uuid>> {
    let query = streams::table.filter(streams::season_id.eq(season)).select(streams::id);
    Ok(query.order(streams::id).load(connection).await?)
}

/// The summaries of a season's tournaments, newest first.
pub async fn tournament_summaries(
    connection: &mut Connection,
    season: Uuid,
    with_private: bool,
    before: Option<Uuid>,
    limit: u32,
) -> Result<Vec<String>> {
    let query = tournaments::table.inner_join(streams::table).filter(streams::season_id.eq(season));
    let mut query = query.select(tournaments::summary).into_boxed();
    if !with_private {
        query = query.filter(streams::visibility.ne(to_word(Visibility::Private)?));
    }
    let query = query.filter(streams::id.lt(before.unwrap_or(Uuid::max()))).order(streams::id.desc());
    Ok(query.limit(limit.into()).load(connection).await?)
}

pub async fn season_of(connection: &mut Connection, tournament: Uuid) -> Result<Option<Uuid>> {
    let query = streams::table.find(tournament).select(streams::season_id);
    Ok(query.get_result::<Option<Uuid>>(connection).await.optional()?.flatten())
}

/// From here on the season's staff and webhooks hold for the tournament, and those of any earlier one do not.
pub async fn set_season(tx: &mut Tx, tournament: Uuid, season: Option<Uuid>) -> Result<()> {
    diesel::update(streams::table.find(tournament)).set(streams::season_id.eq(season)).run(tx).await?;
    super::members::changed(tx, tournament).await
}

/// Of those tournaments that are finished, and in which someone has played.
pub async fn final_placings(connection: &mut Connection, ids: &[Uuid]) -> Result<Vec<(Uuid, FinalPlacings)>> {
    let its_seats = seats::table.filter(seats::tournament_id.eq(tournaments::id));
    let bots = array(its_seats.filter(seats::by_bot).select(seats::entrant_id));
    let query = tournaments::table
        .filter(tournaments::id.eq_any(ids).and(tournaments::status.eq(to_word(TournamentStatus::Finished)?)))
        .filter(exists(its_seats.filter(seats::place.is_not_null())))
        .select((tournaments::id, tournaments::ranking, tournaments::ranks, tournaments::disqualified, bots));
    type Row = (Uuid, Vec<Uuid>, Vec<i64>, Vec<Uuid>, Vec<Uuid>);
    let finished: Vec<Row> = query.load(connection).await?;

    let query = entrants::table.filter(entrants::tournament_id.eq_any(finished.iter().map(|row| row.0)));
    let person = (entrants::player_id, (entrants::name, entrants::linked_by_hand));
    let query = query.select(((entrants::tournament_id, entrants::id), person));
    type Person = (Uuid, (String, bool));
    let people: Vec<((Uuid, Uuid), Person)> = query.load(connection).await?;
    let mut people: HashMap<_, _> = people.into_iter().collect();
    let of_tournament = |(id, ranking, ranks, disqualified, bots): Row| {
        let line = |(entrant, rank): (Uuid, i64)| {
            let (player, name) = people.remove(&(id, entrant)).filter(|_| !bots.contains(&entrant)).unzip();
            let place = u32::try_from(rank).ok().filter(|_| !disqualified.contains(&entrant));
            (Placing::new(player, place), name.unwrap_or_default())
        };
        let (placings, names) = ranking.into_iter().zip(ranks).map(line).unzip();
        (id, FinalPlacings { placings, names })
    };
    Ok(finished.into_iter().map(of_tournament).collect())
}
