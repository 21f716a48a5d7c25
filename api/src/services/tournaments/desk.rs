//! The tournaments whose tables are reporting, kept open so that each result need not fold the whole log again.

use std::{collections::VecDeque, sync::Mutex};

use super::book::Book;
use crate::{
    app::lock,
    auth::Resource,
    error::Result,
    store::{Tx, tournaments::rows},
};

/// The largest takes a few megabytes.
const MOST_BOOKS: usize = 8;

/// Each book has the stamp of the row that was written from it. A transaction that fails leaves another stamp in the
/// database, so a book can be put back before the commit.
#[derive(Default)]
pub struct Desk(Mutex<VecDeque<(i64, Book)>>);

impl Desk {
    /// As `Book::load`, for a tournament that is locked.
    pub(super) async fn take(&self, tx: &mut Tx, stream: &Resource) -> Result<Book> {
        let stamp = rows::stamp(tx, stream.root).await?;
        let kept = {
            let mut books = lock(&self.0);
            books.iter().position(|(_, book)| book.id == stream.root).and_then(|index| books.remove(index))
        };
        match kept {
            Some((kept, book)) if (kept, book.version, book.owner) == (stamp, stream.head, stream.owner) => Ok(book),
            _ => Book::load(tx, stream).await,
        }
    }

    /// For a book that has been saved.
    pub(super) async fn put_back(&self, tx: &mut Tx, book: Book) -> Result<()> {
        let stamp = rows::stamp(tx, book.id).await?;
        let mut books = lock(&self.0);
        books.truncate(MOST_BOOKS - 1);
        books.push_front((stamp, book));
        Ok(())
    }
}
