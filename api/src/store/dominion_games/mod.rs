//! Queries for the games of Dominion that people play in Herald, and for challenges.

pub mod challenges;
pub mod games;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// How far a game has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = DominionGameStatus)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    InProgress,
    Finished,
    GivenUp,
}
