//! What a card does under the solo rules.

use serde::{Deserialize, Serialize};

use super::{
    BadRules,
    rules::{claim_faces, ensure, within},
};
use crate::{dominion::Card, text::Text, texts::english};

const MAX_ACTS: usize = 5;
const MAX_SKIPPED: usize = 40;

/// A card's solo ruling: some acts, a roll on its die table if it has one, and some more acts.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SoloEffect))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Effect {
    /// Before the roll.
    #[cfg_attr(feature = "openapi", schema(max_items = 5))]
    pub first: Vec<Act>,
    /// The die table. A face that it lacks does nothing.
    #[cfg_attr(feature = "openapi", schema(max_items = 6))]
    pub die: Vec<DieRow>,
    /// After the roll.
    #[cfg_attr(feature = "openapi", schema(max_items = 5))]
    pub last: Vec<Act>,
    /// Marks a ruling that its designer is not sure of. It changes nothing in play.
    pub under_test: bool,
}

/// What some faces of the die do.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SoloDieRow))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct DieRow {
    /// The faces, from 1 to 6.
    #[cfg_attr(feature = "openapi", schema(min_items = 1, max_items = 6))]
    pub on: Vec<u8>,
    #[cfg_attr(feature = "openapi", schema(max_items = 5))]
    pub acts: Vec<Act>,
}

/// One part of a card's effect.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SoloAct))]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Act {
    /// Tells the player something to do. Without Korean, the English is used for both.
    Say {
        en: Text<200, false>,
        #[serde(default)]
        ko: Option<Text<200, false>>,
    },
    /// Tells the player to resolve the card as in the ordinary game.
    Ordinary,
    /// The player gains a card.
    Gain {
        card: Card,
        #[serde(default)]
        outside_supply: bool,
    },
    /// The player may gain a card from the supply.
    Offer { card: Card },
    /// The player may gain one of the two markers turned up last, if it costs no more than this.
    OfferMarkers {
        #[cfg_attr(feature = "openapi", schema(maximum = 20))]
        max_cost: u8,
    },
    /// The opponent takes from the supply the next marker that costs no more than this.
    TakeMarker {
        #[cfg_attr(feature = "openapi", schema(maximum = 20))]
        max_cost: u8,
    },
    /// An Embargo token goes on the next marker's pile, passing over those in `skip`.
    EmbargoMarker {
        #[serde(default)]
        #[cfg_attr(feature = "openapi", schema(max_items = 40))]
        skip: Vec<Card>,
    },
    /// An Embargo token goes on the pile that the player names. Only in `you_play`.
    EmbargoChoice,
    /// The player trashes their top card and reports it, to get its replacement. Only in `opponent_plays`.
    Swindle,
    /// There is no step 2 after this turn. Only in `you_play`.
    SkipInteraction,
    /// The player gets a coin token.
    CoinToken,
    /// The player scores bonus points.
    Bonus {
        #[cfg_attr(feature = "openapi", schema(minimum = -128, maximum = 127))]
        points: i8,
    },
    /// The player reveals the deck's top card, and discards it or puts it back.
    RevealTop {
        #[serde(default)]
        discard: bool,
    },
    /// The player reveals two cards, trashes the dearer Treasure among them and discards the rest.
    TrashTreasure,
    /// A player who holds five cards or more discards them and draws four.
    NewHand,
    /// The player trashes a card from the hand.
    TrashFromHand {
        #[serde(default)]
        optional: bool,
    },
    /// The player has more coins to spend this turn. Only in `you_play`.
    Coins {
        #[cfg_attr(feature = "openapi", schema(minimum = 1, maximum = 20))]
        coins: u8,
    },
}

impl Effect {
    /// Whether whoever plays the card has to name a pile for its token.
    pub fn needs_pile(&self) -> bool {
        self.acts().any(|act| *act == Act::EmbargoChoice)
    }

    pub(crate) fn gains_from_outside(&self) -> impl Iterator<Item = Card> {
        self.acts()
            .filter_map(|act| if let Act::Gain { card, outside_supply: true } = *act { Some(card) } else { None })
    }

    pub(super) fn acts(&self) -> impl Iterator<Item = &Act> {
        self.first.iter().chain(self.die.iter().flat_map(|row| &row.acts)).chain(&self.last)
    }

    pub(super) fn check(&self, yours: bool, pointer: &str) -> Result<(), BadRules> {
        check_acts(&self.first, yours, &format!("{pointer}/first"))?;
        let mut faces = Vec::new();
        for (index, row) in self.die.iter().enumerate() {
            let on = format!("{pointer}/die/{index}/on");
            ensure(!row.on.is_empty(), &on, &english!("refusal.solo.no_face"))?;
            claim_faces(&row.on, &mut faces, &on)?;
            check_acts(&row.acts, yours, &format!("{pointer}/die/{index}/acts"))?;
        }
        check_acts(&self.last, yours, &format!("{pointer}/last"))
    }
}

fn check_acts(acts: &[Act], yours: bool, pointer: &str) -> Result<(), BadRules> {
    ensure(acts.len() <= MAX_ACTS, pointer, &english!("refusal.solo.too_many_acts", most = MAX_ACTS))?;
    acts.iter().enumerate().try_for_each(|(index, act)| {
        let pointer = &format!("{pointer}/{index}");
        match act {
            Act::EmbargoChoice | Act::SkipInteraction => ensure(yours, pointer, &english!("refusal.solo.only_yours")),
            Act::Coins { coins } => {
                ensure(yours, pointer, &english!("refusal.solo.only_yours"))?;
                within(*coins, 1..=20, &format!("{pointer}/coins"))
            }
            Act::Swindle => ensure(!yours, pointer, &english!("refusal.solo.only_opponents")),
            Act::EmbargoMarker { skip } => ensure(
                skip.len() <= MAX_SKIPPED,
                pointer,
                &english!("refusal.solo.too_many_skipped", most = MAX_SKIPPED),
            ),
            Act::OfferMarkers { max_cost } | Act::TakeMarker { max_cost } => {
                within(*max_cost, 0..=20, &format!("{pointer}/max_cost"))
            }
            _ => Ok(()),
        }
    })
}
