//! Imports a file. It is read once to judge it and again to store it, so that its games are never all in memory.

mod duplicates;
mod edits;
pub mod history;
mod report;
mod upload;

use std::sync::Arc;

pub use self::report::ImportReport;
use self::{
    duplicates::Matches,
    edits::Edit,
    report::{Signature, Survey},
    upload::Upload,
};
use super::{StudyEvent, access, events};
use crate::{
    app::App,
    auth::{Action, Caller},
    error::Result,
    files::{DateOrder, DateStyle, RowChoices, RowNumbers, Zone, playtests::Options},
    ids::{StudyId, new_id},
    services::{Done, Once, uploads::reading_options},
    store::{
        Connection,
        dominion::{
            Collection, imports,
            playtests::{self, Entry, Row},
            selection,
        },
    },
};

reading_options!(ImportOptions {
    /// The study to import into. Without it, the games become your own.
    study_id: Option<StudyId>,
    /// Answers as the import would, with a `reading`, and stores nothing.
    dry_run: bool,
    /// Stores the rows that can be read even if others cannot.
    keep_good_rows: bool,
    /// Stores games even if they are there already.
    keep_duplicates: bool,
    /// As `keep_duplicates`, for some rows.
    #[param(value_type = Option<String>, max_length = 3_000)]
    add_rows: RowChoices,
    /// Lets each row that was edited since an earlier import update its game.
    update_edited: bool,
    /// As `update_edited`, for some rows.
    #[param(value_type = Option<String>, max_length = 3_000)]
    update_rows: RowChoices,
    /// Turns for the rows that lack them: `4:18,7:21` gives row 4 eighteen.
    #[param(value_type = Option<String>, max_length = 3_000)]
    turns: RowNumbers,
    /// How to read 01/02/2009 or 09.11.21, where no other date in the file settles it.
    #[param(inline)]
    date_order: Option<DateOrder>,
    /// The zone of times that name none, such as `Asia/Seoul`. UTC if not given. A date alone is not moved.
    #[param(value_type = Option<String>, max_length = 100)]
    time_zone: Option<Zone>,
});

/// What an import does with a game.
#[derive(Debug, Clone)]
enum Fate {
    New,
    Duplicate,
    Edited(Box<Edit>),
}

struct Fates {
    /// In the order of the file's games.
    games: Vec<Fate>,
    /// For each of the survey's plays without turns, whether it was given them in an earlier import.
    completed: Vec<bool>,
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
    let dates = DateStyle { order: options.date_order, zone: options.time_zone };
    let reading = Options { choices: options.choices(), dates, turns: options.turns.clone() };
    let (upload, survey) = app.compute(move || Upload::survey(bytes, reading, author)).await??;
    let survey = Arc::new(survey);
    if !options.keep_good_rows {
        survey.refuse_if_spoiled()?;
    }
    if options.dry_run {
        let fates = judge(app, &mut *app.connection().await?, collection, &upload, &survey, &options).await?;
        let report = app.compute(move || {
            let reading = upload.reading(&survey, &fates)?;
            Ok(Done::Fresh(ImportReport { dry_run: true, reading: Some(reading), ..survey.report(&fates) }))
        });
        return report.await?;
    }
    app.once(once, async |tx| {
        access::change(tx, caller, Action::Report, options.study_id).await?;
        collection.lock(tx).await?;
        let fates = judge(app, tx, collection, &upload, &survey, &options).await?;
        let mut report = survey.report(&fates);
        if report.updated > 0 {
            edits::apply(app, tx, caller, &upload, &survey.games, &fates.games).await?;
        }
        if report.imported > 0 {
            let (import_id, playtests, entry) = (new_id(), report.imported, Entry { collection, author, at: tx.now });
            access::make_room(app, tx, entry, playtests).await?;
            imports::insert(tx, import_id, entry, report.format, playtests).await?;
            let survey = Arc::clone(&survey);
            let new_row = move |index: usize, checked, _| {
                let Signature { fingerprint, .. } = survey.games[index];
                let row = || Row::new(new_id(), &checked, fingerprint, survey.games[index].origin());
                matches!(fates.games[index], Fate::New).then(|| Ok(row()?.imported_as(fingerprint))).transpose()
            };
            let insert = async |batch: Vec<Row>| playtests::insert_imported(tx, entry, import_id, &batch).await;
            upload.in_batches(app, new_row, insert).await?;
            events::record(tx, caller, collection, StudyEvent::PlaytestsImported { import_id, playtests }).await?;
            report.id = Some(import_id);
        }
        Ok(report)
    })
    .await
}

/// Compares the file's games with the stored ones.
async fn judge(
    app: &App,
    connection: &mut Connection,
    collection: Collection,
    upload: &Upload,
    survey: &Arc<Survey>,
    options: &ImportOptions,
) -> Result<Fates> {
    let stored =
        if options.keep_duplicates { Vec::new() } else { selection::identities(connection, collection).await? };
    let (shared, author, is_all_new) = (Arc::clone(survey), upload.author, options.keep_duplicates);
    let Matches { fates: mut games, suspects, completed } =
        app.compute(move || duplicates::find(&shared, &stored, author, is_all_new)).await?;
    if !suspects.is_empty() {
        edits::confirm(app, connection, upload, suspects, &mut games).await?;
    }
    for (fate, game) in games.iter_mut().zip(&survey.games).filter(|(fate, _)| !matches!(fate, Fate::New)) {
        match fate {
            _ if options.add_rows.has(game.place) => *fate = Fate::New,
            Fate::Edited(edit) => edit.updates = options.update_edited || options.update_rows.has(game.place),
            _ => {}
        }
    }
    Ok(Fates { games, completed })
}
