//! Fields of a `PATCH`.

use serde::{Deserialize, Deserializer};

/// With `#[serde(default)]`, tells a field that is null from one that was left out.
pub fn given<'de, T: Deserialize<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}
