//! People across tournaments: an organizer's players with their ratings, and the record of an account that plays.

mod claims;
mod directory;
mod history;
mod identity;
mod merge;
mod record;
mod results;
mod roster;

pub use claims::{Claim, NewClaim, claim, has_claim, withdraw_claim};
pub use directory::{PlayerFilter, PlayerView, RatedGame, list, player};
pub use history::{PlayerEvent, player_history};
pub use identity::{identity, namesakes};
pub use merge::{Merge, Moved, Split, merge, split};
pub use record::{Record, RecordChange, RecordSummary, change_record, own_record, public_record};
pub use roster::{Roster, usual_name};
