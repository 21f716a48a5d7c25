//! Lists imports and undoes them.

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    app::App,
    auth::{Action, Caller},
    error::{Error, Result},
    files::playtests::LogFormat,
    ids::{AccountId, ImportId, StudyId},
    services::{
        Page, Paging,
        dominion::{StudyEvent, access, events},
    },
    store::{
        dominion::imports::{self, Import},
        idempotency::{Among, erase_mentions},
    },
};

/// An import that stored something.
#[derive(Debug, Serialize, ToSchema)]
pub struct PlaytestImport {
    pub id: ImportId,
    pub format: LogFormat,
    /// How many playtests it stored.
    pub imported: i32,
    /// The account that sent the file, or null once that is deleted.
    pub imported_by: Option<AccountId>,
    pub imported_at: DateTime<Utc>,
}

/// What undoing an import did.
#[derive(Debug, Serialize, ToSchema)]
pub struct UndoneImport {
    /// How many of its playtests were still there.
    pub deleted: usize,
}

pub async fn list(app: &App, caller: &Caller, study: Option<StudyId>, paging: &Paging) -> Result<Page<PlaytestImport>> {
    let connection = &mut *app.connection().await?;
    let collection = access::open(connection, caller, Action::Read, study).await?;
    let view = |row: Import| {
        let Import { id, imported, imported_at, .. } = row;
        Ok(PlaytestImport { id, format: row.format()?, imported, imported_by: row.author(), imported_at })
    };
    let rows = imports::newest_first(connection, collection, paging.after()?, paging.fetch()).await?;
    paging.page(rows.into_iter().map(view).collect::<Result<_>>()?, |last| last.id)
}

pub async fn undo(app: &App, caller: &Caller, id: ImportId) -> Result<UndoneImport> {
    caller.account(Action::Report)?;
    let gone = || Error::not_found("import");
    app.transact(async |tx| {
        let import = imports::by_id(tx, id).await?.ok_or_else(gone)?;
        access::amend(tx, caller, import.collection(), import.author(), "import").await?;
        import.collection().lock(tx).await?;
        let deleted = imports::delete(tx, id).await?.ok_or_else(gone)?;
        if let Some(author) = import.author() {
            erase_mentions(tx, id.into(), Among::Account(author)).await?;
        }
        events::record(tx, caller, import.collection(), StudyEvent::ImportUndone { import_id: id, playtests: deleted })
            .await?;
        Ok(UndoneImport { deleted })
    })
    .await
}
