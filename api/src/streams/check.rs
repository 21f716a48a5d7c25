//! Compares what is stored about a log with what its projection gives, and projects it again.

use super::{
    aggregate::{Aggregate, Change},
    load::load,
};
use crate::{
    auth::Resource,
    error::Result,
    store::{Connection, Tx, log},
};

/// Each way in which the rows differ from a replay of the log.
pub async fn compare<A: Aggregate>(connection: &mut Connection, stream: &Resource) -> Result<Vec<String>> {
    let log = load::<A>(connection, stream).await?;
    A::compare(connection, &log, stream).await
}

/// Writes all that follows from a locked log, as if nothing had been written before.
pub async fn repair<A: Aggregate>(tx: &mut Tx, stream: &Resource) -> Result<()> {
    let log = load::<A>(tx, stream).await?;
    A::prepare_repair(tx, &log).await?;
    A::project(tx, &[Change { log: &log, events: &[], before: None, after: &A::summarize(&log) }]).await?;
    log::send_queued(tx).await
}

/// A sentence for each of the named things that does not hold.
pub fn differences<const N: usize>(checks: [(&str, bool); N]) -> Vec<String> {
    checks.iter().filter(|(_, holds)| !holds).map(|(fault, _)| format!("its {fault} from its log")).collect()
}
