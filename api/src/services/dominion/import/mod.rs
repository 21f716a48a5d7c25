//! Imports a file. It is read twice, once to judge it and once to store it, so that its games are never all in memory.

mod duplicates;
pub mod history;
mod report;

use std::sync::Arc;

use herald_domain::dominion::{Checked, Checker};
use serde::Deserialize;
use tokio::sync::mpsc;
use utoipa::IntoParams;
use uuid::Uuid;

pub use self::report::ImportReport;
use self::{duplicates::Print, report::Place};
use super::{StudyEvent, access, events};
use crate::{
    app::{App, new_id},
    auth::{Action, Caller},
    error::{Error, Result, codes},
    files::{
        DateOrder, FileError,
        playtests::{self as logs, Fault, Summary},
    },
    services::{Done, Once},
    store::{
        Connection,
        dominion::{
            Collection, imports,
            playtests::{self, Entry, Row},
            selection,
        },
    },
};

const BATCH: usize = 1_000;

#[derive(Debug, Clone, Copy, Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ImportOptions {
    /// The study to import into. Without it, the games become your own.
    pub study_id: Option<Uuid>,
    /// Answers as the import would, and stores nothing.
    pub dry_run: bool,
    /// Stores the rows that can be read even if others cannot.
    pub keep_good_rows: bool,
    /// Stores games even if they are there already.
    pub keep_duplicates: bool,
    /// How to read 01/02/2009, where no other date in the file settles it.
    #[param(inline)]
    pub date_order: Option<DateOrder>,
}

/// A file, and who sent it.
#[derive(Clone)]
struct Upload {
    bytes: Arc<Vec<u8>>,
    date_order: Option<DateOrder>,
    author: Uuid,
}

impl Upload {
    /// Heavy work.
    fn read(&self, mut visit: impl FnMut(Place, Result<(Checked, Print), Fault>) -> Result<()>) -> Result<Summary> {
        let (mut checker, mut result) = (Checker::default(), Ok(()));
        let mut step = |entry: logs::Entry| {
            let place = Place { sheet: entry.sheet, row: entry.row };
            let found = match entry.outcome {
                Ok(found) => found,
                Err(fault) => return visit(place, Err(fault)),
            };
            let checked = checker.check(found.playtest, None);
            let print = Print::new(&checked.playtest, found.key, self.author)?;
            visit(place, Ok((checked, print)))
        };
        let summary = logs::read(&self.bytes, self.date_order, &mut |entry| {
            if result.is_ok() {
                result = step(entry);
            }
        });
        result.and(summary.map_err(unreadable))
    }
}

fn unreadable(error: FileError) -> Error {
    let code = if error.is_too_large() { &codes::dominion::FILE_TOO_LARGE } else { &codes::UNREADABLE_FILE };
    Error::new(code, format!("The file cannot be read: {error}."))
        .with("row", error.row())
        .with("reason", error.reason())
}

pub async fn import(
    app: &App,
    caller: &Caller,
    once: &Once,
    options: ImportOptions,
    bytes: Vec<u8>,
) -> Result<Done<ImportReport>> {
    let author = caller.account(Action::Report)?;
    let collection = access::open(&mut *app.connection().await?, caller, Action::Report, options.study_id).await?;
    let upload = Upload { bytes: Arc::new(bytes), date_order: options.date_order, author };
    let (report, prints) = app
        .compute({
            let upload = upload.clone();
            move || report::survey(&upload, options.dry_run)
        })
        .await??;
    if !options.keep_good_rows {
        report.refuse_if_spoiled()?;
    }
    let prints = Arc::new(prints);
    if options.dry_run {
        let known = known(app, &mut *app.connection().await?, collection, &prints, options).await?;
        return Ok(Done::Fresh(report.settled(&prints, &known)));
    }
    app.once(once, async |tx| {
        access::change(tx, caller, Action::Report, options.study_id).await?;
        collection.lock(tx).await?;
        let known = known(app, tx, collection, &prints, options).await?;
        let mut report = report.clone().settled(&prints, &known);
        if report.imported > 0 {
            let (import_id, playtests, entry) = (new_id(), report.imported, Entry { collection, author, at: tx.now });
            imports::insert(tx, import_id, entry, report.format, playtests).await?;
            store(app, tx, entry, import_id, upload.clone(), known).await?;
            events::record(tx, caller, collection, StudyEvent::PlaytestsImported { import_id, playtests }).await?;
            report.id = Some(import_id);
        }
        Ok(report)
    })
    .await
}

/// For each of the file's games, whether it is stored already.
async fn known(
    app: &App,
    connection: &mut Connection,
    collection: Collection,
    prints: &Arc<Vec<(Place, Print)>>,
    options: ImportOptions,
) -> Result<Vec<bool>> {
    if options.keep_duplicates {
        return Ok(vec![false; prints.len()]);
    }
    let (stored, prints) = (selection::identities(connection, collection).await?, Arc::clone(prints));
    app.compute(move || duplicates::find(&prints.iter().map(|&(_, print)| print).collect::<Vec<_>>(), &stored)).await
}

/// Reads the next batch while PostgreSQL stores the one before.
async fn store(
    app: &App,
    connection: &mut Connection,
    entry: Entry,
    import: Uuid,
    upload: Upload,
    known: Vec<bool>,
) -> Result<()> {
    let (sender, mut batches) = mpsc::channel::<Vec<Row>>(1);
    let read = move || {
        let (mut known, mut batch) = (known.into_iter(), Vec::new());
        let send = |batch| sender.blocking_send(batch).map_err(|_| Error::internal("the import was abandoned"));
        upload.read(|_, game| {
            if let Ok((checked, print)) = game
                && known.next() == Some(false)
            {
                batch.push(Row::new(new_id(), &checked, print.fingerprint, print.origin())?);
            }
            if batch.len() < BATCH { Ok(()) } else { send(std::mem::take(&mut batch)) }
        })?;
        send(batch)
    };
    let write = async move {
        while let Some(batch) = batches.recv().await {
            playtests::insert_imported(connection, entry, import, &batch).await?;
        }
        Ok(())
    };
    let ((), read) = tokio::try_join!(write, app.compute(read))?;
    read
}
