//! Balance reports.

use herald_domain::par::BalanceReport;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{Status, UNFINISHED};
use crate::store::{prelude::*, schema::balance_reports as reports};

/// A report without its findings.
pub struct Stored<T> {
    pub id: ReportId,
    pub terms: T,
    pub status: Status,
    pub progress: f64,
}

type Row<T> = (ReportId, Json<T>, String, f64);

impl<T> Stored<T> {
    fn of((id, Json(terms), status, progress): Row<T>) -> Result<Self> {
        Ok(Self { id, terms, status: from_word(status)?, progress })
    }
}

const COLUMNS: (reports::id, reports::terms, reports::status, reports::progress) =
    (reports::id, reports::terms, reports::status, reports::progress);

pub async fn insert(tx: &mut Tx, id: ReportId, owner: AccountId, terms: &(impl Serialize + Sync)) -> Result<()> {
    let row = (
        reports::id.eq(id),
        reports::owner_id.eq(owner),
        reports::terms.eq(Json(terms)),
        reports::status.eq(to_word(Status::Queued)?),
        reports::progress.eq(0.0_f64),
    );
    insert_into(reports::table).values(row).run(tx).await
}

/// With its findings, once it has them.
pub async fn find<T: DeserializeOwned + Send + 'static>(
    connection: &mut Connection,
    owner: AccountId,
    id: ReportId,
) -> Result<Option<(Stored<T>, Option<Value>)>> {
    let query = reports::table.find(id).filter(reports::owner_id.eq(owner)).select((COLUMNS, reports::findings));
    let row: Option<(Row<T>, Option<Json<Value>>)> = query.get_result(connection).await.optional()?;
    row.map(|(row, findings)| Ok((Stored::of(row)?, findings.map(|findings| findings.0)))).transpose()
}

pub async fn newest_first<T: DeserializeOwned + Send + 'static>(
    connection: &mut Connection,
    owner: AccountId,
    before: Option<Uuid>,
    limit: u32,
) -> Result<Vec<Stored<T>>> {
    let own = reports::table.filter(reports::owner_id.eq(owner).and(reports::id.lt(before.unwrap_or(Uuid::max()))));
    let query = own.order(reports::id.desc()).limit(limit.into()).select(COLUMNS);
    query.load::<(ReportId, Json<T>, String, f64)>(connection).await?.into_iter().map(Stored::of).collect()
}

/// Says whether there was one.
pub async fn delete(tx: &mut Tx, owner: AccountId, id: ReportId) -> Result<bool> {
    diesel::delete(reports::table.find(id).filter(reports::owner_id.eq(owner))).changes_any(tx).await
}

/// As `pars::note`.
pub async fn note(
    connection: &mut Connection,
    id: ReportId,
    status: Status,
    progress: f64,
    findings: Option<&BalanceReport>,
) -> Result<bool> {
    let changes = (
        reports::status.eq(to_word(status)?),
        reports::progress.eq(greatest(reports::progress, progress)),
        reports::findings.eq(findings.map(Json)),
    );
    let unfinished = reports::table.find(id).filter(reports::status.eq_any(UNFINISHED));
    diesel::update(unfinished).set(changes).changes_any(connection).await
}
