//! The referee. Its whole state is one [`Table`], which is `Copy` and never allocates while it plays.

mod counts;
mod fault;
mod hand;
mod no_shows;
mod placings;
mod result;
mod score;
mod settlement;
mod table;

pub use counts::SetCounts;
pub use fault::{Fault, Impossible};
pub use hand::Hand;
pub(super) use hand::Holding;
pub use no_shows::NoShow;
pub use placings::Placing;
pub use result::FinalResult;
pub use score::{Duel, Score};
pub(super) use score::{NOBLES_TO_STEAL, SCHOLARS_FOR_INSIGHT};
pub use settlement::Fate;
pub use table::Phase;
pub(super) use table::Table;
