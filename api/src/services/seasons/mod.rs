//! Use cases for seasons. Tournaments tell a season of themselves, and it never calls them: what changes or lists a
//! season's tournaments is in `tournaments/season.rs`.

mod log;
mod overview;
mod roles;
mod settings;
mod standings;

pub use log::{Season, SeasonEvent, SeasonLog, SeasonSummary};
pub use overview::{SeasonFilter, SeasonView, get, list, open};
pub use roles::record_roles;
pub use settings::{NewSeason, SeasonChange, change, create};
pub use standings::{SeasonStanding, SeasonStandings, lines, standings, standings_page};
