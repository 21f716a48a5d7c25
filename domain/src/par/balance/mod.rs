//! The balance report: the best bots on many random kingdoms, under one rule version or two.

mod finding;
mod report;
mod scale;
mod survey;

pub use report::{BalanceReport, CardBalance, Estimate, Figures, ModelBalance, VersionBalance, Winners};
pub use scale::Manner;
pub use {finding::Example, survey::Survey};
