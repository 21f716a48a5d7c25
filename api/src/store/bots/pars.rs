//! Kingdoms' pars, and the searches for them.

use herald_domain::{engine, par::Found};

use super::{Status, UNFINISHED};
use crate::store::{prelude::*, schema::pars};

const ENGINE: i32 = engine::VERSION.cast_signed();

/// With this engine, it names one par.
#[derive(Debug, Clone)]
pub struct Key {
    pub rules_hash: Vec<u8>,
    pub kingdom: String,
}

/// As a kingdom is stored here.
pub fn kingdom_key<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut names: Vec<_> = names.collect();
    names.sort_unstable();
    names.join(",")
}

#[derive(Queryable, Selectable)]
#[diesel(table_name = pars)]
pub struct Stored {
    pub id: ParId,
    pub engine: i32,
    pub kingdom: String,
    pub seed: i64,
    pub budget: i64,
    status: String,
    pub progress: f64,
    found: Option<Json<Found>>,
}

impl Stored {
    pub fn status(&self) -> Result<Status> {
        from_word(self.status.clone())
    }

    pub fn found(&self) -> Option<&Found> {
        self.found.as_ref().map(|found| &found.0)
    }
}

pub async fn by_id(connection: &mut Connection, id: ParId) -> Result<Option<Stored>> {
    Ok(pars::table.find(id).select(Stored::as_select()).get_result(connection).await.optional()?)
}

pub async fn by_key(connection: &mut Connection, key: &Key) -> Result<Option<Stored>> {
    let same = pars::rules_hash.eq(&key.rules_hash).and(pars::engine.eq(ENGINE)).and(pars::kingdom.eq(&key.kingdom));
    Ok(pars::table.filter(same).select(Stored::as_select()).get_result(connection).await.optional()?)
}

/// A finished search.
#[derive(Queryable)]
pub struct Known {
    pub id: ParId,
    pub rules_hash: Vec<u8>,
    pub kingdom: String,
    pub par: f64,
}

/// Under any of these rules: for these kingdoms, or with none given for all.
pub async fn known(
    connection: &mut Connection,
    hashes: Vec<Vec<u8>>,
    kingdoms: Option<Vec<&str>>,
) -> Result<Vec<Known>> {
    let done = pars::rules_hash.eq_any(hashes).and(pars::engine.eq(ENGINE)).and(pars::par.is_not_null());
    let columns = (pars::id, pars::rules_hash, pars::kingdom, pars::par.assume_not_null());
    let mut query = pars::table.filter(done).select(columns).into_boxed();
    if let Some(kingdoms) = kingdoms {
        query = query.filter(pars::kingdom.eq_any(kingdoms));
    }
    Ok(query.load(connection).await?)
}

/// Says whether it was first to ask for this key.
pub async fn insert(
    tx: &mut Tx,
    id: ParId,
    key: &Key,
    asked_by: Option<AccountId>,
    seed: u64,
    budget: u64,
) -> Result<bool> {
    let row = (
        pars::id.eq(id),
        pars::rules_hash.eq(&key.rules_hash),
        pars::engine.eq(ENGINE),
        pars::kingdom.eq(&key.kingdom),
        pars::seed.eq(seed.cast_signed()),
        pars::budget.eq(budget.cast_signed()),
        pars::asked_by.eq(asked_by),
        pars::status.eq(to_word(Status::Queued)?),
        pars::progress.eq(0.0_f64),
    );
    insert_into(pars::table).values(row).on_conflict_do_nothing().changes_any(tx).await
}

pub async fn delete(tx: &mut Tx, id: ParId) -> Result<()> {
    diesel::delete(pars::table.find(id)).run(tx).await
}

/// Says whether the search was still unfinished. One that goes back to a checkpoint keeps the progress it has shown.
pub async fn note(
    connection: &mut Connection,
    id: ParId,
    status: Status,
    progress: f64,
    found: Option<&Found>,
) -> Result<bool> {
    let changes = (
        pars::status.eq(to_word(status)?),
        pars::progress.eq(greatest(pars::progress, progress)),
        pars::par.eq(found.filter(|_| status == Status::Done).map(|found| found.par)),
        pars::found.eq(found.map(Json)),
    );
    let unfinished = pars::table.find(id).filter(pars::status.eq_any(UNFINISHED));
    diesel::update(unfinished).set(changes).changes_any(connection).await
}
