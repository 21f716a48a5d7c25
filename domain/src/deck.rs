//! The deck that both card games share: 100 cards, 20 of each class.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, de};
use unicode_normalization::UnicodeNormalization;

/// How many cards of each class one box holds.
pub const CARDS_PER_CLASS: u8 = 20;

/// A card's class, best rank first. Input may also be in Korean or in any letter case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Class {
    King,
    Noble,
    Scholar,
    Citizen,
    Jester,
}

impl Class {
    /// Every class, best rank first. `class as usize` is its place here.
    pub const ALL: [Self; 5] = [Self::King, Self::Noble, Self::Scholar, Self::Citizen, Self::Jester];

    /// What a win scores in Jester's Rebellion, and what the card adds to the sum in Palace Bell.
    pub const fn points(self) -> u8 {
        match self {
            Self::King => 3,
            Self::Noble => 1,
            Self::Scholar => 2,
            Self::Citizen => 4,
            Self::Jester => 6,
        }
    }

    /// The name on the wire.
    pub const fn name(self) -> &'static str {
        ["king", "noble", "scholar", "citizen", "jester"][self as usize]
    }

    /// The name in the rulebook.
    pub const fn korean_name(self) -> &'static str {
        ["왕", "귀족", "학자", "시민", "광대"][self as usize]
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A word that names no class.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a class; use king, noble, scholar, citizen or jester (왕, 귀족, 학자, 시민, 광대)")]
pub struct UnknownClass(String);

impl FromStr for Class {
    type Err = UnknownClass;

    fn from_str(word: &str) -> Result<Self, UnknownClass> {
        let word = word.trim();
        Self::ALL
            .into_iter()
            .find(|class| class.name().eq_ignore_ascii_case(word))
            .or_else(|| Self::ALL.into_iter().find(|class| class.korean_name().chars().eq(word.nfc())))
            .ok_or_else(|| UnknownClass(word.chars().take(40).collect()))
    }
}

impl<'de> Deserialize<'de> for Class {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

/// A place at a table, counted from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Seat(pub u8);

impl Seat {
    /// The seat as an index into a list that is ordered by seat.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_is_read_in_any_case_and_in_korean() {
        assert_eq!(" KING ".parse(), Ok(Class::King));
        assert_eq!("광대".parse(), Ok(Class::Jester));
        assert_eq!("학자".nfd().collect::<String>().parse(), Ok(Class::Scholar));
        assert!("queen".parse::<Class>().is_err());
    }
}
