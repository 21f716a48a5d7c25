//! Compares a session's row in the list with its log, and builds it again.

use uuid::Uuid;

use super::{SoloSessionSummary, session::Session};
use crate::{
    error::{Error, Result},
    services::check::differences,
    store::{Connection, Tx, solo::sessions},
};

pub async fn check(connection: &mut Connection, id: Uuid) -> Result<Vec<String>> {
    let replayed = Session::load(connection, id).await?.view()?.summary;
    let listed: Option<SoloSessionSummary> = sessions::find(connection, id).await?;
    Ok(differences([("summary differs", listed == Some(replayed))]))
}

pub async fn repair(tx: &mut Tx, id: Uuid, owner: Option<Uuid>) -> Result<()> {
    let summary = Session::load(tx, id).await?.view()?.summary;
    sessions::save(tx, id, owner.ok_or_else(|| Error::not_found("owner"))?, &summary).await
}
