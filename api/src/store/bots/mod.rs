//! Queries for what bots have found: pars and balance reports.

pub mod pars;
pub mod reports;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// Where a long calculation stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = DominionSearchStatus)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Queued,
    Running,
    Done,
    Failed,
}

/// As they are stored.
pub(super) const UNFINISHED: [&str; 2] = ["queued", "running"];
