//! A file that is being imported, and the ways in which it is read.

use std::sync::Arc;

use herald_domain::dominion::{Checked, Checker};
use tokio::sync::mpsc;

use super::{
    Fate, Fates,
    report::{Signature, Survey},
};
use crate::{
    app::App,
    clock::Time,
    error::{Error, Result, codes},
    files::{
        FileError, Outcome, Place, Reading,
        playtests::{Entry, Found, Item, Log, Options},
    },
    ids::AccountId,
    services::{dominion::fingerprint, uploads},
};

const BATCH: usize = 1_000;
/// A reading lists this many rows, and then as many more of those that need a look.
const SHOWN_ROWS: usize = 1_000;

#[derive(Clone)]
pub(super) struct Upload {
    log: Arc<Log>,
    pub author: AccountId,
}

fn unreadable(error: FileError) -> Error {
    uploads::unreadable(error, &codes::dominion::FILE_TOO_LARGE)
}

fn check(checker: &mut Checker, place: Place, found: Found, author: AccountId) -> Result<(Checked, Signature)> {
    let mut checked = checker.check(found.playtest, None);
    let game = &mut checked.playtest;
    let (fingerprint, played_at) = (fingerprint::of_game(game, Some(author))?, game.played_at);
    game.played_at = found.time_as_written;
    let as_written = if game.played_at == played_at { fingerprint } else { fingerprint::of_game(game, Some(author))? };
    game.played_at = played_at;
    let (key, score, turns) = (found.key.map(fingerprint::of_key), game.score, game.turns);
    Ok((checked, Signature { place, fingerprint, as_written, key, score, turns }))
}

impl Upload {
    /// Heavy work.
    pub fn survey(bytes: Vec<u8>, options: Options, author: AccountId) -> Result<(Self, Survey)> {
        let mut log = Log::open(bytes, options).map_err(unreadable)?;
        let step = |(survey, checker, failure): &mut (Survey, Checker, Option<Error>), entry: Entry| {
            survey.add_doubt(entry.place, entry.doubt);
            match entry.item {
                Item::Game(found) => match check(checker, entry.place, found, author) {
                    Ok((checked, signature)) => survey.add_game(checked, signature),
                    Err(error) => *failure = Some(error),
                },
                Item::Fault(fault) => survey.add_fault(entry.place, fault),
                Item::Version(_) => {}
            }
        };
        let ((mut survey, _, failure), summary) = log.survey(step).map_err(unreadable)?;
        failure.map_or(Ok(()), Err)?;
        let upload = Self { log: Arc::new(log), author };
        if !summary.is_log {
            let reading = upload.reading(&survey, &Fates { games: Vec::new(), completed: Vec::new() })?;
            return Err(unreadable(FileError::NoGames.with_reading(reading)));
        }
        survey.close(summary);
        Ok((upload, survey))
    }

    /// Heavy work.
    pub fn reading(&self, survey: &Survey, fates: &Fates) -> Result<Reading> {
        let (mut rows, mut row_count, mut games) = (Vec::new(), 0, fates.games.iter());
        let mut completed = survey.completed(fates).peekable();
        let summary = self.log.read(&mut |entry| {
            row_count += 1;
            let fate = match &entry.item {
                Item::Game(_) => games.next(),
                _ => completed.next_if_eq(&entry.place).map(|_| &Fate::Duplicate),
            };
            let is_problem = matches!(&entry.item, Item::Fault(fault) if fault.code.is_problem() && fate.is_none());
            let needs_look = is_problem || entry.doubt.is_some() || matches!(fate, Some(Fate::Edited(_)));
            if rows.len() >= SHOWN_ROWS * (1 + usize::from(needs_look)) {
                return;
            }
            let mut row = entry.reading();
            match fate {
                None | Some(Fate::New) => {}
                Some(Fate::Duplicate) => (row.outcome, row.reason) = (Outcome::Duplicate, None),
                Some(Fate::Edited(edit)) => {
                    row.outcome = if edit.updates { Outcome::Updated } else { Outcome::Edited };
                    row.changes.clone_from(&edit.changes);
                }
            }
            rows.push(row);
        });
        Ok(Reading { rows, row_count, ..summary.map_err(unreadable)?.reading })
    }

    /// Reads the next batch while `handle` has the one before. `pick` gets each game's index, the game, and its time
    /// as written.
    pub async fn in_batches<T: Send + 'static>(
        &self,
        app: &App,
        mut pick: impl FnMut(usize, Checked, Option<Time>) -> Result<Option<T>> + Send + 'static,
        mut handle: impl AsyncFnMut(Vec<T>) -> Result<()>,
    ) -> Result<()> {
        let (log, (sender, mut batches)) = (Arc::clone(&self.log), mpsc::channel::<Vec<T>>(1));
        let read = move || {
            let send = |batch| sender.blocking_send(batch).map_err(|_| Error::internal("the import was abandoned"));
            let (mut checker, mut index, mut batch, mut result) = (Checker::default(), 0, Vec::new(), Ok(()));
            let mut step = |found: Found| {
                batch.extend(pick(index, checker.check(found.playtest, None), found.time_as_written)?);
                index += 1;
                if batch.len() < BATCH { Ok(()) } else { send(std::mem::take(&mut batch)) }
            };
            let read = log.read(&mut |entry| {
                if let (Item::Game(found), Ok(())) = (entry.item, &result) {
                    result = step(found);
                }
            });
            result.and(read.map_err(unreadable))?;
            if batch.is_empty() { Ok(()) } else { send(batch) }
        };
        let write = async move {
            while let Some(batch) = batches.recv().await {
                handle(batch).await?;
            }
            Ok(())
        };
        let ((), read) = tokio::try_join!(write, app.compute(read))?;
        read
    }
}
