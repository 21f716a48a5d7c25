//! Published formulas. A row is never changed.

use diesel::{dsl::IntoBoxed, pg::Pg};
use herald_domain::dominion::formula::Formula;
use serde::{Serialize, de::DeserializeOwned};

use super::Collection;
use crate::store::{prelude::*, schema::formulas};

/// 0 if there is none yet.
pub async fn last_number(connection: &mut Connection, collection: Collection) -> Result<i32> {
    let query = formulas::table.filter(formulas::collection_id.eq(collection.id())).select(max(formulas::number));
    Ok(query.get_result::<Option<i32>>(connection).await?.unwrap_or(0))
}

pub async fn insert(
    connection: &mut Connection,
    collection: Collection,
    number: i32,
    rules: &[String],
    formula: Formula,
    publication: &impl Serialize,
) -> Result<()> {
    let row = (
        formulas::owner_id.eq(collection.owner()),
        formulas::study_id.eq(collection.study()),
        formulas::number.eq(number),
        formulas::rules.eq(rules),
        formulas::formula.eq(Json(formula)),
        formulas::publication.eq(Json(serde_json::value::to_raw_value(publication)?)),
    );
    insert_into(formulas::table).values(row).run(connection).await
}

/// The newest formula that rates games under these rules, with its number.
pub async fn newest_for(
    connection: &mut Connection,
    collection: Collection,
    rules: Option<String>,
) -> Result<Option<(i32, Formula)>> {
    let newest = newest(collection, rules.as_deref()).get_result(connection).await.optional()?;
    Ok(newest.map(|(number, Json(formula))| (number, formula)))
}

type Newest<'a> = IntoBoxed<'a, diesel::dsl::Select<formulas::table, (formulas::number, formulas::formula)>, Pg>;

pub(super) fn newest(collection: Collection, rules: Option<&str>) -> Newest<'_> {
    let rates_them = formulas::rules.eq(Vec::<&str>::new()).or(formulas::rules.overlaps_with(Vec::from_iter(rules)));
    let query = formulas::table.select((formulas::number, formulas::formula)).into_boxed();
    query.filter(formulas::collection_id.eq(collection.id()).and(rates_them)).order(formulas::number.desc()).limit(1)
}

/// Up to `limit` publications, from the number `highest` down.
pub async fn newest_first<T: DeserializeOwned + Send + 'static>(
    connection: &mut Connection,
    collection: Collection,
    highest: i32,
    limit: u32,
) -> Result<Vec<T>> {
    let query = formulas::table.filter(formulas::collection_id.eq(collection.id()).and(formulas::number.le(highest)));
    let query = query.order(formulas::number.desc()).limit(limit.into()).select(formulas::publication);
    Ok(query.load(connection).await?.into_iter().map(|Json(publication)| publication).collect())
}
