//! Keeps one person's edit from overwriting another's unseen.

use crate::error::{Error, Result, codes};

/// A request's `If-Match`. The default is none.
#[derive(Debug, Clone, Default)]
pub enum IfMatch {
    #[default]
    Absent,
    Any,
    Versions(Vec<u64>),
}

/// An answer, with the version that its `ETag` names.
#[derive(serde::Serialize)]
pub struct Versioned<T> {
    pub version: u64,
    pub value: T,
}

impl IfMatch {
    /// Answers 412 if the caller named another version than `current`.
    pub fn check(&self, current: u64) -> Result<()> {
        match self {
            Self::Versions(versions) if !versions.contains(&current) => Err(Error::new(
                &codes::PRECONDITION_FAILED,
                "Someone changed this after you read it. Read it again, and send its new ETag in If-Match.",
            )),
            _ => Ok(()),
        }
    }

    /// As `check`, and answers 428 if the caller named none.
    pub fn require(&self, current: u64) -> Result<()> {
        if matches!(self, Self::Absent) {
            return Err(Error::new(
                &codes::PRECONDITION_REQUIRED,
                "This would replace something that is already in. Read it, and send its ETag in If-Match.",
            ));
        }
        self.check(current)
    }
}
