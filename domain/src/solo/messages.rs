//! What to tell the player.

use serde::{Deserialize, Serialize};

use super::Happening;
use crate::{
    dominion::{Card, Ending},
    message, texts,
};

/// A sentence for the player, in both languages.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SoloMessage))]
#[non_exhaustive]
pub struct Message {
    /// In English.
    pub en: String,
    /// In Korean. A card without a known Korean name keeps its English one.
    pub ko: String,
}

impl Message {
    pub(crate) fn of(message: &texts::Message) -> Self {
        Self { en: message.english(), ko: message.korean() }
    }
}

impl Happening {
    pub fn message(&self) -> Message {
        let list =
            |cards: &[Card], between| texts::Message::List(cards.iter().map(|card| card.label()).collect(), between);
        let message = match self {
            Self::Said { text } => return Message { en: text.en.clone(), ko: text.ko.clone() },
            Self::Turned { markers } => message!("happening.turned", markers = list(markers, "between.then")),
            Self::Removed { card } => message!("happening.removed", card = card.label()),
            Self::Rolled { face } => message!("happening.rolled", face),
            Self::Nothing => message!("happening.nothing"),
            Self::Hit { card } => message!("happening.hit", card = card.label()),
            Self::Blocked { card, defence } => {
                message!("happening.blocked", card = card.label(), defence = defence.label())
            }
            Self::Taken { card } => message!("happening.taken", card = card.label()),
            Self::Played { card } => message!("happening.played", card = card.label()),
            Self::Ordinary { card } => message!("happening.ordinary", card = card.label()),
            Self::Gained { card, outside_supply: false } => message!("happening.gained", card = card.label()),
            Self::Gained { card, outside_supply: true } => message!("happening.gained_outside", card = card.label()),
            Self::SoldOut { card } => message!("happening.sold_out", card = card.label()),
            Self::Offered { cards } => message!("happening.offered", cards = list(cards, "between.or")),
            Self::Trashed { card } | Self::Swindled { card } => message!("happening.trashed", card = card.label()),
            Self::Returned { card } => message!("happening.returned", card = card.label()),
            Self::Embargoed { pile } => message!("happening.embargoed", pile = pile.label()),
            Self::SwindleAsked => message!("happening.swindle_asked"),
            Self::InteractionSkipped => message!("happening.interaction_skipped"),
            Self::CoinToken => message!("happening.coin_token"),
            Self::Bonus { points } => message!("happening.bonus", points = format!("{points:+}")),
            Self::TurnEnded { turn } => message!("happening.turn_ended", turn),
            Self::TurnBegan { turn } => message!("happening.turn_began", turn),
            Self::Ended { ending: Ending::Provinces, .. } => message!("happening.ended.provinces"),
            Self::Ended { ending: Ending::Piles, .. } => message!("happening.ended.piles"),
        };
        Message::of(&message)
    }
}
