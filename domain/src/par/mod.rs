//! What the best bot makes of a kingdom, and what the best bots make of a rule version.
//!
//! Both are long calculations that go a step at a time. Between steps they can be stored, and taken up anywhere: the
//! result depends only on the seed and the budget. A budget counts plain turns, as
//! [`Outcome::effort`](crate::engine::Outcome::effort) does.
//!
//! ```
//! use herald_domain::{dominion::KingdomRequest, engine::Setup, par::Search, solo::Rules};
//!
//! let kingdom = KingdomRequest::default().draw(1).unwrap();
//! let setup = Setup::new(Rules::by_designer("SR091121").unwrap(), &kingdom).unwrap();
//! let mut search = Search::new(1, 200_000);
//! while !search.is_done() {
//!     search.step(&setup);
//! }
//! assert!(search.found().unwrap().par > 1.0);
//! ```

mod balance;
mod ideas;
mod search;
#[cfg(test)]
mod tests;
mod trial;

pub use balance::{
    BalanceReport, CardBalance, Estimate, Example, Figures, Manner, ModelBalance, Survey, VersionBalance, Winners,
};
pub use search::{Found, Search};

/// The plain turns that one core plays in a minute, with room for a slow machine and a slow kingdom.
pub const TURNS_IN_A_MINUTE: u64 = 200_000_000;
