//! Dominion played by bots: runs of one strategy, kingdoms' pars, and balance reports.

pub mod balance;
pub mod known;
pub mod pars;
mod run;
mod slices;

pub(super) use run::refusal;
pub use run::run;
