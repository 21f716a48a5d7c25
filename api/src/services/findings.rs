//! What `herald check` has found.

use uuid::Uuid;

use crate::error::{Error, Result};

/// One thing that is not as it should be.
#[derive(Debug)]
pub struct Finding {
    pub noun: &'static str,
    pub id: Uuid,
    pub differences: Vec<String>,
    /// Whether a repair left no difference.
    pub repaired: bool,
}

#[derive(Debug, Default)]
pub struct Report {
    pub logs: usize,
    pub playtests: usize,
    pub findings: Vec<Finding>,
}

/// Data that cannot be read is a finding, but a database that is away says nothing about its data.
pub(super) fn unreadable(error: Error) -> Result<String> {
    match error.status() {
        503 => Err(error),
        404 => Ok("its row or its log is missing".into()),
        _ => Ok(format!("it cannot be read: {error}")),
    }
}
