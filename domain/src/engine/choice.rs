//! What a player is asked, and may answer.

use serde::{Deserialize, Serialize};

use super::setup::Setup;
use crate::{
    dominion::Card,
    message,
    solo::{
        Message,
        piles::{Id, Set},
    },
    texts,
};

/// Each verb has the texts `engine.did.<id>` and, if a player is ever asked for it, `engine.do.<id>` and `engine.ask.<id>`.
macro_rules! verbs {
    ($($(#[$doc:meta])* $verb:ident $id:literal,)*) => {
        /// What is done with a card.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionVerb))]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Verb {
            $($(#[$doc])* $verb,)*
        }

        impl Verb {
            pub(super) fn words(self) -> Words {
                match self {
                    $(Self::$verb => Words {
                        id: $id,
                        prompt: concat!("engine.ask.", $id),
                        label: concat!("engine.do.", $id),
                        event: concat!("engine.did.", $id),
                    },)*
                }
            }
        }
    };
}

pub(super) struct Words {
    id: &'static str,
    prompt: &'static str,
    label: &'static str,
    pub event: &'static str,
}

verbs! {
    Play "play",
    /// The second play under a Throne Room.
    Repeat "repeat",
    /// A Duration's part in the next turn.
    Resume "resume",
    Buy "buy",
    Gain "gain",
    GainToHand "gain_to_hand",
    GainOnDeck "gain_on_deck",
    Draw "draw",
    /// Into the hand, other than by drawing.
    Take "take",
    Trash "trash",
    Discard "discard",
    PutOnDeck "put_on_deck",
    SetAside "set_aside",
    PutOnIsland "put_on_island",
    PutOnMat "put_on_mat",
    /// To the supply.
    Return "return",
    Reveal "reveal",
    Name "name",
    Embargo "embargo",
    Defend "defend",
    React "react",
}

/// A choice that is not about one card.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionMode))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mode {
    Cards { n: u32 },
    Actions { n: u32 },
    Buys { n: u32 },
    Coins { n: u32 },
    TrashTwo,
    DiscardTwo,
    GainCurse,
    NewHand,
    Attack,
    AddToMat,
    TakeMat,
    DiscardDeck,
    DiscardAll,
    PutBack,
    PlayTreasures,
    EndTurn,
    Done,
}

impl Mode {
    fn id(self) -> String {
        let fields = serde_json::json!(self);
        let name = fields["type"].as_str().unwrap_or_default();
        fields.get("n").map_or_else(|| name.to_owned(), |n| format!("{name}:{n}"))
    }

    pub(super) fn label(self) -> texts::Message {
        match self {
            Self::Cards { n } => message!("engine.mode.cards", n),
            Self::Actions { n } => message!("engine.mode.actions", n),
            Self::Buys { n } => message!("engine.mode.buys", n),
            Self::Coins { n } => message!("engine.mode.coins", n),
            Self::TrashTwo => message!("engine.mode.trash_two"),
            Self::DiscardTwo => message!("engine.mode.discard_two"),
            Self::GainCurse => message!("engine.mode.gain_curse"),
            Self::NewHand => message!("engine.mode.new_hand"),
            Self::Attack => message!("engine.mode.attack"),
            Self::AddToMat => message!("engine.mode.add_to_mat"),
            Self::TakeMat => message!("engine.mode.take_mat"),
            Self::DiscardDeck => message!("engine.mode.discard_deck"),
            Self::DiscardAll => message!("engine.mode.discard_all"),
            Self::PutBack => message!("engine.mode.put_back"),
            Self::PlayTreasures => message!("engine.mode.play_treasures"),
            Self::EndTurn => message!("engine.mode.end_turn"),
            Self::Done => message!("engine.mode.done"),
        }
    }
}

/// One of the things that a player may do now.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionChoice))]
#[non_exhaustive]
pub struct Choice {
    /// Such as `buy:Silver`, `coins:2` or `end_turn`. It means the same in every game.
    pub id: String,
    pub label: Message,
    /// The card that it is about.
    pub card: Option<Card>,
}

/// What the game is waiting for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = DominionDecision))]
#[non_exhaustive]
pub struct Decision {
    pub prompt: Message,
    /// The card that asks, yours or the opponent's.
    pub card: Option<Card>,
    pub choices: Vec<Choice>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Answer {
    Card(Verb, Id),
    Mode(Mode),
}

impl Answer {
    pub fn id(self, setup: &Setup) -> String {
        match self {
            Self::Card(verb, card) => format!("{}:{}", verb.words().id, setup.card(card)),
            Self::Mode(mode) => mode.id(),
        }
    }

    fn choice(self, setup: &Setup) -> Choice {
        let (label, card) = match self {
            Self::Card(verb, card) => {
                let card = setup.card(card);
                (texts::Message::Keyed(verb.words().label, vec![("card", card.label())]), Some(card))
            }
            Self::Mode(mode) => (mode.label(), None),
        };
        Choice { id: self.id(setup), label: Message::of(&label), card }
    }
}

pub(super) struct Question {
    /// The card that asks.
    pub source: Option<Id>,
    pub answers: Vec<Answer>,
}

impl Question {
    pub fn new(source: Option<Id>, cards: &[(Verb, Set)], modes: &[Mode]) -> Self {
        let cards = cards.iter().flat_map(|&(verb, among)| among.map(move |card| Answer::Card(verb, card)));
        Self { source, answers: cards.chain(modes.iter().copied().map(Answer::Mode)).collect() }
    }

    pub fn decision(&self, setup: &Setup) -> Decision {
        let offers = |mode| self.answers.contains(&Answer::Mode(mode));
        let ask = match self.answers.first() {
            _ if offers(Mode::PlayTreasures) => message!("engine.ask.turn"),
            Some(Answer::Mode(Mode::EndTurn)) => message!("engine.ask.end_turn"),
            Some(Answer::Card(verb, _)) => texts::Message::Keyed(verb.words().prompt, Vec::new()),
            _ => message!("engine.ask.mode"),
        };
        let card = self.source.map(|card| setup.card(card));
        let prompt = match card {
            Some(card) => message!("engine.ask.for", card = card.label(), ask),
            None => ask,
        };
        let choices = self.answers.iter().map(|answer| answer.choice(setup)).collect();
        Decision { prompt: Message::of(&prompt), card, choices }
    }
}
