//! How one rule version differs from another.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{BadRules, Candidate, Effect, FakeDeck, Forced, Rules};
use crate::dominion::Card;

/// Changes to the fields of a rule version. What is left out stays. A map changes card by card, and null removes a card.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SoloRuleChanges))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RuleChanges {
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 30))]
    pub kingdom_piles: Option<u8>,
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 20))]
    pub pile_size: Option<u8>,
    /// Each 1 to 20, or up to 99 for Copper, Silver and Gold.
    pub pile_sizes: BTreeMap<Card, Option<u8>>,
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 10))]
    pub empty_piles_to_end: Option<u8>,
    pub fake_deck: Option<FakeDeck>,
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 50))]
    pub removal_from_turn: Option<u8>,
    #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 50))]
    pub interaction_from_turn: Option<u8>,
    #[cfg_attr(feature = "openapi", schema(max_items = 6))]
    pub candidate_on: Option<Vec<u8>>,
    #[cfg_attr(feature = "openapi", schema(max_items = 6))]
    pub forced_on: Option<Vec<u8>>,
    #[cfg_attr(feature = "openapi", schema(max_items = 5))]
    pub roll_again_on: Option<Vec<u8>>,
    pub candidate: Option<Candidate>,
    pub forced: Option<Forced>,
    pub interactive: BTreeMap<Card, Option<bool>>,
    #[cfg_attr(feature = "openapi", schema(max_items = 100))]
    pub defences: Option<Vec<Card>>,
    #[cfg_attr(feature = "openapi", schema(maximum = 10))]
    pub embargo_points: Option<u8>,
    #[cfg_attr(feature = "openapi", schema(schema_with = effects_or_null))]
    pub opponent_plays: BTreeMap<Card, Option<Effect>>,
    #[cfg_attr(feature = "openapi", schema(schema_with = effects_or_null))]
    pub you_play: BTreeMap<Card, Option<Effect>>,
}

impl Rules {
    /// These rules with the changes made, if they can still be played.
    pub fn changed(self, changes: RuleChanges) -> Result<Self, BadRules> {
        let rules = Self {
            kingdom_piles: changes.kingdom_piles.unwrap_or(self.kingdom_piles),
            pile_size: changes.pile_size.unwrap_or(self.pile_size),
            pile_sizes: merge(self.pile_sizes, changes.pile_sizes),
            empty_piles_to_end: changes.empty_piles_to_end.unwrap_or(self.empty_piles_to_end),
            fake_deck: changes.fake_deck.unwrap_or(self.fake_deck),
            removal_from_turn: changes.removal_from_turn.unwrap_or(self.removal_from_turn),
            interaction_from_turn: changes.interaction_from_turn.unwrap_or(self.interaction_from_turn),
            candidate_on: changes.candidate_on.unwrap_or(self.candidate_on),
            forced_on: changes.forced_on.unwrap_or(self.forced_on),
            roll_again_on: changes.roll_again_on.unwrap_or(self.roll_again_on),
            candidate: changes.candidate.unwrap_or(self.candidate),
            forced: changes.forced.unwrap_or(self.forced),
            interactive: merge(self.interactive, changes.interactive),
            defences: changes.defences.unwrap_or(self.defences),
            embargo_points: changes.embargo_points.unwrap_or(self.embargo_points),
            opponent_plays: merge(self.opponent_plays, changes.opponent_plays),
            you_play: merge(self.you_play, changes.you_play),
        };
        rules.check().map(|()| rules)
    }
}

fn merge<T>(mut cards: BTreeMap<Card, T>, changes: BTreeMap<Card, Option<T>>) -> BTreeMap<Card, T> {
    for (card, change) in changes {
        match change {
            Some(value) => cards.insert(card, value),
            None => cards.remove(&card),
        };
    }
    cards
}

/// The derive cannot describe a map whose values are a named schema or null.
#[cfg(feature = "openapi")]
fn effects_or_null() -> utoipa::openapi::Object {
    use utoipa::{
        ToSchema,
        openapi::{ObjectBuilder, OneOfBuilder, Ref, Schema, Type},
    };
    let null = ObjectBuilder::new().schema_type(Type::Null);
    let value = OneOfBuilder::new().item(Ref::from_schema_name(Effect::name())).item(null);
    ObjectBuilder::new().additional_properties(Some(Schema::OneOf(value.build()))).build()
}
