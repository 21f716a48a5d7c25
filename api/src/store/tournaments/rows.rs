//! A tournament's own row: what lists show of it, and its sign-up code.

use herald_domain::tournament::{GameKind, TournamentStatus};

use crate::{
    auth::Visibility,
    store::{
        prelude::*,
        schema::{streams, tournaments},
        streams::{Kind, owned_or_joined},
    },
};

/// What is derived from the log for lists.
#[derive(Debug)]
pub struct Listing {
    pub name: String,
    pub game: GameKind,
    pub status: TournamentStatus,
    pub rated: bool,
    pub summary: String,
    /// The entrants in the order of the final standings, and their ranks. Empty until it is finished.
    pub ranking: Vec<Uuid>,
    pub ranks: Vec<i64>,
    pub disqualified: Vec<Uuid>,
}

pub async fn insert(connection: &mut Connection, id: Uuid) -> Result<()> {
    insert_into(tournaments::table).values(tournaments::id.eq(id)).run(connection).await
}

pub async fn sign_up_code(connection: &mut Connection, id: Uuid) -> Result<Option<String>> {
    Ok(tournaments::table.find(id).select(tournaments::sign_up_code).get_result(connection).await.optional()?.flatten())
}

pub async fn set_sign_up_code(connection: &mut Connection, id: Uuid, code: Option<&str>) -> Result<()> {
    diesel::update(tournaments::table.find(id)).set(tournaments::sign_up_code.eq(code)).run(connection).await
}

pub fn queue_update(tx: &mut Tx, id: Uuid, new: Listing) -> Result<()> {
    use tournaments::{name, ranking, ranks, rated, status, summary};
    let listed = (name.eq(new.name), status.eq(to_word(new.status)?), rated.eq(new.rated), summary.eq(new.summary));
    let placings = (ranking.eq(new.ranking), ranks.eq(new.ranks), tournaments::disqualified.eq(new.disqualified));
    tx.queue(diesel::update(tournaments::table.find(id)).set((
        listed,
        tournaments::game.eq(new.game.name()),
        placings,
    )));
    Ok(())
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
    account: Option<AccountId>,
    status: Option<TournamentStatus>,
    game: Option<GameKind>,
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
    if let Some(game) = game {
        query = query.filter(tournaments::game.eq(game.name()));
    }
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

pub async fn unfinished_and_ownerless(connection: &mut Connection, among: &[Uuid]) -> Result<Vec<Uuid>> {
    let query = tournaments::table.inner_join(streams::table).filter(tournaments::id.eq_any(among));
    let is_unfinished = tournaments::status.ne(to_word(TournamentStatus::Finished)?);
    let query = query.filter(streams::owner_id.is_null()).filter(is_unfinished).order(tournaments::id);
    Ok(query.select(tournaments::id).load(connection).await?)
}
