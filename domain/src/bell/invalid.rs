//! Input that is well formed but cannot be right.

use std::{fmt::Display, ops::RangeInclusive};

use crate::texts::english;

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
        let reason = english!("refusal.field_range", field, low = range.start(), high = range.end(), value);
        Err(Self::at(format!("/{field}"), reason))
    }

    /// The JSON pointer to the field.
    pub fn pointer(&self) -> &str {
        &self.pointer
    }
}
