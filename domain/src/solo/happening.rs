//! What happens in a solo game. A game's state is the sum of these.

use serde::{Deserialize, Serialize};

use super::Message;
use crate::dominion::{Card, Ending};

/// One thing that happened, with any outcome of chance in it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = SoloHappening))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Happening {
    /// Markers were turned up in this order, and the last one counts.
    Turned {
        markers: Vec<Card>,
    },
    /// Step 1 removed a card from the supply.
    Removed {
        card: Card,
    },
    /// The die of step 2, or of a card's table.
    Rolled {
        face: u8,
    },
    /// A roll or a draw came to nothing.
    Nothing,
    /// The opponent plays a card, and it hits.
    Hit {
        card: Card,
    },
    /// The opponent plays an Attack, and a defence stops it.
    Blocked {
        card: Card,
        defence: Card,
    },
    /// The opponent took a card from the supply.
    Taken {
        card: Card,
    },
    /// The player played a card.
    Played {
        card: Card,
    },
    /// The player is to resolve a card as in the ordinary game.
    Ordinary {
        card: Card,
    },
    /// A ruling tells the player what to do.
    Said {
        text: Message,
    },
    Gained {
        card: Card,
        outside_supply: bool,
    },
    /// The player would have gained a card, but the supply has none.
    SoldOut {
        card: Card,
    },
    /// The player may gain one of these, and reports it with `gain`.
    Offered {
        cards: Vec<Card>,
    },
    Trashed {
        card: Card,
    },
    /// The player put a card back in the supply.
    Returned {
        card: Card,
    },
    /// An Embargo token went on a pile.
    Embargoed {
        pile: Card,
    },
    /// The player is to trash their top card and report it with `swindled`.
    SwindleAsked,
    /// The player reported the card that a Swindler trashed.
    Swindled {
        card: Card,
    },
    /// There is no step 2 after this turn.
    InteractionSkipped,
    CoinToken,
    Bonus {
        points: i32,
    },
    /// The player's part of a turn is over, and the opponent's two steps follow.
    TurnEnded {
        turn: u32,
    },
    TurnBegan {
        turn: u32,
    },
    /// The game is over, after this many of the player's turns.
    Ended {
        ending: Ending,
        turns: u32,
    },
}
