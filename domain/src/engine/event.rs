//! What happens in a game, as a player sees it.

use serde::{Deserialize, Serialize};

use super::{LAST_TURN, Mode, Verb};
use crate::{
    dominion::Card,
    message,
    solo::{Happening, Message},
    texts,
};

/// One thing that happened. It holds nothing that the player may not know.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionEvent))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// An Outpost's turn is `extra`, and has the number of the turn before it.
    #[non_exhaustive]
    TurnBegan {
        turn: u32,
        extra: bool,
    },
    /// The player did something with these cards, in this order.
    #[non_exhaustive]
    Cards {
        verb: Verb,
        cards: Vec<Card>,
    },
    /// The player chose one of a card's options.
    #[non_exhaustive]
    Chose {
        mode: Mode,
    },
    /// The hand and the cards in play were discarded.
    CleanedUp,
    Shuffled,
    /// Part of the opponent's steps or of a card's solo ruling, or the end of the game.
    #[non_exhaustive]
    Solo {
        happening: Happening,
    },
    /// The game reached the last turn that there is.
    Stopped,
}

impl Event {
    pub fn message(&self) -> Message {
        Message::of(&match self {
            Self::TurnBegan { turn, extra: false } => message!("happening.turn_began", turn),
            Self::TurnBegan { extra: true, .. } => message!("engine.event.extra_turn"),
            Self::Cards { verb, cards } => texts::Message::Keyed(verb.words().event, vec![("cards", counted(cards))]),
            Self::Chose { mode } => message!("engine.event.chose", mode = mode.label()),
            Self::CleanedUp => message!("engine.event.cleaned_up"),
            Self::Shuffled => message!("engine.event.shuffled"),
            Self::Stopped => message!("engine.event.stopped", turn = LAST_TURN),
            // The companion tells a player to do these three, where the engine has done them.
            Self::Solo { happening } => match happening {
                Happening::Removed { card } => message!("engine.event.removed", card = card.label()),
                Happening::Taken { card } => message!("engine.event.taken", card = card.label()),
                Happening::Embargoed { pile } => message!("engine.event.embargoed", pile = pile.label()),
                other => return other.message(),
            },
        })
    }

    /// Adds it to a list, joined to the last if that one is more of the same.
    pub(super) fn append_to(self, events: &mut Vec<Self>) {
        match (events.last_mut(), self) {
            (Some(Self::Cards { verb: last, cards }), Self::Cards { verb, cards: more }) if *last == verb => {
                cards.extend(more);
            }
            (
                Some(Self::Solo { happening: Happening::Turned { markers } }),
                Self::Solo { happening: Happening::Turned { markers: more } },
            ) => markers.extend(more),
            (_, event) => events.push(event),
        }
    }
}

/// As in "Copper ×3, Estate".
fn counted(cards: &[Card]) -> texts::Message {
    let mut counts: Vec<(Card, u32)> = Vec::new();
    for &card in cards {
        match counts.iter_mut().find(|(seen, _)| *seen == card) {
            Some((_, n)) => *n += 1,
            None => counts.push((card, 1)),
        }
    }
    let item = |(card, n): (Card, u32)| match n {
        1 => card.label(),
        _ => message!("engine.event.copies", card = card.label(), n),
    };
    texts::Message::List(counts.into_iter().map(item).collect(), "between.cards")
}
