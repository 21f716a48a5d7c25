//! A version of the solo rules, as data.

use std::{collections::BTreeMap, ops::RangeInclusive, sync::LazyLock};

use serde::{Deserialize, Serialize};

use super::Effect;
use crate::{dominion::Card, texts::english};

/// The most cards that one of a version's lists may name.
const MAX_CARDS: usize = 100;
pub(super) const BASIC_TREASURES: [Card; 3] = [Card::COPPER, Card::SILVER, Card::GOLD];

/// The first version is whole. Each later file holds its changes to the one before.
static DESIGNERS: LazyLock<Vec<(&str, Rules)>> = LazyLock::new(|| {
    let mut rules: Rules =
        serde_json::from_str(include_str!("../../data/solo/SR091121.json")).expect("the first version is well formed");
    let mut versions = vec![("SR091121", rules.clone())];
    for (name, changes) in [
        ("SR091121a", include_str!("../../data/solo/SR091121a.json")),
        ("SR091121b", include_str!("../../data/solo/SR091121b.json")),
        ("SR091122", include_str!("../../data/solo/SR091122.json")),
    ] {
        let changes = serde_json::from_str(changes).expect("the changes are well formed");
        rules = rules.changed(changes).expect("the version is sound");
        versions.push((name, rules.clone()));
    }
    versions
});

/// How the markers are turned up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SoloFakeDeck))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FakeDeck {
    /// Shuffled for each draw.
    Shuffled,
    /// Dealt to its end, then shuffled.
    InOrder,
}

/// The markers at which a candidate roll stops.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SoloCandidate))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Candidate {
    KingdomCard,
    Action,
}

/// The markers at which a forced roll stops.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SoloForced))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Forced {
    Attack,
    Interactive,
}

/// Everything that a rule version decides.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SoloRules))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// How many piles the kingdom has.
    pub kingdom_piles: u8,
    /// How many cards a pile starts with.
    pub pile_size: u8,
    /// The piles that start with another number.
    pub pile_sizes: BTreeMap<Card, u8>,
    /// The game ends when this many piles are empty, or the Provinces are.
    pub empty_piles_to_end: u8,
    pub fake_deck: FakeDeck,
    /// The first turn after which a card is removed (step 1).
    pub removal_from_turn: u8,
    /// The first turn after which the die is rolled (step 2).
    pub interaction_from_turn: u8,
    /// The faces that turn up a candidate, which hits if it is interactive.
    pub candidate_on: Vec<u8>,
    /// The faces that turn up a forced card, which always hits.
    pub forced_on: Vec<u8>,
    /// The faces after which the die is rolled again.
    pub roll_again_on: Vec<u8>,
    pub candidate: Candidate,
    pub forced: Forced,
    /// Whether a card is interactive. One that is not listed is, if it is an Attack.
    pub interactive: BTreeMap<Card, bool>,
    /// The cards that stop Attacks in step 2.
    pub defences: Vec<Card>,
    /// What a removal in step 1 scores for each Embargo token on its pile.
    pub embargo_points: u8,
    /// What a card does when the opponent plays it. One that is not listed works as in the ordinary game.
    pub opponent_plays: BTreeMap<Card, Effect>,
    /// What a card does when you play it. One that is not listed works as in the ordinary game.
    pub you_play: BTreeMap<Card, Effect>,
}

/// Why a rule version cannot be played.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct BadRules {
    /// A JSON pointer into the rules.
    pub pointer: String,
    pub cause: String,
}

pub(super) fn ensure(holds: bool, pointer: &str, cause: &str) -> Result<(), BadRules> {
    if holds { Ok(()) } else { Err(BadRules { pointer: pointer.to_owned(), cause: cause.to_owned() }) }
}

pub(super) fn within(value: u8, range: RangeInclusive<u8>, pointer: &str) -> Result<(), BadRules> {
    ensure(range.contains(&value), pointer, &english!("refusal.range", value, low = range.start(), high = range.end()))
}

/// Checks that faces are on a die, and that none is in `taken`, to which it adds them.
pub(super) fn claim_faces(faces: &[u8], taken: &mut Vec<u8>, pointer: &str) -> Result<(), BadRules> {
    for (index, &face) in faces.iter().enumerate() {
        let pointer = format!("{pointer}/{index}");
        within(face, 1..=6, &pointer)?;
        ensure(!taken.contains(&face), &pointer, &english!("refusal.solo.face_taken", face))?;
        taken.push(face);
    }
    Ok(())
}

impl Rules {
    /// The designer's four versions with their names, oldest first.
    pub fn designers() -> impl Iterator<Item = (&'static str, &'static Self)> {
        DESIGNERS.iter().map(|(name, rules)| (*name, rules))
    }

    /// The designer's version of this name, in any letter case.
    pub fn by_designer(name: &str) -> Option<&'static Self> {
        Self::designers().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, rules)| rules)
    }

    pub(crate) fn is_interactive(&self, card: Card) -> bool {
        self.interactive.get(&card).copied().unwrap_or_else(|| card.is("Attack"))
    }

    pub(crate) fn size_of(&self, card: Card) -> u8 {
        self.pile_sizes.get(&card).copied().unwrap_or(self.pile_size)
    }

    /// The bounds keep every game finite, and inside what a playtest can record.
    pub(crate) fn check(&self) -> Result<(), BadRules> {
        within(self.kingdom_piles, 1..=30, "/kingdom_piles")?;
        within(self.pile_size, 1..=20, "/pile_size")?;
        within(self.empty_piles_to_end, 1..=10, "/empty_piles_to_end")?;
        within(self.removal_from_turn, 1..=50, "/removal_from_turn")?;
        within(self.interaction_from_turn, 1..=50, "/interaction_from_turn")?;
        within(self.embargo_points, 0..=10, "/embargo_points")?;
        let mut meaningful = Vec::new();
        claim_faces(&self.candidate_on, &mut meaningful, "/candidate_on")?;
        claim_faces(&self.forced_on, &mut meaningful, "/forced_on")?;
        claim_faces(&self.roll_again_on, &mut Vec::new(), "/roll_again_on")?;
        ensure(self.roll_again_on.len() < 6, "/roll_again_on", &english!("refusal.solo.endless"))?;
        for (pointer, cards) in [
            ("/pile_sizes", self.pile_sizes.len()),
            ("/interactive", self.interactive.len()),
            ("/defences", self.defences.len()),
            ("/opponent_plays", self.opponent_plays.len()),
            ("/you_play", self.you_play.len()),
        ] {
            ensure(cards <= MAX_CARDS, pointer, &english!("refusal.solo.too_many_cards", most = MAX_CARDS))?;
        }
        for (card, &size) in &self.pile_sizes {
            within(size, 1..=if BASIC_TREASURES.contains(card) { 99 } else { 20 }, &format!("/pile_sizes/{card}"))?;
        }
        for (card, effect) in &self.opponent_plays {
            effect.check(false, &format!("/opponent_plays/{card}"))?;
        }
        self.you_play.iter().try_for_each(|(card, effect)| effect.check(true, &format!("/you_play/{card}")))
    }
}
