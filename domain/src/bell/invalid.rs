//! Input that is well formed but cannot be right.

use std::{fmt::Display, ops::RangeInclusive};

/// A field that breaks a rule or a limit.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Invalid {
    pointer: String,
    reason: String,
}

impl Invalid {
    pub(super) fn at(pointer: impl Into<String>, reason: impl Into<String>) -> Self {
        Self { pointer: pointer.into(), reason: reason.into() }
    }

    pub(super) fn unless_within<T: PartialOrd + Display>(
        field: &str,
        value: T,
        range: RangeInclusive<T>,
    ) -> Result<(), Self> {
        if range.contains(&value) {
            return Ok(());
        }
        let reason = format!("`{field}` must be from {} to {}, not {value}", range.start(), range.end());
        Err(Self::at(format!("/{field}"), reason))
    }

    /// The JSON pointer to the field.
    pub fn pointer(&self) -> &str {
        &self.pointer
    }
}
