//! Users' text, cleaned and bounded by its type.

use std::{fmt, ops::Deref, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, de};
use unicode_normalization::UnicodeNormalization;

use crate::texts::english;

/// NFC-normalized, trimmed text of 1 to `MAX` characters, without control characters.
/// With `MULTILINE` it may hold tabs and line breaks, which become `\n`.
///
/// ```
/// use herald_domain::text::Name;
///
/// assert_eq!("  하늘 ".parse::<Name>().unwrap().as_str(), "하늘");
/// assert!("a\0b".parse::<Name>().is_err());
/// ```
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Text<const MAX: usize, const MULTILINE: bool>(String);

/// The name of a person or a thing: one line of up to 100 characters.
pub type Name = Text<100, false>;
/// Why something was done: one line of up to 500 characters.
pub type Reason = Text<500, false>;
/// Free prose of up to 10,000 characters.
pub type Notes = Text<10_000, true>;

/// Why some text was refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadText {
    #[error("{}", english!("refusal.text.empty"))]
    Empty,
    #[error("{}", english!("refusal.text.too_long", most = .0))]
    TooLong(usize),
    #[error("{}", english!("refusal.text.control", code = format!("{:04X}", u32::from(*.0))))]
    Control(char),
}

impl<const MAX: usize, const MULTILINE: bool> Text<MAX, MULTILINE> {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl<const MAX: usize, const MULTILINE: bool> FromStr for Text<MAX, MULTILINE> {
    type Err = BadText;

    fn from_str(raw: &str) -> Result<Self, BadText> {
        let raw = raw.trim();
        // No character decomposes into more than 18 bytes, so this spares normalizing a flood.
        if raw.len() > MAX * 18 {
            return Err(BadText::TooLong(MAX));
        }
        let mut text: String = if raw.is_ascii() { raw.to_owned() } else { raw.nfc().collect() };
        if MULTILINE && text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        if let Some(control) = text.chars().find(|&c| c.is_control() && !(MULTILINE && matches!(c, '\n' | '\t'))) {
            return Err(BadText::Control(control));
        }
        match text.chars().count() {
            0 => Err(BadText::Empty),
            length if length > MAX => Err(BadText::TooLong(MAX)),
            _ => Ok(Self(text)),
        }
    }
}

impl<const MAX: usize, const MULTILINE: bool> Deref for Text<MAX, MULTILINE> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<const MAX: usize, const MULTILINE: bool> From<Text<MAX, MULTILINE>> for String {
    fn from(text: Text<MAX, MULTILINE>) -> Self {
        text.0
    }
}

impl<const MAX: usize, const MULTILINE: bool> fmt::Display for Text<MAX, MULTILINE> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<'de, const MAX: usize, const MULTILINE: bool> Deserialize<'de> for Text<MAX, MULTILINE> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

#[cfg(feature = "openapi")]
mod schema {
    use std::borrow::Cow;

    use utoipa::{
        PartialSchema, ToSchema,
        openapi::{ObjectBuilder, RefOr, Schema, Type},
    };

    impl<const MAX: usize, const MULTILINE: bool> PartialSchema for super::Text<MAX, MULTILINE> {
        fn schema() -> RefOr<Schema> {
            let shape = if MULTILINE { "Text that may have several lines" } else { "One line of text" };
            ObjectBuilder::new()
                .schema_type(Type::String)
                .description(Some(format!("{shape}. It is trimmed and NFC-normalized, and has no control characters.")))
                .min_length(Some(1))
                .max_length(Some(MAX))
                .into()
        }
    }

    impl<const MAX: usize, const MULTILINE: bool> ToSchema for super::Text<MAX, MULTILINE> {
        fn name() -> Cow<'static, str> {
            format!("{}{MAX}", if MULTILINE { "Prose" } else { "Line" }).into()
        }
    }
}
