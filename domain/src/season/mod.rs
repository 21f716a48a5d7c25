//! Seasons: points for the final placings of several tournaments, and the table that they add up to.
//!
//! ```
//! use herald_domain::season::{Placing, Settings};
//! use uuid::Uuid;
//!
//! let (sky, bo, cup) = (Uuid::from_u128(1), Uuid::from_u128(2), Uuid::from_u128(3));
//! let placings = [Placing::new(Some(bo), Some(1)), Placing::new(Some(sky), Some(2))];
//! let table = Settings::named("2027".parse()?).standings([(cup, &placings[..])]);
//! assert_eq!((table[0].player_id, table[0].points.as_f64()), (bo, 10.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod settings;
mod standings;
#[cfg(test)]
mod tests;

pub use settings::{Defaults, Settings};
pub use standings::{EventResult, Placing, Standing};

/// The most tournaments that a season holds.
pub const MAX_TOURNAMENTS: usize = 1000;
