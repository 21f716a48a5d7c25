//! JSON whose values are read only when they are needed.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{self, MapAccess, SeqAccess, Visitor},
};
use serde_json::value::RawValue;

use super::{Fault, excerpt};
use crate::files::{Cell, FileError, MAX_ROWS};

const MAX_KEYS: usize = 500;

/// An object's members in order, their values still unread. Unlike a map, it shows a key that is repeated.
pub(super) struct Members<'a>(pub Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            if self.0.len() == MAX_KEYS {
                return Err(de::Error::custom(format!("an object has more than {MAX_KEYS} keys")));
            }
            self.0.push(member);
        }
        Ok(self)
    }
}

impl<'a> Members<'a> {
    pub fn get(&self, name: &str) -> Option<&'a RawValue> {
        self.0.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|&(_, value)| value)
    }

    pub fn list(&self, name: &str) -> Option<&'a RawValue> {
        self.get(name).filter(|value| value.get().starts_with('['))
    }
}

/// The items of a list, still unread.
struct Items<'a>(Vec<&'a RawValue>);

impl<'de> Visitor<'de> for Items<'de> {
    type Value = Option<Vec<&'de RawValue>>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut fits = true;
        while let Some(item) = items.next_element::<&RawValue>()? {
            fits = fits && self.0.len() < MAX_ROWS;
            self.0.extend(fits.then_some(item));
        }
        Ok(fits.then_some(self.0))
    }
}

pub(super) fn items(list: &RawValue) -> Result<Vec<&RawValue>, FileError> {
    let items = serde_json::Deserializer::from_str(list.get()).deserialize_seq(Items(Vec::new()));
    items.map_err(malformed)?.ok_or(FileError::TooManyRows)
}

/// A value as a cell. A list or an object stays JSON, which the lists of cards understand.
pub(super) fn cell(value: &RawValue) -> Result<Cell<'_>, Fault> {
    let unreadable = |_| Fault::invalid(format!("{} cannot be read.", excerpt(value.get())));
    Ok(match value.get() {
        "null" | "[]" | "{}" => Cell::Empty,
        "true" => Cell::Bool(true),
        "false" => Cell::Bool(false),
        text if text.starts_with('"') => serde_json::from_str::<String>(text).map_err(unreadable)?.into(),
        text if text.starts_with(['[', '{']) => Cell::Text(text.into()),
        number => Cell::Number(serde_json::from_str(number).map_err(unreadable)?),
    })
}

pub(super) fn malformed(error: serde_json::Error) -> FileError {
    FileError::Row { row: error.line(), cause: format!("this is not valid JSON: {error}") }
}
