//! One card of the catalogue.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{NameMatch, catalogue::CATALOGUE, recount::Worth};
use crate::text::Name;

/// A card of the catalogue. On the wire it is its English name.
///
/// ```
/// use herald_domain::dominion::Card;
///
/// let card = Card::named("throne  rooms").unwrap();
/// assert_eq!((card.name(), card.cost()), ("Throne Room", 4));
/// assert_eq!(Card::named("속주"), Some(Card::PROVINCE));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionCardName, value_type = String, description = "A card's English name."))]
pub struct Card(pub(super) usize);

/// Where a card is found during a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionCardRole))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CardRole {
    /// In the supply without being part of the kingdom.
    Basic,
    /// A pile that can be chosen for a kingdom.
    Kingdom,
    /// One of several cards that share a pile.
    PileMember,
    /// Never in the supply.
    NonSupply,
}

/// What the catalogue knows about a card. It holds no printed text.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionCard))]
#[non_exhaustive]
pub struct CardFacts {
    /// The English name, as playtests store it.
    pub name: String,
    /// The Korean name, where one is known.
    pub korean_name: Option<String>,
    /// Other names that it goes by.
    pub other_names: Vec<String>,
    pub set: String,
    /// The editions that have it. Empty for the sets after Seaside, whose editions are not recorded.
    pub editions: Vec<u32>,
    /// The cost in coins.
    pub cost: u8,
    pub potion_cost: u8,
    pub debt_cost: u8,
    pub types: Vec<String>,
    pub role: CardRole,
    /// Its victory points, or null where they depend on the game.
    pub points: Option<i32>,
    /// What it does, in Herald's own words, if the engine plays it.
    // The catalogue leaves it to `engine::describe`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<crate::solo::Message>,
    #[serde(skip)]
    pub(super) worth: Worth,
}

impl Card {
    // The catalogue starts with these seven, which a test checks.
    pub const COPPER: Self = Self(0);
    pub const SILVER: Self = Self(1);
    pub const GOLD: Self = Self(2);
    pub const ESTATE: Self = Self(3);
    pub const DUCHY: Self = Self(4);
    pub const PROVINCE: Self = Self(5);
    pub const CURSE: Self = Self(6);

    /// Every card, set by set.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..CATALOGUE.len()).map(Self)
    }

    pub fn facts(self) -> &'static CardFacts {
        &CATALOGUE[self.0]
    }

    pub fn name(self) -> &'static str {
        &self.facts().name
    }

    /// Its name, as a value of a message.
    pub fn label(self) -> crate::texts::Message {
        crate::texts::Message::Named([self.name(), self.korean_name()])
    }

    /// The Korean name, or the English one where none is known.
    pub(crate) fn korean_name(self) -> &'static str {
        self.facts().korean_name.as_deref().unwrap_or(self.name())
    }

    /// The cost in coins.
    pub fn cost(self) -> u8 {
        self.facts().cost
    }

    /// Whether it has a type such as `Action`, `Attack`, `Treasure` or `Victory`.
    pub fn is(self, card_type: &str) -> bool {
        self.facts().types.iter().any(|own| own.eq_ignore_ascii_case(card_type))
    }

    /// Whether it can be one of a kingdom's piles.
    pub(crate) fn is_kingdom(self) -> bool {
        self.facts().role == CardRole::Kingdom
    }
}

impl From<Card> for Name {
    fn from(card: Card) -> Self {
        card.name().parse().expect("a card's name is one short line")
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Serialize for Card {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// Takes any name that [`Card::named`] does. A typo is refused with suggestions, since there is no room for a warning.
impl<'de> Deserialize<'de> for Card {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = Name::deserialize(deserializer)?;
        let near = match Self::find(&name) {
            NameMatch::Exact(card) => return Ok(card),
            NameMatch::Corrected(card) => vec![card],
            NameMatch::Unknown(near) => near,
        };
        let names: Vec<_> = near.into_iter().map(Self::name).collect();
        let hint = if names.is_empty() { String::new() } else { format!("; did you mean {}?", names.join(" or ")) };
        Err(de::Error::custom(format!("no card is called `{name}`{hint}")))
    }
}
