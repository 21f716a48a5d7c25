//! Readers and writers of users' files.
//!
//! Everything here is pure and blocking: call it off the async threads.

mod cell;
mod dates;
mod decode;
mod delimited;
mod entrants;
mod error;
mod numbers;
pub mod playtests;
mod table;
#[cfg(test)]
mod tests;
mod workbook;
mod write;

pub use cell::{Cell, CellError};
pub use dates::DateOrder;
pub use decode::decode;
pub use delimited::read_text_table;
pub use entrants::{ListedEntrant, SkippedRow, read_entrants};
pub use error::FileError;
pub use table::{Row, read_table};
pub use workbook::is_workbook;
pub use write::{SheetFormat, write_table};

/// The most that a file may hold, also after unzipping.
pub const MAX_BYTES: usize = 32 << 20;
/// The most rows that a table may have, besides its header and blank ones.
pub const MAX_ROWS: usize = 200_000;
const MAX_COLUMNS: usize = 1024;
