//! Readers and writers of users' files.
//!
//! Everything here is pure and blocking: call it off the async threads.

mod cell;
mod choices;
mod dates;
mod decode;
mod delimited;
mod document;
mod entrants;
mod error;
mod excerpt;
mod markers;
mod numbers;
pub mod playtests;
mod reading;
mod row;
#[cfg(test)]
mod tests;
mod times;
mod words;
mod workbook;
mod write;

pub(crate) use self::{document::Document, row::Row};
pub use cell::{Cell, CellError};
pub use choices::{Choices, ColumnChoices, RowChoices, RowNumbers};
pub use dates::{DateOrder, DateStyle};
pub use entrants::{ListedEntrant, SkippedRow, read_entrants};
pub use error::FileError;
pub use reading::{Outcome, Place, Reading, Remark, RowReading};
pub use times::Zone;
pub use write::{SheetFormat, write_table};

/// The most that a file may hold, also after unzipping.
pub const MAX_BYTES: usize = 32 << 20;
/// The most rows that a table may have, besides its header and blank ones.
pub const MAX_ROWS: usize = 200_000;
const MAX_COLUMNS: usize = 1024;

/// What is handed each row of a table.
type Visit<'v> = &'v mut dyn FnMut(Row<'_>) -> Result<(), FileError>;
