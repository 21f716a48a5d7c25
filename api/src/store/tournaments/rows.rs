//! A tournament's own row: its summary and standings, ready to serve.

use herald_domain::tournament::TournamentStatus;

pub use crate::store::raw::standings::{stamp, standings};
use crate::{
    auth::Visibility,
    store::{
        prelude::*,
        schema::{streams, tournaments},
        streams::{Kind, owned_or_joined},
    },
};

/// What the log does not hold.
#[derive(Debug, Clone, Queryable)]
pub struct Facts {
    pub created_at: Time,
    pub sign_up_code: Option<String>,
}

/// What is derived from the log for lists.
#[derive(Debug)]
pub struct Listing {
    pub name: String,
    pub status: TournamentStatus,
    pub rated: bool,
    pub summary: String,
}

/// The standings as they are served, and each entrant's rank.
#[derive(Debug)]
pub struct Ranking {
    pub json: Vec<u8>,
    pub entrants: Vec<Uuid>,
    pub ranks: Vec<i64>,
}

pub async fn insert(connection: &mut Connection, id: Uuid) -> Result<()> {
    insert_into(tournaments::table).values(tournaments::id.eq(id)).run(connection).await
}

pub async fn facts(connection: &mut Connection, id: Uuid) -> Result<Facts> {
    let query = tournaments::table.inner_join(streams::table).filter(tournaments::id.eq(id));
    query
        .select((streams::created_at, tournaments::sign_up_code))
        .get_result(connection)
        .await
        .optional()?
        .ok_or_else(unknown)
}

pub async fn set_sign_up_code(connection: &mut Connection, id: Uuid, code: Option<&str>) -> Result<()> {
    diesel::update(tournaments::table.find(id)).set(tournaments::sign_up_code.eq(code)).run(connection).await
}

/// Without a `ranking`, the standings stay as they are.
pub async fn update(connection: &mut Connection, id: Uuid, listing: Listing, ranking: Option<Ranking>) -> Result<()> {
    use tournaments::{name, ranks, rated, standings, status, summary};
    let listed = (name.eq(listing.name), status.eq(to_word(listing.status)?), rated.eq(listing.rated));
    let ranked =
        ranking.map(|new| (standings.eq(new.json), tournaments::ranking.eq(new.entrants), ranks.eq(new.ranks)));
    diesel::update(tournaments::table.find(id)).set((listed, summary.eq(listing.summary), ranked)).run(connection).await
}

pub async fn summary(connection: &mut Connection, id: Uuid) -> Result<String> {
    tournaments::table
        .find(id)
        .select(tournaments::summary)
        .get_result(connection)
        .await
        .optional()?
        .ok_or_else(unknown)
}

/// Summaries, newest first: of those that `account` owns or staffs, or else of the public ones.
pub async fn list(
    connection: &mut Connection,
    account: Option<Uuid>,
    status: Option<TournamentStatus>,
    before: Option<Uuid>,
    limit: u32,
) -> Result<Vec<String>> {
    let mut query = tournaments::table.inner_join(streams::table).select(tournaments::summary).into_boxed();
    query = match account {
        Some(account) => query.filter(tournaments::id.eq_any(owned_or_joined!(account, Kind::Tournament))),
        None => query
            .filter(streams::kind.eq(to_word(Kind::Tournament)?))
            .filter(streams::visibility.eq(to_word(Visibility::Public)?)),
    };
    if let Some(status) = status {
        query = query.filter(tournaments::status.eq(to_word(status)?));
    }
    let query = query.filter(streams::id.lt(before.unwrap_or(Uuid::max()))).order(streams::id.desc());
    Ok(query.limit(limit.into()).load(connection).await?)
}

/// Whether any stream has one of these ids. Imports take turns from here on, so the answer holds until the commit.
pub async fn any_taken(connection: &mut Connection, ids: &[Uuid]) -> Result<bool> {
    diesel::select(pg_advisory_xact_lock(hashtext("tournament import").cast::<sql_types::BigInt>()))
        .run(connection)
        .await?;
    Ok(diesel::select(exists(streams::table.filter(streams::id.eq_any(ids)))).get_result(connection).await?)
}

fn unknown() -> Error {
    Error::not_found(Kind::Tournament.noun())
}
