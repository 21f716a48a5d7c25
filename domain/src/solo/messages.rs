//! What to tell the player.

use serde::{Deserialize, Serialize};

use super::Happening;
use crate::dominion::{Card, Ending};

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

impl Happening {
    pub fn message(&self) -> Message {
        Message { en: self.english(), ko: self.korean() }
    }

    fn english(&self) -> String {
        let list = |cards: &[Card], between| cards.iter().map(|card| card.name()).collect::<Vec<_>>().join(between);
        match self {
            Self::Turned { markers } => format!("The fake deck shows {}.", list(markers, ", then ")),
            Self::Removed { card } => format!("Remove one {card} from the supply."),
            Self::Rolled { face } => format!("The die shows {face}."),
            Self::Nothing => "Nothing happens.".to_owned(),
            Self::Hit { card } => format!("The opponent plays {card}."),
            Self::Blocked { card, defence } => format!("The opponent plays {card}, but your {defence} stops it."),
            Self::Taken { card } => format!("The opponent gains one {card}: remove it from the supply."),
            Self::Played { card } => format!("You play {card}."),
            Self::Ordinary { card } => format!("Resolve {card} as in the ordinary game."),
            Self::Said { text } => text.en.clone(),
            Self::Gained { card, outside_supply: false } => format!("You gain one {card}."),
            Self::Gained { card, outside_supply: true } => format!("You gain one {card} from outside the supply."),
            Self::SoldOut { card } => format!("The supply has no {card} for you to gain."),
            Self::Offered { cards } => format!("You may gain one {}.", list(cards, " or ")),
            Self::Trashed { card } | Self::Swindled { card } => format!("You trash one {card}."),
            Self::Returned { card } => format!("You return one {card} to the supply."),
            Self::Embargoed { pile } => format!("Put an Embargo token on the {pile} pile."),
            Self::SwindleAsked => "Trash the top card of your deck, and say which it was.".to_owned(),
            Self::InteractionSkipped => "There is no step 2 after this turn.".to_owned(),
            Self::CoinToken => "You get a coin token.".to_owned(),
            Self::Bonus { points } => format!("Bonus points: {points:+}."),
            Self::TurnEnded { turn } => format!("You end turn {turn}."),
            Self::TurnBegan { turn } => format!("Turn {turn} begins."),
            Self::Ended { ending: Ending::Provinces, .. } => "The Provinces are gone. The game is over.".to_owned(),
            Self::Ended { ending: Ending::Piles, .. } => "Enough piles are empty. The game is over.".to_owned(),
        }
    }

    /// A counter or a noun follows each name, since the particle after a bare name would depend on how it is said.
    fn korean(&self) -> String {
        let list =
            |cards: &[Card], between| cards.iter().map(|card| card.korean_name()).collect::<Vec<_>>().join(between);
        let name = |card: &Card| card.korean_name();
        match self {
            Self::Turned { markers } => format!("가짜 덱: {}.", list(markers, " → ")),
            Self::Removed { card } => format!("공급처에서 {} 1장을 제거하세요.", name(card)),
            Self::Rolled { face } => format!("주사위: {face}."),
            Self::Nothing => "아무 일도 일어나지 않습니다.".to_owned(),
            Self::Hit { card } => format!("상대가 {} 카드를 사용합니다.", name(card)),
            Self::Blocked { card, defence } => {
                format!("상대의 {} 카드를 {} 카드로 막았습니다.", name(card), name(defence))
            }
            Self::Taken { card } => format!("상대가 {} 1장을 얻습니다. 공급처에서 제거하세요.", name(card)),
            Self::Played { card } => format!("{} 카드를 사용합니다.", name(card)),
            Self::Ordinary { card } => format!("{} 카드는 원래 규칙대로 처리하세요.", name(card)),
            Self::Said { text } => text.ko.clone(),
            Self::Gained { card, outside_supply: false } => format!("{} 1장을 얻습니다.", name(card)),
            Self::Gained { card, outside_supply: true } => format!("공급처 밖에서 {} 1장을 얻습니다.", name(card)),
            Self::SoldOut { card } => format!("공급처에 {} 카드가 없어 얻지 않습니다.", name(card)),
            Self::Offered { cards } => format!("{} 1장을 얻을 수 있습니다.", list(cards, " 또는 ")),
            Self::Trashed { card } | Self::Swindled { card } => format!("{} 1장을 폐기합니다.", name(card)),
            Self::Returned { card } => format!("{} 1장을 공급처에 돌려놓습니다.", name(card)),
            Self::Embargoed { pile } => format!("{} 더미에 Embargo 토큰을 올리세요.", name(pile)),
            Self::SwindleAsked => "덱 맨 위 카드를 폐기하고, 어떤 카드였는지 알려 주세요.".to_owned(),
            Self::InteractionSkipped => "이번 턴에는 수행 2를 하지 않습니다.".to_owned(),
            Self::CoinToken => "동전 토큰 1개를 얻습니다.".to_owned(),
            Self::Bonus { points } => format!("보너스 {points:+}점."),
            Self::TurnEnded { turn } => format!("{turn}턴을 마칩니다."),
            Self::TurnBegan { turn } => format!("{turn}턴을 시작합니다."),
            Self::Ended { ending: Ending::Provinces, .. } => "속주가 바닥나 게임이 끝났습니다.".to_owned(),
            Self::Ended { ending: Ending::Piles, .. } => "빈 더미가 정해진 수에 이르러 게임이 끝났습니다.".to_owned(),
        }
    }
}
