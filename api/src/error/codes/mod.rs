//! The catalogue of error codes, a file for each feature. `docs/errors.md` is generated from it.

use serde::Serialize;
use utoipa::ToSchema;

/// One kind of error.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = ErrorCode)]
pub struct Code {
    /// The `code` of a problem document.
    #[serde(rename = "code")]
    pub name: &'static str,
    /// The HTTP status that comes with it.
    pub status: u16,
    /// What it means.
    pub title: &'static str,
}

macro_rules! codes {
    ($($constant:ident = $status:literal $name:literal $title:literal;)*) => {
        $(pub const $constant: super::Code = super::Code { name: $name, status: $status, title: $title };)*
        pub(super) const ALL: &[super::Code] = &[$($constant),*];
    };
}

pub mod bell;
pub mod dominion;
mod general;
pub mod matches;
pub mod solo;
pub mod tournaments;

pub use general::*;

pub fn all() -> impl Iterator<Item = &'static Code> {
    [general::ALL, matches::ALL, tournaments::ALL, bell::ALL, dominion::ALL, solo::ALL].into_iter().flatten()
}
